"""The rows of one sheet as candidates: who each is, and what the list says about them."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from eightoff.shared.formats.entrants import shapes, words
from eightoff.shared.formats.entrants.answers import AnswerColumns
from eightoff.shared.formats.entrants.blocks import HEADING, NO_NAME, OUTSIDE, ListLine, find_list
from eightoff.shared.formats.entrants.columns import Columns, NameColumns, find_header, name_in
from eightoff.shared.formats.entrants.tables import ListRow
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.text import excerpt, name_key

_HEADER, _TOTAL = Phrase("The header"), Phrase("A total")
_BETWEEN_NAMES = re.compile(r' ?[,;](?![^"]*" ?<) ?(?:and |og )?| (?:and|og|&) ')


class RowReason(NamedTuple):
    """Why something was done with a row."""

    phrase: Phrase
    detail: str = ""

    def __str__(self) -> str:
        return self.phrase.text.format(detail=self.detail)


@dataclass
class Candidate:
    """A name, or something that stands where a name could."""

    key: str  # how the organiser points to it: its row, and its place there if it shares that
    row: int  # 0 for a choice about the whole list
    name: str
    left_out: RowReason | None = None  # unless the organiser says otherwise
    doubt: RowReason | None = None
    declined: bool = False  # a person, though left out
    entered: bool = False
    group: str = ""  # this and the address tell two of one name apart
    address: str = ""

    def answers(self, reply: words.Reply | None, said: str) -> None:
        if reply == "maybe":
            self.doubt = RowReason(Phrase("Playing? The list says “{detail}”"), excerpt(said, 40))
        elif reply == "no":
            why = Phrase("Not playing: “{detail}”") if said else Phrase("Can make no date")
            self.left_out, self.declined = RowReason(why, excerpt(said, 40)), True


def candidates_of(rows: list[ListRow], column: str) -> Iterator[Candidate]:
    """In the order of seeding. Lists that stand side by side follow one another."""
    header = find_header(rows, column)
    body = [row for row in rows if row.number > header.number]
    for row in rows[: len(rows) - len(body)]:
        why = _HEADER if row is header else Phrase("Above the header")
        yield Candidate(str(row.number), row.number, ", ".join(row.filled[:8]), RowReason(why))
    if not body:
        return
    finder = NameColumns(header, body)
    layout = finder.chosen(column) if column else finder.found()
    if len(layout) == 1:
        yield from _read_list(body, header, layout[0])
        return
    starts = sorted(map(min, layout))
    for place, columns in enumerate(layout, start=1):
        # A list has the columns up to the next list.
        own = bisect(starts, min(columns))
        parts = (
            row._replace(
                cells={i: c for i, c in row.cells.items() if (bisect(starts, i) or 1) == own}
            )
            for row in body
        )
        for one in _read_list([row for row in parts if row.cells], header, columns):
            yield replace(one, key=f"{one.key}.{place}")


def _read_list(rows: list[ListRow], header: ListRow, columns: Columns) -> Iterator[Candidate]:
    lines = [line for row in rows for line in _lines_of(row, header, columns)]
    find_list([line for line in lines if not line.instead])
    answers = AnswerColumns(header, [line.row for line in lines if not line.instead], columns)
    if lines and answers.is_tally(lines[-1].row):
        lines[-1].instead = _TOTAL
    heading = ""
    for at, line in enumerate(lines):
        one = Candidate(f"{line.row.number}{line.place}", line.row.number, line.text)
        if line.instead:
            one.left_out = RowReason(line.instead)
            if line.instead is HEADING or words.ABSENCE_HEADING.fullmatch(line.text):
                heading = line.text.strip(" :#*=_[]–—-")
            elif line.instead is OUTSIDE and not lines[at - 1].instead:
                heading = ""  # it held for the run that has ended
        else:
            _read_person(one, line, header, columns)
            one.answers(*answers.reply_of(line.row))
            if reply := words.reply_under(heading):
                one.answers(reply, heading)
            else:
                one.group = one.group or heading
            if columns[0] in line.row.struck or re.fullmatch("~.+~", one.name):
                one.name, one.declined = one.name.strip("~"), True
                one.left_out = RowReason(Phrase("Struck through"))
        yield one


def _lines_of(row: ListRow, header: ListRow, columns: Columns) -> list[ListLine]:
    """Several for “Ann, Bo and Cy”, and for “Hold A: Ann and Bo”."""
    text, whole = name_in(row, columns), ", ".join(row.filled[:8])
    if words.TOTAL.fullmatch(whole):
        return [ListLine(row, whole, instead=_TOTAL)]
    if not name_key(text.strip("-:")):
        is_heading = len(row.cells) == 1 and shapes.is_wordy(whole)
        return [ListLine(row, whole, instead=HEADING if is_heading else NO_NAME)]
    if text.casefold() == name_in(header, columns).casefold().strip(" :"):
        return [ListLine(row, whole, instead=_HEADER)]
    label, _, rest = text.partition(": ")
    names = list(filter(None, _BETWEEN_NAMES.split((rest or text).rstrip("."))))
    several = len(names) > 2 or (rest and words.GROUP_HEADING.fullmatch(label))
    bare = (shapes.split_remark(name)[0].strip('"') for name in names)
    if len(row.cells) > 1 or not several or not all(map(shapes.is_like_a_name, bare)):
        return [ListLine(row, text)]
    lines = [ListLine(row, name, place=f".{at}") for at, name in enumerate(names, start=1)]
    return [ListLine(row, label, instead=HEADING), *lines] if rest else lines


def _read_person(one: Candidate, line: ListLine, header: ListRow, columns: Columns) -> None:
    one.name, remark = shapes.split_remark(line.text)
    if remark and len(columns) > 1:  # one beside the first name must not take the surname with it
        one.name = " ".join(shapes.split_remark(line.row.cell(i))[0] for i in columns)
    if address := shapes.ADDRESS.search(" ".join(line.row.filled)):
        one.name, one.address = one.name.strip('"'), address[0].casefold()
    for index, cell in line.row.cells.items():
        if words.heading_of(header.cell(index)) == "group":
            one.group = cell
    if line.odd or re.search(" (?:and|og|&) ", one.name):
        one.doubt = RowReason(Phrase("Is it one name? It is unlike the rest"))
    elif remark and "@" not in remark:
        one.doubt = RowReason(Phrase("Written as “{detail}”"), excerpt(line.text, 50))
    one.answers(words.reply_in(remark), remark)
