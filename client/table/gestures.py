"""Turns plain pointer and key events into moves. Whatever is illegal simply gives no move."""

from dataclasses import dataclass
from math import dist, inf
from typing import Literal, NamedTuple

from eightoff.client.table.geometry import Box, Point
from eightoff.client.table.layout import FOUNDATION_ORDER, Layout
from eightoff.shared.engine.autoplay import obvious_move
from eightoff.shared.engine.cards import Card
from eightoff.shared.engine.moves import CELLS, COLUMNS, UP, Move, Place

DOUBLE_CLICK_SECONDS = 0.45
_DRAG_DISTANCE = 5
Direction = Literal["left", "right", "up", "down"]


@dataclass
class _Hold:
    """A card under a pressed button."""

    card: Card
    grabbed_at: Point
    pointer: Point
    was_selected: bool
    dragging: bool = False


class Cursor(NamedTuple):
    """The keyboard's place on the table."""

    place: Place
    offset: int = 0  # cards up from the end of a column, or down the foundations


class Gestures:
    """Keeps what is selected, held and under the cursor, from one event to the next."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.selected: Card | None = None
        self.cursor: Cursor | None = None
        self.targets: list[Move] = []  # the legal moves of the selected card
        self.one_click = False  # whether a click makes the obvious move
        self.refused: Move | None = None  # the last try, if it was illegal; lessons say why
        self._pointer: Point | None = None
        self._clicked_at = -inf  # when one click last made a move
        self._hold: _Hold | None = None
        self._last_press: tuple[Card | None, float] = (None, -inf)

    def follow(self, layout: Layout) -> None:
        """Whatever was in hand is put back when the cards or the window change under it."""
        if layout != self.layout:
            self.layout, self.refused = layout, None
            self.cancel()
            if self.cursor and self.cursor.place != UP:
                place = self.cursor.place
                self.cursor = Cursor(place if place in layout.piles else COLUMNS[0])

    def cancel(self) -> None:
        self._hold = None
        self._select(None)

    def forget_pointer(self) -> None:
        self._pointer = None

    @property
    def hovered(self) -> Card | None:
        if self.cursor:
            return self.card_under_cursor
        return self.layout.card_at(self._pointer) if self._pointer else None

    @property
    def dragged(self) -> dict[Card, Box]:
        """The cards in hand, and where they are."""
        hold = self._hold
        if hold is None or not hold.dragging:
            return {}
        dx, dy = hold.pointer.x - hold.grabbed_at.x, hold.pointer.y - hold.grabbed_at.y
        boxes = {card: self.layout.cards[card] for card in self.layout.position.run_from(hold.card)}
        return {card: Box(box.x + dx, box.y + dy, box.w, box.h) for card, box in boxes.items()}

    @property
    def drop(self) -> Move | None:
        """The move that letting go would make: to the legal target that the card covers most."""
        if not (dragged := self.dragged):
            return None
        card, box = next(iter(dragged.items()))
        if box.overlap(self.layout.cards[card]) > box.w * box.h / 2:
            return None  # it has hardly left, so this is a shaky click or a change of mind
        overlaps = {move: box.overlap(self.layout.zone(move.to)) for move in self.targets}
        return max((m for m in overlaps if overlaps[m]), key=overlaps.__getitem__, default=None)

    def press(self, point: Point, now: float) -> Move | None:
        self.cursor, self._pointer = None, point
        card, place = self.layout.card_at(point), self.layout.place_at(point)
        last_card, last_time = self._last_press
        self._last_press, self.refused = (card, now), None
        if now - self._clicked_at <= DOUBLE_CLICK_SECONDS:
            return None  # the rest of a double click, which would move the card underneath
        if card and card == last_card and now - last_time <= DOUBLE_CLICK_SECONDS:
            self._last_press = (None, -inf)
            if self.layout.position.allows(Move(card, UP)):
                return self._make(Move(card, UP))
        if place and (move := self._selected_to(place)):
            self._last_press = (None, -inf)
            return self._make(move)
        if card and not self.refused and not self.layout.position.run_from(card):
            self.refused = Move(card, UP)
        if card and self.layout.position.run_from(card):
            self._hold = _Hold(card, point, point, was_selected=card == self.selected)
            self._select(card)
        else:
            self.cancel()
        return None

    def move_pointer(self, point: Point) -> None:
        self._pointer = point
        if hold := self._hold:
            hold.pointer = point
            hold.dragging |= dist(point, hold.grabbed_at) > _DRAG_DISTANCE

    def release(self, point: Point) -> Move | None:
        self.move_pointer(point)
        hold, move = self._hold, self.drop
        if hold is None:
            return None
        self._hold = None
        was_a_click = dist(point, hold.grabbed_at) < self.layout.card_width / 5
        if not was_a_click:
            self._last_press = (None, -inf)
            place = None if move else self.layout.place_at(point)
            self.refused = self._unless_there(hold.card, place)
        elif self.one_click and self.layout.position.place_of(hold.card) != UP:
            move = self.make_obvious_move()
            self._clicked_at = self._last_press[1] if move else -inf
        if move or hold.was_selected or not was_a_click:
            self.cancel()
        return move

    def right_click(self, point: Point) -> Move | None:
        card = None if self.dragged else self.layout.card_at(point)
        self.cursor = None
        return self._make(obvious_move(self.layout.position, card) if card else None)

    def choose(self, place: Place) -> Move | None:
        """A pile's key: pick up there or put down there. Twice makes the obvious move."""
        position = self.layout.position
        if place not in self.layout.piles:
            return None
        if self.cursor:
            self.cursor = Cursor(place)
        pile = position.cards_at(place)
        if self.selected in pile:
            return self.make_obvious_move()
        if move := self._selected_to(place):
            return self._make(move)
        self.cancel()
        self._select(pile[-1] if pile else None)
        return None

    def make_obvious_move(self) -> Move | None:
        """For the selected card or the one under the cursor, or for the run that it ends."""
        position, card = self.layout.position, self.selected or self.card_under_cursor
        if card is None:
            return None
        move = obvious_move(position, card)
        if move is None or move.to.is_cell:
            for head in self._heads_of(card):
                if (as_run := obvious_move(position, head)) and as_run.to.is_column:
                    return self._make(as_run)
        return self._make(move)

    def selected_to_cell(self) -> Move | None:
        return self._make(next((move for move in self.targets if move.to.is_cell), None))

    def selected_up(self) -> Move | None:
        return self._make(self._selected_to(UP))

    @property
    def card_under_cursor(self) -> Card | None:
        if self.cursor is None:
            return None
        place, offset = self.cursor
        pile = self.layout.position.cards_at(place)
        if place == UP:
            return next((card for card in pile if card.suit == FOUNDATION_ORDER[offset]), None)
        return pile[-1 - offset] if pile else None

    @property
    def cursor_box(self) -> Box | None:
        if self.cursor is None:
            return None
        place, offset = self.cursor
        if place == UP:
            return self.layout.foundation(FOUNDATION_ORDER[offset])
        if card := self.card_under_cursor:
            return self.layout.cards[card].union(self.layout.landing(place, card))
        return self.layout.slot(place)

    def move_cursor(self, direction: Direction) -> None:
        position = self.layout.position
        if self.cursor is None:
            source = position.place_of(self.selected) if self.selected else COLUMNS[0]
            self.cursor = Cursor(source)
            return
        place, offset = self.cursor
        cells = CELLS[: len(position.cells)]
        if direction in ("left", "right"):
            on_top = place.is_cell or (place == UP and offset == 0)
            row = (*(cells if on_top else COLUMNS), UP)
            place = row[(row.index(place) + (1 if direction == "right" else -1)) % len(row)]
            offset = 1 if place == UP and not on_top else 0
        elif place == UP:
            offset = (offset + (1 if direction == "down" else -1)) % len(FOUNDATION_ORDER)
        elif place.is_cell:
            place = COLUMNS[place.index]
        elif direction == "down":
            offset = max(offset - 1, 0)
        elif not self.selected and (card := self.card_under_cursor) and self._heads_of(card):
            offset += 1
        else:
            place, offset = cells[min(place.index, len(cells) - 1)], 0
        self.cursor = Cursor(place, offset)

    def use_cursor(self) -> Move | None:
        """Pick up or put down at the cursor."""
        if self.cursor is None:
            self.move_cursor("down")
            return None
        card = self.card_under_cursor
        if card and card == self.selected:
            return self.make_obvious_move()
        if move := self._selected_to(self.cursor.place):
            return self._make(move)
        self._select(card)
        return None

    def _select(self, card: Card | None) -> None:
        self.selected = card
        self.targets = self.layout.position.moves_of(card) if card else []

    def _make(self, move: Move | None) -> Move | None:
        self.cancel()
        return move

    def _heads_of(self, card: Card) -> list[Card]:
        """The cards under this one that could be lifted along with it, nearest first."""
        position = self.layout.position
        place = position.place_of(card)
        pile = position.cards_at(place) if place.is_column else (card,)
        return [head for head in pile[: pile.index(card)][::-1] if position.run_from(head)]

    def _selected_to(self, place: Place) -> Move | None:
        """The selected card to a place; or, to a column, whichever card of its run fits there."""
        if self.selected is None:
            return None
        heads = self._heads_of(self.selected) if place.is_column else []
        moves = (Move(card, place) for card in (self.selected, *heads))
        move = next(filter(self.layout.position.allows, moves), None)
        self.refused = None if move else self._unless_there(self.selected, place)
        return move

    def _unless_there(self, card: Card, place: Place | None) -> Move | None:
        return Move(card, place) if place and place != self.layout.position.place_of(card) else None
