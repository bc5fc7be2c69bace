"""Which lines are the list: a numbered or bulleted run, or else blocks of like lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from string import digits

from eightoff.shared.formats.entrants import shapes, words
from eightoff.shared.formats.entrants.tables import ListRow
from eightoff.shared.i18n.language import Phrase

HEADING, NO_NAME, _NOTE = Phrase("A heading"), Phrase("No name"), Phrase("A title or a note")
OUTSIDE = Phrase("Outside the numbered or bulleted list")
_FRAMED = re.compile(r".*:[*_]*|(?:--|==|\*\*|\[).*\w.*[-=*\]]")


@dataclass(eq=False)
class ListLine:
    """What a row has in the column of names."""

    row: ListRow
    text: str
    instead: Phrase | None = None  # what it is, if it is no part of the list
    place: str = ""  # such as “.2”, where the row has several names
    odd: bool = False  # in the list, but unlike the rest

    @property
    def name(self) -> str:
        return shapes.split_remark(self.text)[0]

    @property
    def alone(self) -> bool:
        """A row with further cells is a table's, whatever its name looks like."""
        return len(self.row.cells) == 1


def find_list(lines: list[ListLine]) -> None:
    """Takes away the numbers and bullets, and says what each line outside the list is."""
    groups = [line for line in lines if line.alone and words.GROUP_HEADING.fullmatch(line.text)]
    if 2 * len(groups) <= len(lines):  # or else it is teams that enter
        _leave_out(groups, HEADING)
    _leave_out((line for line in lines if line.alone and _FRAMED.fullmatch(line.text)), HEADING)
    lines = [line for line in lines if not line.instead]
    bulleted = [line for line in lines if shapes.BULLET.match(line.text)]
    for mark, marked in ((shapes.NUMBER, _numbered(lines)), (shapes.BULLET, bulleted)):
        items = _of_names(marked, mark)
        if not items and marked == lines and any(shapes.is_wordy(line.text) for line in lines):
            items = marked
        others = set(lines) - set(items)
        # Titles can look like names, but the rows of a table cannot be titles.
        rivals = sum(_fits(line) if line.alone else 3 for line in others)
        if items and rivals < 2 * len(items):
            _leave_out(others, OUTSIDE)
            for line in items:
                line.text = mark.sub("", line.text, count=1) or line.text
                line.odd = shapes.is_sentence(line.name)
            _leave_out((line for line in items if mark.fullmatch(line.text)), NO_NAME)
            return
    if lines:
        _find_blocks(lines)


def _leave_out(lines: Iterable[ListLine], instead: Phrase) -> None:
    for line in lines:
        line.instead = line.instead or instead


def _fits(line: ListLine) -> bool:
    return not line.alone or shapes.is_like_a_name(line.name)


def _blocks(lines: list[ListLine]) -> list[list[ListLine]]:
    """Lines that stand together."""
    blocks: list[list[ListLine]] = []
    for line in lines:
        if not blocks or blocks[-1][-1].row.number + 1 < line.row.number:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _numbered(lines: list[ListLine]) -> list[ListLine]:
    """A title can begin with a date, so the run begins at 1 and has no leap over a gap."""
    found = {line: int(match[1]) for line in lines if (match := shapes.NUMBER.match(line.text))}
    has_one = 1 in found.values()
    items: list[ListLine] = []
    for line, number in found.items():
        in_step = items and number - found[items[-1]] in (1, 2)
        adjoins = items and line.row.number == items[-1].row.number + 1
        is_name = shapes.is_like_a_name(_item_name(line, shapes.NUMBER))
        if in_step or (adjoins and is_name) or number == 1 or not has_one:
            items.append(line)
    return items


def _item_name(line: ListLine, mark: re.Pattern[str]) -> str:
    return shapes.split_remark(mark.sub("", line.text, count=1))[0]


def _of_names(items: list[ListLine], mark: re.Pattern[str]) -> list[ListLine]:
    """The evening's rules can be a list too."""
    kept = []
    for run in _blocks(items):
        names = [_item_name(line, mark) for line in run]
        notes = [name for name in names if shapes.is_sentence(name) or shapes.NOTE.search(name)]
        if any(names) and 2 * len(notes) <= len(names):
            kept += run
    return kept


def _find_blocks(lines: list[ListLine]) -> None:
    _leave_out((line for line in lines if line.alone and shapes.NOTE.search(line.name)), _NOTE)
    for line in (line for line in lines if line.alone and not line.instead):
        line.text = re.sub(r"^(?:\d+[.)]|[-•]) (?=[A-ZÆØÅ])", "", line.text)  # a lone item's mark
    blocks = _blocks(lines)
    if 3 * len(blocks) > 2 * len(lines):  # an empty line after every name
        blocks = [lines]
    main = max(blocks, key=lambda block: sum(map(_fits, block)))
    if 2 * sum(map(_fits, main)) < sum(not line.instead for line in main):
        return  # nicknames, or names with figures: there is no shape to hold a line to
    if len(main) > 3 and main[0] is lines[0] and re.search(r"\d\d|\d[ap]m", main[1].name):
        _leave_out(main[:2], _NOTE)  # a title over a date
    usual = {_shape(line) for block in blocks for line in block[1:]}
    for block in blocks:
        first = block[0]
        title = block == lines[:1] and len(main) > 2
        signature = first.instead and first.row.number > main[0].row.number
        prose = 2 * sum(map(_fits, block)) < len(block)
        if block is not main and first.alone and (title or signature or prose):
            _leave_out(block, _NOTE)
        for edge in (block, block[::-1]):
            _leave_out(takewhile(_is_unlike_a_name, edge), _NOTE)
        for line in block:
            line.odd = _is_unlike_a_name(line)
        first.odd |= len(main) > 1 and first.alone and _shape(first) not in usual
    if main[0].odd and not shapes.is_like_a_name(main[0].name.rstrip(digits)):
        _leave_out(main[:1], _NOTE)
    # A block that begins otherwise than it goes on has a heading, if all of them do.
    listed = [block for block in blocks if not block[-1].instead]
    if len(listed) > 1 and all(block[0].odd and len(block) > 1 for block in listed):
        _leave_out((block[0] for block in listed), HEADING)


def _shape(line: ListLine) -> tuple[bool, ...]:
    return line.alone, " " in line.name, line.name.isupper(), _fits(line)


def _is_unlike_a_name(line: ListLine) -> bool:
    figures = re.search(r"\b\d\d+\b|^\d|: ", line.name)
    return line.alone and bool(line.instead or figures or shapes.is_sentence(line.name))
