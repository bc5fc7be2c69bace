"""Antialiased boxes, shadows and the table's cloth. Sizes are in pixels."""

import random
from functools import lru_cache
from itertools import product
from math import hypot

import pygame

from eightoff.client.ui.art.raster import rasterise
from eightoff.client.ui.art.theme import Colour
from eightoff.shared.art.suits import svg_colour

_GRAIN = 128


def paint(colour: Colour, kind: str = "fill") -> str:
    """SVG attributes for a fill or a stroke."""
    opacity = colour[3] / 255 if len(colour) == 4 else 1
    return f'{kind}="{svg_colour(colour[:3])}" {kind}-opacity="{opacity}"'


def draw_box(
    surface: pygame.Surface, rect: pygame.Rect, colour: Colour, radius: int, border: int = 0
) -> None:
    """A filled rounded box, or its outline if `border` is given."""
    radius = min(radius, rect.w // 2, rect.h // 2)
    _draw_stretched(surface, rect, _box_pattern(colour, radius, border), hollow=border > 0)


def draw_shadow(surface: pygame.Surface, rect: pygame.Rect, blur: int, alpha: int) -> None:
    _draw_stretched(surface, rect.inflate(2 * blur, 2 * blur), _shadow_pattern(blur, alpha), False)


@lru_cache(maxsize=256)
def _box_pattern(colour: Colour, radius: int, border: int) -> pygame.Surface:
    side = 2 * max(radius, border) + 1
    outline = f'fill="none" stroke-width="{border}" {paint(colour, "stroke")}'
    style = outline if border else paint(colour)
    inset = border / 2
    return rasterise(
        f'<rect x="{inset}" y="{inset}" width="{side - border}" height="{side - border}" '
        f'rx="{max(radius - inset, 0)}" {style}/>',
        side,
        side,
    )


@lru_cache(maxsize=16)
def _shadow_pattern(blur: int, alpha: int) -> pygame.Surface:
    reach = 2 * blur
    pattern = pygame.Surface((2 * reach + 1, 2 * reach + 1), pygame.SRCALPHA)
    for x, y in product(range(2 * reach + 1), repeat=2):
        near = max(1 - hypot(x - reach, y - reach) / (reach + 1), 0)
        pattern.set_at((x, y), (0, 0, 0, round(alpha * near * near * (3 - 2 * near))))
    return pattern


def _draw_stretched(
    surface: pygame.Surface, rect: pygame.Rect, pattern: pygame.Surface, hollow: bool
) -> None:
    """Keep a square pattern's corners, and stretch its middle row and column to fill `rect`."""
    edge, clip = pattern.get_width() // 2, surface.get_clip()

    def spans(start: int, length: int) -> list[tuple[int, int, int, int]]:
        end = min(edge, length // 2)
        return [
            (0, end, start, end),
            (edge, 1, start + end, length - 2 * end),
            (2 * edge + 1 - end, end, start + length - end, end),
        ]

    for (sx, sw, x, w), (sy, sh, y, h) in product(spans(rect.x, rect.w), spans(rect.y, rect.h)):
        target = pygame.Rect(x, y, w, h)
        if w <= 0 or h <= 0 or not target.colliderect(clip):
            continue
        if sx == sy == edge:
            if hollow:
                continue
            target = target.clip(clip)
        piece = pattern.subsurface((sx, sy, sw, sh))
        surface.blit(pygame.transform.scale(piece, target.size), target)


@lru_cache(maxsize=1)
def cloth(size: tuple[int, int], middle: Colour, edge: Colour) -> pygame.Surface:
    """The table, lit from above its middle."""
    light = rasterise(
        '<radialGradient id="light" gradientUnits="userSpaceOnUse" cx="140" cy="90" r="250">'
        f'<stop offset="0" stop-color="{svg_colour(middle[:3])}"/>'
        f'<stop offset="1" stop-color="{svg_colour(edge[:3])}"/></radialGradient>'
        '<rect x="-5" y="-5" width="330" height="250" fill="url(#light)"/>',
        320,
        240,
    )
    opaque = pygame.Surface(light.get_size())
    opaque.blit(light, (0, 0))
    table = pygame.transform.smoothscale(opaque, size)
    # A grain like felt, which also hides the steps of the gradient.
    greys = bytes(value % 5 for value in random.Random(8).randbytes(_GRAIN**2) for _ in "RGB")
    grain = pygame.Surface((_GRAIN, _GRAIN))
    grain.blit(pygame.image.frombytes(greys, grain.get_size(), "RGB"), (0, 0))
    for corner in product(range(0, size[0], _GRAIN), range(0, size[1], _GRAIN)):
        table.blit(grain, corner, special_flags=pygame.BLEND_RGB_ADD)
    return table
