"""What the solver can teach: why a move is good, and puzzles."""
