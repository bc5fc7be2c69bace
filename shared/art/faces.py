"""What a card shows below its rank and suit: pips, an ace's medallion or a portrait.

Lengths are in the units of a card 100 wide and 140 high, with x measured from the centre line.
"""

from eightoff.shared.art.courts import court_svg
from eightoff.shared.art.inks import CREAM, DARK_GOLD, GOLD, PALE_GOLD
from eightoff.shared.art.strokes import dot, group, line, mirrored, ring, shape
from eightoff.shared.art.suits import Rgb, suit_svg, svg_colour
from eightoff.shared.engine.cards import ACE, Card, Suit

# The pips start at 38, so that none peeps out of a column at its usual spacing.
BODY_CENTRE, BODY_REACH = 84.5, 46.5
PIP_COLUMN = 25

# Pips as (column, row), each from -1 to 1.
_ENDS = ((0, -1), (0, 1))
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT = (*_CORNERS, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
PIPS: dict[int, tuple[tuple[float, float], ...]] = {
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
PIP_SIZES = {2: 28, 3: 26, 4: 25, 5: 25, 6: 24, 7: 22, 8: 22, 9: 20, 10: 20}
# As (drop, size). A heart's weight is high and a spade's low, so each is moved to look centred.
_ACE_PIPS = {
    Suit.CLUBS: (-2.5, 53),
    Suit.DIAMONDS: (0, 61),
    Suit.HEARTS: (3.5, 53),
    Suit.SPADES: (-2, 56),
}


def picture_svg(card: Card, colour: Rgb) -> str:
    if card.rank not in PIPS:
        return _ace_svg(card.suit, colour) if card.rank == ACE else court_svg(card, colour)
    size = PIP_SIZES[card.rank]
    sign, reach = suit_svg(card.suit, 0, 0, size, svg_colour(colour)), BODY_REACH - size / 2
    pips = []
    for column, row in PIPS[card.rank]:
        transform = f"translate({column * PIP_COLUMN} {BODY_CENTRE + row * reach:.1f})"
        if row > 0:
            transform += " scale(1 -1)"
        pips.append(group(transform, sign))
    return "".join(pips)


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
    return group(f"translate(0 {BODY_CENTRE - 1.5})", sunburst, medallion, pip)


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
