"""The bytes of an entrant list as rows of cells."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants.names import begins_with_first_name, turned_round
from eightoff.shared.formats.entrants.words import (
    Heading,
    heading_of,
    is_note,
    is_sentence,
    is_wordy,
    labelled_section,
    split_marker,
)
from eightoff.shared.formats.entrants.workbooks import Record, read_sheets
from eightoff.shared.text import clean, decode

# Rows that may hold the header, below any titles.
HEADER_ROWS = 20

_MAX_ROWS = 5000
_MAX_TEXT_LENGTH = 300_000
# Far beyond any name, and it bounds the work that each later step does on a cell.
_MAX_CELL_LENGTH = 400
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html[ >]|table[ >])", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile(r"(?<!\r)\r*+\n|[\r\v\u2028\u2029]")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"])"?[,;\t ]*', re.IGNORECASE)
_QUOTING = re.compile(r"^(?:>+ )++(?=\S)")
_SEPARATORS = "\t;,|"
_GUTTER = re.compile(r"(?<=[^\s.):•*-])[ \xa0]{2,}+")


@dataclass(frozen=True)
class Row:
    """A row that is not empty, under the number that a spreadsheet or an editor gives it."""

    number: int
    cells: dict[int, str]  # only the filled ones, by their column from 0
    struck: frozenset[int] = frozenset()

    @cached_property
    def filled(self) -> list[str]:
        return list(self.cells.values())

    def cell(self, index: int) -> str:
        return self.cells.get(index, "")


class Table(NamedTuple):
    """The rows of a text, or of one sheet."""

    sheet: str
    rows: list[Row]
    hidden: bool = False


def read_tables(data: bytes) -> list[Table]:
    """The sheets of a workbook, or the one table in a text."""
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        sheets = read_sheets(data, _tidy)
        if sheets is None:
            raise _other_format()
        # A hidden sheet is seldom the list, so its length is no reason to refuse the workbook.
        return [
            Table(name, _rows(records[:_MAX_ROWS] if hidden else records), hidden)
            for name, records, hidden in sheets
        ]
    text = decode(data)
    # A stray control character is no reason to refuse a list, but binary files teem with them.
    controls = len(_CONTROL.findall(text.rstrip("\0")))
    if data.startswith(_OTHER_FORMATS) or _MARKUP.match(text) or controls > 2 + len(text) / 50:
        raise _other_format()
    return [Table("", _text_rows(text))]


def _other_format() -> InputError:
    return InputError(
        "This kind of file cannot be read: save the list as .xlsx or CSV, without a password."
    )


def _tidy(cell: str) -> str:
    text = " ".join(cell.split())
    if len(text) > _MAX_CELL_LENGTH:
        text = text[: _MAX_CELL_LENGTH - 1] + "…"
    return text if text.isascii() and text.isprintable() else clean(text)


def _rows(records: Iterable[Record]) -> list[Row]:
    rows: list[Row] = []
    for number, cells, struck in records:
        if filled := {index: cell for index, cell in cells.items() if cell}:
            rows.append(Row(number, filled, struck))
            if len(rows) > _MAX_ROWS:
                raise InputError(
                    "The list has more than {limit} rows: keep only the entrants.", limit=_MAX_ROWS
                )
    return rows


def _numbered(records: Iterable[Sequence[str]], first: int = 1) -> list[Row]:
    return _rows(
        Record(number, {index: _tidy(cell) for index, cell in enumerate(record) if cell})
        for number, record in enumerate(records, start=first)
        if any(record)
    )


def _text_rows(text: str) -> list[Row]:
    if len(text) > _MAX_TEXT_LENGTH:  # trying each separator on more would take seconds
        raise InputError("That is too long for a list of entrants: keep only the names.")
    # A reply quotes the mail that it answers.
    lines = [_QUOTING.sub("", line, count=1) for line in _LINE_END.split(text)]
    if declared := _SEPARATOR_LINE.fullmatch(lines[0]):
        return _numbered(_records(lines[1:], declared[1]), first=2)
    whole_lines = _numbered([_unquoted(line.strip(" \t;,"))] for line in lines)
    tables = {mark: _numbered(_records(lines, mark)) for mark in _SEPARATORS if mark in text}
    headed = max(tables.values(), key=_header_width, default=[])
    if _header_width(headed):
        return headed
    for mark, rows in tables.items():
        if _is_table(mark, rows, whole_lines):
            return rows
    spaced = _numbered(_GUTTER.split(line.strip()) for line in lines)
    return spaced if _is_spaced_table(spaced) else whole_lines


def _records(lines: list[str], separator: str) -> list[list[str]]:
    ended = (line + "\n" for line in lines)
    try:
        return list(csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        if len(lines) == 1:
            return [lines[0].split(separator)]
        # A stray quote must not swallow the lines below it.
        return [_records([line], separator)[0] if line else [] for line in lines]


def _unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', line) else line


def _header_width(rows: list[Row]) -> int:
    """The most known headings in a row of several cells."""
    return max(
        (
            sum(heading_of(cell) is not None for cell in row.filled)
            for row in rows[:HEADER_ROWS]
            if len(row.filled) > 1 and all(map(_fits_in_a_header, row.filled[:2]))
        ),
        default=0,
    )


def _fits_in_a_header(cell: str) -> bool:
    return "@" not in cell and not cell.rstrip(".)").isdecimal() and not is_note(cell)


def _is_table(separator: str, rows: list[Row], whole_lines: list[Row]) -> bool:
    # The commas of a mail's own lines say nothing of the list in it.
    rows = [row for row in rows if not _is_prose(row.filled[0])]
    split = [row for row in rows if len(row.filled) > 1]
    # No name holds an e-mail address after a separator, so one such row is enough.
    if any("@" in cell and not is_wordy(cell) for row in split for cell in row.filled[1:]):
        return True
    if 2 * len(split) < len(rows) or not split or separator == "|":
        return False
    if separator != ",":
        return True
    lines = [row.cell(0) for row in whole_lines]
    if any(heading_of(line) is Heading.NAME for line in lines[:HEADER_ROWS]):
        return False
    # People put a space after the comma in “Holm, Åse”, and programs put none between cells.
    tight = sum(re.search(r",\S", line) is not None for line in lines)
    with_data = sum(not all(map(is_wordy, row.filled)) for row in split)
    if 2 * max(tight, with_data) > len(split):
        return True
    surname_first = sum(turned_round(split_marker(line)[1]) is not None for line in lines)
    seconds = [row.filled[1] for row in split if not begins_with_first_name(row.filled[1])]
    repeated = 2 * len(set(seconds)) <= len(seconds) > 0  # as clubs are
    return len(split) == len(rows) > 1 and (repeated or 2 * surname_first < len(split))


def _is_prose(cell: str) -> bool:
    return is_note(cell) or is_sentence(cell) or labelled_section(cell) is not None


def _is_spaced_table(rows: list[Row]) -> bool:
    """Columns lined up with spaces, as opposed to a space too many inside a name."""
    split = [row.filled for row in rows if len(row.filled) > 1]
    names = [[split_marker(cell)[1] for cell in cells] for cells in split]
    two_things = sum(
        " " in first and (" " in second or begins_with_first_name(second) or not is_wordy(second))
        for first, second, *_ in names
    )
    return _header_width(rows) > 1 or (two_things > 1 and 2 * two_things >= len(rows))
