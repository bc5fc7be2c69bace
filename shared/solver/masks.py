"""A same-suit, kings-only position as bit masks.

Each suit has 15 bits: a spare one, the *throne*, then king down to ace. So `bit << 1` is the
card that may lie on this one, and `bit >> 1` is its parent, which follows it to the foundation.
A throne stands for the floor of a column that its king holds.

A card is *fixed* while it lies where it started, and *loose* once it lies in a cell, on its
parent, or on its throne.

Adding `bit << 1` to a mask carries through the run of cards on `bit` and clears it. So
`(mask + (bits << 1)) & mask` is what is left of `mask` without the runs that hang on `bits`.
"""

from eightoff.shared.engine.cards import KING, PACK, Suit
from eightoff.shared.engine.moves import COLUMN_COUNT
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver import bits

SUIT_WIDTH = 15
BIT = tuple(1 << (card.suit * SUIT_WIDTH + SUIT_WIDTH - card.rank) for card in PACK)
CARD = dict(zip(BIT, PACK, strict=True))
THRONES = sum(2 << (suit * SUIT_WIDTH) for suit in Suit)
KINGS = THRONES << 1
CARDS = sum(BIT)
_BIT, _THRONES, _KINGS, _CARDS = BIT, THRONES, KINGS, CARDS  # as C numbers, when compiled
_NOT_A_POSITION = "a position has 8 columns, the cells of its rules, and each of the 52 cards once"


class Masks:
    """A position as sets of bits, which is how the searches read it."""

    def __init__(self, position: Position) -> None:
        self.cells = position.rules.cells
        self.tops = 0  # the last fixed card of each column, or its throne
        self.loose = 0
        self.held = 0  # the cards in cells
        self.wanted = 0  # the next card for each foundation
        # For each fixed card, by its bit's length: the one that is left bare when it goes (0 for a
        # bare column), the loose cards that lie between the two, and all the cards under it.
        self.next_top = [0] * 64
        self.next_run = [0] * 64
        self.buried = [0] * 64
        self._read(position)

    def sent_up(self, tops: int, loose: int, wanted: int) -> tuple[int, int, int]:
        """The three masks, once every card that can go up has gone."""
        while going := wanted & (tops | loose):
            wanted ^= going | going >> 1
            loose &= ~going
            fixed = going & tops
            while fixed:
                bit = fixed & -fixed
                fixed ^= bit
                index = bits.length(bit)
                tops ^= bit | self.next_top[index]
                loose |= self.next_run[index]
        return tops, loose, wanted

    def cards_left(self, wanted: int) -> int:
        """The cards that are not up: in each suit, the wanted one and all the bits below it."""
        return (wanted << 1) - (_THRONES >> 1) & _CARDS

    def _read(self, position: Position) -> None:
        columns, cells, foundations, _ = position
        # Compiled, the searches trust all of this, and a program can put anything in a position.
        if (len(columns), len(cells), len(foundations)) != (COLUMN_COUNT, self.cells, len(Suit)):
            raise ValueError(_NOT_A_POSITION)
        found = count = 0
        for column in columns:
            top = run = buried = 0
            child = _KINGS  # what could lie here in order
            for card in column:
                bit = _bit_of(card)
                if bit & child:
                    top = top or bit >> 1
                    run |= bit
                else:
                    index = bits.length(bit)
                    self.next_top[index], self.next_run[index] = top, run
                    self.buried[index] = buried
                    top, run = bit, 0
                buried |= bit
                child = bit << 1
            self.tops |= top
            self.loose |= run
            found |= buried
            count += len(column)
        for held in cells:
            if held is not None:
                self.held |= _bit_of(held)
                count += 1
        self.loose |= self.held
        for suit, rank in enumerate(foundations):
            if not 0 <= rank <= KING:
                raise ValueError(_NOT_A_POSITION)
            self.wanted |= _BIT[suit] >> rank
        left = self.cards_left(self.wanted)
        if found | self.held != left or count != bits.count(left):
            raise ValueError(_NOT_A_POSITION)


def _bit_of(card: int) -> int:
    if not 0 <= card < 52:
        raise ValueError(_NOT_A_POSITION)
    return _BIT[card]
