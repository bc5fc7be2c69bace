"""A short win under same-suit, kings-only rules, by beam search.

Each card goes up once, so a win's length is settled by its other moves. Layer n holds positions
that took n of those, and only the most promising of each layer are followed.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nsmallest
from operator import itemgetter

from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.moves import COLUMN_COUNT, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.masks import (
    BIT,
    CARD,
    CARDS,
    KINGS,
    THRONES,
    Under,
    bits,
    cards_left,
    masks_of,
)
from eightoff.shared.solver.steps import TO_CELL, TO_EMPTY_COLUMN, move_for

# How far a position seems to be from a win. Fitted on deals 100,001 to 100,100.
_PER_BLOCKER, _PER_CARD_LEFT, _PER_CELL, _PER_COVERING_CARD, _PER_FIXED_CARD = 4, 2, 7, 3, 2

# The way to a position: the way to the one before, the cards moved, and whether to cells.
_Trail = tuple["_Trail | None", int, bool]
# Promise (low is good), tops, loose, cards in cells, wanted, and the way there.
_State = tuple[int, int, int, int, int, _Trail]


def find_short_win(position: Position, width: int, fewer_than: int) -> list[Move] | None:
    """A win in fewer moves than some already known, if a beam of this width finds one."""
    tops, loose, wanted, under = masks_of(position)
    over = _cards_over(position)
    blockers = sum(bit for bit, _, _, buried in under if buried & _lower_in_suit(bit))
    layers: dict[int, list[_State]] = defaultdict(list)
    cheapest: dict[int, int] = {}
    stages: dict[int, tuple[int, int]] = {}  # by wanted cards: those left, and those on the wanted

    def reach(cost: int, tops: int, loose: int, held: int, wanted: int, trail: _Trail) -> None:
        while going := wanted & (tops | loose):
            wanted ^= going | going >> 1
            loose &= ~going
            for bit in bits(going & tops):
                _, top, run, _ = under[bit.bit_length()]
                tops ^= bit | top
                loose |= run
        held &= loose
        key = tops << 60 | held
        if cheapest.get(key, cost + 1) > cost:
            cheapest[key] = cost
            if wanted not in stages:
                covering = 0
                for bit in bits(wanted & CARDS):
                    covering |= over.get(bit, 0)
                stages[wanted] = (cards_left(wanted), covering)
            left, covering = stages[wanted]
            fixed = left ^ loose
            promise = (
                _PER_BLOCKER * (fixed & blockers).bit_count()
                + _PER_CARD_LEFT * left.bit_count()
                + _PER_CELL * held.bit_count()
                + _PER_COVERING_CARD * (fixed & covering).bit_count()
                + _PER_FIXED_CARD * fixed.bit_count()
            )
            layers[cost].append((promise, tops, loose, held, wanted, trail))

    held = sum(BIT[card] for card in position.cells if card is not None)
    reach(0, tops, loose, held, wanted, (None, 0, False))
    for cost in range(fewer_than - (len(BIT) - position.home)):
        for _, tops, loose, held, wanted, trail in nsmallest(
            width, layers.pop(cost, ()), itemgetter(0)
        ):
            if not tops:
                return _spell_out(position, trail)
            for cards, to_cells, *after in _moves(tops, loose, held, under, position.rules.cells):
                price = cards.bit_count() if to_cells else 1
                reach(cost + price, after[0], after[1], after[2], wanted, (trail, cards, to_cells))
    return None


def _moves(
    tops: int, loose: int, held: int, under: Under, cells: int
) -> Iterator[tuple[int, bool, int, int, int]]:
    """Each as the cards moved, whether to cells, and the tops, loose and held cards after it."""
    free, lying = cells - held.bit_count(), loose ^ held
    seats = KINGS if tops.bit_count() < COLUMN_COUNT else 0
    lands = (tops | lying) << 1 | seats
    for bit in bits(held & lands):
        yield bit, False, tops | (bit & seats) >> 1, loose, held ^ bit
    for bit in bits(tops):
        run = (lying + (bit << 1)) & lying ^ lying
        load = run.bit_count()
        if load > free:
            continue
        _, top, bared, _ = under[bit.bit_length()]
        if bit & THRONES:
            if not seats:
                yield run, True, tops ^ bit, loose, held | run
        elif bit & lands:
            yield bit, False, tops ^ (bit | top | (bit & seats) >> 1), loose | bit | bared, held
        elif load < free:
            yield run | bit, True, tops ^ bit ^ top, loose | bit | bared, held | run | bit


def _lower_in_suit(bit: int) -> int:
    return ((CARDS + (bit << 1)) & CARDS) ^ CARDS


def _cards_over(position: Position) -> dict[int, int]:
    return {
        BIT[card]: sum(BIT[above] for above in column[depth + 1 :])
        for column in position.columns
        for depth, card in enumerate(column)
    }


def _spell_out(position: Position, trail: _Trail) -> list[Move]:
    before, cards, to_cells = trail
    moves = [] if before is None else _spell_out(position, before)
    position = position.play(*moves)
    for bit in reversed(bits(cards)):
        onto = TO_CELL if to_cells else CARD.get(bit >> 1, TO_EMPTY_COLUMN)
        moves.append(move_for(position, (CARD[bit], onto)))
        position = position.play(moves[-1])
    return [*moves, *sweep(position)]
