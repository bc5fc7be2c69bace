"""Cards and moves as text: `7S`, `7S-3`, `7S-e`, `AS-up`. `str()` writes them."""

import re
import unicodedata

from eightoff.shared.engine.cards import PACK, RANK_LETTERS, Card
from eightoff.shared.engine.moves import MOVES, PLACES, Move
from eightoff.shared.errors import InputError
from eightoff.shared.text import excerpt

_CARDS = {str(card): card for card in PACK}
_PLACES = {str(place).upper(): place for place in PLACES}
_CANONICAL_MOVES = {str(move): move for moves in MOVES for move in moves}
_PLAIN = str.maketrans(
    "♣♦♥♠♧♢♡♤‐‑‒–—−",
    "CDHSCDHS------",
    # Emoji selectors, zero-width spaces, and the marks that mail and editors slip in.
    "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff\x1a\x00",
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# Normalising sorts each run of accents, in a time that grows with the square of its length.
_NORMALISED_AT_ONCE = 64


def plain(text: str) -> str:
    """The text in capitals, with suit signs as letters and every kind of dash as a hyphen."""
    text = _TERMINAL_COLOUR.sub("", text)
    if not text.isascii():
        starts = range(0, len(text), _NORMALISED_AT_ONCE)
        pieces = (text[start : start + _NORMALISED_AT_ONCE] for start in starts)
        text = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)
    return text.translate(_PLAIN).upper()


def close_hyphens(text: str) -> str:
    """`7S - 3` as `7S-3`."""
    return "-".join(map(str.strip, text.split("-")))


def find_rank(text: str) -> int | None:
    """The rank that some `plain` text names, if any."""
    letter = "T" if text == "10" else text
    return RANK_LETTERS.index(letter) + 1 if len(letter) == 1 and letter in RANK_LETTERS else None


def find_card(text: str) -> Card | None:
    """The card that some `plain` text names, if any."""
    return _CARDS.get(text.replace("10", "T"))


def parse_card(text: str) -> Card:
    card = find_card(plain(text).strip())
    if card is None:
        raise InputError("“{text}” is not a card. Write it like 7S or TH.", text=excerpt(text))
    return card


def parse_move(text: str) -> Move:
    """Read a move. Whether it is legal is for `Position.play` to say."""
    if text in _CANONICAL_MOVES:
        return _CANONICAL_MOVES[text]
    card_text, _, place_text = plain(text).partition("-")
    card, place = find_card(card_text.strip()), _PLACES.get(place_text.strip())
    if card is None or place is None:
        raise InputError(
            "“{text}” is not a move. Write it like 7S-3, 7S-e or AS-up.", text=excerpt(text)
        )
    return MOVES[card][place]
