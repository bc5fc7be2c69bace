"""The lines of a tournament's standings and heats, on the players' screen and on the desk."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from eightoff.client.play.session import Session
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, SMALL, STRONG, Tone
from eightoff.client.ui.parts.standings import RacerLine, icon_of, live_lines, named
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.scrolling import Grid, Scroll
from eightoff.client.ui.toolkit.widgets import Bar, Hotspot, Icon, Label, Widget
from eightoff.client.ui.words.language import (
    current_language,
    exact_time,
    ordinal,
    say,
    tr,
    trn,
)
from eightoff.client.ui.words.race_text import describe_handicap, dotted
from eightoff.shared.engine.cards import PACK
from eightoff.shared.protocol.parts import ABSENCES, Presence, SeatView
from eightoff.shared.race.standings import Standing, decimals_to_tell_apart
from eightoff.shared.tournament.summary import Summary, names_of
from eightoff.shared.tournament.values import Result, Round, StandingsRow, Tournament

STANDING_ROW, _ROW = 37, 31
_NARROWEST, _NAME_WIDTH, _SHORTEST_BAR = 390, 170, 40
_MOST_SCORES = 4
Correct = Callable[[Round, Sequence[Result], Result], object]  # in a round, a heat and its line


class _HeatLine(NamedTuple):
    """An entrant in a heat: as drawn, as they race, or as it ended."""

    result: Result
    heat: Sequence[Result] = ()
    played: Round | None = None
    live: RacerLine | None = None
    remark: str = ""


_Lines = list[str | _HeatLine]  # a text is a heading


def _cards_up(standing: Standing) -> str:
    return trn("{count} card up", "{count} cards up", standing.home)


def _kept_together(groups: list[_Lines], grid: Grid) -> _Lines:
    """With blank lines, so that no heat is split between two columns, if there is room for that."""
    spaced: _Lines = []
    for group in groups:
        left_in_column = -len(spaced) % grid.depth
        if left_in_column < len(group):
            spaced += [""] * left_in_column
        spaced += group
    spaced += [""] * (-len(spaced) % grid.depth)
    if len(groups) > 1 and len(spaced) <= grid.capacity:
        return spaced
    return [line for group in groups for line in group]


class TournamentLists:
    """Draws a tournament's standings and heats, and keeps what is too slow for each frame."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._of: Tournament | None = None
        self._index: dict[int, int] = {}
        self.seats: dict[int, SeatView] = {}
        self.update()

    @property
    def tournament(self) -> Tournament:
        assert self._session.tournament is not None
        return self._session.tournament

    @property
    def summary(self) -> Summary:
        assert self._session.summary is not None
        return self._session.summary

    def update(self) -> None:
        self.seats = {seat.player: seat for seat in self._session.seats}
        if (tournament := self.tournament) is not self._of:
            self._of = tournament
            self._index = {row.player: index for index, row in enumerate(tournament.standings)}

    def presence(self, player: int) -> Presence:
        return self.seats[player].presence if player in self.seats else "not_here"

    def absence(self, player: int) -> str:
        return say(ABSENCES.get(self.presence(player)))

    def standing(
        self, box: Box, row: StandingsRow, presence: str, urgent: bool = False
    ) -> Iterator[Widget]:
        parts, index = Cutter(box.inset(6, 0), GAP), self._index[row.player]
        tone: Tone = "accent" if row.player == self._session.player else "text"
        if self.tournament.played:
            yield Label(
                parts.left(34), str(self.summary.places[index] or ""), STRONG, tone, "right"
            )
        scores, facts = [], []
        for column in self.summary.columns:
            cell = column.cells[index]
            figure = cell.text(current_language())
            if figure and column.role == "total":
                yield Label(parts.right(44), figure, STRONG, tone, "right")
            elif figure and column.role == "points":
                scores.append(f"({figure})" if cell.struck else figure)
            elif figure and cell.label is None:
                facts.append(f"{say(column.brief)}: {figure}")
        state = say(self.summary.remarks[index])
        if self.tournament.next is None:
            urgent = False
        else:
            state = state or presence
        recent = " + ".join(scores[-_MOST_SCORES:]) if len(scores) > 1 else ""  # one is the total
        if len(scores) > _MOST_SCORES:
            recent = f"… {recent}"
        shown = state if urgent else recent or state
        yield Label(parts.right(124), shown, SMALL, "bad" if urgent else "muted", "right")
        note = dotted(*facts, *self._about(row), "" if state == shown else state)
        colour = self._colour(row.player)
        yield from named(parts.rest, row.name, self._icon(row.player), note, tone, colour)

    def _about(self, row: StandingsRow) -> Iterator[str]:
        seat, room = self.seats.get(row.player), self._session.room
        if row.class_place and self.summary.places[self._index[row.player]]:
            yield f"{row.class_name} {ordinal(row.class_place)}"
        else:
            yield row.class_name
        if row.guest:
            yield tr("Guest")
        if seat and room:
            yield describe_handicap(seat.handicap, room.settings.rules)

    def heats(
        self,
        box: Box,
        rounds: Sequence[Round],
        scroll: Scroll,
        *,
        titled: bool = True,
        correct: Correct | None = None,
    ) -> Iterator[Widget]:
        """Unless it is `titled`, the first round's name stands above the box."""
        groups = [
            group
            for one in rounds
            for group in self._round(one, titled=titled or one is not rounds[0])
        ]
        grid, names = Grid(box, _ROW, _NARROWEST), self.tournament.names
        lines = _kept_together(groups, grid)
        raced = (line.result.standing for line in lines if isinstance(line, _HeatLine))
        decimals = decimals_to_tell_apart(filter(None, raced))
        for index, cell in (yield from scroll.across(grid, "heats", len(lines))):
            line, row = lines[index], Cutter(cell.inset(6, 0), GAP)
            if isinstance(line, str):
                yield caption(row.rest, line)
                continue
            player, tone = line.result.player, self._tone(line.result)
            if correct and line.played:
                action = partial(correct, line.played, line.heat, line.result)
                yield Hotspot(cell, f"result {player}", action)
                yield Icon(row.right(22), "menu")
            yield from self._result(row, line, decimals)
            yield from named(row.rest, names.get(player, ""), self._icon(player), tone=tone)

    def _round(self, one: Round, *, titled: bool) -> Iterator[_Lines]:
        """Each heat, under its heading."""
        tournament = self.tournament
        names = names_of(tournament, one)
        is_on = one is tournament.next and self._session.race_is_on
        live = live_lines(self._session, every_heat=True) if is_on else []
        for number, heat in enumerate(one.heats):
            title = say(names.title) if titled else ""
            heading = dotted(title, "" if one.turn else say(names.heats[number]))
            lines: _Lines = [heading] if heading else []
            if is_on:
                lines += self._racing(number, live)
            else:
                played = one if one.race else None
                lines += (_HeatLine(r, heat, played, remark=say(r.remark)) for r in heat)
            yield lines
        if one.byes:
            yield [tr("Go on without racing"), *(_HeatLine(Result(player)) for player in one.byes)]

    def _racing(self, heat: int, live: list[RacerLine]) -> Iterator[_HeatLine]:
        for one in live:
            if one.heat == heat:
                result = Result(one.player, one.place, one.standing)
                yield _HeatLine(result, live=one, remark=one.remark)
        for missing in self._session.ranking.missing:
            if missing.heat == heat:
                yield _HeatLine(Result(missing.player), remark=say(missing.why))

    def _result(self, parts: Cutter, line: _HeatLine, decimals: int) -> Iterator[Widget]:
        result, standing = line.result, line.result.standing
        place = str(result.place or "") + ("*" if result.corrected else "")
        yield Label(parts.left(30), place, STRONG, self._tone(result), "right")
        counts = not line.live.barred if line.live else result.place is not None
        stopped_short = standing and standing.state not in ("finished", "out_of_time")
        if line.remark and (stopped_short or not counts):
            remark = line.remark
            if counts and standing and standing.state == "gave_up":
                remark = dotted(remark, _cards_up(standing))  # which gave the place
            yield Label(parts.right(160), remark, SMALL, "muted", "right")
        elif standing:
            figure = _cards_up(standing)
            if standing.state == "finished":
                figure = exact_time(standing.time_ms, decimals)
            yield Label(parts.right(100), figure, BODY, align="right")
            if (width := min(parts.rest.w / 3, parts.rest.w - _NAME_WIDTH)) >= _SHORTEST_BAR:
                share = line.live.share if line.live else standing.home / len(PACK)
                yield Bar(parts.right(width).centred(width, 7), share, self._colour(result.player))

    def _tone(self, result: Result) -> Tone:
        if result.player == self._session.player:
            return "accent"
        return "good" if result.advanced else "text"

    def _colour(self, player: int) -> Tone | int:
        return self.seats[player].colour if player in self.seats else "muted"

    def _icon(self, player: int) -> str:
        return icon_of(player in self.seats and self.seats[player].bot)
