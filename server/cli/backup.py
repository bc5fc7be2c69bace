"""The subcommands that back a server's data up, and restore it."""

from pathlib import Path

import click

from eightoff.shared.system import commandline
from eightoff.shared.system.folders import data_folder

_PATH = click.Path(path_type=Path, readable=False)
data_option = click.option(
    "--data",
    type=_PATH,
    metavar="DIR",
    help="The server's folder.  [default: eightoff-server's, or the window's if only it has data]",
)
hosted_option = click.option(
    "--hosted", is_flag=True, help="Use the folder of the races that are hosted from the window."
)


@commandline.command(
    "eightoff-server backup friday.sqlite3 --hosted",
    "eightoff-server backup races.sqlite3 --data /var/lib/eightoff",
)
@click.argument("file", type=_PATH)
@data_option
@hosted_option
def backup(file: Path, data: Path | None, hosted: bool) -> None:
    """Copy all rooms and races to one file. It is safe while the server runs."""
    from eightoff.server.runtime.storage.backup import back_up

    folder = chosen_folder(data, hosted)
    back_up(folder, file)
    click.echo(f"Backed up {folder} to {file}")
    if not data and folder != _hosted_folder() and _has_data(_hosted_folder()):
        click.echo("The races that are hosted from the window are not in it: use --hosted.")


@commandline.command("eightoff-server restore friday.sqlite3 --hosted")
@click.argument("file", type=_PATH)
@data_option
@hosted_option
def restore(file: Path, data: Path | None, hosted: bool) -> None:
    """Put a backup in place of a stopped server's data, which is kept aside."""
    from eightoff.server.runtime.storage.backup import restore_from

    folder = chosen_folder(data, hosted)
    kept = restore_from(file, folder)
    click.echo(f"Restored {file} to {folder}")
    if kept:
        click.echo(f"What was there is kept as {kept}")
    if not data and folder != _hosted_folder():
        click.echo("To host these races from the window, restore with --hosted.")


def chosen_folder(data: Path | None, hosted: bool) -> Path:
    if data and hosted:
        raise click.UsageError("Give --data or --hosted, not both.")
    if data:
        return data
    usual, of_window = data_folder() / "server", _hosted_folder()
    return of_window if hosted or (_has_data(of_window) and not _has_data(usual)) else usual


def hides_the_windows(data: Path | None, hosted: bool) -> bool:
    """Whether the choice was left open, and fell on one of two folders with data."""
    return (
        not data and chosen_folder(data, hosted) != _hosted_folder() and _has_data(_hosted_folder())
    )


def _hosted_folder() -> Path:
    return data_folder() / "hosted"


def _has_data(folder: Path) -> bool:
    from eightoff.server.runtime.storage.store import FILE_NAME

    return (folder / FILE_NAME).exists()
