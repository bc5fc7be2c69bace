"""A same-suit, kings-only position as bit masks.

Each suit has 15 bits: a spare one, the *throne*, then king down to ace. So `bit << 1` is the
card that may lie on this one, and `bit >> 1` is its parent, which follows it to the foundation.
A throne stands for the floor of a column that its king holds.

A card is *fixed* while it lies where it started, and *loose* once it lies in a cell, on its
parent, or on its throne.

Adding `bit << 1` to a mask carries through the run of cards on `bit` and clears it. So
`(mask + (bits << 1)) & mask` is what is left of `mask` without the runs that hang on `bits`.
"""

from typing import NamedTuple

from eightoff.shared.engine.cards import PACK, Suit
from eightoff.shared.engine.rules import Position

SUIT_WIDTH = 15
BIT = tuple(1 << (card.suit * SUIT_WIDTH + SUIT_WIDTH - card.rank) for card in PACK)
CARD = dict(zip(BIT, PACK, strict=True))
THRONES = sum(2 << (suit * SUIT_WIDTH) for suit in Suit)
KINGS = THRONES << 1
CARDS = sum(BIT)

# A fixed card or a throne: its own bit; the one that is left bare when it goes (0 for a bare
# column); the loose cards that lie between the two; and all the cards under it.
Fixed = tuple[int, int, int, int]
# By `bit.bit_length()`. As keys of a dictionary, powers of two would all collide.
Under = list[Fixed]


class Masks(NamedTuple):
    """A position as sets of bits, which is how the search reads it."""

    tops: int  # the last fixed card of each column, or its throne
    loose: int
    wanted: int  # the next card for each foundation
    under: Under


def bits(mask: int) -> list[int]:
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found


def cards_left(wanted: int) -> int:
    """The cards that are not up: in each suit, the wanted one and all the bits below it."""
    return (wanted << 1) - (THRONES >> 1) & CARDS


_UNDER_THRONES: Under = [(1 << index >> 1, 0, 0, 0) for index in range(len(Suit) * SUIT_WIDTH + 1)]
_INDEXED = [(bit, bit.bit_length(), bit << 1) for bit in BIT]


def masks_of(position: Position) -> Masks:
    under = _UNDER_THRONES.copy()
    tops = loose = 0
    for column in position.columns:
        top = run = buried = 0
        child = KINGS  # what could lie here in order
        for card in column:
            bit, index, next_child = _INDEXED[card]
            if bit & child:
                top = top or bit >> 1
                run |= bit
            else:
                under[index] = (bit, top, run, buried)
                top, run = bit, 0
            buried |= bit
            child = next_child
        tops |= top
        loose |= run
    for held in position.cells:
        if held is not None:
            loose |= BIT[held]
    wanted = 0
    for suit, rank in enumerate(position.foundations):
        wanted |= BIT[suit] >> rank
    return Masks(tops, loose, wanted, under)
