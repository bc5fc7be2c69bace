"""The shortest win under same-suit, kings-only rules, by A*.

`docs/technical/solver.md` has the proof.
"""

from typing import NamedTuple

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.masks import cards_left, masks_of
from eightoff.shared.solver.par.bound import Bound
from eightoff.shared.solver.par.trails import (
    START,
    Trail,
    held_in,
    moves_along,
    moves_from,
    sent_up,
)

# The cost so far, tops, loose, cards in cells, wanted, and the way there.
_State = tuple[int, int, int, int, int, Trail]


class SearchResult(NamedTuple):
    """What the search has shown."""

    at_least: int  # no win has fewer moves
    moves: list[Move] | None = None  # a win of just that many


def fewest_conceivable(position: Position) -> int:
    """No win has fewer moves, under any rules."""
    ups = len(PACK) - position.home
    if position.rules.build != "suit":
        return ups
    bound = Bound(position, masks_of(position))
    return ups + bound.of(bound.fixed)


def find_shortest(position: Position, fewer_than: int, budget: int) -> SearchResult:
    """Among wins in fewer moves than some already known. It keeps at most `budget` positions."""
    tops, loose, wanted, under = masks = masks_of(position)
    bound, cells, ups = Bound(position, masks), position.rules.cells, len(PACK) - position.home
    # By the least that a win through them can cost. The last in goes first, being the deepest.
    queues: list[list[_State]] = [[] for _ in range(fewer_than - ups)]
    cheapest: dict[int, int] = {}

    def reach(cost: int, tops: int, loose: int, held: int, wanted: int, trail: Trail) -> None:
        if wanted & (tops | loose):
            tops, loose, wanted = sent_up(tops, loose, wanted, under)
            held &= loose
        key = tops << 60 | held
        if cheapest.get(key, cost + 1) > cost:
            least = cost + bound.of(bound.fixed & cards_left(wanted) & ~loose)
            if least < len(queues):
                cheapest[key] = cost
                queues[least].append((cost, tops, loose, held, wanted, trail))

    reach(0, tops, loose, held_in(position), wanted, START)
    for least, queue in enumerate(queues):
        while queue:
            cost, tops, loose, held, wanted, trail = queue.pop()
            if not tops:
                return SearchResult(ups + least, moves_along(position, trail))
            if len(cheapest) > budget:
                return SearchResult(ups + least)
            if cheapest[tops << 60 | held] == cost:
                for cards, to_cells, *after in moves_from(
                    tops, loose, held, under, cells, every=True
                ):
                    price = cards.bit_count() if to_cells else 1
                    way = trail, cards, to_cells
                    reach(cost + price, after[0], after[1], after[2], wanted, way)
    return SearchResult(fewer_than)
