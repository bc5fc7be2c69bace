"""Colours, type sizes and spacing. Lengths are in units: a window is at least 1000 by 720."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Colour = tuple[int, int, int] | tuple[int, int, int, int]
Weight = Literal["Regular", "Semibold", "Bold"]
Tone = Literal["text", "muted", "accent", "good", "bad"]

LEAST_WIDTH, LEAST_HEIGHT = 1000, 720
GAP, PAD, RADIUS, CONTROL = 8, 20, 9, 42


class Style(NamedTuple):
    size: float
    weight: Weight = "Regular"

    @property
    def line(self) -> float:
        return self.size * 1.32


SMALL = Style(15)
CAPTION = Style(14, "Semibold")
BODY = Style(18)
STRONG = Style(18, "Semibold")
HEADING = Style(23, "Semibold")
TITLE = Style(34, "Bold")
DISPLAY = Style(76, "Bold")


@dataclass(frozen=True, eq=False)
class Palette:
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
    lines: tuple[Colour, ...]  # of a chart

    def tone(self, tone: Tone) -> Colour:
        colour: Colour = getattr(self, tone)
        return colour

    def of_rank(self, rank: int) -> Colour:
        """Past the first few, more colours could not be told apart."""
        return self.lines[rank] if rank < len(self.lines) else self.muted[:3]


DARK = Palette(
    table=((24, 96, 76), (9, 48, 42)),
    slot=(0, 18, 14, 62),
    slot_mark=(190, 230, 212, 84),
    panel=(4, 26, 24, 150),
    dialog=(16, 50, 45),
    veil=(2, 14, 13, 165),
    control=(214, 245, 232, 30),
    hover=(255, 255, 255, 26),
    well=(0, 12, 10, 110),
    line=(214, 245, 232, 44),
    text=(246, 244, 234),
    muted=(166, 196, 184),
    accent=(244, 197, 88),
    on_accent=(38, 30, 8),
    good=(122, 222, 162),
    bad=(255, 154, 138),
    lines=(
        (244, 197, 88),
        (110, 190, 255),
        (238, 142, 214),
        (122, 222, 162),
        (255, 140, 90),
        (246, 244, 234),
    ),
)
LIGHT = Palette(
    table=((222, 231, 214), (180, 200, 180)),
    slot=(30, 66, 48, 34),
    slot_mark=(28, 74, 54, 110),
    panel=(255, 255, 250, 170),
    dialog=(250, 250, 243),
    veil=(30, 50, 42, 120),
    control=(24, 76, 56, 28),
    hover=(24, 76, 56, 24),
    well=(24, 60, 46, 22),
    line=(24, 66, 50, 56),
    text=(22, 40, 34),
    muted=(72, 96, 86),
    accent=(13, 104, 76),
    on_accent=(255, 255, 250),
    good=(16, 112, 58),
    bad=(176, 42, 32),
    lines=(
        (190, 124, 0),
        (20, 100, 190),
        (170, 50, 150),
        (16, 128, 70),
        (204, 72, 20),
        (22, 40, 34),
    ),
)
PALETTES = {"dark": DARK, "light": LIGHT}

# Marks on the cards, which are white on either table.
SELECTED: Colour = (245, 170, 20)
TARGET: Colour = (36, 190, 120)
NEIGHBOUR: Colour = (50, 140, 255)
MISTAKE: Colour = (226, 48, 40)
HINT: Colour = (214, 76, 226)


def faded(colour: Colour, opacity: float) -> Colour:
    alpha = colour[3] if len(colour) == 4 else 255
    return colour[0], colour[1], colour[2], round(alpha * opacity)
