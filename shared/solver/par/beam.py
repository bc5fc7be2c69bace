"""A short win under same-suit, kings-only rules, by beam search.

Layer n holds the positions that cost n, and only the most promising of each layer are followed.
"""

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver import bits
from eightoff.shared.solver.masks import CARDS
from eightoff.shared.solver.par.trails import Trails

# How far a position seems to be from a win. Fitted on deals 100,001 to 100,100.
_PER_BLOCKER, _PER_CARD_LEFT, _PER_CELL, _PER_COVERING_CARD, _PER_FIXED_CARD = 4, 2, 7, 3, 2
_PER_LAYER = 640  # more than those can add up to


def find_short_win(position: Position, width: int, fewer_than: int) -> list[Move] | None:
    """A win in fewer moves than some already known, if a beam of this width finds one."""
    layers = fewer_than - (len(PACK) - position.home)
    search = _LayerByLayer(position, layers, layers * _PER_LAYER)
    layer = followed = 0
    while entry := search.next_position():
        if search.is_won(entry):
            return search.moves_to(entry)
        if search.queue.lowest // _PER_LAYER > layer:
            layer, followed = search.queue.lowest // _PER_LAYER, 0
        if followed < width:
            followed += 1
            search.try_moves(entry, False)
    return None


class _LayerByLayer(Trails):
    def priority(self, cost: int, loose: int, held: int, wanted: int) -> int:
        if cost >= self.limit:
            return -1
        left = self.masks.cards_left(wanted)
        fixed, covering = left ^ loose, 0
        wanted &= CARDS
        while wanted:
            covering |= self.bound.over[bits.length(wanted & -wanted)]
            wanted &= wanted - 1
        return (
            _PER_LAYER * cost
            + _PER_BLOCKER * bits.count(fixed & self.bound.blockers)
            + _PER_CARD_LEFT * bits.count(left)
            + _PER_CELL * bits.count(held)
            + _PER_COVERING_CARD * bits.count(fixed & covering)
            + _PER_FIXED_CARD * bits.count(fixed)
        )
