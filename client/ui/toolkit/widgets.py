"""The window's building blocks.

A screen describes itself afresh as a list of these for each frame. They are plain values, so the
`Renderer` can compare two lists and redraw only what differs.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from eightoff.client.table.geometry import Box, Cutter, Point
from eightoff.client.ui.art.theme import BODY, RADIUS, SMALL, STRONG, Colour, Style, Tone, faded
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.painter import Align, Painter

T = TypeVar("T")
_DISABLED = 0.38


class Look(NamedTuple):
    """How the pointer and the keyboard stand to a widget."""

    hovered: bool = False
    focused: bool = False


@dataclass
class Widget:
    """Something to draw in a box."""

    box: Box
    overflow: ClassVar[float] = 6  # how far outside its box it may draw
    floats: ClassVar[bool] = False  # whether it moves about over the rest, from frame to frame

    def draw(self, painter: Painter, look: Look) -> None:
        raise NotImplementedError

    @property
    def bounds(self) -> Box:
        return self.box.inset(-self.overflow)

    def differences(self, old: "Widget") -> list[Box]:
        """Where the picture may change, if this takes the place of another."""
        return [old.bounds, self.bounds]


@dataclass
class Control(Widget):
    """A widget that takes clicks, and the keyboard's focus."""

    id: str
    _: KW_ONLY
    enabled: bool = True

    def press(self, point: Point, clicks: int, painter: Painter) -> None:
        pass

    def drag(self, point: Point, painter: Painter) -> None:
        pass

    def click(self, point: Point) -> None:
        """The button went down and came up again on this control."""

    def key(self, key: Key) -> bool:
        """Says whether the key was used."""
        return False

    def _ink(self, colour: Colour) -> Colour:
        return colour if self.enabled else faded(colour, _DISABLED)

    def _draw_focus(self, painter: Painter, look: Look) -> None:
        if look.focused:
            painter.outline(self.box.inset(-3.5), painter.palette.text, 2, RADIUS + 3)


@dataclass
class Panel(Widget):
    """A rounded background."""

    kind: Literal["panel", "dialog", "well", "control", "veil", "line"] = "panel"
    radius: float = 14
    overflow: ClassVar[float] = 30

    def draw(self, painter: Painter, look: Look) -> None:
        if self.kind == "dialog":
            painter.shadow(self.box, 20, 110)
        painter.box(self.box, getattr(painter.palette, self.kind), self.radius)
        if self.kind == "dialog":
            painter.outline(self.box, painter.palette.line, 1, self.radius)


@dataclass
class Label(Widget):
    """One line of text."""

    text: str
    style: Style = BODY
    tone: Tone = "text"
    align: Align = "left"

    def draw(self, painter: Painter, look: Look) -> None:
        painter.text(self.text, self.box, self.style, painter.palette.tone(self.tone), self.align)


@dataclass
class Name(Label):
    """A person's. If it is too long its middle goes, since two may differ only at the end."""

    style: Style = STRONG

    def draw(self, painter: Painter, look: Look) -> None:
        colour = painter.palette.tone(self.tone)
        painter.text(self.text, self.box, self.style, colour, self.align, kept_at_end=7)


@dataclass
class Paragraph(Label):
    """Text that wraps."""

    middle: bool = False  # of the box's height, rather than at its top

    def draw(self, painter: Painter, look: Look) -> None:
        colour = painter.palette.tone(self.tone)
        painter.paragraph(self.text, self.box, self.style, colour, self.align, middle=self.middle)


@dataclass
class Icon(Widget):
    """A small line drawing."""

    name: str
    tone: Tone = "muted"
    size: float = 20

    def draw(self, painter: Painter, look: Look) -> None:
        painter.icon(self.name, self.box, painter.palette.tone(self.tone), self.size)


@dataclass
class Block(Widget):
    """A patch of colour."""

    tone: Tone | int
    radius: float = 2.5

    def draw(self, painter: Painter, look: Look) -> None:
        painter.box(self.box, painter.palette.tone(self.tone), self.radius)


@dataclass
class Bar(Widget):
    """Shows a share of a whole."""

    share: float
    tone: Tone | int = "accent"

    def draw(self, painter: Painter, look: Look) -> None:
        box = self.box
        painter.box(box, painter.palette.line, box.h / 2)
        if self.share > 0:
            filled = box._replace(w=max(box.w * min(self.share, 1), box.h))
            painter.box(filled, painter.palette.tone(self.tone), box.h / 2)


