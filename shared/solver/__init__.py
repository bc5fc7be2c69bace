"""Decides whether a position can be won, and how. `docs/solver.md` has the method."""
