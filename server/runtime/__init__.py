"""Joins the hub to sockets, the clock, the database and the solver's processes. It does I/O."""
