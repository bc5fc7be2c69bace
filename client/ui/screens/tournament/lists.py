"""The lines of a tournament's standings and heats, on the players' screen and on the desk."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf

from eightoff.client.play.session import Session
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, SMALL, STRONG, Tone
from eightoff.client.ui.parts.standings import Entry, colour_of, icon_of, live_entries, named
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Bar, Button, Label, Widget
from eightoff.client.ui.words import tournament_text as words
from eightoff.client.ui.words.language import (
    current_language,
    exact_time,
    explain,
    ordinal,
    tr,
    trn,
)
from eightoff.client.ui.words.race_text import describe_handicap, dotted
from eightoff.shared.engine.cards import PACK
from eightoff.shared.protocol.parts import SeatView
from eightoff.shared.race.standings import decimals_to_tell_apart
from eightoff.shared.tournament.formats.format import Column
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Result, Round, Row, Tournament

STANDING_ROW, _ROW = 41, 32
Correct = Callable[[Round, Sequence[Result], Result], object]  # in a round, a heat and its line


class Lists:
    """Draws a tournament's standings and heats, and keeps what is too slow for each frame."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._of: Tournament | None = None
        self._columns: list[Column] = []
        self._index: dict[int, int] = {}
        self.seats: dict[int, SeatView] = {}
        self.update()

    @property
    def tournament(self) -> Tournament:
        assert self._session.tournament is not None
        return self._session.tournament

    def update(self) -> None:
        self.seats = {seat.player: seat for seat in self._session.seats}
        if (tournament := self.tournament) is not self._of:
            self._of, self._columns = tournament, format_of(tournament.plan).columns(tournament)
            self._index = {row.player: index for index, row in enumerate(tournament.standings)}

    def standing(self, box: Box, row: Row, presence: str, urgent: bool = False) -> Iterator[Widget]:
        parts, seat, room = (
            Cutter(box.inset(6, 0), GAP),
            self.seats.get(row.player),
            self._session.room,
        )
        tone: Tone = "accent" if row.player == self._session.player else "text"
        if self.tournament.played:
            yield Label(parts.left(34), str(row.place or ""), STRONG, tone, "right")
        scores = []
        for column in self._columns:
            cell = column.cells[self._index[row.player]]
            figure = cell.text(current_language())
            if figure and column.role == "total":
                yield Label(parts.right(44), figure, STRONG, tone, "right")
            elif figure and column.role == "points":
                scores.append(f"({figure})" if cell.struck else figure)
        over = self.tournament.status == "finished" and row.state in ("in", "out")
        state = "" if over else explain(row.remark) or presence
        recent = "… " * (len(scores) > 4) + " + ".join(scores[-4:])
        shown = state if urgent and not over else recent or state
        yield Label(
            parts.right(110), shown, SMALL, "bad" if urgent and not over else "muted", "right"
        )
        in_class = f" {ordinal(row.class_place)}" if row.class_place else ""
        handicap = describe_handicap(seat.handicap, room.settings.rules) if seat and room else ""
        note = dotted(
            row.class_name + in_class, tr("Guest") * row.guest, handicap, state * (state != shown)
        )
        colour = colour_of(seat) if seat else row.player - 1
        yield from named(parts.rest, row.name, self._icon(row.player), note, tone, colour)

    def heats(
        self, box: Box, rounds: Sequence[Round], scroll: Scroll, now: float, *,
        titled: bool = True, correct: Correct | None = None,
    ) -> Iterator[Widget]:  # fmt: skip
        """Unless it is `titled`, the first round's name stands above the box."""
        tournament, room = self.tournament, self._session.room
        running = tournament.status == "running" and room and room.phase != "dealing"
        live = {e.player: e for e in live_entries(self._session, now, every_heat=True)}
        lines: list[str | tuple[Round | None, Sequence[Result], Result]] = []
        for one in rounds:
            name = words.round_name(tournament, one) * (titled or one is not rounds[0])
            on = running and one is tournament.next
            for number, heat in enumerate(one.heats, start=1):
                which = tr("heat {number}", number=number) * (len(one.heats) > 1)
                lines += filter(None, [", ".join(filter(None, (name, which)))])
                shown = (
                    [_as_it_stands(result, live.get(result.player)) for result in heat]
                    if on
                    else heat
                )
                in_order = sorted(shown, key=lambda result: result.place or inf)
                lines += ((one if on or one.race else None, heat, result) for result in in_order)
            if one.byes:
                lines += [tr("Byes"), *((None, (), Result(player)) for player in one.byes)]
        rows, names = Cutter(box), tournament.names
        window = yield from scroll.over(box, "heats", len(lines), _ROW)
        raced = (line[2].standing for line in lines if not isinstance(line, str))
        decimals = decimals_to_tell_apart(filter(None, raced))
        for line in (lines[index] for index in window):
            row = Cutter(rows.top(_ROW).inset(12, 0), GAP)
            if isinstance(line, str):
                yield caption(row.rest, line)
                continue
            held, heat_of, result = line
            if correct and held and held.race:
                action = partial(correct, held, heat_of, result)
                yield Button(
                    row.right(_ROW, 0), f"result {result.player}", "", action, "menu", "quiet"
                )
            entry = live.get(result.player) if held and not held.race else None
            yield from self._result(row, result, decimals, held is not None, entry)
            tone = self._tone(result)
            yield from named(
                row.rest, names.get(result.player, ""), self._icon(result.player), tone=tone
            )

    def _result(
        self, parts: Cutter, result: Result, decimals: int, held: bool, live: Entry | None
    ) -> Iterator[Widget]:
        place, standing = str(result.place or "") + "*" * result.corrected, result.standing
        yield Label(parts.left(30), place, STRONG, self._tone(result), "right")
        if standing:
            cards = trn("{count} up", "{count} up", standing.home)
            finished = standing.state == "finished"
            figure = exact_time(standing.time_ms, decimals) if finished else cards
            if live and standing.state == "racing":
                figure = live.figure
            elif standing.state == "gave_up":
                figure = tr("Gave up")
            yield Label(parts.right(72), figure, BODY, align="right")
            seat, width = self.seats.get(result.player), parts.rest.w / 3
            share = live.share if live else standing.home / len(PACK)
            colour = colour_of(seat) if seat else result.player - 1
            yield Bar(parts.right(width).centred(width, 7), share, colour)
        elif held and result.place is None:
            yield Label(parts.right(100), tr("No-show"), BODY, "muted", "right")

    def _tone(self, result: Result) -> Tone:
        if result.player == self._session.player:
            return "accent"
        return "good" if result.advanced else "text"

    def _icon(self, player: int) -> str:
        return icon_of(player in self.seats and self.seats[player].bot)


def _as_it_stands(drawn: Result, live: Entry | None) -> Result:
    return Result(drawn.player, live.place, live.standing) if live else drawn
