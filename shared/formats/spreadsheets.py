"""Tables as CSV that Excel opens rightly, in the language of whoever opens them."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache, partial

from eightoff.shared.i18n.language import Language

CONTENT_TYPE = "text/csv; charset=utf-8"
_FORMULA = re.compile(r"'*[=+@-]")  # with any guards, so that only ours is taken off again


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
    return _guarded(value or "")


def _guarded(text: str) -> str:
    """A spreadsheet would otherwise run a name like `=1+1` as a formula."""
    risky = text.startswith(("\t", "\r")) or _FORMULA.match(text.lstrip())
    return f"'{text}" if risky else text


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a text from being a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
