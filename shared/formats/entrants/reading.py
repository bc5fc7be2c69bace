"""The names in an entrant list, as people type, paste or save one, and all that was left out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal, NamedTuple

from eightoff.shared.errors import InputError
from eightoff.shared.formats.club.members import is_members_header, member_name
from eightoff.shared.formats.entrants.columns import NameColumns, find_header, no_names, spelled
from eightoff.shared.formats.entrants.entries import Entry, Reason, entries_of
from eightoff.shared.formats.entrants.names import is_like_a_person, turned_round
from eightoff.shared.formats.entrants.rows import sort_rows
from eightoff.shared.formats.entrants.tables import Table, read_tables
from eightoff.shared.formats.entrants.words import NAMING, Heading, heading_of, is_title, is_wordy
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.text import clean, excerpt, name_key

MAX_LIST_SIZE = 2 * 1024 * 1024
MAX_NAMES = 256
MAX_NAME_LENGTH = 40
COMMAS = "commas"  # the key that keeps “Holm, Åse” as it is written

_LONGEST_LABEL = 20
_MOST_COMPARED = 16  # namesakes; it keeps a list of one name many times over quick to read

Outcome = Literal["left out", "entered", "turned", "noted"]


@dataclass(frozen=True)
class Choices:
    """What the organiser has said about a list."""

    column: str = ""  # a header or a number from 1; `1+2` joins two, and `1,2` reads both
    keep: frozenset[str] = frozenset()  # the keys of remarks
    drop: frozenset[str] = frozenset()


class Remark(NamedTuple):
    """Something that was left out, merged, changed or doubted."""

    key: str
    row: int  # 0 if it is about more than one
    text: str
    reason: Reason
    outcome: Outcome


class Reading(NamedTuple):
    """The names in list order, and what the organiser should know about them."""

    names: list[str]
    remarks: list[Remark]
    keys: frozenset[str] = frozenset()  # all that can be kept or dropped


def read_list(data: bytes, choices: Choices) -> Reading:
    """There may be no names, if all were left out. Raises `InputError` for a list with no rows."""
    if len(data) > MAX_LIST_SIZE:
        raise InputError("That is too big for an entrant list: the limit is 2 MB.")
    column = clean(choices.column[:200])
    tables = [table for table in read_tables(data) if table.rows]
    visible = [table for table in tables if not table.hidden]
    if not visible:
        raise no_names()
    main = visible[0]
    if len(visible) > 1:
        main = next((table for table in visible if _holds_names(table, column)), main)
    exported = not column and is_members_header(main.rows[0].filled)
    entries, remarks = (_members(main), []) if exported else _read_table(main, column)
    for number, table in enumerate(tables, start=1):
        if table is not main:
            key = f"sheet{number}"
            kept = key in choices.keep
            why = Reason(Phrase("Another sheet"))
            remarks.append(Remark(key, 0, table.sheet, why, "entered" if kept else "left out"))
            entries += _further_sheet(table, key) if kept else []
    remarks += [] if exported else _turn_names(entries, as_written=COMMAS in choices.keep)
    _merge(entries, choices)
    entered = [entry for entry in entries if _is_entered(entry, choices)]
    _check(entered)
    _tell_apart(entered)
    for entry in sorted(entries, key=lambda entry: entry.row):
        dropped = Reason(Phrase("Your choice")) if entry.key in choices.drop else None
        if reason := entry.left_out or entry.doubt or dropped:
            outcome: Outcome = "entered" if _is_entered(entry, choices) else "left out"
            remarks.append(Remark(entry.key, entry.row, excerpt(entry.name, 60), reason, outcome))
    keys = frozenset(entry.key for entry in entries) | {remark.key for remark in remarks}
    return Reading([entry.name for entry in entered], remarks, keys)


def _holds_names(table: Table, column: str) -> bool:
    """Tells the list from a workbook's cover sheet, or from a form that nobody has filled in."""
    header = find_header(table.rows, column)
    body = sort_rows(table.rows, header).people
    if header and any(heading_of(cell) in NAMING for cell in header.filled):
        return bool(body)
    named = [row for row in body if any(is_wordy(c) and not is_title(c) for c in row.filled)]
    return len(named) > 2 and (not header or bool(column))


def _members(table: Table) -> list[Entry]:
    return [Entry(str(row.number), row.number, member_name(row.cell(0))) for row in table.rows[1:]]


def _read_table(table: Table, column: str) -> tuple[list[Entry], list[Remark]]:
    header = find_header(table.rows, column)
    told = sort_rows(table.rows, header)
    if not told.people:
        return entries_of(table.rows, header, told, ()), []
    columns = NameColumns(header, told.people)
    layout = columns.chosen(column) if column else columns.found()
    remarks = []
    labelled = header is not None and header.cells.keys() >= set(layout[0])
    if not column and (len(layout) > 1 or (len(layout[0]) > 1 and not labelled)):
        joined = Phrase("Columns {detail} are read as first name and surname")
        beside = Phrase("Columns {detail} are read as lists side by side")
        reason = Reason(beside if len(layout) > 1 else joined, spelled(layout))
        remarks.append(
            Remark("", 0, excerpt(", ".join(told.people[0].filled), 60), reason, "noted")
        )
    return entries_of(table.rows, header, told, layout), remarks


