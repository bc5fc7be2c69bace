"""Lessons and puzzles, on the real table."""
