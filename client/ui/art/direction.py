"""The order in which a line is drawn, when some of it reads from right to left."""

import re
from functools import lru_cache
from importlib.util import find_spec
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from eightoff.shared.text import FSI, PDI, has_right_to_left, printable

_LRM, _RLM, _LRI, _RLI = "\u200e", "\u200f", "\u2066", "\u2067"
_LRE, _RLE, _PDF = "\u202a", "\u202b", "\u202c"
MARKS = _LRM + _RLM + _LRI + _RLI + FSI + PDI  # they steer the order, and are not drawn
_CAN_REORDER = find_spec("bidi") is not None  # it would need a compiler on Windows for ARM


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
    levels = _levels(line)
    if not any(levels):
        return (Stretch(0, len(line), False),)
    parts = [list(indices) for _, indices in groupby(range(len(line)), levels.__getitem__)]
    for depth in range(max(levels), 0, -1):
        # The algorithm's last step: from the deepest level out, turn round all that is that deep.
        marked = [(levels[part[0]] >= depth, part) for part in parts]
        groups = groupby(marked, itemgetter(0))
        parts = [part for deep, group in groups for _, part in list(group)[:: -1 if deep else 1]]
    return tuple(Stretch(part[0], part[-1] + 1, levels[part[0]] % 2 == 1) for part in parts)


def _levels(line: str) -> list[int]:
    """How deep each letter lies in changes of direction."""
    from bidi import get_display

    # Reordered text is of no use to a font or a caret. Levels come only this way, one to a byte.
    of_bytes = re.findall(r"Level\(\n\s*(\d+)", str(get_display(line, debug=True)))
    pairs = zip(line.encode(), of_bytes, strict=False)
    return [int(level) for byte, level in pairs if byte & 0xC0 != 0x80]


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
        depth, end = 1, start + 1
        while end < len(text) and (
            depth := depth + (text[end] in _LRI + _RLI) - (text[end] == PDI)
        ):
            end += 1
        opener = _RLI if reads_right_to_left(text[start + 1 : end]) else _LRI
        text = text[:start] + opener + text[start + 1 :]
    return text
