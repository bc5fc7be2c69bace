"""A tournament, for a player who is not at the table: what is next, the standings and the heats."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, PAD, SMALL, STRONG, TITLE
from eightoff.client.ui.parts.standings import connection_notice
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.room import RoomScreen
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.tournament.lists import STANDING_ROW, TournamentLists
from eightoff.client.ui.toolkit.forms import caption, page_of
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words import tournament_text as words
from eightoff.client.ui.words.language import current_language, say, tr
from eightoff.client.ui.words.race_text import dotted, time_left
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Tournament


class InTournament(RoomScreen):
    """What the players' screen and the desk share."""

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell, go, visit)
        self.lists = TournamentLists(self.session)

    @property
    def tournament(self) -> Tournament:
        return self.lists.tournament

    @property
    def headline(self) -> str:
        return say(self.lists.summary.headline)

    @property
    def title(self) -> str:
        return f"{self.headline} · {self.visit.invites[0]}"

    @property
    def running(self) -> bool:
        return self.tournament.status == "running" and self.room.phase != "dealing"

    def update(self) -> None:
        self.lists.update()

    def header(self, box: Box, remark: str) -> Iterator[Widget]:
        yield Panel(box)
        tournament, parts = self.tournament, Cutter(box.inset(8), 12)
        yield from self.link_and_qr_code(parts, 300)
        parts.left(0)
        about = dotted(
            tournament.plan.title or tr("Tournament"),
            current_language().evening_date(tournament.date, tournament.nth),
            tr("Season: {name}", name=tournament.season) if tournament.season else "",
        )
        yield Label(parts.top(20, 0), about, SMALL, "muted")
        yield Label(parts.top(44, 0), self.headline, TITLE)
        yield Label(parts.rest, remark)


class TournamentScreen(InTournament):
    """Takes the place of the lobby and the results in a tournament."""

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell, go, visit)
        players = [row.player for row in self.tournament.standings]
        own = players.index(self.session.player) if self.session.player in players else 0
        self._standings, self._heats = Scroll(own - 5), Scroll()  # so that one's own line shows

    def build(self, area: Box) -> Iterator[Widget]:
        page = page_of(area)
        yield from self.header(page.top(116), self._prospects())
        if announcement := self.tournament.announcement:
            lines = len(self.shell.painter.wrap(announcement, STRONG, page.rest.w - 2 * PAD, 3))
            banner = page.top(lines * STRONG.line + 16)
            yield Panel(banner, "control")
            yield Paragraph(banner.inset(PAD, 8), announcement, STRONG, "accent")
        footer = Cutter(page.bottom(48), 10)
        left, right = page.rest.columns(2, 12)
        yield from self._list_standings(left)
        yield from self._list_heats(right)
        yield self.leave_button(footer.left(116))
        yield from connection_notice(self.session, footer.left(190).inset(0, 7))
        prospects = self.session.prospects
        if self.tournament.plan.in_turns and self.tournament.next:
            box, pass_on = footer.right(280), partial(self.go.back_to_the_list, wrong_name=False)
            text = tr("Pass this device on")
            yield Button(
                box,
                "pass on",
                text,
                pass_on,
                "people",
                "primary" if prospects.can_pass_on else "normal",
            )
        if prospects.may_be_another:
            not_me = partial(self.go.back_to_the_list, wrong_name=True)
            yield Button(footer.right(160), "not me", tr("Not you?"), not_me)
        if self.tournament.next and not self.session.is_kept_waiting:
            yield self.warm_up_button(footer.right(150))
        elif results := self.lists.summary.for_chat:
            yield self.share_button(footer.right(230), results)

    def _prospects(self) -> str:
        session, now = self.session, self.shell.now
        when = say(session.prospects.waiting) or words.timer_text(session, now)
        if self.running:
            when, _ = time_left(session, now)
        elif self.tournament.next is None and self.tournament.season:
            when = ""  # the headline says that it is over, and the season's place needs the room
        return dotted(*map(say, session.prospects.lines), when)

    def _list_standings(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        tournament, rows = self.tournament, Cutter(box.inset(14))
        standings = tournament.standings
        here = sum(self.lists.presence(row.player) == "here" for row in standings)
        header = rows.top(28).inset(6, 0)
        heading = tr("Final standings") if tournament.status == "finished" else tr("Standings")
        yield caption(header, heading if tournament.played else tr("Entrants"))
        # In turns, most have no device just now.
        if has_presence := not tournament.plan.in_turns:
            count = tr("{here} of {count} here", here=here, count=len(standings))
            yield caption(header, count, "right")
        if not standings:
            yield Label(rows.rest, tr("Nobody has entered yet."), tone="muted", align="centre")
        total = len(standings)
        window = yield from self._standings.over(rows.rest, "standings", total, STANDING_ROW)
        rows.right(10)
        for row in (standings[index] for index in window):
            presence = self.lists.absence(row.player) if has_presence else ""
            yield from self.lists.standing(rows.top(STANDING_ROW), row, presence)

    def _list_heats(self, box: Box) -> Iterator[Widget]:
        """The race that is on; or else the next one's heats, and the last one's results."""
        yield Panel(box)
        tournament, rows = self.tournament, Cutter(box.inset(14))
        kind = format_of(tournament.plan)
        shown = tournament.coming
        if self.running:
            yield self.watch_button(rows.bottom(36, 6))
            if self.session.can_play_on:
                yield self.play_on_button(rows.bottom(36, 6))
        else:
            shown = [*(shown if words.has_a_draw(tournament) else []), *tournament.played[-1:]]
            if tournament.played:
                yield self.review_button(rows.bottom(36, 6), tournament.played[-1].race or 0)
        if not shown:
            yield Paragraph(rows.rest.inset(20, 60), say(kind.summary), BODY, "muted", "centre")
        yield from self.lists.heats(rows.rest, shown, self._heats)

    def back(self) -> None:
        if self.session.player in self.tournament.names:
            self.ask_to_leave(
                tr("Your results are kept. Join again under the same name to play on.")
            )
        else:
            self.go.leave_room()
