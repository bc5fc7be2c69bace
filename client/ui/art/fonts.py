"""Measuring and rendering text, with a system font for letters that ours lacks."""

import importlib.util
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame

from eightoff.client.ui.art import direction
from eightoff.client.ui.art.theme import Colour, Weight
from eightoff.shared.text import printable

# Tried in this order, on Linux, Windows and macOS alike.
_FALLBACKS = (
    "notosans segoeui dejavusans helveticaneue arial notosanscjksc microsoftyahei yugothic "
    "malgungothic pingfangsc hiraginosans applesdgothicneo notosansarabic geezapro notosanshebrew "
    "notosansdevanagari nirmalaui notosansthai leelawadeeui thonburi arialunicodems "
    "droidsansfallback segoeuisymbol segoeuiemoji applesymbols symbola freesans unifont"
)
_SCRIPTS = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai"}
_PROBE_SIZE = 24
_JOINER = "\u200d"


class _Run(NamedTuple):
    """Letters that one font draws one way."""

    font: pygame.font.Font
    text: str
    start: int
    right_to_left: bool


@cache
def own_font(weight: Weight) -> str:
    package = importlib.util.find_spec("font_source_sans_pro")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("The window needs the package font-source-sans-pro.")
    return str(Path(package.origin).parent / "files" / f"SourceSansPro-{weight}.otf")


@lru_cache(maxsize=96)
def load(path: str, size: int, script: str = "", right_to_left: bool = False) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(path, max(size, 1))
    if script:
        font.set_script(script)
    if right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)  # which also turns brackets round
    return font


def _has_glyph(path: str, char: str) -> bool:
    # SDL_ttf draws a box for a missing letter and does not say so: compare with a known one.
    font = load(path, _PROBE_SIZE)
    try:
        drawn, missing = (font.render(c, True, "white") for c in (char, "\U0010fffd"))
    except pygame.error:
        return False
    return pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(missing, "RGBA")


@lru_cache(maxsize=4096)
def fallback_for(char: str) -> tuple[str, str] | None:
    """The system font and the script for a letter, unless our font has it or none does."""
    if char.isascii() or _has_glyph(own_font("Regular"), char):
        return None
    for name in _FALLBACKS.split():
        if (path := pygame.font.match_font(name)) and _has_glyph(path, char):
            return path, _SCRIPTS.get(unicodedata.name(char, "").partition(" ")[0], "")
    return None


def _runs(text: str, size: int, weight: Weight) -> list[_Run]:
    """From left to right."""
    if text.isascii() and text.isprintable():
        return [_Run(load(own_font(weight), size), text, 0, False)]
    if not direction.matters(text):
        return _runs_by_font(printable(text), 0, False, size, weight)
    text = printable(text, keep=direction.MARKS)
    runs: list[_Run] = []
    for start, end, backwards in direction.stretches(text):
        found = _runs_by_font(printable(text[start:end]), start, backwards, size, weight)
        runs += reversed(found) if backwards else found
    return runs


def _runs_by_font(text: str, start: int, backwards: bool, size: int, weight: Weight) -> list[_Run]:
    faces = [fallback_for(char) for char in text]
    for index in range(1, len(text) - 1):
        # A joiner acts only inside a run, and a space should match the letters around it.
        if text[index] in " \u200c\u200d" and faces[index - 1] == faces[index + 1]:
            faces[index] = faces[index - 1]
    runs, at = [], 0
    for face, same in groupby(faces):
        path, script = face or (own_font(weight), "")
        end = at + len(list(same))
        runs.append(_Run(load(path, size, script, backwards), text[at:end], start + at, backwards))
        at = end
    return runs


@lru_cache(maxsize=4096)
def width(text: str, size: int, weight: Weight) -> int:
    return sum(run.font.size(run.text)[0] for run in _runs(text, size, weight))


@lru_cache(maxsize=512)
def spans(text: str, start: int, end: int, size: int, weight: Weight) -> list[tuple[int, int]]:
    """Where some letters of a typed line begin and end, in each run that has any of them."""
    found, left = [], 0
    for run in _runs(text, size, weight):
        right = left + run.font.size(run.text)[0]
        first, last = max(start - run.start, 0), min(end - run.start, len(run.text))
        if first < last:
            begins, ends = _advance(run, first), _advance(run, last)
            backwards = run.right_to_left
            found.append(
                (right - begins, right - ends) if backwards else (left + begins, left + ends)
            )
        left = right
    return found


def caret(text: str, index: int, size: int, weight: Weight) -> int:
    """Where the letter before it ends, or else where the first begins."""
    if not direction.matters(text):
        return width(text[:index], size, weight)
    letter = max(index - 1, 0)
    start, end = spans(text, letter, letter + 1, size, weight)[0]
    return end if index > 0 else start


def _advance(run: _Run, count: int) -> int:
    text = run.text[:count]
    if run.right_to_left and count > 0 and run.text[count : count + 1].isalpha():
        text += _JOINER  # an Arabic letter is narrower inside a word than at its end
    return run.font.size(text)[0]


@lru_cache(maxsize=400)
def render(text: str, size: int, weight: Weight, colour: Colour) -> pygame.Surface:
    """One line, as high as our own font's lines whichever fonts it needs."""
    own = load(own_font(weight), size)
    line = pygame.Surface((width(text, size, weight), own.get_height()), pygame.SRCALPHA)
    line.fill((*colour[:3], 0))
    x = 0
    for font, run, _, _ in _runs(text, size, weight):
        if advance := font.size(run)[0]:
            line.blit(font.render(run, True, colour[:3]), (x, own.get_ascent() - font.get_ascent()))
            x += advance
    if len(colour) == 4:
        line.set_alpha(colour[3])
    return line


@lru_cache(maxsize=1024)
def shorten(text: str, size: int, weight: Weight, room: int, kept_at_end: int = 0) -> str:
    if width(text, size, weight) <= room:
        return text
    end = "…" + text[len(text) - kept_at_end :]
    if 2 * width(end, size, weight) > room:
        end = "…"
    return text[: _fitting(text, size, weight, room - width(end, size, weight))].rstrip() + end


@lru_cache(maxsize=1024)
def wrap(text: str, size: int, weight: Weight, room: int, most: int | None) -> tuple[str, ...]:
    """If there may be only so many lines, the last has all that is left."""
    lines: list[str] = []
    for rest in text.split("\n"):
        while width(rest, size, weight) > room and (most is None or len(lines) + 1 < most):
            first = len(rest) - len(rest.lstrip(direction.MARKS))
            cut = max(_fitting(rest, size, weight, room), first + 1)
            if not rest[cut:].strip(direction.MARKS):
                break
            if (space := rest.rfind(" ", 0, cut + 1)) > first:
                cut = space
            line, rest = direction.broken(rest, cut)
            lines.append(line)
        lines.append(rest)
    if most and len(lines) > most:
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    return tuple(lines)


def _fitting(text: str, size: int, weight: Weight, room: int) -> int:
    """How many letters fit."""
    lengths = range(1, len(text) + 1)
    return bisect_right(lengths, room, key=lambda length: width(text[:length], size, weight))
