"""Colours, type sizes and spacing. Lengths are in units: a window is at least 1000 by 720."""

import json
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal, NamedTuple

Colour = tuple[int, int, int] | tuple[int, int, int, int]
Weight = Literal["Regular", "Semibold", "Bold"]
Tone = Literal["text", "muted", "accent", "good", "bad"]

LEAST_WIDTH, LEAST_HEIGHT = 1000, 720
GAP, PAD, RADIUS, CONTROL = 8, 20, 9, 42


class Style(NamedTuple):
    """A size and a weight of type."""

    size: float
    weight: Weight = "Regular"

    @property
    def line(self) -> float:
        return self.size * 1.32

    @property
    def larger(self) -> "Style":
        """Small type gains the most."""
        return self._replace(size=min(self.size * 1.3, self.size + 4.5))


SMALL = Style(15)
CAPTION = Style(14, "Semibold")
BODY = Style(18)
STRONG = Style(18, "Semibold")
HEADING = Style(23, "Semibold")
TITLE = Style(34, "Bold")
DISPLAY = Style(76, "Bold")


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours of a dark or a light table."""

    table: tuple[Colour, Colour]  # in the middle, and at the edges
    slot: Colour
    slot_mark: Colour
    panel: Colour
    dialog: Colour
    veil: Colour
    control: Colour
    hover: Colour
    well: Colour
    line: Colour
    text: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    good: Colour
    bad: Colour
    players: tuple[Colour, ...]

    def tone(self, tone: Tone | int) -> Colour:
        """A number is a player's colour."""
        colour: Colour = (
            self.players[tone % len(self.players)] if isinstance(tone, int) else getattr(self, tone)
        )
        return colour


def _colours(written: str | list[str]) -> Any:
    if isinstance(written, list):
        return tuple(map(_colours, written))
    return tuple(bytes.fromhex(written.removeprefix("#")))


_WRITTEN = json.loads(files("eightoff.shared.art").joinpath("palettes.json").read_bytes())
PALETTES = {name: Palette(**{k: _colours(v) for k, v in p.items()}) for name, p in _WRITTEN.items()}

# Marks on the cards, which are white on either table.
SELECTED: Colour = (245, 170, 20)
TARGET: Colour = (36, 190, 120)
NEIGHBOUR: Colour = (50, 140, 255)
MISTAKE: Colour = (226, 48, 40)
HINT: Colour = (214, 76, 226)


def faded(colour: Colour, opacity: float) -> Colour:
    alpha = colour[3] if len(colour) == 4 else 255
    return colour[0], colour[1], colour[2], round(alpha * opacity)
