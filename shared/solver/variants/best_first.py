"""Best-first search over every legal move.

A move is queued with a guess at the position that it leads to, and is made only when its turn
comes. Most never are, so a win takes little more than its own length in positions.
"""

from functools import cache

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import COLUMN_COUNT, Move
from eightoff.shared.engine.rules import MAX_CELLS, Position, Rules
from eightoff.shared.solver import bits
from eightoff.shared.solver.bits import ONE
from eightoff.shared.solver.steps import (
    NO_CARD,
    TO_CELL,
    TO_EMPTY_COLUMN,
    TO_FOUNDATION,
    moves_for,
)
from eightoff.shared.solver.tables import BEFORE, FIRST_NOTE, Queue, Table
from eightoff.shared.solver.variants.arrangement import Arrangement

# How far a position seems to be from a win. Fitted on deals 100,001 to 100,500 under six sets of
# rules, and on the hardest of 200,001 to 230,000.
_PER_CARD_LEFT, _PER_COLUMN, _PER_CARD_OUT_OF_ORDER, _PER_CARD_OVER_A_WANTED = 15, 4, 3, 3
_PER_CARD_OVER_A_LOWER, _PER_CARD_IN_ORDER_OVER_A_LOWER, _FOR_BARING_A_WANTED = 10, 2, 6
_PER_CELL, _FOR_THE_LAST_CELL, _FOR_THE_LAST_CELL_BUT_ONE = 13, 27, 20
_PER_KING_IN_A_CELL, _FOR_TAKING_DOWN = 6, 115
_PRIORITIES, _MOST_COUNTED = 8192, 1_000_000
_CARD, _ONTO, _DEPTH = range(FIRST_NOTE, FIRST_NOTE + 3)  # a position's notes: how it was reached
_FIRST_KING = len(PACK) - 4
_LIMITS_A_ROW = COLUMN_COUNT + 1


