"""Which row of a table is its header, and which columns hold the names."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants.shapes import BULLET, is_header, is_sentence, is_wordy
from eightoff.shared.formats.entrants.tables import ListRow
from eightoff.shared.formats.entrants.words import Heading, heading_key, heading_of
from eightoff.shared.formats.spreadsheets import unguarded
from eightoff.shared.text import excerpt, is_alike

Columns = tuple[int, ...]  # those that make up a name: one, or the first, middle and last names
Layout = tuple[Columns, ...]  # one of those for each of the lists that stand side by side

_HEADER_ROWS = 20  # those that may hold the header, below any titles
_MOST_LISTS = 8


class ColumnChoice(NamedTuple):
    """One way to read a table: what to give as the column, and the first names that it gives."""

    column: str
    names: list[str]


class WhichColumnError(InputError):
    """A table that can be read in several ways."""

    column_choices: tuple[ColumnChoice, ...] = ()


def no_names() -> InputError:
    return InputError("There are no names in the list: write one name a line.")


def name_in(row: ListRow, columns: Columns) -> str:
    return unguarded(" ".join(filter(None, map(row.cell, columns))))


def by_column(rows: list[ListRow]) -> dict[int, list[str]]:
    columns = defaultdict(list)
    for row in rows:
        for index, cell in row.cells.items():
            columns[index].append(cell)
    return dict(sorted(columns.items()))


def mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(1 for cell in cells if test(cell)) > len(cells)


def find_header(rows: list[ListRow], column: str) -> ListRow:
    """An empty row 0 if there is none."""
    top = rows[:_HEADER_ROWS]
    asked_for = {
        heading_key(part) for part in (column, *re.split("[+,]", column)) if is_wordy(part)
    }
    wide = [row for row in top if len(row.cells) > 1]
    found = [row for row in top if asked_for.intersection(map(heading_key, row.filled))]
    found += [row for row in wide if is_header(row.filled)]
    # Further down a plain list, “Player” is somebody's name.
    found += [row for row in top if heading_key(" ".join(row.filled)) in ("name", "navn")]
    text = " ".join(top[0].filled)
    if heading_of(text) and not wide and not BULLET.match(text) and not text[-1].isdecimal():
        found.append(top[0])
    if not found and wide:
        # A poll has its dates in one or more rows, with nothing in the corner above the names.
        left = min(min(row.cells) for row in wide)
        start = next(row for row in wide if left in row.cells)
        found += [row for row in top if row.number < start.number and left not in row.cells][-1:]
        # Any other header has a word above a column of figures, addresses or answers.
        below = by_column([row for row in rows if row.number > start.number])
        for index, cell in start.cells.items():
            data = len(below.get(index, [])) > 1 and not any(map(is_wordy, below[index]))
            if heading_of(cell) or (data and is_wordy(cell) and not cell.islower()):
                found.append(start)
    return found[0] if found else ListRow(0, {})


class NameColumns:
    """Finds the names among the columns of a table, or asks."""

    def __init__(self, header: ListRow, body: list[ListRow]) -> None:
        body = [row for row in body if row.cells != header.cells] or body
        self._header, self._body = header, [row for row in body if len(row.cells) > 1] or body
        self._cells = by_column(body) | by_column(self._body)

    def chosen(self, column: str) -> Layout:
        """By headers or numbers: `1+2` for the parts of a name, and `1,2` for two lists."""
        if matches := self._matching(column):
            return self._only(matches)
        lists = [[self._matching(p.strip()) for p in one.split("+")] for one in column.split(",")]
        if not all(len(found) == 1 for parts in lists for found in parts):
            raise self._not_in(column)
        return tuple(dict.fromkeys(tuple(found[0] for found in parts) for parts in lists))

    def found(self) -> Layout:
        whole = self._headed("name")
        firsts, lasts = self._headed("first name"), self._headed("last name")
        if len(whole) > 1 and len({self._header.cell(i).rstrip("123456789") for i in whole}) == 1:
            return tuple((index,) for index in whole[:_MOST_LISTS])
        if whole and self._has_single_words(name := whole[0]):
            # Beside “Surname”, “Name” is the other half. It can also stand over both halves.
            spans = name + 1 not in self._header.cells and self._has_single_words(name + 1)
            if spans:
                lasts = [name + 1]
            firsts, lasts = firsts or whole, lasts or (whole if firsts else [])
        elif whole and len(self._cells[whole[0]]) == len(self._body):
            lasts = []  # an export can have all the whole names, and the parts of only some
        if firsts and lasts:
            middle = self._headed("middle name")[:1]
            return tuple((a, *middle, b) for a, b in zip(firsts[:_MOST_LISTS], lasts, strict=False))
        if named := whole or firsts or lasts:
            return self._only(named)
        for index, cell in self._header.cells.items():
            # An empty “Name” column is no licence to enter the pizza orders instead.
            if heading_of(cell) == "name" and index not in self._cells:
                raise self._not_in(cell)
        return self._only(list(self._cells) if len(self._cells) == 1 else self._by_shape())

    def _headed(self, heading: Heading | None) -> list[int]:
        """“Player” may head the start numbers, and “Deltager” the answers."""
        return [
            index
            for index, cells in self._cells.items()
            if heading_of(self._header.cell(index)) == heading
            if 3 * sum(map(is_wordy, cells)) > len(cells)
        ]

    def _has_single_words(self, index: int) -> bool:
        return mostly(lambda cell: " " not in cell and is_wordy(cell), self._cells.get(index, []))

    def _by_shape(self) -> list[int]:
        """Names are words, fill their column, differ from each other, and often have spaces."""
        cells, found = self._cells, self._headed("other name") + self._headed(None)
        tests: list[Callable[[int], bool]] = [
            lambda i: mostly(is_wordy, cells[i]) and not mostly(is_sentence, cells[i]),
            lambda i: 3 * len(set(cells[i])) > 2 * len(self._body),
            lambda i: heading_of(self._header.cell(i)) == "other name",
            lambda i: mostly(lambda cell: " " in cell, cells[i]),
        ]
        for test in tests:
            found = list(filter(test, found)) or found
        return sorted(found)

    def _matching(self, column: str) -> list[int]:
        if column.isdecimal():
            return [index for index in self._cells if str(index + 1) == column]
        key = heading_key(column)
        return [i for i in self._cells if key and heading_key(self._header.cell(i)) == key]

    def _only(self, options: list[int]) -> Layout:
        if not options:
            raise no_names()
        first, *others = options = options[:_MOST_LISTS]
        # A form can have both the account's name and the one that was typed.
        pairs = ((row.cell(i), row.cell(first)) for i in others for row in self._body)
        if all(not other or is_alike(other, one) for other, one in pairs):
            return ((first,),)
        error = WhichColumnError(
            "Row {row}: the names could be in more than one column ({columns}); choose one, or "
            "give only that one the header “Name”.",
            row=self._header.number or self._body[0].number,
            columns=self._described(options),
        )
        a, b = first + 1, others[0] + 1
        choices = [*(str(index + 1) for index in options), f"{a}+{b}", f"{b}+{a}", f"{a},{b}"]
        error.column_choices = tuple(map(self._choice, choices))
        raise error

    def _choice(self, column: str) -> ColumnChoice:
        names = (name_in(row, one) for row in self._body[:6] for one in self.chosen(column))
        return ColumnChoice(column, [excerpt(name) for name in names if name][:3])

    def _not_in(self, column: str) -> InputError:
        return InputError(
            "There are no names in a column “{column}”: choose one of {columns}.",
            column=excerpt(column),
            columns=self._described(list(self._cells)),
        )

    def _described(self, indexes: list[int]) -> str:
        row = self._header if self._header.cells else self._body[0]
        return ", ".join(f"{i + 1} “{excerpt(row.cell(i))}”" for i in indexes[:_MOST_LISTS])
