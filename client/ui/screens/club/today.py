"""A club's day: who this is, today's race and how it stands, and what is on just now."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from msgspec.structs import replace

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, HEADING, PAD, SMALL, STRONG, Tone
from eightoff.client.ui.screens.club.connection import ClubConnection
from eightoff.client.ui.screens.club.seats import ClubSeats
from eightoff.client.ui.screens.links import copy_results
from eightoff.client.ui.screens.tournament.identity import ask_if_same
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Name, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr, trn
from eightoff.client.ui.words.progress_text import day_name, days_in_a_row
from eightoff.client.ui.words.race_text import deal_name, dotted
from eightoff.shared.protocol.home_messages import DayView, SayWho
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import LONGEST_NAME, clean, listed, name_key

_ROW, _MOST_ON = 38, 3


class Today:
    """What the member can do, beside today's standings."""

    def __init__(self, shell: Shell, connection: ClubConnection, seats: ClubSeats) -> None:
        self._shell, self._connection, self._seats = shell, connection, seats
        self._name, self._scroll = TextLine(connection.profile.name, limit=LONGEST_NAME), Scroll()
        self._name.select_all()
        self._not: int | None = None  # the member whom the player has said that they are not
        self._said = False

    @property
    def asks_who(self) -> bool:
        return self._connection.you.member in (0, self._not)

    def update(self) -> None:
        connection = self._connection
        if alike := connection.session.take_may_mean():
            self._ask_about(alike)
        if self._said and not self.asks_who:
            self._said, self._not = False, None
            if not connection.profile.preferences.name:
                connection.profile.prefer(name=connection.you.name)

    def build(self, box: Box) -> Iterator[Widget]:
        parts = Cutter(box, 2 * PAD)
        side = Cutter(parts.left(340), GAP)
        yield from self._who(side) if self.asks_who else self._own(side)
        yield Panel(Box(parts.rest.x - PAD, box.y, 1, box.h), "line", 0)
        yield from self._standings(Cutter(parts.rest, GAP))

    def _who(self, rows: Cutter) -> Iterator[Widget]:
        yield Label(rows.top(CONTROL), tr("Who are you?"), HEADING)
        yield Field(rows.top(CONTROL), "name", self._name, tr("Your name"), self._say)
        yield Button(rows.top(52), "say", tr("That is me"), self._say, "check", "primary")
        text = tr("You say it only once. If you are a member already, type the same name.")
        yield Paragraph(rows.top(4 * BODY.line), text, BODY, "muted")
        if self._connection.you.member:
            keep = partial(setattr, self, "_not", None)
            yield Button(rows.top(CONTROL), "keep", tr("Cancel"), keep)

    def _say(self, *, is_new: bool = False) -> None:
        connection, name = self._connection, clean(self._name.text)
        if not name:
            self._shell.toast(tr("Type your name first."))
        elif name_key(name) == name_key(connection.you.name):
            self._not = None
        else:
            self._said = connection.ask(SayWho(name, connection.session.device, is_new))

    def _ask_about(self, alike: tuple[str, ...]) -> None:
        def answered(yes: bool) -> None:
            if yes:
                self._name.set(alike[0])
                self._say()
            elif alike[1:]:
                self._ask_about(alike[1:])
            else:
                self._say(is_new=True)

        ask_if_same(self._shell, self._name.text, alike[0], answered)

    def _be_another(self) -> None:
        self._not, self._shell.screen.focus.id = self._connection.you.member, "name"
        self._name.set("")

    def _own(self, rows: Cutter) -> Iterator[Widget]:
        you = self._connection.you
        yield Name(rows.top(CONTROL, 0), you.name, HEADING)
        yield Label(rows.top(24), days_in_a_row(you.streak) if you.streak else "", BODY, "muted")
        yield from self._attempt(Cutter(rows.top(176), GAP))
        first_name = you.name.partition(" ")[0]
        text = tr("Not {name}?", name=first_name)
        yield Button(
            rows.bottom(38), "another", text, self._be_another, "people", "quiet", align="left"
        )
        yield from self._on_now(rows)

    def _attempt(self, rows: Cutter) -> Iterator[Widget]:
        you, play = self._connection.you, self._seats.play_daily
        if you.attempt == "open":
            yield Button(rows.top(56), "daily", tr("Play today's race"), play, "play", "primary")
            text = trn(
                "One attempt, of at most {count} minute. Same cards for all; the fastest wins.",
                "One attempt, of at most {count} minutes. Same cards for all; the fastest wins.",
                self._connection.home.time_limit // 60,
            )
        elif you.attempt == "under_way":
            text = tr("Back to your race")
            yield Button(rows.top(56), "daily", text, play, "play", "primary")
            text = tr("Your clock is running.")
        else:
            if you.can_look_back:
                yield Button(rows.top(56), "daily", tr("See your race"), play, "chart", "primary")
            copy = partial(copy_results, self._shell, [say(line) for line in you.for_chat])
            yield Button(rows.top(CONTROL), "share", tr("Share the result"), copy, "copy")
            text = tr("You have played today. There is a new race tomorrow.")
            if not you.can_look_back:
                text = say(RefusedError("played_today"))
        yield Paragraph(rows.rest, text, BODY, "muted")

    def _on_now(self, rows: Cutter) -> Iterator[Widget]:
        on, seats = self._connection.home.on[:_MOST_ON], self._seats
        yield caption(rows.top(20, 4), tr("On now") if on else "")
        for one in on:
            join = partial(seats.join_tournament, one.code)
            icon, action = ("flag", seats.race_live) if one.kind == "race" else ("crown", join)
            yield Button(rows.top(CONTROL), f"on {one.code}", say(one.text), action, icon)
        if all(one.kind != "race" for one in on) and len(on) < _MOST_ON:
            text = tr("Race each other now")
            yield Button(rows.top(CONTROL), "live", text, seats.race_live, "flag")

    def _standings(self, rows: Cutter) -> Iterator[Widget]:
        home, heading = self._connection.home, Cutter(rows.top(CONTROL, 4), GAP)
        day = day_name(date.fromisoformat(home.today.date))
        yield Label(heading.right(200), day, BODY, "muted", "right")
        yield Label(heading.rest, tr("Today's race"), HEADING)
        if home.expires:
            text = tr(
                "The club is deleted on {date} unless someone plays.",
                date=day_name(date.fromisoformat(home.expires)),
            )
            yield Label(rows.bottom(24), text, SMALL, "muted")
        if before := home.yesterday:
            winners = listed(line.name for line in before.results if line.place == 1)
            won = tr("Yesterday: {names} won", names=winners)
            text = tr("Yesterday") if before.playing else won
            page = _EarlierDay(self._shell, before, self._connection.you.member)
            yield Button(
                rows.bottom(38), "yesterday", text, page.open, "calendar", "quiet", align="left"
            )
        if home.today.note:
            yield Label(rows.bottom(24), say(home.today.note), SMALL, "muted")
        yield from _day_table(rows.rest, home.today, self._connection.you.member, self._scroll)


