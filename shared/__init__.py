"""What the server and the client have in common: the rules, the solver and the protocol."""
