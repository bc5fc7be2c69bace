"""Looking back over a game for the point where it went wrong."""

from bisect import bisect_left
from collections.abc import Sequence

from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.solving import DEFAULT_BUDGET, Verdict, solve


class Hindsight:
    """Judges lines of play, in which each position follows from the one before.

    What leads to a win is winnable, and what follows a loss is lost. So halving finds the edge,
    and a line that shares its beginning with an earlier one costs next to nothing.
    """

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self._budget = budget
        self._known: dict[Position, Verdict] = {}

    def verdict(self, position: Position) -> Verdict:
        if position not in self._known:
            self._known[position] = solve(position, budget=self._budget).verdict
        return self._known[position]

    def verdicts(self, line: Sequence[Position]) -> list[Verdict]:
        """Some winnable, then any that the solver cannot decide, then the lost."""
        alive = dead = len(line)
        if self.verdict(line[-1]) != "winnable":
            alive = bisect_left(line, True, key=lambda p: self.verdict(p) != "winnable")
            if self.verdict(line[-1]) == "lost":
                dead = bisect_left(line, True, alive, key=lambda p: self.verdict(p) == "lost")
        found: list[Verdict] = [
            "winnable" if index < alive else "unknown" if index < dead else "lost"
            for index in range(len(line))
        ]
        self._known.update(zip(line, found, strict=True))
        return found


def last_winnable(line: Sequence[Position], budget: int = DEFAULT_BUDGET) -> int | None:
    """The index of the last position of a line that is proved winnable."""
    alive = Hindsight(budget).verdicts(line).count("winnable")
    return alive - 1 if alive else None
