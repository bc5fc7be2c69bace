"""Tables for a terminal."""

from collections.abc import Collection, Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from eightoff.shared.text import isolated

_UNLIMITED = 1000  # columns, for a file or a pipe


def print_table(
    headings: Sequence[str], rows: Iterable[Iterable[object]], left: Collection[str]
) -> None:
    """`left` has the headings of texts. A long one goes on in the next line, and is never cut."""
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, justify="left" if heading in left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(isolated(str(cell))) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = _UNLIMITED
    console.print("", table, "")
