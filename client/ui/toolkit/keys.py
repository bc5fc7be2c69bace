"""Keys in plain words, apart from pygame's codes."""

from typing import NamedTuple

import pygame

# By place on the keyboard, since a French one gives digits only with Shift.
_DIGITS = {getattr(pygame, f"KSCAN_{digit}"): str(digit) for digit in range(10)}
_ALIASES = {"return": "enter", "page up": "pageup", "page down": "pagedown"}


class Key(NamedTuple):
    """A key that was pressed, and what was held with it."""

    name: str  # "a", "1", "enter", "left", "f1" and so on
    ctrl: bool = False  # or Command
    shift: bool = False
    alt: bool = False

    @staticmethod
    def of(event: pygame.Event) -> "Key":
        name = _DIGITS.get(event.scancode) or pygame.key.name(event.key)
        if len(name) == 3 and name[0] == "[":
            name = name[1]  # the number pad
        alt = bool(event.mod & pygame.KMOD_ALT)
        # Windows reports AltGr, which types @ and [ on a Danish keyboard, as Ctrl with Alt.
        ctrl = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not alt
        return Key(_ALIASES.get(name, name), ctrl, bool(event.mod & pygame.KMOD_SHIFT), alt)
