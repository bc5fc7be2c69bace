"""The shortest win under same-suit, kings-only rules, by A*.

`docs/technical/solver.md` has the proof.
"""

from typing import NamedTuple

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.masks import Masks
from eightoff.shared.solver.par.bound import Bound
from eightoff.shared.solver.par.trails import Trails


class SearchResult(NamedTuple):
    """What the search has shown."""

    at_least: int  # no win has fewer moves
    moves: list[Move] | None = None  # a win of just that many
    positions: int = 0  # how much of its budget it used


def fewest_conceivable(position: Position) -> int:
    """No win has fewer moves, under any rules."""
    masks, ups = Masks(position), len(PACK) - position.home
    return ups + Bound(position, masks).at_the_start() if position.rules.build == "suit" else ups


def find_shortest(position: Position, fewer_than: int, budget: int) -> SearchResult:
    """Among wins in fewer moves than some already known. It keeps at most `budget` positions."""
    ups = len(PACK) - position.home
    search = _CheapestFirst(position, fewer_than - ups, fewer_than - ups)
    while entry := search.next_position():
        if search.is_won(entry):
            return SearchResult(ups + search.queue.lowest, search.moves_to(entry), search.seen.size)
        if search.seen.size > budget:
            return SearchResult(ups + search.queue.lowest, None, search.seen.size)
        search.try_moves(entry, True)
    return SearchResult(fewer_than, None, search.seen.size)


class _CheapestFirst(Trails):
    def priority(self, cost: int, loose: int, held: int, wanted: int) -> int:
        """The least that a win through it can cost. Of equals the latest is the deepest."""
        least = cost + self.bound.of(self.bound.fixed & self.masks.cards_left(wanted) & ~loose)
        return least if least < self.limit else -1
