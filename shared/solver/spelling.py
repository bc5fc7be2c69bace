"""Turns a plan of digs into the moves that a player would make.

The search assumes that every cell card that could lie on its parent does. A player makes such a
move only when a cell is needed, and so does this.
"""

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import COLUMN_COUNT, UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver import bits
from eightoff.shared.solver.digging import Dig
from eightoff.shared.solver.masks import BIT, CARD
from eightoff.shared.solver.steps import NO_CARD, TO_CELL, TO_EMPTY_COLUMN, Piles

_FIRST_KING = len(PACK) - 4
_BIT = BIT  # as C numbers, when compiled
_CARD_AT = [CARD.get(1 << length >> 1, NO_CARD) for length in range(64)]  # by its bit's length


def spell_out(position: Position, plan: list[Dig]) -> list[Move]:
    speller = _Speller(position)
    for dug, evicted, thrones in plan:
        speller.follow(dug, evicted, thrones)
    return speller.moves


class _Speller(Piles):
    def __init__(self, position: Position) -> None:
        Piles.__init__(self, position)
        self._wanted = [0] * 4
        for suit, rank in enumerate(position.foundations):
            self._wanted[suit] = 4 * rank + suit
        for suit in range(4):
            self._send_up(self._wanted[suit])

    def follow(self, dug: int, evicted: int, thrones: int) -> None:
        if evicted:
            king = _CARD_AT[bits.length(evicted << 1)]
            # A throne that the search held may never have been needed.
            if self.place_of[king] < COLUMN_COUNT:
                self._lift(king, thrones & ~(dug >> 1))
        if dug:
            card = _CARD_AT[bits.length(dug)]
            bared = self.below[card]
            self._lift(card, thrones)
            self._send_up(bared)

    def _send_up(self, card: int) -> None:
        """A card, if it is wanted and bare, and all that can follow it."""
        while self._wanted[card & 3] == card and self.last[self.place_of[card]] == card:
            bared = self.below[card]
            self.shift(card, UP)
            card += 4
            self._wanted[card & 3] = card
            if bared != card:
                self._send_up(bared)

    def _lift(self, card: int, thrones: int) -> None:
        """Move a card and its run onto its parent, or else into cells."""
        source = self.place_of[card]
        load = card - self.last[source] >> 2
        while True:
            free = 0
            for cell in range(COLUMN_COUNT, self.places):
                if self.last[cell] == NO_CARD:
                    free += 1
            column = self._column_for(card, thrones)
            if column >= 0 and load <= free:
                self.shift(card, column)
                return
            if load < free:
                while self.place_of[card] == source:
                    self.take(self.last[source], TO_CELL)
                return
            self._free_a_cell(thrones, source)

    def _free_a_cell(self, thrones: int, barred: int) -> None:
        for cell in range(COLUMN_COUNT, self.places):
            if self.last[cell] != NO_CARD:
                column = self._column_for(self.last[cell], thrones)
                if column >= 0 and column != barred:
                    self.shift(self.last[cell], column)
                    return
        raise AssertionError("the plan needs more cells than can be freed")

    def _column_for(self, card: int, thrones: int) -> int:
        if card < _FIRST_KING:
            return self.place_for(card + 4)
        return self.place_for(TO_EMPTY_COLUMN) if _BIT[card] >> 1 & thrones else -1
