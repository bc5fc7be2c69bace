"""The subcommands that back a server's data up, and restore it."""

from pathlib import Path

import click

from eightoff.server.cli.folders import chosen_folder, data_option, hosted_option
from eightoff.shared.system import commandline

_PATH = click.Path(path_type=Path, readable=False)
_MOST_NAMED = 3


@commandline.command(
    "eightoff-server backup friday.sqlite3",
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
@data_option
@hosted_option
def backup(file: Path, keep: int | None, data: Path | None) -> None:
    """Copy all rooms and races to one file. It is safe while the server runs."""
    from eightoff.server.runtime.storage.backup import back_up
    from eightoff.server.runtime.storage.rotation import back_up_among

    folder = chosen_folder(data)
    if keep:
        file, damaged = back_up_among(folder, file, keep)
    else:
        damaged = back_up(folder, file)
    click.echo(f"Backed up {folder} to {file}")
    _tell_of(damaged)


@commandline.command("eightoff-server restore friday.sqlite3")
@click.argument("file", type=_PATH)
@data_option
@hosted_option
def restore(file: Path, data: Path | None) -> None:
    """Put a backup in place of a stopped server's data, which is kept aside."""
    from eightoff.server.runtime.storage.backup import restore_from

    folder = chosen_folder(data)
    kept, damaged = restore_from(file, folder)
    click.echo(f"Restored {file} to {folder}")
    _tell_of(damaged)
    if kept:
        click.echo(f"What was there is kept as {kept}")


def _tell_of(damaged: set[str]) -> None:
    if damaged:
        first = ", ".join(sorted(damaged)[:_MOST_NAMED])
        said = f"Damaged records in it: {len(damaged)} ({first}). A server opens all the rest."
        click.echo(said, err=True)
