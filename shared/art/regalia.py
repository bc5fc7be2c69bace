"""What the court figures hold, and the strokes and colours that they are drawn with."""

from eightoff.shared.engine.cards import JACK, KING, QUEEN, Card, Suit

GOLD = "#e0ae42"
DARK_GOLD = "#ad7c22"
PALE_GOLD = "#f6dc98"
CREAM = "#fcf1d2"
IVORY = "#fffcf2"
INK = "#1d2033"
_STEEL = "#eef2f7"
_DARK_STEEL = "#8b9ab3"
_STEM = "#3f6a63"


def shape(outline: str, colour: str, opacity: float = 1) -> str:
    return f'<path d="{outline}" fill="{colour}" opacity="{opacity}"/>'


def edged(outline: str, colour: str, edge: str = DARK_GOLD) -> str:
    """A shape with a hairline, for pale things on a pale ground."""
    return (
        f'<path d="{outline}" fill="{colour}" stroke="{edge}" stroke-width=".55" '
        'stroke-linejoin="round"/>'
    )


def line(course: str, colour: str, width: float) -> str:
    return (
        f'<path d="{course}" fill="none" stroke="{colour}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def dot(x: float, y: float, radius: float, colour: str, opacity: float = 1) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" opacity="{opacity}"/>'


def bead(x: float, y: float, radius: float, colour: str = GOLD) -> str:
    return dot(x, y, radius + 0.5, DARK_GOLD) + dot(x, y, radius, colour)


def group(transform: str, *elements: str) -> str:
    return f'<g transform="{transform}">{"".join(elements)}</g>'


def mirrored(*elements: str) -> str:
    """The elements, and their reflection in x = 0."""
    return "".join(elements) + group("scale(-1 1)", *elements)


def ring(count: int, element: str) -> str:
    """Copies of the element, turned evenly about the origin."""
    return "".join(group(f"rotate({360 * step / count})", element) for step in range(count))


def attribute_svg(card: Card, colour: str) -> str:
    """The thing in a figure's hand: upright on x = 0, gripped at y = 120, at most 11 to a side."""
    return _ATTRIBUTES[card.rank, card.suit](colour)


def _staff(top: float, colour: str = GOLD) -> str:
    return edged(f"M-1.2 {top}H1.2V132.5H-1.2Z", colour)


def _stem() -> str:
    return (
        line("M0 82V128", _STEM, 1.5)
        + shape("M0 101C-6 100-8.5 95-8.5 90C-3 91 0 95 0 101Z", _STEM)
        + shape("M0 96C5 95 7 91 7 87C2.5 88 0 91 0 96Z", _STEM)
        + line("M0 104V128", GOLD, 1.5)
    )


def _sword(colour: str) -> str:
    return (
        edged("M0 53L3.4 61V111H-3.4V61Z", _STEEL, _DARK_STEEL)
        + shape("M0 53L3.4 61V111H0Z", _DARK_STEEL)
        + edged("M-1.6 112H1.6V127H-1.6Z", GOLD)
        + edged("M-8.5 108Q0 111.5 8.5 108V111.5Q0 115-8.5 111.5Z", GOLD)
        + bead(0, 111.5, 1.9, colour)
        + bead(0, 128, 2.2)
    )


def _sceptre(colour: str) -> str:
    return (
        _staff(78)
        + edged("M0 57C4.5 62 4 67 1.5 73H-1.5C-4 67-4.5 62 0 57Z", GOLD)
        + mirrored(edged("M1 74C2 66 8.5 65 8 71C7.5 74 5 74 4.5 72C3 74 3 77 1.5 80H0Z", GOLD))
        + bead(0, 76, 2.3, colour)
        + bead(0, 83, 1.8)
        + bead(0, 96, 1.6)
    )


def _orb(colour: str) -> str:
    return (
        _staff(78)
        + edged("M-1.2 69V65H-4V62.6H-1.2V59H1.2V62.6H4V65H1.2V69Z", GOLD)
        + bead(0, 75, 6.2, colour)
        + line("M-6 75Q0 78 6 75M0 69V76", GOLD, 1.5)
        + bead(0, 83.5, 1.8)
        + bead(0, 96, 1.6)
    )


def _axe(colour: str) -> str:
    return (
        _staff(64)
        + mirrored(edged("M1 71Q4.5 71 6 66Q12 74 6 83Q4.5 78 1 78Z", _STEEL, _DARK_STEEL))
        + mirrored(shape("M6 66Q12 74 6 83Q8.5 74 6 66Z", _DARK_STEEL))
        + edged("M0 57L2.4 63L0 67L-2.4 63Z", GOLD)
        + bead(0, 74.5, 2.2, colour)
        + bead(0, 96, 1.6)
    )


def _rose(colour: str) -> str:
    return _stem() + group(
        "translate(0 76)",
        ring(5, dot(0, -4.5, 3.9, colour)),
        ring(5, line("M-2.6 3.2Q0 6.4 2.6 3.2", PALE_GOLD, 0.6)),
        dot(0, 0, 2.2, GOLD),
    )


def _daisy(colour: str) -> str:
    petal = edged("M0-2Q3.2-6 0-8.8Q-3.2-6 0-2Z", IVORY)
    bloom = ring(10, petal) + bead(0, 0, 2.7) + dot(0, 0, 1, colour)
    return _stem() + group("translate(0 76)", bloom)


def _tulip(colour: str) -> str:
    return (
        _stem()
        + edged("M0 66Q7 73 0 82Q-7 73 0 66Z", GOLD)
        + mirrored(shape("M-1 83C7 84 8 77 6.5 69C2 71-1 76-1 83Z", colour))
        + line("M0 82Q.5 75 5 71", PALE_GOLD, 0.5)
    )


def _lily(colour: str) -> str:
    return (
        _stem()
        + mirrored(edged("M0 84C0 73 6 68 9.5 75C4 75 5 82 0 84Z", IVORY))
        + edged("M0 64Q7 73 0 84Q-7 73 0 64Z", IVORY)
        + line("M0 71V81", GOLD, 0.9)
        + bead(0, 84, 1.5, colour)
    )


def _spear(colour: str) -> str:
    return (
        _staff(72)
        + edged("M0 54Q7.5 68 0 74Q-7.5 68 0 54Z", _STEEL, _DARK_STEEL)
        + shape("M0 54Q7.5 68 0 74Z", _DARK_STEEL)
        + shape("M-1.5 76H1.5L4 85Q0 87-4 85Z", colour)
        + bead(0, 75.5, 1.7)
    )


def _halberd(colour: str) -> str:
    return (
        _staff(66)
        + edged("M0 54L2.3 63L0 69L-2.3 63Z", _STEEL, _DARK_STEEL)
        + edged("M6.5 75L-1 72Q-4.5 72-6 67Q-12 75-6 84Q-4.5 78-1 78Z", _STEEL, _DARK_STEEL)
        + shape("M-6 67Q-12 75-6 84Q-8.5 75-6 67Z", _DARK_STEEL)
        + bead(0, 75, 1.7, colour)
    )


def _arrow(colour: str) -> str:
    return (
        _staff(66)
        + edged("M0 56L5.5 70L0 67L-5.5 70Z", _STEEL, _DARK_STEEL)
        + shape("M0 56L5.5 70L0 67Z", _DARK_STEEL)
        + mirrored(*(shape(f"M1.2 {y}l4.3 4v3.4l-4.3-4Z", colour) for y in (82, 86.5, 91)))
    )


def _banner(colour: str) -> str:
    return (
        _staff(62)
        + shape("M-7 68H7V92L0 86L-7 92Z", colour)
        + line("M-5 80L0 75.5L5 80M-5 76L0 71.5L5 76", PALE_GOLD, 1)
        + line("M-7.5 67.5H7.5", DARK_GOLD, 1.6)
        + edged("M0 56L2.4 61L0 65L-2.4 61Z", GOLD)
    )


_ATTRIBUTES = {
    (KING, Suit.CLUBS): _sceptre,
    (KING, Suit.DIAMONDS): _axe,
    (KING, Suit.HEARTS): _orb,
    (KING, Suit.SPADES): _sword,
    (QUEEN, Suit.CLUBS): _daisy,
    (QUEEN, Suit.DIAMONDS): _tulip,
    (QUEEN, Suit.HEARTS): _rose,
    (QUEEN, Suit.SPADES): _lily,
    (JACK, Suit.CLUBS): _halberd,
    (JACK, Suit.DIAMONDS): _banner,
    (JACK, Suit.HEARTS): _arrow,
    (JACK, Suit.SPADES): _spear,
}
