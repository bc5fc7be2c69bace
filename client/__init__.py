"""The window, the bots and the `eightoff` command.

Only `api` is public. The other modules are internal, and may change.
"""
