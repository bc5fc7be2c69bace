"""The bytes of an entrant list as rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants import shapes, workbooks
from eightoff.shared.text import clean, decode

MAX_LIST_SIZE = 2 * 1024 * 1024

_MAX_ROWS, _MAX_CELLS = 5000, 2_000_000
_MAX_TEXT_LENGTH = 600_000
_MAX_CELL_LENGTH = 400  # far beyond any name, and it bounds the work that is done on a cell
_OTHER_FORMATS = re.compile(rb"%PDF-|\{\\rtf|\s*<(?i:\?xml|!doctype|html[ >]|table[ >])")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_PADDING = re.compile(r"(?<!\0)\0++(?![^\r\n\t;|,])")  # of a cell in a fixed-width export
_GUTTER = re.compile(r"(?<=\w) {3,}")  # between columns that are lined up with spaces
_SEPARATORS, _UNUSED = "\t;|,", "\x1f"  # the unused one keeps lines whole


class ListRow(NamedTuple):
    """A row that is not empty, under the number that a spreadsheet or an editor gives it."""

    number: int
    cells: dict[int, str]  # only the filled ones, by their column from 0
    struck: frozenset[int] = frozenset()

    @property
    def filled(self) -> list[str]:
        return list(self.cells.values())

    def cell(self, index: int) -> str:
        return self.cells.get(index, "")


Sheet = tuple[str, list[ListRow]]  # a text, or a page of a workbook under its name


def read_sheets(data: bytes) -> list[Sheet]:
    """Those that have any rows."""
    if len(data) > MAX_LIST_SIZE:
        raise InputError("That is too big for an entrant list: the limit is 2 MB.")
    if not data.startswith((workbooks.ZIP, workbooks.OLD_OFFICE)):
        return list(_sheets([("", _text_cells(data))]))
    try:
        return list(_sheets(workbooks.saved_sheets(data)))
    except InputError:
        raise
    except Exception as error:  # damage surfaces as almost any exception
        raise _unreadable() from error


def _unreadable() -> InputError:
    return InputError(
        "This file is damaged, has a password or is no list: save the list as .xlsx or CSV."
    )


def _sheets(saved: Iterable[workbooks.SavedSheet]) -> Iterator[Sheet]:
    cells_read = characters = 0
    for name, saved_rows in saved:
        rows = []
        for number, row in enumerate(saved_rows, start=1):
            cells_read += len(row) + 1
            values = {index: value for index, (value, _) in enumerate(row) if value != ""}
            for value in values.values():
                characters += len(str(value)) + 1
            if cells_read > _MAX_CELLS or characters > 2 * _MAX_TEXT_LENGTH:
                raise workbooks.too_big()
            if values and (cells := {i: text for i in values if (text := _text_of(values[i]))}):
                rows.append(ListRow(number, cells, frozenset(i for i in cells if row[i][1])))
        if len(rows) > _MAX_ROWS:
            raise InputError(
                "The list has more than {limit} rows: keep only the entrants.", limit=_MAX_ROWS
            )
        if rows:
            yield _text_of(name), rows


def _text_of(value: object) -> str:
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    # Excel writes control characters as _x000D_, and openpyxl leaves them so.
    text = re.sub(r"_x00[01][0-9A-F]_", " ", text.lstrip()[:_MAX_CELL_LENGTH])
    return " ".join(text.split()) if text.isascii() and text.isprintable() else clean(text)


def _text_cells(data: bytes) -> Iterator[list[workbooks.SavedCell]]:
    text = _PADDING.sub("", decode(data))
    # A stray control character is no reason to refuse a list, but binary files teem with them.
    if _OTHER_FORMATS.match(data) or len(_CONTROL.findall(text)) > 2 + len(text) / 50:
        raise _unreadable()
    if len(text) > _MAX_TEXT_LENGTH:
        raise InputError("That is too long for a list of entrants: keep only the names.")
    lines = re.split(r"(?<!\r)\r*+\n|[\r\v\u2028\u2029]", text)
    written = [line.strip(" ") for line in lines if line.strip()]
    separator = _separator(written)
    if separator == _UNUSED and 2 * sum(bool(_GUTTER.search(line)) for line in written) > len(
        written
    ):
        lines = [_GUTTER.sub(_UNUSED, line) for line in lines]
    records = _records(lines, separator)
    return ([(cell.rstrip(" \t;,"), False) for cell in record] for record in records)


def _separator(lines: list[str]) -> str:
    """The mark that parts most lines, unless it is a person's punctuation."""
    bare = [re.sub(r'"[^"]*"', "x", line) for line in lines[:100]]
    for mark in _SEPARATORS:
        if any(shapes.is_header(line.split(mark)) for line in lines[:20] if mark in line):
            return mark
    for mark in _SEPARATORS:
        parted = [line for line in bare if mark in line]
        by_hand = sum(map(shapes.is_punctuated_by_hand, parted)) if mark == "," else 0
        if 2 * len(parted) >= len(bare) > 1 and 2 * by_hand < len(parted):
            return mark
    return _UNUSED


def _records(lines: list[str], separator: str) -> list[list[str]]:
    ended = (line + "\n" for line in lines)
    try:
        return list(csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        if len(lines) == 1:
            return [lines[0].split(separator)]
        # A stray quote must not swallow the lines below it.
        return [_records([line], separator)[0] if line else [] for line in lines]