def _further_sheet(table: Table, key: str) -> list[Entry]:
    try:
        entries, _ = _read_table(table, "")
    except InputError as error:
        raise InputError("{path}: {problem}", path=table.sheet, problem=error) from None
    return [replace(entry, key=f"{key}.{entry.key}") for entry in entries]


def _is_entered(entry: Entry, choices: Choices) -> bool:
    return entry.key not in choices.drop and (not entry.left_out or entry.key in choices.keep)


def _turn_names(entries: list[Entry], *, as_written: bool) -> list[Remark]:
    people = [e for e in entries if "," in e.name and (not e.left_out or e.declined)]
    turned = [(entry, name) for entry in people if (name := turned_round(entry.name))]
    if len(turned) < len(people):
        # Beside “Bo, Odense”, a comma alone is no sign that the surname comes first.
        turned = [(entry, name) for entry, name in turned if is_like_a_person(name)]
    if not turned:
        return []
    example = excerpt(turned[0][0].name, 60)
    for entry, name in [] if as_written else turned:
        entry.name = name
    reason = Reason(Phrase("Surname first (names like it: {detail})"), str(len(turned)))
    return [Remark(COMMAS, 0, example, reason, "entered" if as_written else "turned")]


def _differences(one: Entry, other: Entry) -> list[str]:
    """The headers of the details that make two people of them."""
    differing = {
        header: name_key(detail.text) != name_key(other.details[header].text)
        for header, detail in one.details.items()
        if header in other.details
        and detail.kind is not Heading.OTHER
        and (detail.kind or is_wordy(detail.text))
    }
    # One address is one person, who has answered a form twice.
    if differing.get("@") is False:
        return []
    return [header for header, differs in differing.items() if differs]


def _merge(entries: list[Entry], choices: Choices) -> None:
    """Leaves out one who is listed again, and one whose later answer is no."""
    people: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if (entry.left_out and not entry.declined) or entry.key in choices.drop:
            continue
        namesakes = people[name_key(entry.name)]
        same = next((o for o in namesakes[:_MOST_COMPARED] if not _differences(o, entry)), None)
        if same is None:
            if not entry.declined:
                namesakes.append(entry)
        elif not entry.declined:
            entry.left_out = Reason(Phrase("Merged with row {detail}"), str(same.row))
        elif entry.key not in choices.keep:
            same.left_out = Reason(Phrase("Not playing, by row {detail}"), str(entry.row))
            namesakes[:] = [other for other in namesakes if other is not same]


def _check(entered: list[Entry]) -> None:
    for entry in entered:
        entry.name = clean(entry.name)
        if entry.left_out:  # put back, so there is no doubt that it is wanted
            entry.name = entry.name[:MAX_NAME_LENGTH].strip()
        if len(entry.name) > MAX_NAME_LENGTH:
            raise InputError(
                "Row {row}: “{name}” is longer than {limit} characters; shorten it, or delete the "
                "row if it is not a name.",
                row=entry.row,
                name=excerpt(entry.name),
                limit=MAX_NAME_LENGTH,
            )
        if not name_key(entry.name):
            raise InputError("Row {row} has no name: write one, or delete the row.", row=entry.row)
    if len(entered) > MAX_NAMES:
        raise InputError(
            "Row {row}: a tournament takes at most {limit} names; shorten the list.",
            row=entered[MAX_NAMES].row,
            limit=MAX_NAMES,
        )


def _tell_apart(entered: list[Entry]) -> None:
    """A room takes a name only once, so namesakes get their club, or else a number."""
    groups = defaultdict(list)
    for entry in entered:
        groups[name_key(entry.name)].append(entry)
    taken = {key for key, group in groups.items() if len(group) == 1}
    for group in (group for group in groups.values() if len(group) > 1):
        for at, (entry, label) in enumerate(zip(group, _labels(group), strict=True)):
            labels = (label if number == 1 else str(number) for number in count(1))
            names = (_labelled(entry.name, label) for label in labels)
            entry.name = next(name for name in names if name_key(name) not in taken)
            taken.add(name_key(entry.name))
            other = group[0 if at else 1]
            entry.doubt = Reason(
                Phrase("Someone else has that name, in row {detail}"), str(other.row)
            )


def _labels(group: list[Entry]) -> list[str]:
    # Names are shown in public, so an address or a phone number never serves.
    for header, detail in group[0].details.items():
        if detail.kind in (Heading.AFFILIATION, Heading.LESSER_NAME):
            labels = [e.details[header].text if header in e.details else "" for e in group]
            different = max(Counter(map(name_key, labels)).values()) == 1
            if different and max(map(len, labels)) <= _LONGEST_LABEL:
                return labels
    return [""] * len(group)


def _labelled(name: str, label: str) -> str:
    return f"{name[: MAX_NAME_LENGTH - len(label) - 3].strip()} ({label})" if label else name
