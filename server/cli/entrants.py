"""Reading a list of entrants, and the subcommand that shows what is read."""

import click

from eightoff.shared.system import commandline
from eightoff.shared.system.files import read_bytes

column_option = click.option("--column", help="The column of names, by its header or its number.")


@commandline.command("eightoff-server entrants sign-ups.xlsx")
@click.argument("file")
@column_option
def entrants(file: str, column: str | None) -> None:
    """Print the names that are read from a list, one a line."""
    for name in read_list(file, column):
        click.echo(name)


def read_list(path: str, column: str | None) -> list[str]:
    from eightoff.shared.formats.entrants import MAX_LIST_SIZE, read_entrants

    return read_entrants(read_bytes(path, MAX_LIST_SIZE), column=column)
