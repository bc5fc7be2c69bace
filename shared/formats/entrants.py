"""The names in an entrant list, as people type, paste or save one."""

import re
from itertools import pairwise

from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrant_tables import (
    HEADER_ROWS,
    Heading,
    Row,
    heading_key,
    heading_of,
    is_sentence,
    is_title,
    is_total_or_note,
    is_wordy,
    read_tables,
)
from eightoff.shared.text import clean, excerpt, name_key

MAX_LIST_SIZE = 2 * 1024 * 1024
MAX_NAMES = 256
MAX_NAME_LENGTH = 40

_NAME_PARTS = (Heading.FIRST_NAME, Heading.MIDDLE_NAME, Heading.LAST_NAME)
_BULLET = r"[•◦▪●○■‣·☐] ?|[-*+–—](?: |$)(?:\[[ xX]?\] )?"
_MARKER = re.compile(rf"{_BULLET}|[#(]?\d{{1,3}}(?: ?[.):](?!\d) ?| ?[-–—](?: |$)| )|-(?=[^\W\d])")
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@])")

# The columns that make up a name: one, or the first, middle and last names.
_Columns = tuple[int, ...]


def read_entrants(data: bytes, *, column: str | None = None) -> list[str]:
    """The names in list order. Raises `InputError`, naming the row where there is one.

    `column` picks the column of names by its header, or by its number from 1.
    """
    if len(data) > MAX_LIST_SIZE:
        raise InputError("That is too big for an entrant list: the limit is 2 MB.")
    column = clean(column or "")
    tables = [rows for rows in read_tables(data) if rows]
    if not tables:
        raise _no_names()
    rows = next((rows for rows in tables if _holds_names(rows, column)), tables[0])
    header = _find_header(rows, column)
    body = _body(rows, header)
    if not body:
        raise _no_names()
    columns = _chosen_column(column, header, body) if column else _name_columns(header, body)
    if all(len(row.filled) == 1 for row in body):
        body = _without_markers(body)
    return _checked_names(body, columns)


def _no_names() -> InputError:
    return InputError("There are no names in the list: write one name a line.")


def _holds_names(rows: list[Row], column: str) -> bool:
    """Tells the list from a workbook's cover sheet, or from a form that nobody has filled in."""
    header = _find_header(rows, column)
    body = _body(rows, header)
    if header and any(heading_of(cell) not in (None, Heading.OTHER) for cell in header.filled):
        return bool(body)
    named = [row for row in body if any(is_wordy(c) and not is_title(c) for c in row.filled)]
    return len(named) > 2 and (not header or bool(column))


def _find_header(rows: list[Row], column: str) -> Row | None:
    def score(row: Row) -> tuple[int, ...]:
        headings = [heading for cell in row.filled if (heading := heading_of(cell))]
        asked = not column.isdecimal() and heading_key(column) in map(heading_key, row.filled)
        names = sum(heading is not Heading.OTHER for heading in headings)
        above = rows[: rows.index(row)]
        all_words = all(is_wordy(cell) or heading_of(cell) for cell in row.filled)
        if len(row.filled) == 1:
            # Further down a plain list, “Player” is somebody's name.
            is_header = names > 0 and (
                all(is_title(title.filled[0]) for title in above)
                or (len(above) == 1 and above[0].number + 1 < row.number)
                or heading_key(row.filled[0]) in ("name", "navn")
            )
        else:
            # One known word among data, such as “No” for unpaid, does not make a header.
            is_header = names > 0 and (all_words or len(headings) > 1 or not above)
            is_header |= len(headings) > 1 and all_words and _heads_data(row, rows)
        # Capped, so that the first of two proper headers wins and no rows between them are lost.
        merits = (asked, min(len(headings), 2), all_words and len(row.filled) > 1, names > 0)
        return merits if asked or is_header else ()

    best = max(rows[:HEADER_ROWS], key=score)
    if any(score(best)):
        return best
    first = next((row for row in rows if len(row.filled) > 1), None)
    return first if first and _heads_data(first, rows) else None


