"""What the server and the client have in common: the rules, the solver and the protocol.

Only `api` is public. The other modules are internal, and may change.
"""
