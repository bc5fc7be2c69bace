"""Draws in units on a surface of pixels, so that a screen is sharp at any size."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

import pygame

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art import fonts, shapes
from eightoff.client.ui.art.cards import CORNER, render_card
from eightoff.client.ui.art.icons import render_icon
from eightoff.client.ui.art.raster import render_suit
from eightoff.client.ui.art.theme import LEAST_HEIGHT, LEAST_WIDTH, RADIUS, Colour, Palette, Style
from eightoff.shared.engine.cards import Card, Suit

Align = Literal["left", "centre", "right"]
_SMALLEST_SQUEEZE = 0.85
_TIGHTEST, _OVERHANG = 1.14, 3  # a larger paragraph's lines, and how far it may leave its box


class Painter:
    """Draws and measures boxes, text and cards on one surface."""

    def __init__(
        self, surface: pygame.Surface, palette: Palette, four_colour: bool, large_text: bool = False
    ) -> None:
        self.surface = surface
        self.palette = palette
        self.four_colour, self.large_text = four_colour, large_text
        width, height = surface.get_size()
        self.scale = min(width / LEAST_WIDTH, height / LEAST_HEIGHT)
        self.area = Box(0, 0, width / self.scale, height / self.scale)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        # The size is rounded apart from the place, so that a moving card does not shimmer.
        scale = self.scale
        return pygame.Rect(
            round(box.x * scale), round(box.y * scale), round(box.w * scale), round(box.h * scale)
        )

    def cloth(self) -> None:
        self.surface.blit(shapes.cloth(self.surface.get_size(), *self.palette.table), (0, 0))

    def box(self, box: Box, colour: Colour, radius: float = RADIUS) -> None:
        shapes.draw_box(self.surface, self.rect(box), colour, self.px(radius))

    def outline(self, box: Box, colour: Colour, width: float = 1, radius: float = RADIUS) -> None:
        shapes.draw_box(self.surface, self.rect(box), colour, self.px(radius), self.px(width) or 1)

    def shadow(self, box: Box, blur: float, alpha: int) -> None:
        lowered = self.rect(box._replace(y=box.y + blur / 3))
        shapes.draw_shadow(self.surface, lowered, self.px(blur) or 1, alpha)

    def icon(self, name: str, box: Box, colour: Colour, size: float = 20) -> None:
        self._centre(render_icon(name, self.px(size), colour), box)

    def suit(self, suit: Suit, box: Box, colour: Colour, size: float) -> None:
        self._centre(_suit_sign(suit, self.px(size), colour), box)

    def card(self, card: Card, box: Box) -> None:
        rect = self.rect(box)
        sprite, margin = _card_sprite(card, rect.w, rect.h, self.four_colour)
        self.surface.blit(sprite, (rect.x - margin, rect.y - margin))

    def prepare_cards(self, cards: Mapping[Card, Box]) -> None:
        """Render cards ahead of time, so that the start of a race does not wait for it."""
        for card, box in cards.items():
            _card_sprite(card, *self.rect(box).size, self.four_colour)

    def tilted_card(self, card: Card, box: Box, degrees: float) -> None:
        self._centre(_tilted(card, *self.rect(box).size, self.four_colour, degrees), box)

    def shown(self, style: Style) -> Style:
        """With larger text, all is measured larger, and drawn as much larger as its box allows."""
        return style.larger if self.large_text else style

    def _size(self, style: Style) -> int:
        return self.px(self.shown(style).size)

    def height_of(self, text: str, style: Style, width: float, most: int | None = None) -> float:
        return len(self.wrap(text, style, width, most)) * self.shown(style).line

    def text_width(self, text: str, style: Style) -> float:
        return fonts.width(text, self._size(style), style.weight) / self.scale

    def caret(self, text: str, index: int, style: Style) -> float:
        return fonts.caret(text, index, self._size(style), style.weight) / self.scale

    def spans(self, text: str, start: int, end: int, style: Style) -> list[tuple[float, float]]:
        """The left and right of some letters, which can lie apart if the line reads both ways."""
        found = fonts.spans(text, start, end, self._size(style), style.weight)
        return [(min(span) / self.scale, max(span) / self.scale) for span in found]

    def wrap(
        self, text: str, style: Style, width: float, most: int | None = None
    ) -> tuple[str, ...]:
        return fonts.wrap(text, self._size(style), style.weight, self.px(width), most)

    def text(
        self,
        text: str,
        box: Box,
        style: Style,
        colour: Colour,
        align: Align = "left",
        kept_at_end: int = 0,
    ) -> None:
        """One line, centred in height. If too long it is set smaller, and then cut short."""
        usual = self.px(style.size)
        size = max(min(self._size(style), self.px(box.h)), usual)
        self._line(text, box, style, (size, usual * _SMALLEST_SQUEEZE), colour, align, kept_at_end)

    def paragraph(
        self, text: str, box: Box, style: Style, colour: Colour, align: Align, *, middle: bool
    ) -> None:
        usual, width, pitch = self.px(style.size), self.px(box.w), style.line
        for size in range(self._size(style), usual, -1):
            lines = fonts.wrap(text, size, style.weight, width, None)
            if (room := (box.h + _OVERHANG) / len(lines)) * self.scale >= _TIGHTEST * size:
                pitch = min(room, Style(size / self.scale).line)
                break
        else:
            size = usual
            lines = fonts.wrap(text, size, style.weight, width, max(int(box.h / pitch + 0.2), 1))
        rows = Cutter(box.centred(box.w, len(lines) * pitch) if middle else box)
        for line in lines:
            self._line(
                line, rows.top(pitch), style, (size, usual * _SMALLEST_SQUEEZE), colour, align
            )

    def _line(
        self,
        text: str,
        box: Box,
        style: Style,
        sizes: tuple[int, float],
        colour: Colour,
        align: Align,
        kept_at_end: int = 0,
    ) -> None:
        rect, (size, smallest) = self.rect(box), sizes
        while size > smallest and fonts.width(text, size, style.weight) > rect.w + 1:
            size -= 1
        shown = fonts.shorten(text, size, style.weight, rect.w + 1, kept_at_end)
        line = fonts.render(shown, size, style.weight, colour)
        spare = rect.w - line.get_width()
        x = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        self.surface.blit(line, (x, rect.y + (rect.h - line.get_height()) // 2))

    def _centre(self, picture: pygame.Surface, box: Box) -> None:
        self.surface.blit(picture, picture.get_rect(center=self.rect(box).center))


@lru_cache(maxsize=32)
def _suit_sign(suit: Suit, size: int, colour: Colour) -> pygame.Surface:
    sign = render_suit(suit, size, colour[:3])
    sign.set_alpha(colour[3] if len(colour) == 4 else 255)
    return sign


@lru_cache(maxsize=120)
def _card_sprite(card: Card, width: int, height: int, four: bool) -> tuple[pygame.Surface, int]:
    """A card with the faint shadow that sets it off from the one below, and that margin."""
    margin = max(round(width * CORNER / 2), 2)
    sprite = pygame.Surface((width + 2 * margin, height + 2 * margin), pygame.SRCALPHA)
    shapes.draw_shadow(sprite, pygame.Rect(margin, margin, width, height), margin, 70)
    sprite.blit(render_card(card, width, height, four), (margin, margin))
    return sprite, margin


@lru_cache(maxsize=16)
def _tilted(card: Card, width: int, height: int, four: bool, degrees: float) -> pygame.Surface:
    # Turned at twice the size, because turning blurs.
    large, _ = _card_sprite.__wrapped__(card, 2 * width, 2 * height, four)
    return pygame.transform.smoothscale_by(pygame.transform.rotozoom(large, degrees, 1), 0.5)
