"""Keys in plain words, apart from pygame's codes."""

import string
import sys
import unicodedata
from typing import NamedTuple

import pygame

# By place on the keyboard, since a French one gives digits only with Shift.
_DIGITS = {getattr(pygame, f"KSCAN_{digit}"): str(digit) for digit in range(10)}
_US_LETTERS = {getattr(pygame, f"KSCAN_{c.upper()}"): c for c in string.ascii_lowercase}
# What some layouts have in the place of a US letter that they lack. Other Latin letters and signs
# are themselves: Dvorak has a sign in Q's place too, but has its Q elsewhere.
_STAND_INS = {
    "c": "ç",  # Turkmen
    "q": ",;/ŝūä",  # Bulgarian, Greek, Hebrew, Esperanto, Latvian, Turkmen
    "v": "ý",  # Turkmen
    "w": "'üĝ",  # Hebrew, Azerbaijani, Esperanto
    "x": "ĉü",  # Esperanto, Turkmen
    "y": "ŭ",  # Esperanto
}
_ALIASES = {"return": "enter", "page up": "pageup", "page down": "pagedown"}


class Key(NamedTuple):
    """A key that was pressed, and what was held with it."""

    name: str  # "a", "1", "enter", "left", "f1" and so on
    ctrl: bool = False  # or Command
    shift: bool = False
    alt: bool = False

    @staticmethod
    def of(event: pygame.Event) -> "Key":
        name = _DIGITS.get(event.scancode) or _letter_by_place(event) or pygame.key.name(event.key)
        if len(name) == 3 and name[0] == "[":
            name = name[1]  # the number pad
        alt = bool(event.mod & pygame.KMOD_ALT)
        # Windows reports AltGr, which types @ and [ on a Danish keyboard, as Ctrl with Alt.
        ctrl = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not alt
        return Key(_ALIASES.get(name, name), ctrl, bool(event.mod & pygame.KMOD_SHIFT), alt)


def _letter_by_place(event: pygame.Event) -> str:
    """The US letter in this key's place, where the layout has no Latin one to go by."""
    letter = _US_LETTERS.get(event.scancode)
    if letter is None or not 0 < event.key <= sys.maxunicode:
        return ""
    printed = chr(event.key)
    is_latin = printed.isascii() or unicodedata.name(printed, "").startswith("LATIN")
    return letter if not is_latin or printed in _STAND_INS.get(letter, "") else ""
