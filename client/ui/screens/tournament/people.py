"""The desk's list of people: the standings, with who is here, missing or cut off."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP, SMALL
from eightoff.client.ui.parts.standings import icon_of, named
from eightoff.client.ui.screens.tournament.corrections import Corrections
from eightoff.client.ui.screens.tournament.lists import STANDING_ROW, TournamentLists
from eightoff.client.ui.screens.tournament.organiser import Organiser
from eightoff.client.ui.screens.tournament.picking import matches
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.scrolling import Grid, Scroll
from eightoff.client.ui.toolkit.widgets import Button, Choice, Hotspot, Icon, Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.protocol.messages import Remove
from eightoff.shared.protocol.parts import SeatView
from eightoff.shared.text import LONGEST_NAME
from eightoff.shared.tournament.values import StandingsRow

_NARROWEST = 460


class People:
    """The desk's list of entrants. Those who ask to enter come first."""

    def __init__(
        self, organiser: Organiser, corrections: Corrections, lists: TournamentLists
    ) -> None:
        self._organiser, self._corrections, self._lists = organiser, corrections, lists
        self._search, self._scroll = TextLine(limit=LONGEST_NAME), Scroll()
        self._only_missing = False

    def build(self, bar: Cutter, box: Box) -> Iterator[Widget]:
        tournament, grid = self._lists.tournament, Grid(box, STANDING_ROW, _NARROWEST)
        seat, checking_in = self._organiser.session.seat, tournament.status == "check_in"
        if seat and checking_in and seat.player in tournament.names:
            step_out = self._organiser.asking(Remove(seat.player))
            yield Button(bar.right(220), "not playing", tr("I am not playing"), step_out, "close")
        elif seat and checking_in:
            yield Button(bar.right(220), "play", tr("I play too"), self._organiser.play_too, "play")
        asking = [s for s in self._lists.seats.values() if s.asks_to_enter and tournament.next]
        rows = list(tournament.standings)
        if len(rows) > grid.capacity:
            yield from self._filters(bar)
            asking = [seat for seat in asking if matches(self._search, seat.name)]
            rows = self._missing() if self._only_missing else rows
            rows = [row for row in rows if matches(self._search, row.name, row.class_name)]
        elif checking_in and self._organiser.visit.evening:
            text = tr("Members can also check in from the club's link.")
            yield Label(bar.rest.inset(6, 0), text, SMALL, "muted")
        asking_players = {seat.player for seat in asking}
        lines: list[SeatView | StandingsRow] = [*asking]
        lines += (row for row in rows if row.player not in asking_players)
        if not lines:
            text = tr("Nobody") if tournament.standings else tr("Nobody has entered yet.")
            yield Label(box, text, tone="muted", align="centre")
        for index, cell in (yield from self._scroll.across(grid, "standings", len(lines))):
            if isinstance(line := lines[index], StandingsRow):
                yield from self._entrant(cell, line)
            else:
                yield from self._asks(Cutter(cell), line)

    def _filters(self, bar: Cutter) -> Iterator[Widget]:
        """For a list that is too long to be seen at once."""
        options = {False: tr("All"), True: tr("Missing: {count}", count=len(self._missing()))}
        change = partial(setattr, self, "_only_missing")
        yield Field(bar.left(170), "search", self._search, tr("Search"))
        yield Choice(bar.left(220), "missing", options, self._only_missing, change)

    def _missing(self) -> list[StandingsRow]:
        """Nobody waits for those who are out. Those who have lost the connection come first."""
        still_in = (row for row in self._lists.tournament.standings if row.state == "in")
        missing = (row for row in still_in if self._lists.presence(row.player) != "here")
        return sorted(missing, key=lambda row: self._lists.presence(row.player) != "away")

    def _entrant(self, cell: Box, row: StandingsRow) -> Iterator[Widget]:
        tournament, parts = self._lists.tournament, Cutter(cell)
        yield Hotspot(cell, f"entrant {row.player}", partial(self._corrections.of_entrant, row))
        yield Icon(parts.right(32), "menu")
        is_here, said = self._lists.presence(row.player) == "here", self._lists.absence(row.player)
        wanted = tournament.next is not None and row.player in tournament.next.players
        if tournament.plan.in_turns and not wanted:
            said = ""
        if is_here and self._lists.seats[row.player].new_device:
            said, wanted = tr("On a new device"), True
        here = tr("Here") if is_here and not tournament.played else ""
        yield from self._lists.standing(parts.rest, row, said or here, bool(said) and wanted)

    def _asks(self, parts: Cutter, seat: SeatView) -> Iterator[Widget]:
        organiser = self._organiser
        turn_away = partial(organiser.turn_away, seat)
        yield Button(parts.right(32), f"turn away {seat.player}", "", turn_away, "close", "quiet")
        let_in = partial(organiser.let_in, seat)
        box = parts.right(110, GAP).inset(2, 3)
        yield Button(box, f"let in {seat.player}", tr("Let in"), let_in, style=SMALL)
        note = tr("Asks to join") if seat.watcher else tr("On a new device")
        box = parts.rest.inset(6, 0)
        yield from named(box, seat.name, icon_of(seat.bot), note, "accent", seat.colour)
