"""The host gives handicaps."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP
from eightoff.client.ui.parts.standings import icon_of, named
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll, Scroller
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.tournament_text import rating_text
from eightoff.shared.club.ratings import Rating, suggested_delays
from eightoff.shared.engine.rules import MAX_CELLS
from eightoff.shared.protocol.messages import SetDelays, SetHandicap
from eightoff.shared.protocol.parts import SeatView, Suggestion
from eightoff.shared.protocol.race_settings import HANDICAP_CELLS, HANDICAP_DELAY
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.text import format_time

_ROW, _MOST_ROWS = 46, 8


def _cells(row: Box) -> tuple[Box, Box, Box]:
    parts = Cutter(row._replace(w=row.w - 12), 12)
    delay, cells = parts.right(400), parts.right(190)
    return parts.rest, cells, delay


def suggested_handicap(box: Box, visit: Visit, suggestion: Suggestion) -> Iterator[Widget]:
    seat = next((seat for seat in visit.session.seats if seat.player == suggestion.player), None)
    if seat is None:
        return
    parts, delay = Cutter(box.inset(16, 6), GAP), suggestion.handicap.delay
    text = tr(
        "For a closer race, let {name} start {time} late.",
        name=seat.name,
        time=format_time(1000 * delay),
    )
    text = text if delay else tr("For a closer race, let {name} start on time.", name=seat.name)
    accept = partial(visit.ask, SetHandicap(seat.player, suggestion.handicap))
    yield Panel(box, "control")
    yield Button(parts.right(170), "even", tr("Even it out"), accept, "check")
    yield Label(parts.rest, text)


class HandicapsPage(Dialog):
    """Each player's cells and start. Starts that the ratings suggest wait for a yes."""

    first_focus = "close"

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell)
        self._visit, self._scroll = visit, Scroll()
        self._suggested: dict[int, int] | None = None

    def build(self, area: Box) -> Iterator[Widget]:
        room = self._visit.session.room
        assert room is not None
        seats, most, ratings = self._racers(), room.settings.rules.cells, self._ratings()
        seats.sort(key=lambda seat: -ratings[seat.player].value if seat.player in ratings else 0)
        window = self._scroll.window(len(seats), _MOST_ROWS)
        rows = yield from self.frame(area, tr("Handicaps"), 820, 100 + len(window) * _ROW + CONTROL)
        text = tr(
            "Give a stronger player fewer cells or a later start, for a close race. The deal is "
            "proved winnable for everyone."
        )
        yield Paragraph(rows.top(2 * BODY.line), text, BODY, "muted")
        _, cells, delay = _cells(rows.top(22, 4))
        yield caption(cells, say(HANDICAP_CELLS.label))
        yield caption(delay, say(HANDICAP_DELAY.label))
        yield Scroller(
            rows.rest._replace(h=len(window) * _ROW), "players", self._scroll, window, len(seats)
        )
        for seat in (seats[index] for index in window):
            name, cells, delay = _cells(rows.top(_ROW - GAP))
            note = rating_text(ratings.get(seat.player))
            yield from named(name, seat.name, icon_of(seat.bot), note, colour=seat.colour)
            counts = {
                MAX_CELLS if count == most else count: say(text)
                for count, text in HANDICAP_CELLS.choices
                if count <= most
            }
            count = seat.handicap.cells if seat.handicap.cells < most else MAX_CELLS
            yield Choice(
                cells, f"cells {seat.player}", counts, count, partial(self._set, seat, "cells")
            )
            late = (self._suggested or {}).get(seat.player, seat.handicap.delay)
            times = {s: say(text) for s, text in HANDICAP_DELAY.choices_with(late).items()}
            change = partial(self._set, seat, "delay")
            yield Choice(delay, f"delay {seat.player}", times, late, change)
        if self._suggested is not None:
            use = self.then(partial(self._visit.ask, SetDelays(tuple(self._suggested.items()))))
            yield from self.cancel_or(rows.bottom(CONTROL), "use", tr("Use these starts"), use)
            return
        if self._visit.evening:
            box = Cutter(rows.rest).bottom(CONTROL)._replace(w=300)
            yield Button(box, "suggest", tr("Suggest from the ratings"), self._suggest, "hint")
        yield self.close_button(rows)

    def _racers(self) -> list[SeatView]:
        session = self._visit.session
        entered = session.tournament.names if session.tournament else None
        return [
            s for s in session.seats if not s.watcher and (entered is None or s.player in entered)
        ]

    def _ratings(self) -> dict[int, Rating]:
        """By player."""
        if not ((club := self._visit.club) and (evening := self._visit.evening)):
            return {}
        members = ((player, club.session.members.get(member)) for player, member in evening.members)
        return {player: member.rating for player, member in members if member and member.rating}

    def _suggest(self) -> None:
        club, room = self._visit.club, self._visit.session.room
        values = {player: rating.value for player, rating in self._ratings().items()}
        if club and room and len(values) > 1 and (slope := club.view.seconds_per_point):
            self._suggested = suggested_delays(values, slope, room.settings.time_limit)
            if not any(self._suggested.values()):
                self.shell.toast(tr("The ratings are so close that all can start together."))
        else:
            self.shell.toast(tr("That takes ratings, from evenings that count towards a season."))

    def _set(self, seat: SeatView, part: Literal["cells", "delay"], value: int) -> None:
        if part == "delay" and self._suggested is not None:
            self._suggested[seat.player] = value
        else:
            self._visit.ask(SetHandicap(seat.player, Handicap(**{part: value}), only=part))
