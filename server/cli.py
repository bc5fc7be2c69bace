"""The `eightoff-server` command."""

import click

from eightoff.shared import commandline

DEFAULT_BIND = "0.0.0.0"


@click.command(
    context_settings=commandline.HELP, epilog="\b\nExample:\n  eightoff-server --port 8808"
)
@click.option(
    "--bind",
    metavar="ADDRESS",
    envvar="EIGHTOFF_BIND",
    default=DEFAULT_BIND,
    help="Listen on this address.  [default: EIGHTOFF_BIND, or all IPv4 addresses]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port; 0 picks a free one.  [default: 8808, or the next that is free]",
)
@click.option(
    "--exit-when-idle",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="Stop when there has been no room for this long.",
)
@click.version_option(package_name="eightoff")
def command(bind: str, port: int | None, exit_when_idle: float | None) -> None:
    """Serve Eight Off races. Once listening, prints the address for players to join."""
    from eightoff.server.running import run_server

    run_server(bind, port, exit_when_idle)


def main() -> None:
    commandline.run(command, "eightoff-server")
