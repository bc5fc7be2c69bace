"""The organiser's desk: the next thing to do, the people, and the rounds."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, HEADING, PAD, STRONG
from eightoff.client.ui.parts.standings import connection_notice
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.tournament.corrections import Corrections
from eightoff.client.ui.screens.tournament.next_step import next_step
from eightoff.client.ui.screens.tournament.organiser import Organiser
from eightoff.client.ui.screens.tournament.people import People
from eightoff.client.ui.screens.tournament.tournament import InTournament
from eightoff.client.ui.toolkit.dialogs import Option
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words import tournament_text as words
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.race_text import dotted, time_left
from eightoff.shared.text import format_time
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Round


class Desk(InTournament):
    """The organiser's screen. Each correction is made where the person or the result stands."""

    first_focus = "search"

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell, go, visit)
        self._corrections = Corrections(shell, visit)
        self._organiser = Organiser(shell, visit, self._corrections)
        self._people = People(self._organiser, self._corrections, self.lists)
        self._put_off: set[int] = set()
        self._heats = Scroll()
        self._turned_to: int | None = None  # the round that the organiser has gone to, by index
        self._tab: Literal["people", "round"] = "people"
        self._moment: object = None

    def update(self) -> None:
        super().update()
        tournament = self.tournament
        if (moment := (self.running, len(tournament.played))) != self._moment:
            self._moment = moment
            self._turn_to(None)
            drawn = tournament.played and words.has_a_draw(tournament)
            self._tab = "round" if self.running or drawn else "people"

    def build(self, area: Box) -> Iterator[Widget]:
        page = page_of(area.inset(0, -8), (1280, 900))  # twenty names need all of the height
        yield from self.header(page.top(116), self._remark())
        yield from self._step(page.top(70))
        footer = page.bottom(44)
        yield from self._lists(page.rest)
        yield from self._footer(footer)

    def _lists(self, box: Box) -> Iterator[Widget]:
        """The people or a round: one at a time, so that all of a club can be seen."""
        yield Panel(box)
        tournament, rows = self.tournament, Cutter(box.inset(8))
        bar, people = Cutter(rows.top(36, 4), GAP), tr("Standings")
        if not tournament.played:
            people = tr("Entrants: {count}", count=len(tournament.standings))
        rounds = [*tournament.played, *filter(None, [tournament.next])]
        tabs = {"people": people, "round": tr("Rounds")} if rounds else {"people": people}
        yield Choice(bar.left(250), "list", tabs, self._tab, partial(setattr, self, "_tab"))
        if rounds and self._tab == "round":
            yield from self._rounds(rounds, bar, rows.rest)
        else:
            yield from self._people.build(bar, rows.rest)

    def _remark(self) -> str:
        session, tournament, now = self.session, self.tournament, self.shell.now
        if self.running:
            return dotted(format_time(max(session.clock_ms(now), 0)), time_left(session, now)[0])
        if tournament.announcement:
            return tr("Your message: {text}", text=tournament.announcement)
        if session.player in tournament.names and tournament.played:
            return dotted(*map(say, session.prospects.lines))
        plan = tournament.plan
        return dotted(say(format_of(plan).name), tr("In turns") if plan.in_turns else "")

    def _step(self, box: Box) -> Iterator[Widget]:
        step = next_step(self._organiser, self._put_off, self.shell.now)
        parts = Cutter(box.inset(PAD, 6), 10)
        yield Panel(box, "control")
        if step.main:
            name, text, icon, action = step.main
            cell = parts.right(220).inset(0, 4)
            yield Button(cell, name, text, action, icon, "primary" if step.ready else "normal")
        if step.other:
            name, text, icon, action = step.other
            yield Button(parts.right(210).inset(0, 4), name, text, action, icon)
        yield Label(parts.top(33, 0), step.todo, HEADING)
        yield Label(parts.rest, step.detail, BODY, "text" if step.ready else "accent")

    def _rounds(self, rounds: list[Round], bar: Cutter, box: Box) -> Iterator[Widget]:
        tournament = self.tournament
        ahead = self.running or words.has_a_draw(tournament) or not tournament.played
        usual = len(rounds) - 1 if ahead else len(tournament.played) - 1
        at = min(usual if self._turned_to is None else self._turned_to, len(rounds) - 1)
        pager, shown = Cutter(bar.left(290)), rounds[at]
        earlier, later = partial(self._turn_to, at - 1), partial(self._turn_to, at + 1)
        yield Button(pager.left(40), "earlier", "", earlier, "back", enabled=at > 0)
        yield Button(pager.right(40), "later", "", later, "next", enabled=at + 1 < len(rounds))
        yield Label(pager.rest, words.round_title(tournament, shown), STRONG, align="centre")
        yield from self._round(shown, bar, box)

    def _round(self, shown: Round, bar: Cutter, box: Box) -> Iterator[Widget]:
        tournament, between = self.tournament, self.tournament.status != "running"
        first, second = bar.right(min(bar.rest.w, 440)).columns(2, GAP)
        if shown.race:
            yield self.review_button(first, shown.race)
            action = partial(self._corrections.void, shown)
            yield Button(second, "void", tr("Redo the round"), action, "restart", enabled=between)
        elif self.running:
            if self.session.can_watch:
                yield self.watch_button(second)
            if self.session.can_play_on:
                yield self.play_on_button(first)
        elif not words.has_a_draw(tournament):
            summary = say(format_of(tournament.plan).summary)
            yield Paragraph(box.inset(20, 40), summary, BODY, "muted", "centre")
            return
        rounds = [shown] if shown.race else [shown, *tournament.later]
        correct = self._corrections.of_result if between else None
        yield from self.lists.heats(box, rounds, self._heats, titled=False, correct=correct)

    def _turn_to(self, index: int | None) -> None:
        self._turned_to, self._heats.first = index, 0

    def _footer(self, box: Box) -> Iterator[Widget]:
        organiser, parts = self._organiser, Cutter(box, 10)
        yield self.leave_button(parts.left(116))
        if self.session.status == "reconnecting":
            yield from connection_notice(self.session, parts.left(190).inset(0, 5))
            return
        tools = [
            Option("plan", tr("Rounds and rules"), "settings", organiser.plan),
            Option("entrants", tr("Add entrants"), "people", organiser.add_entrants),
            Option("screen", tr("Big screen"), "chart", organiser.open_big_screen),
            Option("organise", tr("More"), "menu", organiser.menu),
        ]
        if self.tournament.next is None:
            tools[1] = Option("export", tr("Export"), "folder", organiser.export)
        for cell, (name, text, icon, action) in zip(parts.rest.columns(4, 10), tools, strict=True):
            yield Button(cell, name, text, action, icon)

    def back(self) -> None:
        if self.session.can_play:
            self._organiser.back_to_the_cards()
        else:
            text = tr(
                "The tournament is kept. Rejoin in the menu brings you back, also another day."
            )
            self.ask_to_leave(text)
