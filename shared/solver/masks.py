"""A same-suit, kings-only position as bit masks.

Each suit has 15 bits: a spare one, the *throne*, then king down to ace. So `bit << 1` is the
card that may lie on this one, and `bit >> 1` is its parent, which follows it to the foundation.
A throne stands for the floor of a column that its king holds.

A card is *fixed* while it lies where it started, and *loose* once it lies in a cell, on its
parent, or on its throne.
"""

from typing import NamedTuple

from eightoff.shared.cards import KING, PACK, Suit
from eightoff.shared.rules import Position

_SUIT_WIDTH = 15
BIT = tuple(1 << (card.suit * _SUIT_WIDTH + _SUIT_WIDTH - card.rank) for card in PACK)
CARD = dict(zip(BIT, PACK, strict=True))
THRONES = sum(2 << (suit * _SUIT_WIDTH) for suit in Suit)
KINGS = THRONES << 1
assert sum(BIT[card] for card in PACK if card.rank == KING) == KINGS


class Masks(NamedTuple):
    tops: int  # the last fixed card of each column, or its throne
    loose: int
    wanted: int  # the next card for each foundation
    # For each fixed card and throne: the fixed card or throne that leaves bare when it goes,
    # and the loose cards that lie between the two.
    under: dict[int, tuple[int, int]]


def masks_of(position: Position) -> Masks:
    under: dict[int, tuple[int, int]] = dict.fromkeys(bits(THRONES), (0, 0))
    tops = loose = 0
    for column in position.columns:
        top = chain = last = 0
        for card in column:
            bit = BIT[card]
            if bit >> 1 == last:
                chain |= bit
            elif not last and bit & KINGS:
                top, chain = bit >> 1, bit
            else:
                under[bit] = (top, chain)
                top, chain = bit, 0
            last = bit
        tops |= top
        loose |= chain
    for held in position.cells:
        if held is not None:
            loose |= BIT[held]
    wanted = 0
    for suit, rank in enumerate(position.foundations):
        wanted |= BIT[suit] >> rank
    return Masks(tops, loose, wanted, under)


def bits(mask: int) -> list[int]:
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found
