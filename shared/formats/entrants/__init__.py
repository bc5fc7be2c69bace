"""Reading a list of entrants, as people really save or paste one."""
