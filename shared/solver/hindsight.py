"""Looking back over a game for the point where it went wrong."""

from bisect import bisect_left
from collections.abc import Sequence

from eightoff.shared.rules import Position
from eightoff.shared.solver.solving import DEFAULT_BUDGET, solve


def last_winnable(line: Sequence[Position], budget: int = DEFAULT_BUDGET) -> int | None:
    """The index of the last position that is proved winnable, each being a move from the last.

    A position that leads to a winnable one is winnable, so halving finds the edge.
    """
    first_other = bisect_left(
        line, True, key=lambda p: solve(p, budget=budget).verdict != "winnable"
    )
    return first_other - 1 if first_other else None
