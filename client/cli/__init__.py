"""The `eightoff` command. Each subcommand imports what it needs late, to start quickly."""
