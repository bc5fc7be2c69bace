"""The subcommands that back a server's data up, and restore it."""

import json
from pathlib import Path

import click

from eightoff.server.cli.exporting import json_option
from eightoff.server.cli.folders import chosen_folder, data_option, hosted_option
from eightoff.shared.system import commandline
from eightoff.shared.text import isolated

_PATH = click.Path(path_type=Path, readable=False)
_MOST_NAMED = 3


@commandline.command(
    "eightoff-server backup friday.sqlite3",
    'eightoff-server backup holms.sqlite3 --club "The Holms"',
    "eightoff-server backup races.sqlite3 --data /var/lib/eightoff",
    "eightoff-server backup backups --keep 14",
)
@click.argument("file", type=_PATH)
@click.option(
    "--keep",
    type=click.IntRange(1),
    metavar="N",
    help="FILE is a folder: add a dated backup to it, and keep the latest N there.",
)
@click.option("--club", metavar="NAME", help="Only this club, by its name or id.")
@data_option
@hosted_option
def backup(file: Path, keep: int | None, club: str | None, data: Path | None) -> None:
    """Copy all clubs, rooms and races to one file. It is safe while the server runs."""
    from eightoff.server.runtime.admin.club_backups import back_up_club
    from eightoff.server.runtime.storage.backup import back_up
    from eightoff.server.runtime.storage.rotation import back_up_among

    if keep and club is not None:
        raise click.UsageError("Give --keep or --club, not both.")
    folder = chosen_folder(data)
    if club is not None:
        click.echo(f"Backed up {_called(back_up_club(folder, club, file))} to {file}")
        return
    if keep:
        file, damaged = back_up_among(folder, file, keep)
    else:
        damaged = back_up(folder, file)
    click.echo(f"Backed up {folder} to {file}")
    _tell_of(damaged)


@commandline.command(
    "eightoff-server restore friday.sqlite3",
    'eightoff-server restore friday.sqlite3 --club "The Holms"',
)
@click.argument("file", type=_PATH)
@click.option("--club", metavar="NAME", help="Take only this club out of it, by its name or id.")
@click.option("--clubs", is_flag=True, help="Take all of its clubs out of it, and nothing else.")
@data_option
@hosted_option
@json_option
def restore(file: Path, club: str | None, clubs: bool, data: Path | None, in_json: bool) -> None:
    """Go back to a backup. What it replaces is kept aside.

    A club is added, or takes the place of its earlier self, also while the server runs. A whole
    backup takes the place of all of a stopped server's data.
    """
    from eightoff.server.runtime.admin.club_backups import holds_one_club, restore_clubs
    from eightoff.server.runtime.storage.backup import restore_from

    if clubs and club is not None:
        raise click.UsageError("Give --club or --clubs, not both.")
    folder = chosen_folder(data)
    if clubs or club is not None or holds_one_club(file):
        restored = restore_clubs(file, folder, club)
        done = [(_called(one.name), one.kept) for one in restored]
    else:
        kept, damaged = restore_from(file, folder)
        restored, done = [], [(str(file), kept)]
        _tell_of(damaged)
    if in_json:
        kept_as = sorted({str(kept) for _, kept in done if kept})
        click.echo(json.dumps({"clubs": [one.id for one in restored], "kept": kept_as}))
        return
    for what, kept in done:
        click.echo(f"Restored {what} to {folder}")
        if kept:
            click.echo(f"What was there is kept as {kept}")


def _called(name: str) -> str:
    return f"the club “{isolated(name)}”" if name else "the club"


def _tell_of(damaged: set[str]) -> None:
    if damaged:
        first = ", ".join(sorted(damaged)[:_MOST_NAMED])
        said = f"Damaged records in it: {len(damaged)} ({first}). A server opens all the rest."
        click.echo(said, err=True)
