"""The subcommand that lists a server's clubs, and shows, starts or deletes one."""

from pathlib import Path

import click

from eightoff.server.cli.exporting import json_option
from eightoff.server.cli.folders import chosen_folder, data_option
from eightoff.shared.system import commandline


@commandline.command(
    "eightoff-server club",
    'eightoff-server club "The Holms" --create --time-zone Europe/Copenhagen',
    'eightoff-server club "The Holms" --json',
)
@click.argument("name", required=False)
@click.option("--create", is_flag=True, help="Start a club of that name.")
@click.option("--time-zone", metavar="ZONE", help="Where a new club's days end.  [default: here]")
@click.option("--delete", is_flag=True, help="Delete the club for good, with all its results.")
@data_option
@json_option
def club(
    name: str | None,
    create: bool,
    time_zone: str | None,
    delete: bool,
    data: Path | None,
    in_json: bool,
) -> None:
    """Show a club's links and today's race. With no NAME, list the clubs.

    A club's id will do for its NAME. All of it works while the server runs.
    """
    from eightoff.server.cli.clubs import club_data, club_report
    from eightoff.server.runtime.admin.listing import NoSuchClubError, club_called
    from eightoff.server.runtime.admin.requests import RemoveClub, submit

    if create and delete:
        raise click.UsageError("Give --create or --delete, not both.")
    if name is None and (create or delete):
        raise click.UsageError(f"{'--create' if create else '--delete'} needs a club's NAME.")
    if time_zone is not None and not create:
        raise click.UsageError("--time-zone needs --create.")
    folder = chosen_folder(data)
    if name is None:
        return club_report.print_list(club_data.listed(folder), in_json)
    try:
        if create:
            number = club_data.start(folder, name, time_zone or "")
        else:
            number = club_called(club_data.listed(folder).records, name).number
    except NoSuchClubError as error:
        click.echo(f"eightoff-server: {error}", err=True)
        raise click.exceptions.Exit(1) from None
    if delete:
        submit(folder, RemoveClub(number))
        click.echo("The club is deleted.", err=True)
        return click.echo("{}") if in_json else None
    return club_report.print_club(club_data.shown(folder, number), in_json)
