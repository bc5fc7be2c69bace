"""The flags of a server, and starting one by them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click import IntRange

from eightoff.server.cli.folders import chosen_folder
from eightoff.server.cli.hosting_key import read_hosting_key
from eightoff.server.cli.log import start_the_log
from eightoff.server.core.limits import Limits
from eightoff.server.runtime.options import Options
from eightoff.shared.protocol.links import public_url

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_SERVER_OPTIONS = (
    click.option(
        "--bind",
        metavar="ADDRESS",
        envvar="EIGHTOFF_BIND",
        default="0.0.0.0",
        help="Listen here; :: is IPv4 and IPv6.  [default: EIGHTOFF_BIND, or all IPv4 addresses]",
    ),
    click.option(
        "--port",
        type=IntRange(0, 65535),
        metavar="N",
        help="Listen on this port; 0 picks a free one.  [default: as last time, or 8808]",
    ),
    click.option(
        "--data",
        type=click.Path(path_type=Path, readable=False),
        metavar="DIR",
        help="Keep rooms and races here.  [default: the folder that the window uses too]",
    ),
    click.option(
        "--announce/--no-announce",
        default=None,
        help="List the rooms in Join on the local network.",
    ),
    click.option("--cert", type=_FILE, help="Serve wss:// with this PEM certificate chain."),
    click.option("--key", type=_FILE, help="The certificate's key, if it is in another file."),
    click.option("--node", default="", metavar="LETTER", help="Begin room codes with this letter."),
    click.option("--behind-proxy", is_flag=True, help="Take addresses from X-Forwarded-For."),
    click.option(
        "--public-url",
        metavar="URL",
        help="The address that invites and QR codes carry, of a tunnel or proxy on this computer.",
    ),
    click.option(
        "--funnel",
        is_flag=True,
        help="Get a lasting https:// address from Tailscale, for as long as the server runs.",
    ),
    click.option(
        "--personal",
        is_flag=True,
        help="As a window starts it: outsiders can join its rooms, and do nothing else.",
    ),
    click.option(
        "--hosting-key-file",
        type=_FILE,
        help="Make rooms only for those who know the key in this file. Joining needs none.",
    ),
    click.option("--fsync", is_flag=True, help="Wait for the disk before each acknowledgement."),
    click.option("--limit", "limits", multiple=True, metavar="NAME=VALUE", help="Change a limit."),
    click.option(
        "--exit-when-idle",
        type=click.FloatRange(min=0),
        metavar="SECONDS",
        help="Stop when there has been no room for this long.",
    ),
)


def server_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_SERVER_OPTIONS):
        command = option(command)
    return command


def serve(bind: str, data: Path | None, node: str, limits: tuple[str, ...], **others: Any) -> None:
    from eightoff.server.runtime.running import run_server

    if node and not (len(node) == 1 and node.isascii() and node.isalpha()):
        raise click.UsageError("--node takes one letter, from A to Z.")
    if others["key"] and not others["cert"]:
        raise click.UsageError("--key needs --cert.")
    if others["funnel"] and others["public_url"]:
        raise click.UsageError("--funnel finds its own address, so it cannot go with --public-url.")
    start_the_log()
    others["public_url"] = public_url(typed) if (typed := others["public_url"]) else ""
    if key_file := others.pop("hosting_key_file"):
        others["hosting_key"] = read_hosting_key(key_file)
    others["announce"] = bool(others["announce"])
    options = Options(
        bind.strip("[] "),
        data=chosen_folder(data),
        limits=Limits().changed(limits),
        node=node.upper(),
        **others,
    )
    run_server(options)
