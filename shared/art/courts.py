"""The jack, queen and king: half-length portraits in an arched niche.

Lengths are in the units of a card 100 wide and 140 high, with x measured from the centre line.
"""

from importlib.resources import files
from typing import NamedTuple

from eightoff.shared.art.inks import CREAM, DARK_GOLD, GOLD, INK, IVORY, PALE_GOLD
from eightoff.shared.art.strokes import bead, dot, edged, group, line, mirrored, ring, shape
from eightoff.shared.art.suits import Rgb, suit_svg, svg_colour
from eightoff.shared.engine.cards import JACK, KING, QUEEN, Card, Suit

_NICHE = "M-43 133V75A43 43 0 0 1 43 75V133Z"
_NAVY = "#223462"
_SLATE = "#44649e"
_LIPS = "#b5323c"
_SHADE = "#4a1c10"

_SKINS = {
    Suit.CLUBS: "#d9a172",
    Suit.DIAMONDS: "#f3c9a0",
    Suit.HEARTS: "#fadabd",
    Suit.SPADES: "#f4d3b6",
}
# For the jack, the queen and the king.
_HAIR = {
    Suit.CLUBS: ("#3a2620", "#33222a", "#45302a"),
    Suit.DIAMONDS: ("#9a4d24", "#a8481f", "#96522a"),
    Suit.HEARTS: ("#c98b32", "#6b3722", "#d5d3d2"),
    Suit.SPADES: ("#6b4226", "#23253d", "#9aa3b4"),
}
_KING_CROWNS = {
    Suit.CLUBS: "L18 46Q13 55 8.5 45Q4.5 54 0 42",
    Suit.DIAMONDS: "L18 46L11.5 53L8.5 45L4.5 52L0 42",
    Suit.HEARTS: "L18 46Q7 59 0 42",
    Suit.SPADES: "L18 46L8.5 53L0 42",
}
_TIARAS = {
    Suit.CLUBS: "L15 53Q10.5 58 7.5 50Q3.5 56 0 45",
    Suit.DIAMONDS: "L15 53L9.5 56L7.5 50L4 54L0 45",
    Suit.HEARTS: "L15 53Q11 53 9.5 57Q9 50 4.5 52Q4 48 0 45",
    Suit.SPADES: "L15 53Q5 59 0 45",
}


class _Appearance(NamedTuple):
    suit: Suit
    robe: str
    trim: str
    skin: str
    hair: str


def court_svg(card: Card, colour: Rgb) -> str:
    """The framed portrait, which leaves the top 30 units of the card clear."""
    is_black = max(colour) < 64
    look = _Appearance(
        suit=card.suit,
        robe=svg_colour(colour),
        trim=_SLATE if is_black else _NAVY,
        skin=_SKINS[card.suit],
        hair=_HAIR[card.suit][card.rank - JACK],
    )
    figure = {JACK: _jack, QUEEN: _queen, KING: _king}[card.rank](look)
    jewel = look.trim if is_black else look.robe
    held = group("translate(-30 0)", _regalia(card, jewel), _hand(look))
    # The two suits of a colour face opposite ways, as one more thing to tell them apart by.
    facing = 1 if card.suit in (Suit.HEARTS, Suit.SPADES) else -1
    return (
        _backdrop(jewel) + group(f"scale({facing} 1)", figure, held) + line(_NICHE, DARK_GOLD, 1.1)
    )


def _regalia(card: Card, colour: str) -> str:
    """The thing in a figure's hand: upright on x = 0, gripped at y = 120, at most 11 to a side."""
    drawing = files("eightoff.shared.art").joinpath("regalia", f"{card}.svg").read_text("utf-8")
    return "".join(drawing.splitlines()[2:-1]).replace("currentColor", colour)


def _backdrop(tint: str) -> str:
    ray = shape("M-1.7-26L-2.8-42.9H2.8L1.7-26Z", IVORY, 0.5)
    return (
        shape(_NICHE, tint, 0.2)
        + group("translate(0 75)", ring(24, ray))
        + dot(0, 75, 28, GOLD)
        + dot(0, 75, 27.4, CREAM)
    )


def _hand(look: _Appearance) -> str:
    cuff = edged("M-2 118L-7.5 120.5Q-8 126-3 128.5L1 123Z", IVORY)
    fist = "M-1 116H2.5Q4.6 116 4.6 118.5V122Q4.6 124.5 2 124.5H-1Q-5 124.5-4.6 121Q-4.5 116-1 116Z"
    fingers = line("M.5 118.3H4.2M.5 120.4H4.2M.5 122.5H4", "#a9704c", 0.4)
    return cuff + shape(fist, look.skin) + fingers