class BestFirst:
    """A search for any win. Call `search_up_to` until it has ended, or has seen enough."""

    def __init__(self, position: Position, move_cost: int) -> None:
        """A higher `move_cost` finds a shorter win, later."""
        self._position, self._move_cost = position, move_cost
        self._cells, self._any_card = position.rules.cells, position.rules.empty == "any"
        self._run_limits = _run_limits_of(position.rules)
        self._cards = Arrangement(position)
        self._seen, self._queue, self._likenesses = Table(), Queue(_PRIORITIES), Table()
        self._won = 0  # the entry of the won position
        # Of the position in hand. By card: it and all under it, and what it adds to the distance.
        self._pile, self._burden = [0] * 52, [0] * 52
        self._entry = self._distance = self._wanted = self._free = self._empty = 0
        self._arrive(0, 0, 0)

    def search_up_to(self, positions: int) -> bool:
        """Until it has seen so many positions in all. Returns whether there is more to do."""
        seen = self._seen
        while self._queue.size and not self._won and seen.size <= positions:
            queued = self._queue.pop()
            before, card, onto = queued >> 16, queued >> 8 & 0xFF, queued & 0xFF
            self._cards.restore(seen.words[before], seen.words[before + 1], seen.words[before + 2])
            self._cards.move(card, onto)
            self._arrive(before, card, onto)
        return self._queue.size > 0 and not self._won

    def win(self) -> list[Move] | None:
        if not self._won:
            return None
        cards = Arrangement(self._position)
        cards.steps = []
        cards.settle()
        for entry in self._seen.way_to(self._won)[1:]:
            cards.move(self._seen.words[entry + _CARD], self._seen.words[entry + _ONTO])
            cards.settle()
        return moves_for(self._position, cards.steps)

    def _arrive(self, before: int, card: int, onto: int) -> None:
        cards, seen = self._cards, self._seen
        cards.settle()
        low, middle, high = cards.key()
        entry = self._entry = seen.enter(low, middle, high)
        if not seen.is_new:
            return
        seen.words[entry + BEFORE] = before
        seen.words[entry + _CARD], seen.words[entry + _ONTO] = card, onto
        depth = seen.words[entry + _DEPTH] = seen.words[before + _DEPTH] + 1
        if cards.is_won():
            self._won = entry
            return
        self._weigh()
        self._distance += self._move_cost * depth
        # Cards can be shifted about in countless ways that gain nothing. So a position waits the
        # longer, the more there have been with the same cards dug out, up, or at the feet.
        self._distance += self._count_another(cards.out_of_order(), 0) << 2
        self._distance += self._count_another(cards.up(), 1) >> 3
        self._distance += self._count_another(cards.feet(), 2) >> 5
        self._queue_moves()

    def _count_another(self, alike: int, kind: int) -> int:
        note = self._likenesses.enter(alike, kind, 0) + FIRST_NOTE
        self._likenesses.words[note] += 1
        return min(self._likenesses.words[note], _MOST_COUNTED)

    def _weigh(self) -> None:
        """Guess how far the position is from a win."""
        cards = self._cards
        feet, used = cards.feet(), bits.count(cards.held())
        self._wanted, self._free = cards.wanted(), self._cells - used
        self._empty = COLUMN_COUNT - bits.count(feet)
        self._distance = _PER_CARD_LEFT * (52 - bits.count(cards.up()))
        self._distance += _PER_COLUMN * bits.count(feet)
        self._distance += _PER_KING_IN_A_CELL * bits.count(cards.held() >> _FIRST_KING)
        for free in range(self._free, self._cells):
            self._distance += _price_of_a_cell(free)
        out_of_order = cards.out_of_order()
        while feet:
            card, pile = bits.length(feet) - 1, 0
            feet ^= ONE << card
            while card != NO_CARD:
                self._burden[card] = self._burden_of(card, pile, out_of_order >> card & 1 != 0)
                self._distance += self._burden[card]
                pile = self._pile[card] = pile | ONE << card
                card = cards.above[card]

    def _burden_of(self, card: int, pile: int, out_of_order: bool) -> int:
        """What a card adds to the distance by lying on these."""
        burden = _PER_CARD_OUT_OF_ORDER if out_of_order else 0
        if pile & (ONE << (card & ~3)) - 1:
            burden += _PER_CARD_OVER_A_LOWER if out_of_order else _PER_CARD_IN_ORDER_OVER_A_LOWER
        if pile & self._wanted:
            burden += _PER_CARD_OVER_A_WANTED
        return burden

    def _queue_moves(self) -> None:
        cards = self._cards
        held, up = cards.held(), cards.up()
        ends = (ONE << 52) - 1 & ~(cards.covered | held | up)
        while held:
            card = bits.length(held) - 1
            held ^= ONE << card
            self._queue_moves_of(card, 1, ends, self._distance - _price_of_a_cell(self._free))
        untried = ends
        while untried:
            card = bits.length(untried) - 1
            untried ^= ONE << card
            count, distance = 1, self._distance
            while True:
                below = cards.below[card]
                distance -= self._burden[card]
                if below == TO_EMPTY_COLUMN:
                    self._queue_moves_of(card, count, ends, distance - _PER_COLUMN)
                    break
                goes_up = self._wanted >> below & 1
                bonus = _FOR_BARING_A_WANTED + self._burden[below] if goes_up else 0
                self._queue_moves_of(card, count, ends, distance - bonus)
                if not cards.parents[card] >> below & 1:
                    break
                card, count = below, count + 1
        tops = 0 if cards.by_suit else up & ~(up >> 4)
        while tops:
            card = bits.length(tops) - 1
            tops ^= ONE << card
            if not cards.is_spared(card):
                self._queue_moves_of(card, 1, ends, self._distance + _FOR_TAKING_DOWN)

    def _queue_moves_of(self, card: int, count: int, ends: int, distance: int) -> None:
        """For the first of a run of `count`, without which the position is at this distance."""
        cards = self._cards
        below = cards.below[card]
        if count == 1:
            if self._free and below != TO_CELL:
                self._push(distance + _price_of_a_cell(self._free - 1), card, TO_CELL)
            if self._wanted >> card & 1:
                self._push(distance - _PER_CARD_LEFT, card, TO_FOUNDATION)
        limits = _LIMITS_A_ROW * self._free + self._empty
        fits = count <= self._run_limits[limits]
        may_start_one = below != TO_EMPTY_COLUMN and (self._any_card or card >= _FIRST_KING)
        # The empty column that it goes to cannot also help it there.
        if may_start_one and self._empty and count <= self._run_limits[limits - 1]:
            burden = _PER_COLUMN + self._burden_of_run(card, 0)
            self._push(distance + burden, card, TO_EMPTY_COLUMN)
        parents = cards.parents[card] & ends if fits else 0
        while parents:
            onto = bits.length(parents) - 1
            parents ^= ONE << onto
            self._push(distance + self._burden_of_run(card, self._pile[onto]), card, onto)

    def _burden_of_run(self, card: int, pile: int) -> int:
        burden = 0
        while card != NO_CARD:
            burden += self._burden_of(card, pile, False)
            pile |= ONE << card
            card = self._cards.above[card]
        return burden

    def _push(self, distance: int, card: int, onto: int) -> None:
        self._queue.push(distance, self._entry << 16 | card << 8 | onto)


@cache
def _run_limits_of(rules: Rules) -> list[int]:
    """A row for each number of free cells, by the number of spare columns."""
    rows = range(MAX_CELLS + 1)
    return [rules.run_limit(free, spare) for free in rows for spare in range(_LIMITS_A_ROW)]


def _price_of_a_cell(left_free: int) -> int:
    if left_free > 1:
        return _PER_CELL
    return _FOR_THE_LAST_CELL_BUT_ONE if left_free else _FOR_THE_LAST_CELL
