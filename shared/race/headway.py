"""How much of a game's work is done. `docs/solver.md` has the method and how good it is."""

from typing import Annotated

from msgspec import Meta

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.rules import PARENTS, Position

DONE = 100
Headway = Annotated[int, Meta(ge=0, le=DONE)]
# Late in a game, runs come free without a move of their own, so the early ones count for more.
_CURVE = 0.8


def headway(opening: Position, position: Position) -> int:
    """From 0 at the opening to 100 at a win. It says nothing of whether the game can be won."""
    return share_done(work_left(opening), position)


def work_left(position: Position) -> int:
    """The runs and single cards that lie above a lower card, of any suit."""
    parents, count = PARENTS[position.rules.build], 0
    for column in position.columns:
        lowest, below = len(PACK), -1
        for card in column:
            if card < lowest:
                lowest = card | 3  # so that its own rank is no higher
            elif card > lowest and below not in parents[card]:
                count += 1
            below = card
    return count


def share_done(work: int, position: Position) -> int:
    """`work` is what was left at the opening."""
    left = work_left(position)
    if not left and position.won:
        return DONE
    return min(int(DONE * (1 - left / work) ** _CURVE), DONE - 1) if left < work else 0
