"""Moves and positions with no regard to which cell or column is which."""

from collections.abc import Iterable, Sequence

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import COLUMN_COUNT, MOVES, UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.errors import IllegalMoveError

# A step is a card and what it goes onto: another card, or one of these.
TO_EMPTY_COLUMN, TO_CELL, TO_FOUNDATION = range(len(PACK), len(PACK) + 3)
Step = tuple[int, int]
NO_CARD = len(PACK) + 4  # past the four that would follow the kings
# As C numbers, when compiled.
_TO_EMPTY_COLUMN, _TO_CELL, _TO_FOUNDATION = TO_EMPTY_COLUMN, TO_CELL, TO_FOUNDATION
_NO_CARD = NO_CARD


class Piles:
    """Follows which column or cell has each card, to turn steps into moves. It judges none."""

    def __init__(self, position: Position) -> None:
        self.moves: list[Move] = []
        self.places = COLUMN_COUNT + position.rules.cells
        # Each pile is a chain, from its last card down. A card that is up is in none.
        self.last = [_NO_CARD] * 17  # by place
        self.below = [_NO_CARD] * 57  # by card, up to `NO_CARD`
        self.place_of: list[int] = [UP] * 57
        for place, column in enumerate(position.columns):
            for card in column:
                self._put(card, place)
        for place, held in enumerate(position.cells):
            if held is not None:
                self._put(held, COLUMN_COUNT + place)

    def place_for(self, onto: int) -> int:
        """The first place that is such, or -1."""
        if onto == _TO_FOUNDATION:
            return UP
        if onto < _TO_EMPTY_COLUMN:
            place = self.place_of[onto]
            return place if place < COLUMN_COUNT and self.last[place] == onto else -1
        first = COLUMN_COUNT if onto == _TO_CELL else 0
        for place in range(first, self.places if onto == _TO_CELL else COLUMN_COUNT):
            if self.last[place] == _NO_CARD:
                return place
        return -1

    def shift(self, card: int, target: int) -> None:
        """Move a card, with any cards on it, to another place."""
        self.moves.append(MOVES[card][target])
        source = self.place_of[card]
        end = card if source == UP else self.last[source]
        self.last[source], self.below[card] = self.below[card], self.last[target]
        self.last[target], self.last[UP] = end, _NO_CARD
        self.place_of[card] = target
        while end != card:
            self.place_of[end] = target
            end = self.below[end]

    def take(self, card: int, onto: int) -> None:
        """Raises `IllegalMoveError` if there is no such place."""
        target = self.place_for(onto)
        if target < 0 or target == self.place_of[card]:
            raise IllegalMoveError("There is no such place for {card}.", card=PACK[card])
        self.shift(card, target)

    def _put(self, card: int, place: int) -> None:
        self.place_of[card], self.below[card] = place, self.last[place]
        self.last[place] = card


def canonical(position: Position) -> object:
    """Equal for positions that differ only in the order of their cells and columns."""
    return frozenset(position.columns), position.foundations, position.rules


def step_of(position: Position, move: Move) -> Step:
    if not move.to.is_column:
        return move.card, TO_FOUNDATION if move.to == UP else TO_CELL
    column = position.columns[move.to]
    return move.card, column[-1] if column else TO_EMPTY_COLUMN


def steps_of(position: Position, moves: Iterable[Move]) -> list[Step]:
    steps = []
    for move in moves:
        steps.append(step_of(position, move))
        position = position.play(move)
    return steps


def move_for(position: Position, step: Step) -> Move:
    return moves_for(position, [step])[0]


def moves_for(position: Position, steps: Iterable[Step]) -> list[Move]:
    """Raises `IllegalMoveError` if a step has no place to go; the moves are not checked."""
    piles = Piles(position)
    for card, onto in steps:
        piles.take(card, onto)
    return piles.moves


def tidy(position: Position, moves: Sequence[Move]) -> list[Move]:
    """The same win without any move that it can do without, and without detours."""
    steps = steps_of(position, moves)
    length = len(steps) + 1
    while len(steps) < length:  # one shortcut can open another, earlier in the win
        length, index, reached = len(steps), 0, position
        while index < len(steps):
            if (shorter := _shortcut(reached, steps[index:])) is None:
                reached = reached.play(move_for(reached, steps[index]))
                index += 1
            else:
                steps[index:] = shorter
    return moves_for(position, steps)


def _shortcut(position: Position, steps: list[Step]) -> list[Step] | None:
    """A win without the first step, or without that card's next one."""
    card, onto = steps[0]
    later = next((index for index in range(1, len(steps)) if steps[index][0] == card), None)
    tries = [steps[1:]] if onto != TO_FOUNDATION or later else []
    if later:
        without_either = steps[1:later] + steps[later + 1 :]
        tries += [without_either, [steps[later], *without_either]]
    for shorter in tries:
        try:
            if position.play(*moves_for(position, shorter)).won:
                return shorter
        except IllegalMoveError:
            continue
    return None
