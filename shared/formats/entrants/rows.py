"""Which rows of an entrant list are not people: titles, headings, totals, notes and greetings."""

import re
from itertools import pairwise
from typing import NamedTuple

from eightoff.shared.formats.entrants import words
from eightoff.shared.formats.entrants.answers import split_answer
from eightoff.shared.formats.entrants.names import (
    are_people,
    begins_with_first_name,
    is_like_a_person,
    names_in,
)
from eightoff.shared.formats.entrants.tables import Row
from eightoff.shared.i18n.language import Phrase

HEADING = Phrase("A heading")
_TITLE = Phrase("A title")
_NOTE = Phrase("A note")
_HEADER = Phrase("The header")
_LONGEST_SIGNATURE = 6  # in rows
_MOST_WORDS_OF_A_NAME = 8
_DECORATED = re.compile(r"(?:#+ |\*\*|==|--|__).*|\[.*\]")


class Sorted(NamedTuple):
    """The rows of a table, told apart. The dictionaries are by row number."""

    people: list[Row]
    others: dict[int, Phrase]  # what each is instead
    sections: dict[int, str]  # the heading that each person stands under
    doubts: dict[int, Phrase]


def sort_rows(rows: list[Row], header: Row | None) -> Sorted:
    others = _by_their_words(rows, header)
    if header is None:
        others |= _titles([row for row in rows if row.number not in others])
    others |= _signature([row for row in rows if not header or row.number > header.number], others)
    headings = _headings([row for row in rows if row.number not in others])
    others |= dict.fromkeys(headings, HEADING)
    others |= _sentences([row for row in rows if row.number not in others])
    people, sections, section = [], {}, ""
    for row in rows:
        text = row.filled[0]
        if row.number not in others:
            people.append(row)
            sections[row.number] = section
        elif row.number in headings or (_is_line(row) and _is_heading(text)):
            section = words.undecorated(text)
    return Sorted(people, others, sections, _doubts(people, header))


def _is_line(row: Row) -> bool:
    return len(row.filled) == 1


def _is_heading(text: str) -> bool:
    return words.is_section(text) or text.endswith(":")


def _is_marked(row: Row) -> bool:
    return bool(words.split_marker(row.filled[0])[0]) or row.filled[0].isdecimal()


def _by_their_words(rows: list[Row], header: Row | None) -> dict[int, Phrase]:
    others = {}
    last_wide = next((row for row in reversed(rows) if not _is_line(row)), None)
    header_keys = [words.heading_key(cell) for cell in header.filled] if header else []
    for row in rows:
        if header and row.number < header.number:
            others[row.number] = Phrase("Above the header")
        elif header and (row is header or _repeats(header_keys, row)):
            others[row.number] = _HEADER
        elif words.is_total(row.filled, last=row is last_wide):
            others[row.number] = Phrase("A total")
        elif words.is_note(row.filled[0]):
            others[row.number] = _NOTE
    return others


def _repeats(header_keys: list[str], row: Row) -> bool:
    pairs = zip(header_keys, map(words.heading_key, row.filled), strict=False)
    return len(row.filled) >= min(len(header_keys), 2) and all(a == b for a, b in pairs)


def _titles(rows: list[Row]) -> dict[int, Phrase]:
    """What stands above a list that has no header."""
    titles = {}
    gap = next((at for at, (a, b) in enumerate(pairwise(rows), 1) if b.number > a.number + 1), 0)
    if all(_is_line(row) and _is_set_apart_title(row.filled[0]) for row in rows[:gap]):
        titles = {row.number: _TITLE for row in rows[:gap]}
    for row, following in pairwise(rows[len(titles) :]):
        text = row.filled[0]
        # “Hei Wong” is a name, but a greeting is punctuated, or set apart, or to everybody.
        if _is_line(row) and words.is_greeting(text) and not _could_be_a_name(row, following):
            titles[row.number] = Phrase("A greeting")
        elif _is_title_row(row, following):
            titles[row.number] = HEADING if _is_heading(text) else _TITLE
        else:
            break
    return titles


def _is_set_apart_title(text: str) -> bool:
    is_name = begins_with_first_name(text) and not words.is_sentence(text)
    return words.is_title(text) and not is_name and not words.labelled_section(text)


def _could_be_a_name(row: Row, following: Row) -> bool:
    text, below = row.filled[0], following.filled[0]
    in_a_list = following.number == row.number + 1 and not words.is_title(below)
    return in_a_list and text.istitle() and text[-1].isalpha()


def _is_title_row(row: Row, following: Row) -> bool:
    text, below = row.filled[0], following.filled[0]
    if not _is_line(row) or _is_marked(row) or words.labelled_section(text):
        return False
    if text.endswith(":") or re.match(r"1(?:[.)]| |$)", below):
        return True
    if not _is_line(following):
        apart = following.number > row.number + 1
        return words.is_title(text) or (apart and not begins_with_first_name(text))
    if words.is_sentence(text):
        return not split_answer(text)[1] or not begins_with_first_name(text)
    if words.is_title(text) and (_is_marked(following) or following.number > row.number + 1):
        return _is_set_apart_title(text) or _is_marked(following)
    return words.names_an_event(text) and not begins_with_first_name(text)


