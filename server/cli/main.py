"""The `eightoff-server` command."""

from typing import Any

import click

from eightoff.server.cli.backup import backup, restore
from eightoff.server.cli.clubs.club import club
from eightoff.server.cli.clubs.season import season_command
from eightoff.server.cli.entrants import entrants
from eightoff.server.cli.serving import serve, server_options
from eightoff.server.cli.storage import storage
from eightoff.server.cli.tournament import tournament
from eightoff.server.core.limits import MEANINGS, Limits
from eightoff.shared.system import commandline
from eightoff.shared.system.commandline import example

_LIMITS = (
    f"  {f'{name}={getattr(Limits(), name)}':30}{meaning}" for name, meaning in MEANINGS.items()
)
_EXAMPLE = example("eightoff-server --port 8808 --data races --limit players_per_room=32")
_EPILOG = "\n".join(["\b\nLimits, with their defaults:", *_LIMITS, "", _EXAMPLE])


@click.group(invoke_without_command=True, context_settings=commandline.HELP, epilog=_EPILOG)
@server_options
@commandline.version_option
@click.pass_context
def command(context: click.Context, /, **flags: Any) -> None:
    """Serve Eight Off races. Once listening, prints the address for players to join."""
    if context.invoked_subcommand is None:
        serve(**flags)
    else:  # the flags may come before the subcommand as well as after it
        given = {name: value for name, value in flags.items() if value is not None}
        subcommands = "tournament", "club", "season", "backup", "restore", "storage"
        context.default_map = dict.fromkeys(subcommands, given)


command.add_command(tournament)
command.add_command(club)
command.add_command(entrants)
command.add_command(season_command)
command.add_command(backup)
command.add_command(restore)
command.add_command(storage)


def main() -> None:
    commandline.run(command, "eightoff-server")
