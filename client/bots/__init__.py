"""How bots and ghosts play, and when they make their moves."""
