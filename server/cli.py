"""The `eightoff-server` command."""

import logging
from pathlib import Path
from typing import Any

import click

from eightoff.server.limits import MEANINGS, Limits
from eightoff.server.options import Options
from eightoff.shared import commandline
from eightoff.shared.folders import data_folder

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_EPILOG = "\n".join(
    [
        "\b\nLimits, with their defaults:",
        *(f"  {f'{name}={getattr(Limits(), name)}':30}{text}" for name, text in MEANINGS.items()),
        "\n\b\nExample:\n  eightoff-server --port 8808 --data races --limit players_per_room=32",
    ]
)


@click.command(context_settings=commandline.HELP, epilog=_EPILOG)
@click.option(
    "--bind",
    metavar="ADDRESS",
    envvar="EIGHTOFF_BIND",
    default="0.0.0.0",
    help="Listen here; :: is IPv4 and IPv6.  [default: EIGHTOFF_BIND, or all IPv4 addresses]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port; 0 picks a free one.  [default: as last time, or 8808, or the next]",
)
@click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Keep rooms and races here.  [default: the folder server in your data folder]",
)
@click.option("--announce", is_flag=True, help="List the rooms in Join on the local network.")
@click.option("--cert", type=_FILE, help="Serve wss:// with this PEM certificate chain.")
@click.option("--key", type=_FILE, help="The certificate's key, if it is in another file.")
@click.option("--node", default="", metavar="LETTER", help="Begin room codes with this letter.")
@click.option("--behind-proxy", is_flag=True, help="Take addresses from X-Forwarded-For.")
@click.option("--fsync", is_flag=True, help="Wait for the disk before each acknowledgement.")
@click.option("--limit", "limits", multiple=True, metavar="NAME=VALUE", help="Change a limit.")
@click.option(
    "--exit-when-idle",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="Stop when there has been no room for this long.",
)
@click.version_option(package_name="eightoff")
def command(
    bind: str, data: Path | None, node: str, limits: tuple[str, ...], **others: Any
) -> None:
    """Serve Eight Off races. Once listening, prints the address for players to join."""
    from eightoff.server.running import run_server

    if node and not (len(node) == 1 and node.isascii() and node.isalpha()):
        raise click.UsageError("--node takes one letter, from A to Z.")
    if others["key"] and not others["cert"]:
        raise click.UsageError("--key needs --cert.")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    options = Options(
        bind.strip("[] "),
        data=data or data_folder() / "server",
        limits=Limits().changed(limits),
        node=node.upper(),
        **others,
    )
    run_server(options)


def main() -> None:
    commandline.run(command, "eightoff-server")
