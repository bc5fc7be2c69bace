"""The score of a match."""

from collections.abc import Iterator

from eightoff.client.play.session import Session
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CAPTION, HEADING, SMALL
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.widgets import Block, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import first_to
from eightoff.shared.protocol.parts import SeatView

HEIGHT = 58
_LEAST_WIDTH = 96


def scoreboard(box: Box, session: Session) -> Iterator[Widget]:
    """The player and the leaders, as far as there is room; nothing if there is no match."""
    match = session.room.match if session.room else None
    if match is None:
        return
    # The last race's players too, so that a winner who leaves does not take the score along.
    raced = {(p := r.standing.player): SeatView(p, r.name, colour=r.colour) for r in session.racers}
    here = {seat.player: seat for seat in session.seats if not seat.watcher}
    rows, seats = Cutter(box, 2), list((raced | here).values())
    header = rows.top(18)
    yield caption(header, first_to(match.first_to))
    if any(match.is_match_point_for(seat.player) for seat in seats):
        yield Label(header, tr("Match point"), CAPTION, "accent", "right")
    seats.sort(key=lambda seat: (seat.player != session.player, -match.wins_of(seat.player)))
    shown = seats[: int(box.w / _LEAST_WIDTH)]
    for seat, cell in zip(shown, rows.rest.columns(max(len(shown), 1), 6), strict=False):
        parts, wins = Cutter(cell.inset(6), 5), match.wins_of(seat.player)
        yield Panel(cell, "control", 8)
        yield Block(parts.left(5), seat.colour)
        on_the_brink = match.is_match_point_for(seat.player) or match.winner == seat.player
        figure = parts.right(14 * len(str(wins)))
        yield Label(figure, str(wins), HEADING, "accent" if on_the_brink else "text", "right")
        yield Label(parts.rest, seat.name, SMALL)
