"""A player's game, in a room or alone, with no screen, socket or disk."""
