"""The flags of the subcommands that print or export results."""

import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from eightoff.shared.i18n.language import LANGUAGES

export_option = partial(
    click.option,
    "--export",
    "exports",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
)
json_option = click.option("--json", "in_json", is_flag=True, help="Print one JSON object.")
language_option = click.option(
    "--language", type=click.Choice(LANGUAGES), default="en", help="Of the exports."
)


def check_exports(paths: Iterable[Path]) -> None:
    """Before any work is done."""
    for path in paths:
        if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".pdf"):
            raise click.UsageError("--export writes .csv, which Excel opens, .json or .html.")
        try:
            tempfile.TemporaryFile(dir=path.parent).close()
        except OSError:
            raise click.UsageError(
                f"Cannot write {path}: its folder is missing or read-only."
            ) from None
