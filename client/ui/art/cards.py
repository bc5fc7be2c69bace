"""Card faces, drawn from vectors at the size asked for.

Lengths are in the units of a card 100 wide and 140 high, with x measured from the centre line.
"""

import pygame

from eightoff.client.ui.art import fonts
from eightoff.client.ui.art.raster import rasterise, render_suit
from eightoff.shared.art.courts import court_svg
from eightoff.shared.art.inks import CREAM, DARK_GOLD, GOLD, PALE_GOLD
from eightoff.shared.art.strokes import dot, group, line, mirrored, ring, shape
from eightoff.shared.art.suits import Rgb, suit_colour, suit_svg, svg_colour
from eightoff.shared.engine.cards import ACE, JACK, KING, QUEEN, Card, Suit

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

# The pips start at 38, so that none peeps out of a column at its usual spacing.
_BODY_CENTRE, _BODY_REACH = 84.5, 46.5
_PIP_COLUMN = 25

# Pips as (column, row), each from -1 to 1.
_ENDS = ((0, -1), (0, 1))
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT = (*_CORNERS, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
_PIPS: dict[int, tuple[tuple[float, float], ...]] = {
    2: ((0, -0.8), (0, 0.8)),
    3: (*_ENDS, (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -0.5)),
    8: (*_SIX, (0, -0.5), (0, 0.5)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}
_PIP_SIZES = {2: 28, 3: 26, 4: 25, 5: 25, 6: 24, 7: 22, 8: 22, 9: 20, 10: 20}
# As (drop, size). A heart's weight is high and a spade's low, so each is moved to look centred.
_ACE_PIPS = {
    Suit.CLUBS: (-2.5, 53),
    Suit.DIAMONDS: (0, 61),
    Suit.HEARTS: (3.5, 53),
    Suit.SPADES: (-2, 56),
}


def render_card(card: Card, width: int, height: int, four_colour: bool = False) -> pygame.Surface:
    """The face of a card, transparent outside its rounded corners."""
    colour = suit_colour(card.suit, four_colour)
    picture = ""
    if card.rank == ACE:
        picture = _ace_svg(card.suit, colour)
    elif card.rank >= JACK:
        picture = court_svg(card, colour)
    placement = f"translate({width / 2} 0) scale({width / _WIDTH} {height / _HEIGHT})"
    face = rasterise(_blank_svg(width, height) + group(placement, picture), width, height)
    if card.rank in _PIPS:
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
    size = round(_PIP_SIZES[card.rank] * width / _WIDTH)
    # With the parity of the card's width, the middle column is centred on whole pixels.
    size -= (width - size) % 2
    upright = render_suit(card.suit, size, colour)
    inverted = pygame.transform.flip(upright, False, True)
    column_step = round(_PIP_COLUMN * width / _WIDTH)
    middle = round(_BODY_CENTRE * height / _HEIGHT - size / 2)
    reach = _BODY_REACH * height / _HEIGHT - size / 2
    for column, row in _PIPS[card.rank]:
        corner = ((width - size) // 2 + column * column_step, middle + round(row * reach))
        face.blit(inverted if row > 0 else upright, corner)


def _ace_svg(suit: Suit, colour: Rgb) -> str:
    """One large inlaid pip in a gold sunburst."""
    long_ray = shape("M0-44.5L1.1-38L0-36.5L-1.1-38Z", GOLD)
    sunburst = ring(24, long_ray + group("rotate(7.5)", dot(0, -38, 0.8, GOLD)))
    medallion = dot(0, 0, 35, DARK_GOLD) + dot(0, 0, 34.3, CREAM)
    drop, size = _ACE_PIPS[suit]
    pip = group(
        f"translate(0 {drop}) scale({size / 100})",
        suit_svg(suit, 0, 0, 100, svg_colour(colour)),
        _inlay_svg(suit),
    )
    return group(f"translate(0 {_BODY_CENTRE - 1.5})", sunburst, medallion, pip)


def _inlay_svg(suit: Suit) -> str:
    """Gold filigree to fit a suit sign of size 100."""
    bud = shape("M0 0Q7-10 0-22Q-7-10 0 0Z", PALE_GOLD)
    scrolls = mirrored(
        line("M0 30C3 12 34 2 34-18C34-35 12-36 12-21C12-12 24-12 24-20", PALE_GOLD, 1.8),
        dot(22.5, -21, 2.6, PALE_GOLD),
    ) + group("translate(0 9)", bud)
    if suit is Suit.HEARTS:
        return scrolls
    if suit is Suit.SPADES:
        return group("translate(0 -6) scale(.92 -.88)", scrolls)
    if suit is Suit.DIAMONDS:
        border = mirrored(line("M0-38Q13-17 31 0Q13 17 0 38", PALE_GOLD, 1.5))
        return border + ring(4, group("scale(.8) translate(0 -4)", bud))
    sprig = (
        line("M0 0V-24", PALE_GOLD, 1.6)
        + group("translate(0 -24)", bud)
        + mirrored(group("translate(0 -21) rotate(52) scale(.8)", bud))
    )
    sprigs = sprig + mirrored(group("rotate(104) scale(.92)", sprig))
    return group("translate(0 4)", sprigs, dot(0, 0, 2.8, PALE_GOLD))
