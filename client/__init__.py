"""The window, the bots and the `eightoff` command."""
