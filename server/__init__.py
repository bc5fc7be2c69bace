"""The race server: the only judge of moves, progress and results."""
