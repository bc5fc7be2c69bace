"""A position as what each card lies on, which is the same whichever cell or column has it.

Here a card's bit is `1 << card`, so the next of its suit is four bits higher.
"""

from eightoff.shared.engine import autoplay
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.rules import PARENTS, Position
from eightoff.shared.solver import bits
from eightoff.shared.solver.bits import ONE
from eightoff.shared.solver.steps import NO_CARD, TO_CELL, TO_EMPTY_COLUMN, TO_FOUNDATION, Step

# A card lies in one of six ways, whose three bits make a position's key. Out of order, it can lie
# only on the card that it began on.
_AS_IT_BEGAN, _AT_THE_FOOT, _IN_A_CELL, _UP, _ON_A_PARENT, _ON_THE_OTHER_PARENT = range(6)
_WAYS = 6
_ACES, _ALL_CARDS = 0b1111, (ONE << len(PACK)) - 1
_PARENT_BITS = {
    build: [sum(1 << parent for parent in parents) for parents in by_card]
    for build, by_card in PARENTS.items()
}


class Arrangement:
    """It changes in place. `key` and `restore` put it back as it has been."""

    def __init__(self, position: Position) -> None:
        self.by_suit = position.rules.build == "suit"
        self.parents = _PARENT_BITS[position.rules.build]  # by card
        self.steps: list[Step] | None = None  # if it is a list, each step is added to it
        self.below = [TO_FOUNDATION] * 52  # as the second half of a `Step`
        self.above = [NO_CARD] * 52
        self.covered = 0
        self._lying = [0] * 6  # by way
        self._way_of = [0] * 52
        self._rests_on = [0] * 312  # by card, for each of the `_WAYS` that it has lain in
        self._read(position)

    def feet(self) -> int:
        return self._lying[_AT_THE_FOOT]

    def held(self) -> int:
        return self._lying[_IN_A_CELL]

    def up(self) -> int:
        return self._lying[_UP]

    def out_of_order(self) -> int:
        return self._lying[_AS_IT_BEGAN]

    def wanted(self) -> int:
        """The next card for each foundation."""
        return (self._lying[_UP] << 4 | _ACES) & ~self._lying[_UP] & _ALL_CARDS

    def is_won(self) -> bool:
        return self._lying[_UP] == _ALL_CARDS

    def is_spared(self, card: int) -> bool:
        """Whether nothing can need it to lie on. Built by suit, only a card that is up could."""
        return self.by_suit or autoplay.can_be_spared(card, self._lying[_UP])

    def key(self) -> tuple[int, int, int]:
        """The cards whose way of lying has the lowest bit, the next, and the highest."""
        return (
            self._lying[_AT_THE_FOOT] | self._lying[_UP] | self._lying[_ON_THE_OTHER_PARENT],
            self._lying[_IN_A_CELL] | self._lying[_UP],
            self._lying[_ON_A_PARENT] | self._lying[_ON_THE_OTHER_PARENT],
        )

    def restore(self, low: int, middle: int, high: int) -> None:
        now_low, now_middle, now_high = self.key()
        changed = to_lift = (low ^ now_low) | (middle ^ now_middle) | (high ^ now_high)
        while to_lift:
            card = bits.length(to_lift) - 1
            to_lift ^= ONE << card
            self._lift(card)
        while changed:
            card = bits.length(changed) - 1
            changed ^= ONE << card
            way = (low >> card & 1) | (middle >> card & 1) << 1 | (high >> card & 1) << 2
            self._lay(card, self._rests_on[_WAYS * card + way], way)

    def move(self, card: int, onto: int) -> None:
        """A card, with any cards on it. The move is not checked."""
        self._lift(card)
        self._lay(card, onto, self._way(card, onto))
        if self.steps is not None:
            self.steps.append((card, onto))

    def settle(self) -> None:
        """Send up each card that can go and is spared, lowest first."""
        needed = 0
        while ready := self.wanted() & ~self.covered & ~needed:
            card = bits.length(ready & -ready) - 1
            if self.is_spared(card):
                self.move(card, TO_FOUNDATION)
                needed = 0
            else:
                needed |= ONE << card

    def _read(self, position: Position) -> None:
        for column in position.columns:
            onto = TO_EMPTY_COLUMN
            for card in bytes(column):
                self.below[card], onto = onto, card
        for held in position.cells:
            if held is not None:
                self.below[held] = TO_CELL
        for card in range(52):
            self._lay(card, self.below[card], self._way(card, self.below[card]))

    def _way(self, card: int, onto: int) -> int:
        if onto >= TO_EMPTY_COLUMN:
            return _AT_THE_FOOT + onto - TO_EMPTY_COLUMN
        if not self.parents[card] >> onto & 1:
            return _AS_IT_BEGAN
        return _ON_THE_OTHER_PARENT if self.parents[card] & (ONE << onto) - 1 else _ON_A_PARENT

    def _lift(self, card: int) -> None:
        below = self.below[card]
        self._lying[self._way_of[card]] ^= ONE << card
        if below < TO_EMPTY_COLUMN:
            self.covered ^= ONE << below
            self.above[below] = NO_CARD

    def _lay(self, card: int, onto: int, way: int) -> None:
        self.below[card] = self._rests_on[_WAYS * card + way] = onto
        self._way_of[card] = way
        self._lying[way] |= ONE << card
        if onto < TO_EMPTY_COLUMN:
            self.covered |= ONE << onto
            self.above[onto] = card
