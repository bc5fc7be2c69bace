"""Where the cards lie on the screen, for drawing and for hit-testing alike."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from eightoff.client.table.geometry import Box, Point
from eightoff.shared.engine.cards import Card, Suit
from eightoff.shared.engine.moves import CELLS, COLUMN_COUNT, COLUMNS, UP, Place
from eightoff.shared.engine.rules import Position

LONGEST_COLUMN = 18  # five dealt cards under a king with its whole suit
FOUNDATION_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)

# In card widths.
_HEIGHT = 1.4
_LEAST_GAP, _MOST_GAP = 0.1, 0.24
_FOUNDATION_GAP = 0.22
_ROW_GAP = 0.3
# In card heights: how much of a covered card shows. Its rank and suit need the least.
LEAST_STRIP, _USUAL_STRIP = 0.2, 0.27


@dataclass(frozen=True)
class Layout:
    """A position in an area: cells above the columns, and foundations down the right."""

    position: Position
    area: Box
    longest: int = LONGEST_COLUMN  # that is sure to be legible; fewer make for larger cards

    @cached_property
    def card_width(self) -> float:
        across = COLUMN_COUNT * (1 + _LEAST_GAP) + _FOUNDATION_GAP + 1
        down = _HEIGHT * (2 + (self.longest - 1) * LEAST_STRIP) + _ROW_GAP
        return min(self.area.w / across, self.area.h / down)

    @property
    def card_height(self) -> float:
        return self.card_width * _HEIGHT

    @property
    def row_gap(self) -> float:
        """Between the cells and the columns."""
        return _ROW_GAP * self.card_width

    @cached_property
    def _pitch(self) -> float:
        room = (self.area.w - (_FOUNDATION_GAP + 1) * self.card_width) / COLUMN_COUNT
        return min(room, (1 + _MOST_GAP) * self.card_width)

    def card_at_point(self, corner: Point) -> Box:
        return Box(corner.x, corner.y, self.card_width, self.card_height)

    def _slot(self, across: float, down: float) -> Box:
        width = COLUMN_COUNT * self._pitch + (_FOUNDATION_GAP + 1) * self.card_width
        left = self.area.x + (self.area.w - width) / 2
        return self.card_at_point(Point(left + across, self.area.y + down))

    def slot(self, place: Place) -> Box:
        """Where the first card of a column, or the card of a cell, lies."""
        down = self.card_height + self.row_gap if place.is_column else 0
        return self._slot(place.index * self._pitch, down)

    def foundation(self, suit: Suit) -> Box:
        across = COLUMN_COUNT * self._pitch + _FOUNDATION_GAP * self.card_width
        step = self.card_height + _LEAST_GAP * self.card_width
        return self._slot(across, FOUNDATION_ORDER.index(suit) * step)

    @property
    def piles(self) -> tuple[Place, ...]:
        return (*CELLS[: len(self.position.cells)], *COLUMNS)

    @cached_property
    def cards(self) -> dict[Card, Box]:
        """All 52, in the order in which to draw them."""
        boxes = {}
        for suit in Suit:
            for rank in range(1, self.position.foundations[suit] + 1):
                boxes[Card.of(rank, suit)] = self.foundation(suit)
        for place in self.piles:
            slot, pile = self.slot(place), self.position.cards_at(place)
            room = (self.area.bottom - slot.bottom) / max(len(pile) - 1, 1)
            strip = min(room, _USUAL_STRIP * self.card_height)
            for depth, card in enumerate(pile):
                boxes[card] = slot._replace(y=slot.y + depth * strip)
        return boxes

    def zone(self, place: Place) -> Box:
        """All that counts as a place: a column reaches to the bottom, and gaps are shared."""
        if place == UP:
            box = self.foundation(FOUNDATION_ORDER[0]).union(self.foundation(FOUNDATION_ORDER[-1]))
        else:
            box = self.slot(place)
            if place.is_column:
                box = box._replace(h=self.area.bottom - box.y)
        return box.inset((self.card_width - self._pitch) / 2, 0)

    def landing(self, place: Place, card: Card) -> Box:
        """What a card would be laid on at a place."""
        if place == UP:
            return self.foundation(card.suit)
        pile = self.position.cards_at(place)
        return self.cards[pile[-1]] if pile else self.slot(place)

    def card_at(self, point: Point) -> Card | None:
        return next((card for card, box in reversed(self.cards.items()) if box.holds(point)), None)

    def place_at(self, point: Point) -> Place | None:
        return next((place for place in (*self.piles, UP) if self.zone(place).holds(point)), None)


@lru_cache(maxsize=32)
def lay_out(position: Position, area: Box, longest: int = LONGEST_COLUMN) -> Layout:
    """The same layout for the same arguments, so that a frame works nothing out twice."""
    return Layout(position, area, longest)