def _head(look: _Appearance) -> str:
    """Neck, face, eyes and nose. Each figure adds its own brows and mouth."""
    return (
        shape("M-5 84H5V95L0 99L-5 95Z", look.skin)
        + shape("M-5 84H5V90Q0 95-5 91Z", _SHADE, 0.2)
        + shape("M-12 62H12V75C12 84 6 90.5 0 90.5C-6 90.5-12 84-12 75Z", look.skin)
        + shape("M12 62V75C12 84 6 90.5 0 90.5C6 87 9 82 9 75V62Z", _SHADE, 0.1)
        + mirrored(
            dot(7, 79.5, 2.4, "#e8584e", 0.2),
            shape("M2.6 73.8Q5.4 70.8 8.5 73.6Q5.5 76.2 2.6 73.8Z", IVORY),
            dot(5.4, 73.5, 1.35, INK),
            line("M2.6 73.7Q5.4 70.8 8.7 73.5", INK, 0.7),
        )
        + line("M.8 74.5L1.8 79.4Q.4 80.6-1.2 79.9", "#a9653f", 0.6)
    )


def _king(look: _Appearance) -> str:
    ermine_tail = "M{} {}q1.7 2.8 0 4.2q-1.7-1.4 0-4.2Z"
    body = (
        shape("M-43 133V116Q-41 100-14 93H14Q41 100 43 116V133Z", look.robe)
        + shape("M-14 93H14V133H-14Z", look.trim)
        + mirrored(
            line("M23 110V132", GOLD, 0.8),
            line("M26 114Q35 113 42 119", GOLD, 0.8),
            edged("M10 90Q28 93 37 103Q31 111 20 111V133H12Q13 110 8 100Z", IVORY),
            *(
                shape(ermine_tail.format(x, y), INK)
                for x, y in ((19, 96), (28, 100.5), (22, 104), (16, 111), (16.2, 122))
            ),
        )
        + line("M-10.5 105Q0 124 10.5 105", GOLD, 1.2)
        + dot(0, 120.5, 8.2, GOLD)
        + dot(0, 120.5, 7, IVORY)
        + suit_svg(look.suit, 0, 120.5, 10, look.robe)
    )
    hair = mirrored(
        shape("M0 60H13Q18 70 17 82Q21 85 19 89Q16 93 10 90H0Z", look.hair),
        line("M14.5 68Q16 76 14.5 83Q17.5 86 15.5 88", _highlight(look), 0.5),
    )
    beard_tip = 108 if look.suit in (Suit.HEARTS, Suit.SPADES) else 103
    beard = (
        shape(
            f"M-12.4 75Q-11 82-6 82H6Q11 82 12.4 75C16 90 9 100 0 {beard_tip}"
            "C-9 100-16 90-12.4 75Z",
            look.hair,
        )
        + mirrored(
            line(f"M9.5 89Q8.5 95 4.5 {beard_tip - 7}M4.5 90Q4.5 95 2 98", _highlight(look), 0.5),
            line("M2.6 69.8Q6 67.9 9.3 69.8", _brow(look), 1.3),
        )
        + shape("M-3.2 84H3.2Q2.5 87.2 0 87.2Q-2.5 87.2-3.2 84Z", "#c9675c")
        + mirrored(
            edged("M0 81.4C4 79.5 6 84.5 10.5 82.5C9 87 3 86.5 0 84Z", look.hair, _highlight(look))
        )
    )
    crown = (
        shape("M-15 56C-15 42 15 42 15 56Z", look.robe)
        + _coronet(f"M0 63H14{_KING_CROWNS[look.suit]}")
        + edged("M-14.5 60Q0 57.5 14.5 60V65.5Q0 63-14.5 65.5Z", PALE_GOLD)
        + mirrored(
            bead(18, 45.5, 1.4), dot(10.5, 62.2, 1.2, look.robe), dot(5.3, 61.7, 1, look.trim)
        )
        + dot(0, 61.5, 1.4, look.robe)
        + bead(0, 40.5, 1.8)
        + suit_svg(look.suit, 0, 53.5, 6.5, look.robe)
    )
    return body + hair + _head(look) + beard + crown