def _heads_data(header: Row, rows: list[Row]) -> bool:
    """Whether a row has only words, and one is a known heading over a column of data."""
    below = [row for row in rows if row.number > header.number and len(row.filled) > 1]
    if not all(is_wordy(cell) or heading_of(cell) for cell in header.filled):
        return False
    for index, heading in enumerate(header.cells):
        cells = [cell for row in below if (cell := row.cell(index))]
        # “No” heads start numbers, but over “Yes” it is an answer.
        known = heading_of(heading) and (is_wordy(heading) or any(map(str.isdecimal, cells)))
        if known and cells and not any(map(heading_of, filter(is_wordy, cells))):
            return True
    return False


def _body(rows: list[Row], header: Row | None) -> list[Row]:
    """The rows without titles, headers, totals and notes."""
    if header:
        rows = [row for row in rows if row.number > header.number and not _repeats(header, row)]
    rows = [row for row in rows if not is_total_or_note(row.filled[0])]
    gaps = [index for index, (a, b) in enumerate(pairwise(rows), 1) if b.number > a.number + 1]
    for start in [*reversed(gaps), len(rows) - 1]:
        if start > 0 and all(_is_note_row(row, set_apart=start in gaps) for row in rows[start:]):
            rows = rows[:start]
    if rows and len(rows[-1].filled) > 1 and rows[-1].filled[0].casefold() == "sum":
        rows = rows[:-1]
    if header:
        return rows
    if gaps and all(len(r.filled) == 1 and is_title(r.filled[0]) for r in rows[: gaps[0]]):
        rows = rows[gaps[0] :]
    while len(rows) > 1 and _is_title_row(rows[0], rows[1]):
        rows = rows[1:]
    return rows


def _is_note_row(row: Row, *, set_apart: bool) -> bool:
    text = row.filled[0]
    return len(row.filled) == 1 and (is_sentence(text) or (set_apart and ": " in text))


def _repeats(header: Row, row: Row) -> bool:
    same = [
        heading_key(a) == heading_key(b) for a, b in zip(header.filled, row.filled, strict=False)
    ]
    return all(same) and len(same) >= min(len(header.filled), 2)


def _is_title_row(row: Row, following: Row) -> bool:
    text, below = row.filled[0], following.filled[0]
    if len(row.filled) > 1 or _MARKER.match(text):
        return False
    if text.endswith(":") or re.match(r"1(?:[.)]| |$)", below):
        return not text.isdecimal()
    if len(following.filled) > 1:
        return following.number > row.number + 1 or is_title(text)
    return is_sentence(text) or (is_title(text) and _MARKER.match(below) is not None)


def _chosen_column(column: str, header: Row | None, body: list[Row]) -> _Columns:
    indexes = _used_columns(body)
    if column.isdecimal():
        matches = [index for index in indexes if str(index + 1) == column]
    else:
        key = heading_key(column)
        matches = [index for index in indexes if header and heading_key(header.cell(index)) == key]
    if not matches:
        raise _not_in_column(column, header, body)
    return _only([(index,) for index in matches], header, body)


def _not_in_column(column: str, header: Row | None, body: list[Row]) -> InputError:
    return InputError(
        "There are no names in a column “{column}”: choose one of {columns}.",
        column=excerpt(column),
        columns=_described([(index,) for index in _used_columns(body)], header or body[0]),
    )


