"""The names in an entrant list, as people type, paste or save one, and what became of each row."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from eightoff.shared.errors import InputError
from eightoff.shared.formats.club.members import is_members_header
from eightoff.shared.formats.entrants.candidates import Candidate, RowReason, candidates_of
from eightoff.shared.formats.entrants.columns import find_header, no_names
from eightoff.shared.formats.entrants.shapes import is_surname_first
from eightoff.shared.formats.entrants.tables import ListRow, Sheet
from eightoff.shared.formats.spreadsheets import unguarded
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.text import LONGEST_NAME, clean, name_key

MAX_NAMES = 256
COMMAS = "commas"  # the key that keeps “Holm, Åse” as it is written

_LONGEST_GROUP = 20
_MOST_COMPARED = 16  # namesakes; it keeps a list of one name many times over quick to read


@dataclass(frozen=True)
class Choices:
    """What the organiser has said about a list."""

    column: str = ""  # a header or a number from 1; `1+2` joins two, and `1,2` reads both
    keep: frozenset[str] = frozenset()  # the keys of candidates
    drop: frozenset[str] = frozenset()


class Reading(NamedTuple):
    """The names in list order, and all the rows."""

    names: list[str]
    rows: list[Candidate]
    surplus: InputError | None = None  # says that the last names found no room


def read_list(sheets: list[Sheet], choices: Choices) -> Reading:
    """There may be no names, if all were left out. Raises `InputError` if no column has any."""
    if not sheets:
        raise no_names()
    column = clean(choices.column[:200])
    main = sheets[0][1]
    if len(sheets) > 1:
        main = next((rows for _, rows in sheets if _holds_a_list(rows, column)), main)
    if is_members_header(main[0].filled) and not column:
        return read_names([unguarded(row.cell(0)) for row in main[1:]], choices, first_row=2)
    options = []
    found = list(candidates_of(main, column))
    for number, (name, rows) in enumerate(sheets, start=1):
        if rows is not main:
            key, why = f"sheet{number}", RowReason(Phrase("Another sheet"))
            options.append(Candidate(key, 0, name, why, entered=key in choices.keep))
            if key in choices.keep:
                found += (replace(c, key=f"{key}.{c.key}") for c in candidates_of(rows, ""))
    options += _turn_names(found, as_written=COMMAS in choices.keep)
    return _reading(options, found, choices)


def read_names(names: Sequence[str], choices: Choices, first_row: int = 1) -> Reading:
    """For members' names, in which there is nothing to interpret."""
    found = [Candidate(str(row), row, name) for row, name in enumerate(names, first_row)]
    return _reading([], found, choices)


def _reading(options: list[Candidate], found: list[Candidate], choices: Choices) -> Reading:
    _merge(found, choices)
    surplus = _enter(found, choices)
    entered = [one for one in found if one.entered]
    _tell_apart(entered)
    return Reading([one.name for one in entered], options + found, surplus)


def _holds_a_list(rows: list[ListRow], column: str) -> bool:
    """As opposed to a workbook's cover, or a form that nobody has filled in."""
    with suppress(InputError):
        people = sum(not one.left_out for one in candidates_of(rows, column))
        return people > (0 if find_header(rows, column).cells else 2)
    return False


def _turn_names(found: list[Candidate], *, as_written: bool) -> list[Candidate]:
    people = [one for one in found if not one.left_out or one.declined]
    # Among plain names, one comma is no sign that the surname comes first.
    if not 2 * sum(is_surname_first(one.name) for one in people) >= len(people) > 0:
        return []
    turned = [one for one in people if one.name.count(",") == 1]
    why = RowReason(Phrase("Surname first (names like it: {detail})"), str(len(turned)))
    option = Candidate(COMMAS, 0, turned[0].name, why, entered=as_written)
    for one in [] if as_written else turned:
        surname, _, first = one.name.partition(",")
        one.name = clean(f"{first} {surname}")
    return [option]


def _is_same_person(one: Candidate, other: Candidate) -> bool:
    if one.address and other.address:
        return one.address == other.address
    return not one.group or not other.group or name_key(one.group) == name_key(other.group)


def _merge(found: list[Candidate], choices: Choices) -> None:
    """Leaves out one who is listed again, and one whose later answer is no."""
    people: dict[str, list[Candidate]] = defaultdict(list)
    for one in found:
        if (one.left_out and not one.declined) or one.key in choices.drop:
            continue
        namesakes = people[name_key(one.name)]
        same = next((o for o in namesakes[:_MOST_COMPARED] if _is_same_person(o, one)), None)
        if same is None:
            if not one.declined:
                namesakes.append(one)
        elif not one.declined:
            one.left_out = RowReason(Phrase("Merged with row {detail}"), str(same.row))
        elif one.key not in choices.keep:
            same.left_out = RowReason(Phrase("Not playing, by row {detail}"), str(one.row))
            namesakes.remove(same)


def _enter(found: list[Candidate], choices: Choices) -> InputError | None:
    wanted = []
    for one in found:
        if len(one.name) > LONGEST_NAME and not one.left_out:
            one.left_out = RowReason(Phrase("Longer than {detail} characters"), str(LONGEST_NAME))
        if not name_key(one.name[:LONGEST_NAME]):
            one.left_out = RowReason(Phrase("No name"))
        elif one.key in choices.drop:
            one.left_out = one.left_out or one.doubt or RowReason(Phrase("Your choice"))
        elif not one.left_out or one.key in choices.keep:
            wanted.append(one)
    for one in wanted[:MAX_NAMES]:
        one.name, one.entered = clean(one.name[:LONGEST_NAME]), True
    for one in wanted[MAX_NAMES:]:
        one.left_out = RowReason(Phrase("Beyond the first {detail} names"), str(MAX_NAMES))
    if len(wanted) <= MAX_NAMES:
        return None
    return InputError(
        "Row {row}: a tournament takes at most {limit} names; shorten the list.",
        row=wanted[MAX_NAMES].row,
        limit=MAX_NAMES,
    )


def _tell_apart(entered: list[Candidate]) -> None:
    """A room takes a name only once, so namesakes get their group, or else a number."""
    by_name = defaultdict(list)
    for one in entered:
        by_name[name_key(one.name)].append(one)
    taken = {key for key, namesakes in by_name.items() if len(namesakes) == 1}
    for namesakes in (namesakes for namesakes in by_name.values() if len(namesakes) > 1):
        groups = {name_key(one.group) for one in namesakes if len(one.group) <= _LONGEST_GROUP}
        for one in namesakes:
            group = one.group if len(groups) == len(namesakes) else ""
            names = (_labelled(one.name, group if n == 1 else str(n)) for n in count(1))
            one.name = next(name for name in names if name_key(name) not in taken)
            taken.add(name_key(one.name))
            row = namesakes[1].row if one is namesakes[0] else namesakes[0].row
            one.doubt = RowReason(Phrase("Someone else has that name, in row {detail}"), str(row))


def _labelled(name: str, label: str) -> str:
    return f"{name[: LONGEST_NAME - len(label) - 3].strip()} ({label})" if label else name
