"""Card faces, drawn from vectors at the size asked for.

Lengths are in the units of a card 100 wide and 140 high, with x measured from the centre line.
"""

import pygame

from eightoff.client.ui.art import fonts
from eightoff.client.ui.art.raster import rasterise, render_suit
from eightoff.shared.art.faces import (
    BODY_CENTRE,
    BODY_REACH,
    PIP_COLUMN,
    PIP_SIZES,
    PIPS,
    picture_svg,
)
from eightoff.shared.art.strokes import group
from eightoff.shared.art.suits import Rgb, suit_colour, svg_colour
from eightoff.shared.engine.cards import ACE, JACK, KING, QUEEN, Card

CORNER = 0.075
"""The radius of a card's corners, as a share of its width."""

_WIDTH, _HEIGHT = 100, 140
_PAPER = (253, 251, 245)
_EDGE = "#9a9488"

# The index ends above 28, the least that shows of a covered card.
_INDEX_TOP, _INDEX_HEIGHT, _INDEX_MARGIN = 4.5, 20.5, 7
_CAPITAL_HEIGHT_PER_EM = 0.652
# The font's Q hangs below the index, so the queen has an O with a tail of our own.
_RANK_LABELS = {ACE: "A", JACK: "J", QUEEN: "O", KING: "K"}


def render_card(card: Card, width: int, height: int, four_colour: bool = False) -> pygame.Surface:
    """The face of a card, transparent outside its rounded corners."""
    colour = suit_colour(card.suit, four_colour)
    picture = "" if card.rank in PIPS else picture_svg(card, colour)  # pips go on whole pixels
    placement = f"translate({width / 2} 0) scale({width / _WIDTH} {height / _HEIGHT})"
    face = rasterise(_blank_svg(width, height) + group(placement, picture), width, height)
    if card.rank in PIPS:
        _draw_pips(face, card, colour)
    _draw_index(face, card, colour)
    return face


def _blank_svg(width: int, height: int) -> str:
    # A whole number of pixels keeps the edge sharp.
    edge = max(1, round(width / 170))
    radius = CORNER * width
    return (
        f'<rect width="{width}" height="{height}" rx="{radius}" fill="{_EDGE}"/>'
        f'<rect x="{edge}" y="{edge}" width="{width - 2 * edge}" height="{height - 2 * edge}" '
        f'rx="{radius - edge}" fill="{svg_colour(_PAPER)}"/>'
    )


def _draw_index(face: pygame.Surface, card: Card, colour: Rgb) -> None:
    width, height = face.get_size()
    top = round(_INDEX_TOP * height / _HEIGHT)
    size = round((_INDEX_TOP + _INDEX_HEIGHT) * height / _HEIGHT) - top
    margin = round(_INDEX_MARGIN * width / _WIDTH)

    font = fonts.load(fonts.own_font("Bold"), round(size / _CAPITAL_HEIGHT_PER_EM))
    label = font.render(_RANK_LABELS.get(card.rank, str(card.rank)), True, colour)
    ink = label.get_bounding_rect()
    face.blit(label, (margin - ink.left, top + size - font.get_ascent()))
    if card.rank == QUEEN:
        face.blit(_queen_tail(size, colour), (margin, top))

    sign_size = size + round(size / 14)
    sign = render_suit(card.suit, sign_size, colour)
    face.blit(sign, (width - margin - sign_size, top - (sign_size - size + 1) // 2))


def _queen_tail(capital_height: int, colour: Rgb) -> pygame.Surface:
    tail = (
        f'<path transform="scale({capital_height / 100})" d="M40 67L54 54L101 94L87 107Z" '
        f'fill="{svg_colour(colour)}"/>'
    )
    return rasterise(tail, 2 * capital_height, 2 * capital_height)


def _draw_pips(face: pygame.Surface, card: Card, colour: Rgb) -> None:
    width, height = face.get_size()
    size = round(PIP_SIZES[card.rank] * width / _WIDTH)
    # With the parity of the card's width, the middle column is centred on whole pixels.
    size -= (width - size) % 2
    upright = render_suit(card.suit, size, colour)
    inverted = pygame.transform.flip(upright, False, True)
    column_step = round(PIP_COLUMN * width / _WIDTH)
    middle = round(BODY_CENTRE * height / _HEIGHT - size / 2)
    reach = BODY_REACH * height / _HEIGHT - size / 2
    for column, row in PIPS[card.rank]:
        corner = ((width - size) // 2 + column * column_step, middle + round(row * reach))
        face.blit(inverted if row > 0 else upright, corner)
