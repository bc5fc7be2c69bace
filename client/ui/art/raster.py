"""SVG into pixels."""

import io

import pygame

from eightoff.shared.art.suits import Rgb, suit_svg, svg_colour
from eightoff.shared.engine.cards import Suit


def rasterise(elements: str, width: int, height: int) -> pygame.Surface:
    """Draw SVG elements whose unit is the pixel. The loader ignores text, use and clipPath."""
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f"{elements}</svg>"
    )
    loaded = pygame.image.load_sized_svg(io.BytesIO(document.encode()), (width, height))
    # In the window's own order of bytes, or else a blit would take forty times as long.
    return pygame.image.frombytes(pygame.image.tobytes(loaded, "BGRA"), loaded.get_size(), "BGRA")


def render_suit(suit: Suit, size: int, colour: Rgb) -> pygame.Surface:
    """The sign alone, filling a transparent square."""
    # The loader flattens curves coarsely, which shows on a small sign unless it is drawn large.
    sign = suit_svg(suit, size, size, 2 * size, svg_colour(colour))
    large = rasterise(sign, 2 * size, 2 * size)
    large.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    surface = pygame.transform.smoothscale(large, (size, size))
    # Colouring last keeps the transparent black around the sign from darkening its edge.
    surface.fill((*colour, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return surface