def _day_table(box: Box, day: DayView, you: int, scroll: Scroll) -> Iterator[Widget]:
    """The results, and under them those who are still to come."""
    lines = [(str(one.place), one.name, say(one.result), one.member) for one in day.results]

    lines += [("", name, tr("Playing now"), -1) for name in day.playing]
    lines += [("", name, tr("Yet to play"), -1) for name in day.yet_to_play]
    if not lines:
        yield Label(box, tr("Nobody has played yet."), tone="muted", align="centre")
    rows = Cutter(box._replace(w=box.w - 10))
    for index in (yield from scroll.over(box, "day", len(lines), _ROW)):
        (place, name, result, member), row = lines[index], rows.top(_ROW)
        tone: Tone = "accent" if member == you else "text" if place else "muted"
        if member == you:
            yield Panel(row.inset(0, 1), "control", 8)
        parts = Cutter(row.inset(10, 0), 12)
        yield Label(parts.left(36), place, STRONG, tone, "right")
        yield Label(parts.right(190), result, STRONG if place else BODY, tone, "right")
        yield Name(parts.rest, name, STRONG if place else BODY, tone)


class _EarlierDay(Dialog):
    first_focus = "close"

    def __init__(self, shell: Shell, day: DayView, you: int) -> None:
        super().__init__(shell)
        self._day, self._you, self._scroll = day, you, Scroll()

    def build(self, area: Box) -> Iterator[Widget]:
        day = self._day
        title = dotted(
            day_name(date.fromisoformat(day.date)), deal_name(day.deal) if day.deal else ""
        )
        height = _ROW * min(len(day.results), 11)
        rows = yield from self.frame(area, title, 560, height + CONTROL + 16)
        yield from _day_table(
            rows.top(height), replace(day, playing=(), yet_to_play=()), self._you, self._scroll
        )
        yield self.close_button(rows)
