"""The order in which a line is drawn, when some of it reads from right to left."""

from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from typing import NamedTuple

from eightoff.shared.text import FSI, PDI, has_right_to_left, printable

_LRM, _RLM, _LRI, _RLI = "\u200e", "\u200f", "\u2066", "\u2067"
_LRE, _RLE, _PDF = "\u202a", "\u202b", "\u202c"
_ISOLATE_OPENERS = _LRI + _RLI + FSI
MARKS = _LRM + _RLM + _ISOLATE_OPENERS + PDI  # they steer the order, and are not drawn
_CAN_REORDER = find_spec("bidi") is not None  # it would need a compiler on Windows for ARM
# Unicode's tag characters, an invisible copy of ASCII that takes no part in deciding the order.
_TO_TAGS = {ord(char): 0xE0000 + ord(char) for char in "0123456789;"}
_FROM_TAGS = {chr(tag): chr(plain) for plain, tag in _TO_TAGS.items()}


class Stretch(NamedTuple):
    """A part of a line that reads one way."""

    start: int
    end: int
    right_to_left: bool


def matters(text: str) -> bool:
    """Whether any of it may be drawn in another order than it is written."""
    return _CAN_REORDER and (has_right_to_left(text) or _RLM in text or _RLI in text)


def reads_right_to_left(text: str) -> bool:
    """As a whole, which its first letter outside any isolate decides."""
    if not matters(text):
        return False
    from bidi import get_base_level  # late, since most evenings have no such text

    return bool(get_base_level(printable(text, keep=MARKS)))


@lru_cache(maxsize=256)
def stretches(line: str) -> tuple[Stretch, ...]:
    """From left to right, by the Unicode bidirectional algorithm."""
    found: list[Stretch] = []
    for index, right_to_left in _letters_as_drawn(line):
        letter = Stretch(index, index + 1, right_to_left)
        if found and (joined := _joined(found[-1], letter, line)):
            found[-1] = joined
        else:
            found.append(letter)
    return tuple(found)


def _joined(left: Stretch, right: Stretch, line: str) -> Stretch | None:
    """The two as one, if they read the same way, one after the other, and in the same isolate."""
    first, second = (right, left) if left.right_to_left else (left, right)
    if first.right_to_left != second.right_to_left or first.end != second.start:
        return None
    if line[first.end - 1] in _ISOLATE_OPENERS or line[second.start] == PDI:
        return None
    return first._replace(end=second.end)


def _letters_as_drawn(line: str) -> Iterator[tuple[int, bool]]:
    """From left to right: each letter's index, and whether it is read from right to left.

    The library gives only the reordered text, which is of no use to a font or a caret. So each
    letter is labelled with its index, and the label moves and is turned round with the letter.
    """
    from bidi import get_display

    digits = len(str(len(line)))
    labelled = [
        letter + f"{index:0{digits}};".translate(_TO_TAGS) for index, letter in enumerate(line)
    ]
    # What is invisible at a line's end is not reordered, so a neutral sign guards the last label.
    labelled.insert(len(line.rstrip(" " + _ISOLATE_OPENERS + PDI)), "*")
    drawn = str(get_display("".join(labelled)))
    labels = "".join(_FROM_TAGS.get(char, "") for char in drawn)
    for start in range(0, len(labels), digits + 1):
        label = labels[start : start + digits + 1]
        turned_round = label.startswith(";")
        as_written = label[::-1] if turned_round else label
        yield int(as_written.removesuffix(";")), turned_round


def broken(text: str, at: int) -> tuple[str, str]:
    """As two lines, in which each part reads the way that it did in the whole."""
    head, tail = text[:at], text[at:].lstrip(" ")
    if not matters(text):
        return head, tail
    text, still_open = _decided(text), []
    for char in text[:at]:
        if char in (_LRI, _RLI):
            still_open.append(char)
        elif char == PDI and still_open:
            still_open.pop()
    mark = _RLM if reads_right_to_left(text) else _LRM
    return mark + text[:at] + PDI * len(still_open), mark + "".join(still_open) + tail


def with_older_marks(text: str) -> str:
    """For a title bar, which may not know isolates. The line reads from left to right."""
    older = {_LRI: _LRM + _LRE, _RLI: _LRM + _RLE, PDI: _PDF + _LRM}
    return _decided(text).translate(str.maketrans(older)) if FSI in text else text


def _decided(text: str) -> str:
    """With each isolate's direction spelled out, rather than left to its first letter."""
    while (start := text.rfind(FSI)) >= 0:
        end = _end_of_isolate(text, start)
        opener = _RLI if reads_right_to_left(text[start + 1 : end]) else _LRI
        text = text[:start] + opener + text[start + 1 :]
    return text


def _end_of_isolate(text: str, start: int) -> int:
    depth = 0
    for index in range(start, len(text)):
        if text[index] in _ISOLATE_OPENERS:
            depth += 1
        elif text[index] == PDI:
            depth -= 1
        if depth == 0:
            return index
    return len(text)