def _name_columns(header: Row | None, body: list[Row]) -> _Columns:
    used = _used_columns(body)
    wordy = [index for index in used if _is_wordy_column(body, index)]

    def headed(*headings: Heading | None) -> list[int]:
        kinds = {index: heading_of(header.cell(index)) if header else None for index in used}
        return [index for heading in headings for index in used if kinds[index] is heading]

    # “Player” may head the start numbers, beside “Name”.
    whole = [index for index in headed(Heading.NAME) if index in wordy]
    parts = headed(*_NAME_PARTS)
    if len(whole) == 1 and headed(Heading.LAST_NAME) and not headed(Heading.FIRST_NAME):
        # Beside “Surname”, “Name” is the first name, unless it holds the surname already.
        if all(row.cell(whole[0]).endswith(row.cell(parts[-1])) for row in body):
            return (whole[0],)
        return (whole[0], *parts)
    options: list[_Columns] = [(index,) for index in whole]
    if any(len(headed(part)) > 1 for part in _NAME_PARTS):
        options += [(index,) for index in parts]
    elif parts:
        options.append(tuple(parts))
    unknown = [index for index in headed(None, Heading.LESSER_NAME) if index in wordy]
    fallback = headed(Heading.NAME) or unknown or headed(None, Heading.LESSER_NAME)
    if header and not options and not headed(Heading.NAME):
        # An empty “Name” column is no licence to enter the pizza orders instead.
        empty = [cell for cell in header.filled if heading_of(cell) is Heading.NAME]
        if empty:
            raise _not_in_column(empty[0], header, body)
    return _only(options or [(index,) for index in fallback], header, body)


def _used_columns(body: list[Row]) -> list[int]:
    return sorted({index for row in body for index, cell in enumerate(row.cells) if cell})


def _is_wordy_column(body: list[Row], index: int) -> bool:
    cells = [cell for row in body if (cell := row.cell(index))]
    return 3 * sum(map(is_wordy, cells)) >= len(cells)


def _only(options: list[_Columns], header: Row | None, body: list[Row]) -> _Columns:
    if not options:
        raise _no_names()
    if len({tuple(_name(row, columns) for row in body) for columns in options}) > 1:
        row = header or body[0]
        raise InputError(
            "Row {row}: the names could be in more than one column ({columns}); choose one, or "
            "give only that one the header “Name”.",
            row=row.number,
            columns=_described(options, row),
        )
    return options[0]


def _described(options: list[_Columns], row: Row) -> str:
    return ", ".join(
        " + ".join(f"{index + 1} “{excerpt(row.cell(index))}”" for index in columns)
        for columns in options[:8]
    )


def _without_markers(body: list[Row]) -> list[Row]:
    """Drops numbers and bullets if the list is made with them, so that “50 Cent” can enter."""
    marked = sum(_MARKER.match(row.filled[0]) is not None for row in body)
    punctuated = re.compile(rf"{_BULLET}|\d{{1,3}}[.)] ")
    marker = _MARKER if marked > 1 and 2 * marked > len(body) else punctuated

    def unmarked(cell: str) -> str:
        return cell[match.end() :] if (match := marker.match(cell)) else cell

    return [Row(row.number, tuple(map(unmarked, row.cells))) for row in body]


def _name(row: Row, columns: _Columns) -> str:
    return clean(" ".join(_FORMULA_GUARD.sub("", row.cell(index)) for index in columns))


def _checked_names(body: list[Row], columns: _Columns) -> list[str]:
    names: list[str] = []
    row_of: dict[str, int] = {}
    for row in body:
        name = _name(row, columns)
        if not (key := name_key(name)):
            # An unused start number or a sum is nobody, but a club or an address is somebody.
            if len(row.filled) > 1 and any(is_wordy(cell) or "@" in cell for cell in row.filled):
                raise InputError(
                    "Row {row} has no name: write one, or delete the row.", row=row.number
                )
            continue
        if len(name) > MAX_NAME_LENGTH:
            raise InputError(
                "Row {row}: “{name}” is longer than {limit} characters; shorten it, or delete the "
                "row if it is not a name.",
                row=row.number,
                name=excerpt(name),
                limit=MAX_NAME_LENGTH,
            )
        if key in row_of:
            raise InputError(
                "Row {row}: “{name}” is also in row {first}; delete one, or add an initial to "
                "tell them apart.",
                row=row.number,
                name=name,
                first=row_of[key],
            )
        if len(names) == MAX_NAMES:
            raise InputError(
                "Row {row}: a tournament takes at most {limit} names; shorten the list.",
                row=row.number,
                limit=MAX_NAMES,
            )
        row_of[key] = row.number
        names.append(name)
    if not names:
        raise _no_names()
    return names
