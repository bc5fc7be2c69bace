"""The `eightoff-server` command. It does I/O."""
