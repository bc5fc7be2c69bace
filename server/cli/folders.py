"""Which server's data a subcommand is about."""

from pathlib import Path

import click

from eightoff.shared.system.folders import data_folder

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The server's folder.  [default: eightoff-server's, or the window's if only it has data]",
)
hosted_option = click.option(
    "--hosted", is_flag=True, help="Use the folder of the races that are hosted from the window."
)


def chosen_folder(data: Path | None, hosted: bool) -> Path:
    if data and hosted:
        raise click.UsageError("Give --data or --hosted, not both.")
    if data:
        return data
    usual, of_window = data_folder() / "server", hosted_folder()
    return of_window if hosted or (_has_data(of_window) and not _has_data(usual)) else usual


def hides_the_windows(data: Path | None, hosted: bool) -> bool:
    """Whether the choice was left open, and fell on one of two folders with data."""
    return (
        not data and chosen_folder(data, hosted) != hosted_folder() and _has_data(hosted_folder())
    )


def hosted_folder() -> Path:
    return data_folder() / "hosted"


def _has_data(folder: Path) -> bool:
    from eightoff.server.runtime.storage.store import FILE_NAME

    return (folder / FILE_NAME).exists()
