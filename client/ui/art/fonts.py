"""Measuring and rendering text, with a system font for letters that ours lacks."""

import importlib.util
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import pygame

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


@cache
def own_font(weight: Weight) -> str:
    package = importlib.util.find_spec("font_source_sans_pro")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("The window needs the package font-source-sans-pro.")
    return str(Path(package.origin).parent / "files" / f"SourceSansPro-{weight}.otf")


@lru_cache(maxsize=96)
def load(path: str, size: int, script: str = "") -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(path, max(size, 1))
    if script:
        font.set_script(script)
        if script in ("Arab", "Hebr"):
            font.set_direction(pygame.DIRECTION_RTL)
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


def _runs(text: str, size: int, weight: Weight) -> list[tuple[pygame.font.Font, str]]:
    text = printable(text)
    faces = [fallback_for(char) for char in text]
    for index in range(1, len(text) - 1):
        # Keeps a right-to-left name in one run, so that its words stay in order.
        if text[index] in " \u200c\u200d" and faces[index - 1] == faces[index + 1]:
            faces[index] = faces[index - 1]
    runs = []
    for face, pairs in groupby(zip(faces, text, strict=True), key=lambda pair: pair[0]):
        path, script = face or (own_font(weight), "")
        runs.append((load(path, size, script), "".join(char for _, char in pairs)))
    return runs


@lru_cache(maxsize=4096)
def width(text: str, size: int, weight: Weight) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size, weight))


@lru_cache(maxsize=400)
def render(text: str, size: int, weight: Weight, colour: Colour) -> pygame.Surface:
    """One line, as high as our own font's lines whichever fonts it needs."""
    own = load(own_font(weight), size)
    line = pygame.Surface((width(text, size, weight), own.get_height()), pygame.SRCALPHA)
    line.fill((*colour[:3], 0))
    x = 0
    for font, run in _runs(text, size, weight):
        if advance := font.size(run)[0]:
            line.blit(font.render(run, True, colour[:3]), (x, own.get_ascent() - font.get_ascent()))
            x += advance
    if len(colour) == 4:
        line.set_alpha(colour[3])
    return line


@lru_cache(maxsize=1024)
def shorten(text: str, size: int, weight: Weight, room: int) -> str:
    if width(text, size, weight) <= room:
        return text
    return text[: _fitting(text, size, weight, room - width("…", size, weight))].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrap(text: str, size: int, weight: Weight, room: int) -> tuple[str, ...]:
    lines = []
    for rest in text.split("\n"):
        while width(rest, size, weight) > room and len(rest) > 1:
            cut = max(_fitting(rest, size, weight, room), 1)
            if (space := rest.rfind(" ", 0, cut + 1)) > 0:
                cut = space
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def _fitting(text: str, size: int, weight: Weight, room: int) -> int:
    """How many letters fit."""
    lengths = range(1, len(text) + 1)
    return bisect_right(lengths, room, key=lambda length: width(text[:length], size, weight))
