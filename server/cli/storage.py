"""The subcommand that shows who fills a server's disk, and deletes what they have stored."""

import json
from ipaddress import ip_network
from pathlib import Path

import click

from eightoff.server.cli.exporting import json_option
from eightoff.server.cli.folders import chosen_folder, data_option, hosted_option
from eightoff.server.core.limits import MEGABYTE, OWN_COMPUTER
from eightoff.shared.system import commandline
from eightoff.shared.text import excerpt

_MOST_LISTED = 20
_LABELS = {OWN_COMPUTER: "this computer", "": "addresses that are not known"}


@commandline.command("eightoff-server storage", "eightoff-server storage --forget 203.0.113.9")
@click.option(
    "--forget",
    metavar="ADDRESS",
    help="Delete the clubs and rooms made from this address or network, with all their results.",
)
@data_option
@hosted_option
@json_option
def storage(forget: str | None, data: Path | None, in_json: bool) -> None:
    """Show how much is stored, and from which addresses. --forget needs the server stopped."""
    from eightoff.server.runtime.storage.founders import clubs_by_founder, stored_in

    folder = chosen_folder(data)
    if forget is not None:
        _forget(folder, forget)
    in_all, by_founder = stored_in(folder)
    clubs = clubs_by_founder(folder)
    by_founder.update(dict.fromkeys(clubs, 0))
    if in_json:
        sizes = {"bytes": in_all, "by_address": dict(by_founder.most_common())}
        click.echo(json.dumps(sizes | {"clubs_by_address": dict(clubs.most_common())}))
        return
    for founder, size in [("in all", in_all), *by_founder.most_common(_MOST_LISTED)]:
        started = f" (clubs: {clubs[founder]})" if clubs[founder] else ""
        click.echo(f"{size / MEGABYTE:9.1f} MB  {_LABELS.get(founder, founder)}{started}")


def _forget(folder: Path, typed: str) -> None:
    from eightoff.server.runtime.storage.founders import forget_all_from

    try:
        network = ip_network(typed.strip(), strict=False)
    except ValueError:
        raise click.UsageError(
            f"“{excerpt(typed)}” is no address like 203.0.113.9, or network like 2001:db8::/48."
        ) from None
    clubs, rooms = forget_all_from(folder, network)
    if not (clubs or rooms):
        click.echo(f"Nothing is stored from {typed}.", err=True)
        raise click.exceptions.Exit(1)
    if clubs:
        click.echo(f"Clubs deleted: {clubs}", err=True)
    click.echo(f"Rooms deleted: {rooms}", err=True)
