"""Decides whether a position can be won, and how. `docs/solver.md` has the method."""

from eightoff.shared.solver.solving import DEFAULT_BUDGET, Solution, Verdict, solve

__all__ = ["DEFAULT_BUDGET", "Solution", "Verdict", "solve"]
