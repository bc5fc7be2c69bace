"""The 52 cards."""

from enum import IntEnum

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"


class Suit(IntEnum):
    """The four suits, in the order of a fresh pack."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


_SUITS = tuple(Suit)


class Card(int):
    """A card, which is also its index in a fresh pack: by rank, then clubs to spades.

    So `card + 4` is the next higher card of the suit, and `card & 3` is the suit. The engine
    and the solver rely on this for speed.
    """

    __slots__ = ()

    @staticmethod
    def of(rank: int, suit: int) -> "Card":
        return PACK[(rank - 1) * 4 + suit]

    @property
    def rank(self) -> int:
        """1 for an ace, to 13 for a king."""
        return (self >> 2) + 1

    @property
    def suit(self) -> Suit:
        return _SUITS[self & 3]

    def __bool__(self) -> bool:
        # The ace of clubs is index 0, and must not pass for "no card".
        return True

    def __repr__(self) -> str:
        return RANK_LETTERS[self >> 2] + SUIT_LETTERS[self & 3]


PACK = tuple(Card(index) for index in range(52))
