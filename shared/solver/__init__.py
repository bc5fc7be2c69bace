"""Decides whether a position can be won, and how. `docs/technical/solver.md` has the method."""
