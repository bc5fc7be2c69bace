"""A tournament's screens: the players', and the organiser's desk with its tools."""
