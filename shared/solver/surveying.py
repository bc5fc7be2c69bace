"""Solving a range of deals, and what can be said of the result."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.solver.grades import Grade, grade_of
from eightoff.shared.solver.solving import solve

_Z_95 = 1.959964


@dataclass
class Survey:
    """What the solver made of a range of deals."""

    winnable: int = 0
    lost: list[int] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)
    grades: Counter[Grade] = field(default_factory=Counter)

    @property
    def deals(self) -> int:
        return self.winnable + len(self.lost) + len(self.unknown)

    def add(self, other: "Survey") -> None:
        self.winnable += other.winnable
        self.lost += other.lost
        self.unknown += other.unknown
        self.grades += other.grades

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate, wide enough for any answer to the unknown."""
        return self._wilson(self.winnable, -1), self._wilson(self.deals - len(self.lost), 1)

    def _wilson(self, wins: int, side: int) -> float:
        n, z = self.deals, _Z_95
        spread = z * sqrt(wins * (n - wins) / n + z * z / 4)
        return min(max((wins + z * z / 2 + side * spread) / (n + z * z), 0), 1)


def survey(numbers: range, rules: Rules, budget: int, with_grades: bool) -> Survey:
    found = Survey()
    for number in numbers:
        verdict = solve(deal(number, rules), budget=budget).verdict
        if verdict != "winnable":
            (found.lost if verdict == "lost" else found.unknown).append(number)
            continue
        found.winnable += 1
        if with_grades and (grade := grade_of(number)):
            found.grades[grade] += 1
    return found
