"""The desk's list of people: the standings, with who is here, missing or cut off."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP, SMALL
from eightoff.client.ui.parts.standings import icon_of, named
from eightoff.client.ui.screens.tournament.corrections import Corrections
from eightoff.client.ui.screens.tournament.lists import STANDING_ROW, Lists
from eightoff.client.ui.screens.tournament.organiser import Organiser
from eightoff.client.ui.screens.tournament.picking import matches
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.protocol.parts import Presence, SeatView
from eightoff.shared.tournament.values import StandingsRow

_Group = Literal["all", "here", "not here", "away"]
_GROUPS: dict[Presence, _Group] = {
    "here": "here",
    "away": "away",
    "not_here": "not here",
    "at_the_door": "not here",
}


class People:
    """The desk's list of entrants. Those who ask to enter come first."""

    def __init__(self, organiser: Organiser, corrections: Corrections, lists: Lists) -> None:
        self._organiser, self._corrections, self._lists = organiser, corrections, lists
        self._search, self._scroll = TextLine(limit=40), Scroll()
        self._only: _Group = "all"

    def build(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        rows, tournament = Cutter(box.inset(12)), self._lists.tournament
        groups = self._groups()
        labels: dict[_Group, str] = {
            "all": tr("All"),
            "here": tr("Here"),
            "not here": tr("Not here"),
            "away": tr("Away"),
        }
        counted = {which: f"{label} {len(groups[which])}" for which, label in labels.items()}
        bar = Cutter(rows.top(38, 6), GAP)
        yield Field(bar.left(130), "search", self._search, tr("Search"))
        yield Choice(bar.rest, "presence", counted, self._only, partial(setattr, self, "_only"))
        seat = self._organiser.session.seat
        if seat and tournament.status == "check_in" and seat.player not in tournament.names:
            play = self._organiser.play_too
            yield Button(rows.bottom(34, 2), "play", tr("I play too"), play, "play", "quiet")
        asking = [s for s in self._lists.seats.values() if s.asks_to_enter and tournament.next]
        lines: list[SeatView | StandingsRow] = [s for s in asking if matches(self._search, s.name)]
        asking_players = {seat.player for seat in asking}
        lines += (
            row
            for row in groups[self._only]
            if row.player not in asking_players and matches(self._search, row.name, row.class_name)
        )
        if not lines:
            text = tr("Nobody") if tournament.standings else tr("Nobody has entered yet.")
            yield Label(rows.rest, text, tone="muted", align="centre")
        window = yield from self._scroll.over(rows.rest, "standings", len(lines), STANDING_ROW)
        rows.right(10)
        for line in (lines[index] for index in window):
            parts = Cutter(rows.top(STANDING_ROW))
            yield from (
                self._entrant(parts, line)
                if isinstance(line, StandingsRow)
                else self._asks(parts, line)
            )

    def _groups(self) -> dict[_Group, list[StandingsRow]]:
        """Nobody waits for those who are out."""
        everyone = list(self._lists.tournament.standings)
        groups: dict[_Group, list[StandingsRow]] = {
            "all": everyone,
            "here": [],
            "not here": [],
            "away": [],
        }
        for row in everyone:
            if (presence := self._group_of(row)) == "here" or row.state == "in":
                groups[presence].append(row)
        return groups

    def _group_of(self, row: StandingsRow) -> _Group:
        seat = self._lists.seats.get(row.player)
        return _GROUPS[seat.presence] if seat else "not here"

    def _entrant(self, parts: Cutter, row: StandingsRow) -> Iterator[Widget]:
        menu, tournament = partial(self._corrections.of_entrant, row), self._lists.tournament
        yield Button(parts.right(32), f"entrant {row.player}", "", menu, "menu", "quiet")
        presence = self._group_of(row)
        said = {"not here": tr("Not here"), "away": tr("Away")}.get(presence, "")
        wanted = tournament.next is not None and row.player in tournament.next.players
        if tournament.plan.in_turns and not wanted:
            said = ""
        if presence == "here" and self._lists.seats[row.player].new_device:
            said, wanted = tr("On a new device"), True
        here = tr("Here") if presence == "here" and not tournament.played else ""
        yield from self._lists.standing(parts.rest, row, said or here, bool(said) and wanted)

    def _asks(self, parts: Cutter, seat: SeatView) -> Iterator[Widget]:
        organiser = self._organiser
        turn_away = partial(organiser.turn_away, seat)
        yield Button(parts.right(32), f"turn away {seat.player}", "", turn_away, "close", "quiet")
        let_in = partial(organiser.let_in, seat)
        box = parts.right(110, GAP).inset(2, 3)
        yield Button(box, f"let in {seat.player}", tr("Let in"), let_in, style=SMALL)
        note = tr("Asks to walk in") if seat.watcher else tr("On a new device")
        box = parts.rest.inset(6, 0)
        yield from named(box, seat.name, icon_of(seat.bot), note, "accent", seat.colour)
