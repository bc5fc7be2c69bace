"""A tournament apart from any room: its book, and the values that everyone is shown."""
