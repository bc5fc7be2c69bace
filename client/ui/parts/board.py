"""Widgets for the cards on a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from math import atan2, dist, pi
from typing import ClassVar, NamedTuple

from eightoff.client.table.animation import Sprite
from eightoff.client.table.geometry import Box, Point
from eightoff.client.table.layout import LEAST_STRIP, Layout
from eightoff.client.ui.art.cards import CORNER
from eightoff.client.ui.art.raster import rasterise
from eightoff.client.ui.art.shapes import paint
from eightoff.client.ui.art.theme import Colour, Style, faded
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.widgets import Look, Widget
from eightoff.shared.engine.cards import Card, Suit
from eightoff.shared.engine.moves import Move, Place

_DASH_PITCH = 20


class Mark(NamedTuple):
    """A coloured frame, drawn right after a card so that the cards on that one cover it."""

    box: Box
    colour: Colour
    after: Card | None = None  # `None` draws it under all the cards
    strength: float = 1


@dataclass
class Board(Widget):
    """The slots, and the cards that lie still."""

    layout: Layout
    cards: list[Sprite]
    marks: tuple[Mark, ...] = ()
    show_keys: bool = False
    numbered: bool = False  # the columns, for where a text names them
    overflow: ClassVar[float] = 16

    def draw(self, painter: Painter, look: Look) -> None:
        layout, ink = self.layout, painter.palette.slot_mark
        clip = painter.surface.get_clip()
        scale = painter.scale
        visible = Box(clip.x / scale, clip.y / scale, clip.w / scale, clip.h / scale).inset(-18)
        for suit in Suit:
            if (box := layout.foundation(suit)).overlap(visible):
                self._draw_slot(painter, box)
                painter.suit(suit, box, ink, box.w * 0.44)
        for place in layout.piles:
            if (box := layout.slot(place)).overlap(visible):
                self._draw_pile(painter, place, box)
        self._draw_marks(painter, None)
        following = [box for _, box in self.cards[1:]]
        for index, (card, box) in enumerate(self.cards):
            # Only the top card of a foundation shows, and thirteen shadows would be black.
            if box.overlap(visible) and following[index : index + 1] != [box]:
                painter.card(card, box)
                self._draw_marks(painter, card)

    def differences(self, old: Widget) -> list[Box]:
        if not isinstance(old, Board) or old._furniture() != self._furniture():
            return super().differences(old)
        # A card that was waiting to fly may lie in the same place, yet now under another.
        cards = set(pairwise([None, *old.cards])) ^ set(pairwise([None, *self.cards]))
        boxes = {sprite[1] for _, sprite in cards if sprite}
        boxes |= {mark.box for mark in set(old.marks) ^ set(self.marks)}
        return [box.inset(-6) for box in boxes]

    def _furniture(self) -> object:
        return self.layout.area, self.layout.position.rules, self.show_keys, self.numbered

    def _draw_slot(self, painter: Painter, box: Box) -> None:
        painter.box(box.inset(1), painter.palette.slot, box.w * CORNER)
        painter.outline(box.inset(1), faded(painter.palette.slot_mark, 0.45), 1, box.w * CORNER)

    def _draw_pile(self, painter: Painter, place: Place, box: Box) -> None:
        self._draw_slot(painter, box)
        if place.is_column and self.layout.position.rules.empty == "kings":
            painter.text("K", box, Style(box.w * 0.5, "Bold"), painter.palette.slot_mark, "centre")
        if self.show_keys or (self.numbered and place.is_column):
            height = min(self.layout.row_gap - 1, 16)
            above, style = Box(box.x, box.y - height - 1, box.w, height), Style(13, "Bold")
            painter.text(str(place).upper(), above, style, painter.palette.muted, "centre")

    def _draw_marks(self, painter: Painter, card: Card | None) -> None:
        for box, colour, after, strength in self.marks:
            if after == card:
                radius = box.w * CORNER
                painter.box(box, faded(colour, 0.17 * strength), radius)
                painter.outline(box, faded(colour, min(strength, 1)), 3, radius)


@dataclass
class MovingCards(Widget):
    """Cards in hand or in flight."""

    cards: list[Sprite]
    lifted: Box | None
    floats: ClassVar[bool] = True
    overflow: ClassVar[float] = 16

    @staticmethod
    def of(cards: list[Sprite], in_hand: list[Box]) -> "MovingCards":
        bounds = reduce(Box.union, (box for _, box in cards))
        return MovingCards(bounds, cards, reduce(Box.union, in_hand) if in_hand else None)

    def draw(self, painter: Painter, look: Look) -> None:
        if self.lifted:
            painter.shadow(self.lifted, 9, 120)
        for card, box in self.cards:
            painter.card(card, box)


@dataclass
class Frame(Widget):
    """The keyboard's cursor."""

    def draw(self, painter: Painter, look: Look) -> None:
        radius = self.box.w * CORNER
        painter.outline(self.box.inset(-5), painter.palette.accent, 4, radius + 5)
        painter.outline(self.box.inset(-1.5), (0, 0, 0, 200), 1.5, radius + 1.5)


