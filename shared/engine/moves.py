"""Where a card can go, and a move that sends it there."""

from typing import NamedTuple

from eightoff.shared.engine.cards import PACK, Card

COLUMN_COUNT = 8
_PLACE_NAMES = (*"12345678", *"abcdefgh", "up")


class Place(int):
    """A column, a cell or the foundations: one of `COLUMNS`, `CELLS` and `UP`."""

    __slots__ = ()

    @property
    def is_column(self) -> bool:
        return self < COLUMN_COUNT

    @property
    def is_cell(self) -> bool:
        return COLUMN_COUNT <= self < UP

    @property
    def index(self) -> int:
        """Which column or which cell, from 0."""
        return self % COLUMN_COUNT

    def __bool__(self) -> bool:
        # The first column is 0, and must not pass for "nowhere".
        return True

    def __repr__(self) -> str:
        return _PLACE_NAMES[self]


PLACES = tuple(Place(number) for number in range(len(_PLACE_NAMES)))
COLUMNS = PLACES[:COLUMN_COUNT]
CELLS = PLACES[COLUMN_COUNT:-1]
UP = PLACES[-1]


class Move(NamedTuple):
    """A card, with any cards on it, and where it goes."""

    card: Card
    to: Place

    def __repr__(self) -> str:
        return f"{self.card}-{_PLACE_NAMES[self.to]}"


# Every move, as MOVES[card][place]: long histories share these and the solver builds none.
MOVES = tuple(tuple(Move(card, place) for place in PLACES) for card in PACK)
