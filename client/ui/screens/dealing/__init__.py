"""Choosing what to play offline: a deal, a board, rivals or a race file."""
