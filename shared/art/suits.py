"""The four suit signs and their colours."""

from eightoff.shared.engine.cards import Suit

Rgb = tuple[int, int, int]

_BLACK = (26, 29, 40)
_RED = (194, 24, 44)
_FOUR_COLOURS = {
    Suit.CLUBS: (14, 116, 62),
    Suit.DIAMONDS: (20, 86, 192),
    Suit.HEARTS: _RED,
    Suit.SPADES: _BLACK,
}

# Each fills a square from -50 to 50. The club's leaves stand well apart and the spade is one
# pointed mass, so that the two still differ at ten pixels.
_OUTLINES = {
    Suit.CLUBS: (
        "M0-50C12.5-50 22-40.5 22-28.5C22-19 15-12 7-1C14-5.5 20-11 29-11"
        "C41-11 50-1.5 50 11C50 23.5 40.5 33 28.5 33C17 33 9 26 3.5 15"
        "C4 31 8 42 18 47V50H-18V47C-8 42-4 31-3.5 15C-9 26-17 33-28.5 33"
        "C-40.5 33-50 23.5-50 11C-50-1.5-41-11-29-11C-20-11-14-5.5-7-1"
        "C-15-12-22-19-22-28.5C-22-40.5-12.5-50 0-50Z"
    ),
    Suit.DIAMONDS: "M0-50Q18-22 41 0Q18 22 0 50Q-18 22-41 0Q-18-22 0-50Z",
    Suit.HEARTS: (
        "M0-26C4-39 13-46 24-46C38-46 48-35 48-20C48 6 16 22 0 49"
        "C-16 22-48 6-48-20C-48-35-38-46-24-46C-13-46-4-39 0-26Z"
    ),
    Suit.SPADES: (
        "M0-50C13-27 44-13 44 11C44 24 35 32 24 32C15 32 8 28 3.5 21C4.5 34 9 43 18 47V50"
        "H-18V47C-9 43-4.5 34-3.5 21C-8 28-15 32-24 32C-35 32-44 24-44 11C-44-13-13-27 0-50Z"
    ),
}


def suit_colour(suit: Suit, four_colour: bool) -> Rgb:
    if four_colour:
        return _FOUR_COLOURS[suit]
    return _RED if suit.is_red else _BLACK


def suit_svg(suit: Suit, x: float, y: float, size: float, fill: str) -> str:
    """The sign centred on (x, y)."""
    return (
        f'<path transform="translate({x} {y}) scale({size / 100})" d="{_OUTLINES[suit]}" '
        f'fill="{fill}"/>'
    )


def svg_colour(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()
