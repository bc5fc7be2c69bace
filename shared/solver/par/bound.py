"""The least that a win can cost: what it would if the cells were endless and held whole runs."""

from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.masks import BIT, CARDS, SUIT_WIDTH, Masks, cards_left

_SUITS = [(1 << SUIT_WIDTH) - 1 << shift for shift in range(0, 4 * SUIT_WIDTH, SUIT_WIDTH)]


class Bound:
    """For one position, and those that follow from it. It holds if building is by suit."""

    def __init__(self, position: Position, masks: Masks) -> None:
        buried_in_order = sum(run for _, _, run, _ in masks.under)
        self.fixed = cards_left(masks.wanted) & ~masks.loose & ~buried_in_order
        # These lie over a lower card of their own suit.
        self.blockers = sum(bit for bit, _, _, buried in masks.under if buried & _lower(bit))
        self.over = [0] * len(masks.under)  # by `bit.bit_length()`
        for column in position.columns:
            for depth, card in enumerate(column):
                self.over[BIT[card].bit_length()] = sum(BIT[up] for up in column[depth + 1 :])
        self._known = {0: 0}

    def of(self, fixed: int) -> int:
        """While these cards are still fixed."""
        blockers = fixed & self.blockers
        cycles = self._known.get(fixed ^ blockers)
        return blockers.bit_count() + (self._cycles(fixed ^ blockers) if cycles is None else cycles)

    def _cycles(self, fixed: int) -> int:
        """The fewest of these cards to lift, for the rest to go up from where they lie.

        The first to go up is the lowest of some suit, and then all that are over it must be lifted.
        """
        choices = []
        for suit in _SUITS:
            if lowest := (fixed & suit).bit_length():
                lifted = fixed & self.over[lowest]
                choice = lifted.bit_count(), fixed ^ lifted ^ 1 << lowest - 1
                if not lifted:
                    choices = [choice]
                    break
                choices.append(choice)
        known, fewest = self._known, len(BIT)
        for count, left in choices:
            if count < fewest:
                more = known.get(left)
                fewest = min(fewest, count + (self._cycles(left) if more is None else more))
        known[fixed] = fewest
        return fewest


def _lower(bit: int) -> int:
    """The lower cards of its suit."""
    return ((CARDS + (bit << 1)) & CARDS) ^ CARDS
