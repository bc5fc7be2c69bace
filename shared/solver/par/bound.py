"""The least that a win can cost: what it would if the cells were endless and held whole runs."""

from eightoff.shared.engine.rules import Position
from eightoff.shared.solver import bits
from eightoff.shared.solver.bits import ONE
from eightoff.shared.solver.masks import BIT, CARDS, SUIT_WIDTH, Masks
from eightoff.shared.solver.tables import FIRST_NOTE, Table

_CLUBS = (1 << SUIT_WIDTH) - 1


class Bound:
    """For one position, and those that follow from it. It holds if building is by suit."""

    def __init__(self, position: Position, masks: Masks) -> None:
        self.fixed = 0
        self.blockers = 0  # these lie over a lower card of their own suit
        self.over = [0] * 64  # for each card, by its bit's length, the cards over it
        self._known = Table()
        self._last_asked = self._last_answer = 0
        self._read(position, masks)

    def of(self, fixed: int) -> int:
        """While these cards are still fixed."""
        # Many moves in a row lift the same card, or a blocker, or none.
        if fixed & ~self.blockers != self._last_asked:
            self._last_asked = fixed & ~self.blockers
            self._last_answer = self._cycles(self._last_asked)
        return bits.count(fixed & self.blockers) + self._last_answer

    def at_the_start(self) -> int:
        return self.of(self.fixed)

    def _read(self, position: Position, masks: Masks) -> None:
        self.fixed = masks.cards_left(masks.wanted) & ~masks.loose
        for column in position.columns:
            over = 0
            for card in reversed(column):
                bit = BIT[card]
                index = bits.length(bit)
                self.over[index] = over
                over |= bit
                self.fixed &= ~masks.next_run[index]
                lower = (CARDS + (bit << 1)) & CARDS ^ CARDS
                if masks.buried[index] & lower:
                    self.blockers |= bit

    def _cycles(self, fixed: int) -> int:
        """The fewest of these cards to lift, for the rest to go up from where they lie.

        The first to go up is the lowest of some suit, and then all that are over it must be lifted.
        """
        if not fixed:
            return 0
        note = self._known.enter(fixed, 0, 0) + FIRST_NOTE
        if not self._known.is_new:
            return self._known.words[note]
        fewest = bits.count(fixed)
        for suit in range(4):
            if lowest := bits.length(fixed & _CLUBS << suit * SUIT_WIDTH):
                lifted = fixed & self.over[lowest]
                if (count := bits.count(lifted)) < fewest:
                    count += self._cycles(fixed ^ lifted ^ ONE << lowest - 1)
                    fewest = min(fewest, count)
                if not lifted:  # a card that is free to go may as well go first
                    break
        self._known.words[note] = fewest
        return fewest