def _signature(rows: list[Row], others: dict[int, Phrase]) -> dict[int, Phrase]:
    """A mail's “Regards”, and the sender's lines under it."""
    found: dict[int, Phrase] = {}
    listed, since = False, None
    for at, row in enumerate(rows):
        if _is_line(row) and words.is_sign_off(row.filled[0]):
            found[row.number] = Phrase("A greeting")
            # A mail can also sign off first, and have the list below.
            since = at if listed else None
        elif row.number not in others:
            listed = listed or not words.is_sentence(row.filled[0])
    below = [] if since is None else [r for r in rows[since + 1 :] if r.number not in others]
    if len(below) <= _LONGEST_SIGNATURE and not any(_is_heading(row.filled[0]) for row in below):
        found |= {row.number: Phrase("The mail's signature") for row in below}
    return found


def _headings(rows: list[Row]) -> set[int]:
    headings = set()
    marked_list = 2 * sum(map(_is_marked, rows)) > len(rows)
    decorated = sum(_DECORATED.fullmatch(row.filled[0]) is not None for row in rows)
    # Where most lines are like “Team A”, it is teams that enter.
    teams = 2 * sum(_is_line(r) and words.is_section(r.filled[0]) for r in rows) > len(rows)
    for at, row in enumerate(rows):
        text = row.filled[0]
        if not _is_line(row) or not words.is_wordy(text) or words.labelled_section(text):
            continue
        below = rows[at + 1] if at + 1 < len(rows) else None
        apart = at == 0 or rows[at - 1].number + 1 < row.number
        over_items = marked_list and below and _is_marked(below) and not _is_marked(row)
        if (
            (text.endswith(":") and not (_is_marked(row) and not words.is_section(text[2:])))
            or (words.is_section(text) and not teams and not text.startswith(("- ", "* ")))
            or (_DECORATED.fullmatch(text) and below and 2 * decorated <= len(rows))
            or (over_items and apart and not is_like_a_person(text))
        ):
            headings.add(row.number)
    return headings or _block_headings(rows)


def _block_headings(rows: list[Row]) -> set[int]:
    """Where every block of rows begins with one that is unlike the rest in the same way."""
    blocks: list[list[Row]] = []
    for row in rows:
        if not blocks or blocks[-1][-1].number + 1 < row.number:
            blocks.append([])
        blocks[-1].append(row)
    if len(blocks) < 2 or not all(len(block) > 1 and _is_line(block[0]) for block in blocks):
        return set()
    heads, rest = [b[0].filled[0] for b in blocks], [row for b in blocks for row in b[1:]]
    unlike = (
        not any(map(_is_line, rest))
        or (all(map(str.isupper, heads)) and not any(row.filled[0].isupper() for row in rest))
        or (all(" " not in head for head in heads) and all(" " in row.filled[0] for row in rest))
    )
    people = any(map(begins_with_first_name, heads))
    return {block[0].number for block in blocks} if unlike and not people else set()


def _is_too_wordy(text: str) -> bool:
    return len(text.split()) > _MOST_WORDS_OF_A_NAME and not are_people(names_in(text))


def _sentences(rows: list[Row]) -> dict[int, Phrase]:
    notes = {}
    numbers = {row.number for row in rows}
    for row in rows:
        text = row.filled[0]
        if _is_line(row) and not _is_marked(row) and not words.labelled_section(text):
            name = split_answer(text)[0]
            # Among the names, “The king of cards” is more likely somebody's choice of one.
            among_names = {row.number - 1, row.number + 1} <= numbers
            nickname = among_names and len(name.split()) < 5 and name[-1].isalpha()
            if (words.is_sentence(name) and not nickname) or _is_too_wordy(name):
                notes[row.number] = _NOTE
    # Lines such as “Price: 50 kr”, in a block of their own at the end.
    block = []
    for before, row in reversed(list(pairwise(rows))):
        text = row.filled[0]
        remark = ": " in text and not words.labelled_section(text)
        if not _is_line(row) or not (remark or row.number in notes):
            break
        block.append(row.number)
        if before.number + 1 < row.number:
            notes |= dict.fromkeys(block, _NOTE)
            block = []
    return notes


def _doubts(people: list[Row], header: Row | None) -> dict[int, Phrase]:
    """Rows that are entered, but that the organiser should look at."""
    doubts = {}
    for row in filter(_is_line, people):
        text = words.split_marker(row.filled[0], surely=True)[1]
        in_small_letters = sum(map(str.islower, text.split()))
        if words.heading_of(text) or words.is_total([text, "0"], last=True):
            doubts[row.number] = Phrase("Is it a name? It could be a heading")
        elif in_small_letters > 3 or words.is_title(text):
            doubts[row.number] = Phrase("Is it a name? It could be a note")
    if header is None and len(people) > 2:
        first, *rest = (row.filled[0] for row in people)
        unlike = " " not in first and all(" " in text for text in rest)
        if unlike and words.is_wordy(first) and not is_like_a_person(first):
            doubts[people[0].number] = Phrase("Is it a name? It could be a heading")
    return doubts
