"""Which row of an entrant list is its header, and which columns hold the names."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants.names import (
    are_people,
    begins_with_first_name,
    ends_with_surname,
)
from eightoff.shared.formats.entrants.tables import HEADER_ROWS, Row
from eightoff.shared.formats.entrants.words import (
    NAMING,
    Heading,
    heading_key,
    heading_of,
    is_section,
    is_title,
    is_wordy,
    split_marker,
)
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.text import clean, excerpt

# The columns that make up a name: one, or the first, middle and last names.
Columns = tuple[int, ...]
# One of those for each of the lists that stand side by side.
Layout = tuple[Columns, ...]

_NAME_PARTS = (Heading.FIRST_NAME, Heading.MIDDLE_NAME, Heading.LAST_NAME)
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@])")
_MOST_OFFERS = 8
_MOST_LISTS = 16
_MOST_IN_A_LINE = 300


class Offer(NamedTuple):
    """One way to read a table: what to give as the column, and the first names that it gives."""

    column: str
    names: list[str]


class WhichColumnError(InputError):
    """A table that can be read in several ways."""

    offers: tuple[Offer, ...] = ()


def no_names() -> InputError:
    return InputError("There are no names in the list: write one name a line.")


def name_in(row: Row, columns: Columns) -> str:
    return clean(" ".join(_FORMULA_GUARD.sub("", row.cell(index)) for index in columns))


def spelled(layout: Layout) -> str:
    """As it is typed: `1+2` for the parts of a name, and `1,2` for lists side by side."""
    return ",".join("+".join(str(index + 1) for index in columns) for columns in layout)


def _by_column(rows: list[Row]) -> dict[int, list[str]]:
    columns = defaultdict(list)
    for row in rows:
        for index, cell in row.cells.items():
            columns[index].append(cell)
    return dict(sorted(columns.items()))


def find_header(rows: list[Row], column: str) -> Row | None:
    asked_for = {heading_key(part) for part in (column, *re.split("[+,]", column))}
    asked_for = {key for key in asked_for if not key.replace(" ", "").isdecimal()}

    def score(at: int) -> tuple[int, ...]:
        row, above = rows[at], rows[:at]
        headings = [heading for cell in row.filled if (heading := heading_of(cell))]
        asked = not asked_for.isdisjoint(map(heading_key, row.filled))
        names = sum(heading in NAMING for heading in headings)
        all_words = all(is_wordy(cell) or heading_of(cell) for cell in row.filled)
        if len(row.filled) == 1:
            # Further down a plain list, “Player” is somebody's name.
            firsts = [title.filled[0] for title in above]
            listed = bool(split_marker(row.filled[0], surely=True)[0])
            is_header = (
                names > 0
                and not listed
                and (
                    all(is_title(first) or is_section(first) for first in firsts)
                    or (len(above) == 1 and above[0].number + 1 < row.number)
                    or (
                        heading_key(row.filled[0]) in ("name", "navn", "namn")
                        and not _listed(firsts)
                    )
                )
            )
        else:
            # One known word among data, such as “No” for unpaid, does not make a header.
            is_header = names > 0 and (all_words or len(headings) > 1 or not above)
            is_header |= len(headings) > 1 and all_words and _heads_data(row, rows)
            is_header |= _heads_lists(row) and all(len(title.filled) == 1 for title in above)
        # Capped, so that the first of two proper headers wins and no rows between them are lost.
        merits = (asked, min(len(headings), 2), all_words and len(row.filled) > 1, names > 0)
        return merits if asked or is_header else ()

    scores = [score(at) for at in range(min(len(rows), HEADER_ROWS))]
    if any(best := max(scores)):
        return rows[scores.index(best)]
    first = next((row for row in rows if len(row.filled) > 1), None)
    return first if first and _heads_data(first, rows) else None


def _listed(lines: list[str]) -> bool:
    return len(lines) > 1 and are_people(lines)


def _heads_lists(row: Row) -> bool:
    """As “Hold A, Hold B” and “Player 1, Player 2” do."""
    numbered = (re.fullmatch(r"(\D+) \d", cell) for cell in row.filled)
    return all(map(is_section, row.filled)) or all(
        match and heading_of(match[1]) is Heading.NAME for match in numbered
    )


def _heads_data(header: Row, rows: list[Row]) -> bool:
    """Whether a row has only words, and one is a known heading over a column of data."""
    if not all(is_wordy(cell) or heading_of(cell) for cell in header.filled):
        return False
    below = _by_column([r for r in rows if r.number > header.number and len(r.filled) > 1])
    # “Ib Holm, Land” is somebody, though “Land” can head a column.
    if any(" " in cell and begins_with_first_name(cell) for cell in header.filled):
        return False
    for index, heading in header.cells.items():
        cells = below.get(index, [])
        # “No” heads start numbers, but over “Yes” it is an answer.
        known = heading_of(heading) and (is_wordy(heading) or any(map(str.isdecimal, cells)))
        if known and cells and not any(map(heading_of, filter(is_wordy, cells))):
            return True
    return False


class NameColumns:
    """Finds the names among the columns of a table, or asks."""

    def __init__(self, header: Row | None, body: list[Row]) -> None:
        self._header, self._body = header, body
        self._cells = _by_column(body)
        self._kinds = {i: heading_of(header.cell(i)) if header else None for i in self._cells}

    def chosen(self, column: str) -> Layout:
        """By headers or numbers, in the form that `spelled` writes."""
        if matches := self._matching(column):
            return self._only([(index,) for index in matches])
        lists = [[self._matching(p.strip()) for p in one.split("+")] for one in column.split(",")]
        if not all(len(found) == 1 for parts in lists for found in parts):
            raise self._not_in(column)
        return tuple(dict.fromkeys(tuple(found[0] for found in parts) for parts in lists))

    def found(self) -> Layout:
        wordy = {
            i for i, cells in self._cells.items() if 3 * sum(map(is_wordy, cells)) >= len(cells)
        }
        # “Player” may head the start numbers, beside “Name”.
        whole = [index for index in self._headed(Heading.NAME) if index in wordy]
        for finder in (self._header_over_two, self._repeated_headers, self._name_beside_a_part):
            if layout := finder(whole):
                return layout
        parts = self._headed(*_NAME_PARTS)
        options: list[Columns] = [(index,) for index in whole]
        if any(len(self._headed(part)) > 1 for part in _NAME_PARTS):
            options += [(index,) for index in parts]
        elif parts:
            options.append(tuple(parts))
        if options:
            return self._only(options)
        named = self._headed(Heading.NAME)
        if self._header and not named:
            # An empty “Name” column is no licence to enter the pizza orders instead.
            empty = [cell for cell in self._header.filled if heading_of(cell) is Heading.NAME]
            if empty:
                raise self._not_in(empty[0])
        unknown = self._headed(None, Heading.LESSER_NAME)
        # A column of “Accepted” and “Declined” holds nobody.
        likely = [i for i in unknown if i in wordy and not all(map(is_section, self._cells[i]))]
        fallback = named or likely or unknown
        return self._by_their_names(likely) or self._only([(index,) for index in fallback])

    def _headed(self, *headings: Heading | None) -> list[int]:
        return [i for heading in headings for i, kind in self._kinds.items() if kind is heading]

    def _matching(self, column: str) -> list[int]:
        if column.isdecimal():
            return [index for index in self._cells if str(index + 1) == column]
        key, header = heading_key(column), self._header
        return [i for i in self._cells if key and header and heading_key(header.cell(i)) == key]

    def _header_over_two(self, whole: list[int]) -> Layout:
        """“Name” in a cell that spans the first names and the surnames."""
        if not (self._header and whole and (second := whole[0] + 1) in self._cells):
            return ()
        spanned = self._header.cell(second) in ("", self._header.cell(whole[0]))
        return self._by_their_names([whole[0], second]) if spanned else ()

    def _repeated_headers(self, whole: list[int]) -> Layout:
        header, lists = self._header, list[Columns]()
        firsts, lasts = self._headed(Heading.FIRST_NAME), self._headed(Heading.LAST_NAME)
        if header and len(header.filled) > 1 and _heads_lists(header):
            lists = [(index,) for index in self._cells if index in header.cells]
        elif header and len(whole) > 1 and len({heading_key(header.cell(i)) for i in whole}) == 1:
            copies = all(self._cells[a] == self._cells[b] for a, b in pairwise(whole))
            lists = [] if copies else [(index,) for index in whole]
        elif len(firsts) == len(lasts) > 1 and not whole:
            lists = list(zip(firsts, lasts, strict=True))
        return tuple(lists) if len(lists) <= _MOST_LISTS else ()

    def _name_beside_a_part(self, whole: list[int]) -> Layout:
        """Beside “Surname”, “Name” is the first name, and beside “Vorname” it is the surname."""
        first, middle, last = (self._headed(part)[:1] for part in _NAME_PARTS)
        if len(whole) != 1 or bool(first) == bool(last):
            return ()
        (name,), (part,) = whole, first or last
        if all(row.cell(part) in row.cell(name) for row in self._body):
            return ((name,),)
        return ((*first, *middle, name) if first else (name, *middle, *last),)

    def _by_their_names(self, indexes: list[int]) -> Layout:
        """With no header to go by, only where common names leave little doubt."""
        if not 1 < len(indexes) <= (_MOST_LISTS if len(self._body) > 1 else _MOST_IN_A_LINE):
            return ()
        cells = {i: [split_marker(cell)[1] for cell in self._cells[i]] for i in indexes}
        people = [index for index in indexes if are_people(cells[index])]
        full = [i for i in indexes if 2 * sum(" " in cell for cell in cells[i]) > len(cells[i])]
        one_line = len(self._body) == 1 and len(indexes) > 2
        in_a_line = one_line and are_people([cells[index][0].strip('"') for index in indexes])
        if not self._header and (people == full == indexes or in_a_line):
            return tuple((index,) for index in indexes)
        surnames = [
            index
            for index in indexes
            if not are_people(cells[index])
            and 2 * sum(map(ends_with_surname, cells[index])) >= len(cells[index])
        ]
        if len(people) == len(surnames) == 1 and not full and abs(people[0] - surnames[0]) == 1:
            return ((people[0], surnames[0]),)
        return ()

    def _only(self, options: list[Columns]) -> Layout:
        if not options:
            raise no_names()
        first = [name_in(row, options[0]) for row in self._body]
        # Columns that are copies of each other are equally full, which is quick to see.
        fullest = [max(len(self._cells[index]) for index in columns) for columns in options]
        if len(set(fullest)) == 1 and all(
            first == [name_in(row, columns) for row in self._body]
            for columns in options[1:_MOST_OFFERS]
        ):
            return (options[0],)
        row = self._header or self._body[0]
        question = Phrase(
            "Row {row}: the names could be in more than one column ({columns}); choose one, or "
            "give only that one the header “Name”."
        )
        error = WhichColumnError(question.text, row=row.number, columns=self._described(options))
        layouts: list[Layout] = [(columns,) for columns in options[:_MOST_OFFERS]]
        left, right = options[:2]
        error.offers = tuple(
            map(self._offer, [*layouts, (left + right,), (right + left,), (left, right)])
        )
        raise error

    def _offer(self, layout: Layout) -> Offer:
        names = [name for row in self._body[:6] for c in layout if (name := name_in(row, c))]
        return Offer(spelled(layout), [excerpt(name) for name in names[:3]])

    def _not_in(self, column: str) -> InputError:
        return InputError(
            "There are no names in a column “{column}”: choose one of {columns}.",
            column=excerpt(column),
            columns=self._described([(index,) for index in self._cells]),
        )

    def _described(self, options: list[Columns]) -> str:
        row = self._header or self._body[0]
        return ", ".join(
            " + ".join(f"{index + 1} “{excerpt(row.cell(index))}”" for index in columns)
            for columns in options[:_MOST_OFFERS]
        )