class _Pushed(Control):
    action: Callable[[], object]

    def click(self, point: Point) -> None:
        self.action()

    def key(self, key: Key) -> bool:
        if used := key.name in ("enter", "space"):
            self.action()
        return used


@dataclass
class Hotspot(_Pushed):
    """Makes a row or a tile of other widgets into a button."""

    action: Callable[[], object] = field(compare=False)

    def draw(self, painter: Painter, look: Look) -> None:
        if look.hovered:
            painter.box(self.box, painter.palette.hover)
        self._draw_focus(painter, look)


ButtonKind = Literal["primary", "normal", "quiet"]


@dataclass
class Button(_Pushed):
    """A text or an icon to press."""

    text: str
    action: Callable[[], object] = field(compare=False)
    icon: str = ""
    kind: ButtonKind = "normal"
    shortcut: str = ""
    style: Style = STRONG
    note: str = ""  # under the text
    align: Literal["centre", "left"] = "centre"  # one with a shortcut is always to the left

    def draw(self, painter: Painter, look: Look) -> None:
        palette = painter.palette
        primary = self.kind == "primary" and self.enabled
        if self.kind != "quiet":
            painter.box(self.box, palette.accent if primary else self._ink(palette.control))
        if look.hovered:
            painter.box(self.box, (255, 255, 255, 50) if primary else palette.hover)
        self._draw_focus(painter, look)
        ink = palette.on_accent if primary else self._ink(palette.text)
        if not self.text:
            painter.icon(self.icon, self.box, ink)
            return
        parts = Cutter(self.box.inset(10 if self.style is STRONG else 4, 0))
        needed = painter.text_width(self.text, self.style) + 2
        # Larger text is worth more than an icon, except in a column of buttons that line up.
        centred = self.align == "centre" and not self.shortcut
        crowded = painter.large_text and centred and needed + 28 > parts.rest.w
        if self.shortcut:
            hint = parts.right(painter.text_width(self.shortcut, SMALL) + 4, 4)
            painter.text(self.shortcut, hint, SMALL, faded(ink, 0.62))
        if centred:
            needed += 28 if self.icon and not crowded else 0
            parts = Cutter(parts.rest.centred(min(needed, parts.rest.w), self.box.h))
        if self.icon and not crowded:
            painter.icon(self.icon, parts.left(20, 8), ink)
        if self.note:
            parts.top(4)
            painter.text(self.note, parts.bottom(26).inset(0, 2), SMALL, palette.muted)
        painter.text(self.text, parts.rest, self.style, ink)


@dataclass
class Choice(Control, Generic[T]):
    """A row of options, of which one is chosen."""

    options: dict[T, str]
    value: T
    change: Callable[[T], object] = field(compare=False)

    def _segments(self) -> list[Box]:
        inner = self.box.inset(3)
        weights = [len(text) + 4 for text in self.options.values()]
        parts = Cutter(inner)
        return [parts.left(inner.w * weight / sum(weights)) for weight in weights]

    def draw(self, painter: Painter, look: Look) -> None:
        palette = painter.palette
        painter.box(self.box, palette.well)
        if look.hovered:
            painter.outline(self.box, palette.line)
        for (value, text), box in zip(self.options.items(), self._segments(), strict=True):
            ink = self._ink(palette.text) if not self.enabled else palette.muted
            if value == self.value:
                painter.box(box, palette.accent if self.enabled else palette.control, RADIUS - 2)
                ink = palette.on_accent if self.enabled else palette.text
            painter.text(text, box.inset(3, 0), Style(16, "Semibold"), ink, "centre")
        self._draw_focus(painter, look)

    def click(self, point: Point) -> None:
        for value, box in zip(self.options, self._segments(), strict=True):
            if box.inset(0, -3).holds(point) and value != self.value:
                self.change(value)

    def key(self, key: Key) -> bool:
        step = {"left": -1, "right": 1, "space": 1, "enter": 1}.get(key.name)
        if step:
            values = list(self.options)
            at = values.index(self.value) if self.value in values else 0
            self.change(values[(at + step) % len(values)])
        return step is not None
