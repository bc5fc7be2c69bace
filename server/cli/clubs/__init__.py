"""The subcommands `club` and `season`."""
