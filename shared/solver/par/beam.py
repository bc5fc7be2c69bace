"""A short win under same-suit, kings-only rules, by beam search.

Layer n holds the positions that cost n, and only the most promising of each layer are followed.
"""

from collections import defaultdict
from heapq import nsmallest
from operator import itemgetter

from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.masks import BIT, CARDS, bits, cards_left, masks_of
from eightoff.shared.solver.par.bound import Bound
from eightoff.shared.solver.par.trails import (
    START,
    Trail,
    held_in,
    moves_along,
    moves_from,
    sent_up,
)

# How far a position seems to be from a win. Fitted on deals 100,001 to 100,100.
_PER_BLOCKER, _PER_CARD_LEFT, _PER_CELL, _PER_COVERING_CARD, _PER_FIXED_CARD = 4, 2, 7, 3, 2

# Promise (low is good), tops, loose, cards in cells, wanted, and the way there.
_State = tuple[int, int, int, int, int, Trail]


def find_short_win(position: Position, width: int, fewer_than: int) -> list[Move] | None:
    """A win in fewer moves than some already known, if a beam of this width finds one."""
    tops, loose, wanted, under = masks = masks_of(position)
    bound, cells = Bound(position, masks), position.rules.cells
    layers: dict[int, list[_State]] = defaultdict(list)
    cheapest: dict[int, int] = {}
    stages: dict[int, tuple[int, int]] = {}  # by wanted cards: those left, and those on the wanted

    def reach(cost: int, tops: int, loose: int, held: int, wanted: int, trail: Trail) -> None:
        if wanted & (tops | loose):
            tops, loose, wanted = sent_up(tops, loose, wanted, under)
            held &= loose
        key = tops << 60 | held
        if cheapest.get(key, cost + 1) > cost:
            cheapest[key] = cost
            if wanted not in stages:
                covering = 0
                for bit in bits(wanted & CARDS):
                    covering |= bound.over[bit.bit_length()]
                stages[wanted] = (cards_left(wanted), covering)
            left, covering = stages[wanted]
            fixed = left ^ loose
            promise = (
                _PER_BLOCKER * (fixed & bound.blockers).bit_count()
                + _PER_CARD_LEFT * left.bit_count()
                + _PER_CELL * held.bit_count()
                + _PER_COVERING_CARD * (fixed & covering).bit_count()
                + _PER_FIXED_CARD * fixed.bit_count()
            )
            layers[cost].append((promise, tops, loose, held, wanted, trail))

    reach(0, tops, loose, held_in(position), wanted, START)
    for cost in range(fewer_than - (len(BIT) - position.home)):
        for _, tops, loose, held, wanted, trail in nsmallest(
            width, layers.pop(cost, ()), itemgetter(0)
        ):
            if not tops:
                return moves_along(position, trail)
            for cards, to_cells, *after in moves_from(tops, loose, held, under, cells, every=False):
                price = cards.bit_count() if to_cells else 1
                reach(cost + price, after[0], after[1], after[2], wanted, (trail, cards, to_cells))
    return None
