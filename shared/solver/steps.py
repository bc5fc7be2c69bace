"""Moves and positions with no regard to which cell or column is which."""

from collections.abc import Iterable, Sequence

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import CELLS, COLUMNS, MOVES, UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.errors import IllegalMoveError

# A step is a card and what it goes onto: another card, or one of these.
TO_EMPTY_COLUMN, TO_CELL, TO_FOUNDATION = range(len(PACK), len(PACK) + 3)
Step = tuple[int, int]


def canonical(position: Position) -> object:
    """Equal for positions that differ only in the order of their cells and columns."""
    return frozenset(position.columns), position.foundations, position.rules


def step_of(position: Position, move: Move) -> Step:
    if not move.to.is_column:
        return move.card, TO_FOUNDATION if move.to == UP else TO_CELL
    column = position.columns[move.to]
    return move.card, column[-1] if column else TO_EMPTY_COLUMN


def move_for(position: Position, step: Step) -> Move:
    """Raises `IllegalMoveError` if there is no such place; the move itself is not checked."""
    card, onto = step
    if onto == TO_FOUNDATION:
        return MOVES[card][UP]
    if onto == TO_CELL and None in position.cells:
        return MOVES[card][CELLS[position.cells.index(None)]]
    for place, column in zip(COLUMNS, position.columns, strict=True):
        if (column[-1] if column else TO_EMPTY_COLUMN) == onto:
            return MOVES[card][place]
    raise IllegalMoveError("There is no such place for {card}.", card=PACK[card])


def moves_for(position: Position, steps: Iterable[Step]) -> list[Move]:
    moves = []
    for step in steps:
        moves.append(move_for(position, step))
        position = position.play(moves[-1])
    return moves


def tidy(position: Position, moves: Sequence[Move]) -> list[Move]:
    """The same win without any move that it can do without, and without detours."""
    line, steps = [position], []
    for move in moves:
        steps.append(step_of(line[-1], move))
        line.append(line[-1].play(move))
    index = 0
    while index < len(steps):
        for shorter in _shortcuts(steps[index:]):
            try:
                if line[index].play(*moves_for(line[index], shorter)).won:
                    return tidy(position, moves_for(position, steps[:index] + shorter))
            except IllegalMoveError:
                continue
        index += 1
    return list(moves)


def _shortcuts(steps: list[Step]) -> Iterable[list[Step]]:
    card, onto = steps[0]
    later = next((index for index in range(1, len(steps)) if steps[index][0] == card), None)
    if onto != TO_FOUNDATION or later:
        yield steps[1:]
    if later:
        without_either = steps[1:later] + steps[later + 1 :]
        yield without_either
        yield [steps[later], *without_either]
