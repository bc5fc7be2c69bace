"""How much of a game's work is done. `docs/technical/solver.md` has the method and its accuracy."""

import math
from typing import Annotated

from msgspec import Meta

from eightoff.shared.engine.cards import PACK, Card
from eightoff.shared.engine.rules import PARENTS, Position

DONE = 100
Headway = Annotated[int, Meta(ge=0, le=DONE)]
# Late in a game, runs come free without a move of their own, so the early ones count for more.
_CURVE = 0.8


def headway(opening: Position, position: Position) -> int:
    """From 0 at the opening to 100 at a win. It says nothing of whether the game can be won."""
    return HeadwayMeter(opening).read(position)


class HeadwayMeter:
    """Follows one game's headway. It counts again only in the columns that have changed."""

    def __init__(self, opening: Position) -> None:
        self._columns, self._parents = opening.columns, PARENTS[opening.rules.build]
        self._left_in = [self._in_the_way(column) for column in opening.columns]
        self._left = self._work = sum(self._left_in)

    def read(self, position: Position) -> int:
        before, self._columns = self._columns, position.columns
        for index, column in enumerate(self._columns):
            if column is not before[index]:
                count = self._in_the_way(column)
                self._left += count - self._left_in[index]
                self._left_in[index] = count
        if not self._left and position.won:
            return DONE
        if self._left >= self._work:
            return 0
        if not self._left:
            return DONE - 1
        return int(DONE * math.pow(1 - self._left / self._work, _CURVE))

    def _in_the_way(self, column: tuple[Card, ...]) -> int:
        """The runs and single cards that lie above a lower card, of any suit."""
        count, lowest, below = 0, len(PACK), -1
        for card in column:
            if card < lowest:
                lowest = card | 3  # so that its own rank is no higher
            elif card > lowest and below not in self._parents[card]:
                count += 1
            below = card
        return count
