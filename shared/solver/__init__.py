"""Decides whether a position can be won, and how. `docs/solver.md` has the method."""

from eightoff.shared.solver.grades import GRADES, Grade, grade_of
from eightoff.shared.solver.solving import DEFAULT_BUDGET, Solution, Verdict, solve

__all__ = ["DEFAULT_BUDGET", "GRADES", "Grade", "Solution", "Verdict", "grade_of", "solve"]
