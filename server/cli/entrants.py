"""Reading a list of entrants, and the subcommand that shows what is read."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

from eightoff.shared.errors import InputError
from eightoff.shared.system import commandline
from eightoff.shared.system.files import read_bytes
from eightoff.shared.text import excerpt

if TYPE_CHECKING:
    from eightoff.shared.formats.entrants.candidates import Candidate

column_option = click.option(
    "--column", help="The column of names, by header or number; 1+2 joins two, and 1,2 reads both."
)
_keep_option = click.option(
    "--keep", multiple=True, metavar="ROW", help="Put back what was left out, merged or turned."
)
_drop_option = click.option("--drop", multiple=True, metavar="ROW", help="Leave out this row.")


def row_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds `--keep` and `--drop`."""
    return _keep_option(_drop_option(command))


@commandline.command(
    "eightoff-server entrants sign-ups.xlsx", "eightoff-server entrants club.csv --keep 4,9"
)
@click.argument("file")
@column_option
@row_options
def entrants(file: str, column: str | None, keep: tuple[str, ...], drop: tuple[str, ...]) -> None:
    """Print the names that are read from a list, one a line.

    What was left out, merged or in doubt goes to standard error, with its reason.
    """
    for name in read_list(file, column, keep, drop):
        click.echo(name)


def read_list(
    path: str, column: str | None, keep: Iterable[str] = (), drop: Iterable[str] = ()
) -> list[str]:
    """The names, after saying on standard error what became of everything else."""
    from eightoff.shared.formats.entrants import columns, tables
    from eightoff.shared.formats.entrants import reading as lists

    choices = lists.Choices(column or "", _keys(keep), _keys(drop))
    if both := choices.keep & choices.drop:
        raise click.UsageError(f"Give {excerpt(min(both))} to --keep or to --drop, not to both.")
    try:
        reading = lists.read_list(
            tables.read_sheets(read_bytes(path, tables.MAX_LIST_SIZE)), choices
        )
    except columns.WhichColumnError as error:
        column_choices = (
            f"--column {choice.column} gives {choice.names[0]}"
            for choice in error.column_choices
            if choice.names
        )
        raise InputError(
            "{problem} {offers}.", problem=error, offers="; ".join(column_choices)
        ) from None
    if unknown := (choices.keep | choices.drop) - {one.key for one in reading.rows}:
        raise InputError("The list has no row “{key}” to keep or drop.", key=excerpt(min(unknown)))
    if reading.surplus:
        raise reading.surplus
    for one in reading.rows:
        if one.left_out or one.doubt:
            click.echo(_said(one, chosen=one.key in choices.keep | choices.drop), err=True)
    if not reading.names:
        raise columns.no_names()
    return reading.names


def _keys(given: Iterable[str]) -> frozenset[str]:
    return frozenset(key for keys in given for key in keys.lower().replace(",", " ").split())


def _said(one: "Candidate", *, chosen: bool) -> str:
    """What was done with a row, why, and the flag that undoes it."""
    if one.entered:
        done, advice = "entered", f"--drop {one.key} leaves it out"
    elif one.key == "commas":
        done, advice = "turned round", f"--keep {one.key} keeps them as written"
    else:
        done, advice = "left out", f"--keep {one.key} puts it back"
    what = f"Row {one.row}: {done}" if one.row else done.capitalize()
    if chosen:
        advice = "as you asked"
    return f"{what} “{excerpt(one.name, 60)}”. {one.left_out or one.doubt} ({advice})."
