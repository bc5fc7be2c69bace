"""The rows of one table as entries: who each is, and what the list says about them."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants import answers, words
from eightoff.shared.formats.entrants.columns import Layout, name_in
from eightoff.shared.formats.entrants.names import are_people, begins_with_first_name, names_in
from eightoff.shared.formats.entrants.rows import HEADING, Sorted
from eightoff.shared.formats.entrants.tables import Row
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.text import excerpt, name_key

_NOT_COMING = Phrase("Not playing: “{detail}”")
_STRUCK = Phrase("Struck through")
_UNSURE = Phrase("Playing? The list says “{detail}”")
_ADDRESS = re.compile(r"[^@]++@[^@.]++\.[^@]++")


class Reason(NamedTuple):
    """Why something was done with a row."""

    phrase: Phrase
    detail: str = ""

    def __str__(self) -> str:
        return self.phrase.text.format(detail=self.detail)


class Detail(NamedTuple):
    """Something else that the list says about an entry."""

    text: str
    kind: words.Heading | None


@dataclass
class Entry:
    """A name, or something that stands where a name could."""

    key: str  # how the organiser points to it: its row, and its place there if it shares that
    row: int
    name: str
    left_out: Reason | None = None
    doubt: Reason | None = None
    details: dict[str, Detail] = field(default_factory=dict)  # by their header

    @property
    def declined(self) -> bool:
        return self.left_out is not None and self.left_out.phrase in (_NOT_COMING, _STRUCK)


def entries_of(rows: list[Row], header: Row | None, told: Sorted, layout: Layout) -> list[Entry]:
    """In the order of seeding."""
    lists: list[list[tuple[str, Entry]]] = [[] for _ in layout]
    others = [
        Entry(str(row.number), row.number, _text_of(row, layout), Reason(told.others[row.number]))
        for row in rows
        if row.number in told.others
    ]
    marked = _is_marked_list(told.people, layout)
    for row in told.people:
        named = False
        for at, details in enumerate(_shared_out(row, layout)):
            name = name_in(row, layout[at])
            marker = ""
            if marked is not None:
                marker, name = words.split_marker(name, surely=not marked)
            if not name_key(name):
                continue
            named, key = True, f"{row.number}.{at + 1}" if len(layout) > 1 else str(row.number)
            entry, section = Entry(key, row.number, name), told.sections[row.number]
            if len(layout) > 1 and header and words.is_section(above := header.cell(layout[at][0])):
                section = above
            if row.number in told.doubts:
                entry.doubt = Reason(told.doubts[row.number])
            if layout[at][0] in row.struck:
                entry.left_out = Reason(_STRUCK)
            if len(layout) > 1 and words.is_section(name):
                entry.left_out = Reason(HEADING)
            _read_details(entry, details, header, offset=layout[at][0] if len(layout) > 1 else 0)
            lists[at] += [(marker, one) for one in _read_name(entry, section, len(row.cells) == 1)]
        if not named:
            others.append(_nameless(row, header))
    entries = _in_order(lists) + others
    return entries if len(layout) > 1 else sorted(entries, key=lambda entry: entry.row)


def _text_of(row: Row, layout: Layout) -> str:
    return (len(layout) == 1 and name_in(row, layout[0])) or ", ".join(row.filled[:8])


def _is_marked_list(rows: list[Row], layout: Layout) -> bool | None:
    """Whether names begin with numbers or bullets, so that “50 Cent” can enter where they do not.

    None in a table with other columns, where a cell holds the name and no more.
    """
    naming = {index for columns in layout for index in columns}
    if not all(len(row.cells) == 1 or naming.issuperset(row.cells) for row in rows):
        return None
    names = [name for row in rows for columns in layout if (name := name_in(row, columns))]
    marked = sum(bool(words.split_marker(name)[0]) for name in names)
    return marked > 1 and 2 * marked > len(names)


def _shared_out(row: Row, layout: Layout) -> list[dict[int, str]]:
    """The other cells of a row, each with the list to its left."""
    starts = sorted((min(columns), at) for at, columns in enumerate(layout))
    naming = {index for columns in layout for index in columns}
    shares: list[dict[int, str]] = [{} for _ in layout]
    for index, cell in row.cells.items():
        if index not in naming:
            shares[starts[max(bisect_right(starts, (index, 0)) - 1, 0)][1]][index] = cell
    return shares


def _note_answer(entry: Entry, coming: bool | None, answer: str) -> bool:
    """Says whether all is well."""
    if coming is None:
        entry.doubt = Reason(_UNSURE, excerpt(answer, 40))
    elif not coming:
        entry.left_out = Reason(_NOT_COMING, excerpt(answer, 40))
    return bool(coming)


def _read_details(entry: Entry, cells: dict[int, str], header: Row | None, offset: int) -> None:
    for index, cell in cells.items():
        question = header.cell(index) if header else ""
        answer = cell if words.is_wordy(cell) else f"{excerpt(question)} {cell}".strip()
        if not _note_answer(entry, answers.is_coming(question, cell), answer):
            continue
        if "@" in cell and not words.is_wordy(cell):
            entry.details.setdefault("@", Detail(cell, words.Heading.PERSONAL))
        elif not answers.asks_about_playing(question):
            entry.details[question or str(index - offset)] = Detail(
                cell, words.heading_of(question)
            )


def _read_name(entry: Entry, section: str, alone: bool) -> list[Entry]:
    """Takes from the name what people write beside it. One line can hold several people."""
    labelled = words.labelled_section(entry.name) if alone else None
    if labelled:
        section, entry.name = labelled
        entry.doubt = None
    if _note_answer(entry, answers.verdict_of(section), section) and section:
        entry.details[":"] = Detail(section, words.Heading.AFFILIATION)
    names = names_in(entry.name) if alone and not entry.name.endswith("…") else []
    if len(names) > 1 and (labelled or (len(names) > 2 and are_people(names))):
        people = [
            Entry(f"{entry.key}.{at}", entry.row, name, entry.left_out, None, dict(entry.details))
            for at, name in enumerate(names, start=1)
        ]
    else:
        people = [entry]
        if len(names) > 1 and all(map(begins_with_first_name, names)) and "," not in entry.name:
            entry.doubt = Reason(Phrase("Is it one name? It could be two"))
    for person in people:
        person.name, remark = answers.split_answer(person.name)
        _note_answer(person, answers.verdict_of(remark), remark)
        name, _, address = person.name.rpartition(" ")
        if _ADDRESS.fullmatch(address) and words.is_wordy(name):
            person.name = name.rstrip(" ,:–-").strip('" ')
            person.details["@"] = Detail(address.strip("<>()[]"), words.Heading.PERSONAL)
    return people


def _nameless(row: Row, header: Row | None) -> Entry:
    entry = Entry(str(row.number), row.number, ", ".join(row.filled[:8]))
    _read_details(entry, row.cells, header, 0)
    # An unused start number or a sum is nobody, but a club or an address is somebody.
    somebody = any(words.is_wordy(cell) or "@" in cell for cell in row.filled)
    if len(row.filled) > 1 and somebody and not entry.declined:
        raise InputError("Row {row} has no name: write one, or delete the row.", row=row.number)
    entry.left_out = Reason(Phrase("No name in the column of names"))
    return entry


def _in_order(lists: list[list[tuple[str, Entry]]]) -> list[Entry]:
    """Lists side by side follow one another, unless they are numbered across."""
    marked = [pair for one in lists for pair in one]
    numbers = [re.sub(r"\D", "", marker) for marker, _ in marked]
    if len(lists) > 1 and all(numbers) and len(set(numbers)) == len(numbers):
        marked.sort(key=lambda pair: int(re.sub(r"\D", "", pair[0])))
    return [entry for _, entry in marked]
