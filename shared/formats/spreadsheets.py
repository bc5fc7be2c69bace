"""Tables as CSV that Excel opens rightly, in the language of whoever opens them."""

import csv
import io
from collections.abc import Iterable
from functools import cache, partial

from eightoff.shared.i18n.language import Language

CONTENT_TYPE = "text/csv; charset=utf-8"


def as_csv(rows: Iterable[Iterable[str | float | None]], words: Language) -> bytes:
    """Give numbers as numbers: they get the language's decimal sign, and texts stay text."""
    text = io.StringIO()
    separator = ";" if words.decimal_sign == "," else ","
    writer = csv.writer(text, delimiter=separator, lineterminator="\r\n")
    field = cache(partial(_field, words=words))  # the same points come again and again
    writer.writerows(map(field, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for cp1252


def _field(value: str | float | None, words: Language) -> str:
    if isinstance(value, int | float):
        return words.decimal(f"{value:.2f}".rstrip("0").rstrip("."))
    return _as_text(value or "")


def _as_text(text: str) -> str:
    """A spreadsheet would otherwise run a name like `=1+1` as a formula."""
    risky = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky else text