@dataclass
class Arrow(Widget):
    """From a card to where it goes."""

    start: Point
    end: Point
    colour: Colour
    dashed: bool = False
    weight: float = 1

    @staticmethod
    def between(start: Point, end: Point, colour: Colour) -> "Arrow":
        box = Box(start.x, start.y, 0, 0).union(Box(end.x, end.y, 0, 0))
        return Arrow(box.inset(-20), start, end, colour)

    @staticmethod
    def of(move: Move, layout: Layout, colour: Colour, after: Sequence[Move] = ()) -> "Arrow":
        """The move may be one for `after` some cards have gone up, which the layout still has."""
        position, source = layout.position, layout.cards[move.card]
        is_covered = move.card in (card for column in position.columns for card in column[:-1])
        down = LEAST_STRIP / 2 if is_covered else 0.4  # since only its top edge shows
        start = Point(source.centre.x, source.y + source.h * down)
        end = layout.landing(move.to, move.card).centre
        pile = position.play(*after).cards_at(move.to)
        if move.to.is_column and pile != position.cards_at(move.to):
            onto = layout.cards[pile[-1]] if pile else layout.slot(move.to)
            end = Point(onto.centre.x, onto.y + onto.h * LEAST_STRIP / 2)
        return Arrow.between(start, end, colour)

    def draw(self, painter: Painter, look: Look) -> None:
        (x, y), (end_x, end_y), rect = self.start, self.end, painter.rect(self.box)
        length, degrees = dist(self.start, self.end), atan2(end_y - y, end_x - x) * 180 / pi
        placement = (
            f"scale({painter.scale}) translate({x - self.box.x} {y - self.box.y}) "
            f"rotate({degrees}) scale({self.weight})"
        )
        style = f'{paint(self.colour)} stroke="#fff" stroke-width="1.5"'
        arrow = f'<path transform="{placement}" d="{self._outline(length / self.weight)}" {style}/>'
        painter.surface.blit(rasterise(arrow, *rect.size), rect)

    def _outline(self, length: float) -> str:
        neck = length - 22
        head = f"L{neck}-13L{length} 0L{neck} 13"
        if not self.dashed:
            return f"M0-2L{neck}-4.5{head}V4.5L0 2Z"
        dashes = max(round(neck / _DASH_PITCH), 1)
        pitch = neck / dashes
        shaft = "".join(f"M{n * pitch}-3.5h{0.55 * pitch}v7H{n * pitch}Z" for n in range(dashes))
        return f"{shaft}M{neck} 0{head}Z"


@dataclass
class Picture(Widget):
    """A card that is only there to be looked at."""

    card: Card
    degrees: float = 0
    overflow: ClassVar[float] = 60

    def draw(self, painter: Painter, look: Look) -> None:
        if self.degrees:
            painter.tilted_card(self.card, self.box, self.degrees)
        else:
            painter.card(self.card, self.box)
