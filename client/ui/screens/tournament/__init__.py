"""A tournament's screen, and its organiser's tools."""