def _queen(look: _Appearance) -> str:
    collar = mirrored(
        edged("M8 106L25 106Q30 97 26.5 93Q28 87 23 85Q22 79 16 80L6 90Z", IVORY),
        line("M14 100L26.5 93M13 97L23 85", GOLD, 0.5),
    )
    hair = mirrored(
        shape("M-1 56C13 55 19 65 17 77C16 84 21 89 19 96Q17 103 8 102H-1Z", look.hair),
        line("M14.5 72C13 82 18 89 15.5 96", _highlight(look), 0.5),
    )
    body = (
        shape("M-39 133C-39 118-35 104-16 99H16C35 104 39 118 39 133Z", look.robe)
        + shape("M-17 101H17L11 133H-11Z", look.trim)
        + shape("M-4.8 90Q-5 97-17 99.5Q-12 111 0 112Q12 111 17 99.5Q5 97 4.8 90Z", look.skin)
        + mirrored(
            line("M17.5 100Q12 111.5 0 112.3", GOLD, 1.8),
            line("M16 104L11.5 132.5", GOLD, 0.9),
            line("M21 103Q24 110 21.5 119M27 106.5Q30 112 28.5 120", GOLD, 0.6),
            line("M19 120Q28 124 36.5 120.5", GOLD, 1.6),
        )
        + suit_svg(look.suit, 0, 122.5, 12, PALE_GOLD)
    )
    necklace = mirrored(
        *(bead(x, y, 0.8, IVORY) for x, y in ((6.6, 97), (5, 99.3), (2.7, 101))),
        bead(12.6, 82.5, 1.2),
    ) + bead(0, 102.8, 1.7, look.robe)
    features = mirrored(
        shape("M-.1 62Q3 68.5 10.5 70Q12 73 11.8 78L14 70L12 60H-.1Z", look.hair),
        line("M2.8 70.3Q5.5 68.6 8.4 70.2", _brow(look), 0.55),
        line("M8.3 73.3L9.7 72.5", INK, 0.6),
    ) + shape("M-3.3 84Q-1.4 82.1 0 83.1Q1.4 82.1 3.3 84Q0 88-3.3 84Z", _LIPS)
    tiara = (
        _coronet(f"M0 59.5Q7 59.5 12 62.5{_TIARAS[look.suit]}")
        + line("M-12 62.3Q0 56.8 12 62.3", PALE_GOLD, 1.5)
        + mirrored(bead(15.2, 52.3, 1.2, IVORY))
        + bead(0, 44, 1.5, IVORY)
        + shape("M0 51.5L2 54.5L0 57.5L-2 54.5Z", look.robe)
    )
    return collar + hair + body + _head(look) + necklace + features + tiara


def _jack(look: _Appearance) -> str:
    body = (
        shape("M-40 133V118Q-38 101-10 96H10Q38 101 40 118V133Z", look.trim)
        + mirrored(
            shape("M25 107Q27.5 112 27 120Q24 114 25 107Z", PALE_GOLD),
            shape("M31 109Q34.5 114 34 121Q30.5 116 31 109Z", PALE_GOLD),
            line("M21 125Q30 127 39.3 125", GOLD, 1.4),
        )
        + shape("M-22 99L-10 96H10L22 99L18 133H-18Z", look.robe)
        + mirrored(line("M22 99.5L18 132.5", GOLD, 1.4))
        + edged("M-9.5 111H9.5V120Q9.5 127 0 131Q-9.5 127-9.5 120Z", IVORY, GOLD)
        + suit_svg(look.suit, 0, 119.7, 12, look.robe)
    )
    hair = mirrored(shape("M-1 60H13Q17 70 16.5 79Q17 86 10 86H-1Z", look.hair))
    collar = mirrored(edged("M0 99L5.5 92.5L14 97L8 106Z", IVORY)) + bead(0, 100, 1.3)
    moustache = mirrored(shape("M0 81.3Q3 80.4 6.5 82.4Q3 83.8 0 82.4Z", look.hair))
    features = (
        shape("M-13 62H13L12.5 76L10.5 67Q-2 69-8 65.5Q-11 69-12.5 76Z", look.hair)
        + mirrored(line("M2.8 70.2Q5.5 68.9 8.6 70", _brow(look), 0.85))
        + line("M-3 84.3Q0 86.2 3.2 84.1", "#a3473c", 0.9)
        + ("" if look.suit.is_red else moustache)
    )
    feather = edged("M7 60C4 48 13 40 26 44C22 45 24 48 19.5 50C20 54 13 58 7 60Z", IVORY) + line(
        "M7 60Q11 47 22 44.5", GOLD, 0.7
    )
    cap = (
        shape("M-14 63C-27 59-19 48-3 48.5C10 48.5 21 55 14 63Z", look.robe)
        + line("M-10 60Q-15 55-10 51M-3 59Q-5 54-2 50", GOLD, 0.5)
        + feather
        + shape("M-14.5 61Q0 56.5 14.5 61V65.5Q0 61-14.5 65.5Z", look.trim)
        + line("M-14.3 65.3Q0 61 14.3 65.3", GOLD, 0.9)
        + bead(7.5, 60.5, 2)
    )
    return body + hair + _head(look) + collar + features + group("rotate(-7 0 64)", cap)


def _coronet(right_half: str) -> str:
    """Gold points, from an outline that starts and ends on the centre line."""
    return mirrored(edged(right_half, GOLD)) + shape(right_half, DARK_GOLD, 0.25)


def _blend(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _highlight(look: _Appearance) -> str:
    """A colour for strands, which shows on dark hair as on grey."""
    is_pale = sum(bytes.fromhex(look.hair[1:])) > 3 * 128
    return _blend(look.hair, INK if is_pale else PALE_GOLD, 0.3)


def _brow(look: _Appearance) -> str:
    return _blend(look.hair, INK, 0.35)
