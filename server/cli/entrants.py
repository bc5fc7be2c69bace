"""Reading a list of entrants, and the subcommand that shows what is read."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

from eightoff.shared.errors import InputError
from eightoff.shared.system import commandline
from eightoff.shared.system.files import read_bytes
from eightoff.shared.text import excerpt

if TYPE_CHECKING:
    from eightoff.shared.formats.entrants.reading import Remark

column_option = click.option(
    "--column", help="The column of names, by header or number; 1+2 joins two, and 1,2 reads both."
)
_keep_option = click.option(
    "--keep", multiple=True, metavar="ROW", help="Put back what was left out, merged or turned."
)
_drop_option = click.option("--drop", multiple=True, metavar="ROW", help="Leave out this row.")
# What was done, and the flag that undoes it.
_OUTCOMES = {
    "left out": ("left out", "--keep {key} puts it back"),
    "entered": ("entered", "--drop {key} leaves it out"),
    "turned": ("turned round", "--keep {key} keeps them as written"),
    "noted": ("read", "--column chooses others"),
}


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
    from eightoff.shared.formats.entrants import columns
    from eightoff.shared.formats.entrants import reading as lists

    choices = lists.Choices(column or "", _keys(keep), _keys(drop))
    if both := choices.keep & choices.drop:
        raise click.UsageError(f"Give {excerpt(min(both))} to --keep or to --drop, not to both.")
    try:
        reading = lists.read_list(read_bytes(path, lists.MAX_LIST_SIZE), choices)
    except columns.WhichColumnError as error:
        offers = (
            f"--column {offer.column} gives {offer.names[0]}"
            for offer in error.offers
            if offer.names
        )
        raise InputError("{problem} {offers}.", problem=error, offers="; ".join(offers)) from None
    if unknown := (choices.keep | choices.drop) - reading.keys:
        raise InputError("The list has no row “{key}” to keep or drop.", key=excerpt(min(unknown)))
    for remark in reading.remarks:
        click.echo(_said(remark, chosen=remark.key in choices.keep | choices.drop), err=True)
    if not reading.names:
        raise columns.no_names()
    return reading.names


def _keys(given: Iterable[str]) -> frozenset[str]:
    return frozenset(key for keys in given for key in keys.lower().replace(",", " ").split())


def _said(remark: "Remark", *, chosen: bool) -> str:
    done, undo = _OUTCOMES[remark.outcome]
    what = f"Row {remark.row}: {done}" if remark.row else done.capitalize()
    advice = "as you asked" if chosen else undo.format(key=remark.key)
    return f"{what} “{remark.text}”. {remark.reason} ({advice})."
