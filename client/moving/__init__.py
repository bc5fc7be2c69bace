"""Taking all that a player has to another computer, in one file. It does I/O."""
