"""Turns a plan of digs into the moves that a player would make.

The search assumes that every cell card that could lie on its parent does. A player makes such a
move only when a cell is needed, and so does this. Cards and places are plain numbers here, which
Python handles fastest.
"""

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import COLUMN_COUNT, MOVES, UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.digging import Dig
from eightoff.shared.solver.masks import BIT

_NUMBER_AT = {BIT[card].bit_length(): int(card) for card in PACK}
_MOVE_UP = [moves[UP] for moves in MOVES]
_FIRST_KING = len(PACK) - 4
_NOTHING = len(PACK) + 4  # past the four that would follow the kings
_NOWHERE = int(UP)


def spell_out(position: Position, plan: list[Dig]) -> list[Move]:
    moves: list[Move] = []
    # Each pile is a chain, from its last card down.
    last, below = [_NOTHING] * (_NOWHERE + 1), [_NOTHING] * _NOTHING
    place_of = [_NOWHERE] * _NOTHING
    for place, column in enumerate(position.columns):
        top = _NOTHING
        for card in bytes(column):
            place_of[card] = place
            below[card] = top
            top = card
        last[place] = top
    cells, free = range(COLUMN_COUNT, COLUMN_COUNT + len(position.cells)), []
    for cell, held in zip(cells, position.cells, strict=True):
        if held is None:
            free.append(cell)
        else:
            last[cell], place_of[held] = int(held), cell
    free.reverse()
    wanted = [4 * rank + suit for suit, rank in enumerate(position.foundations)]

    def send_up(card: int) -> None:
        """A card that is wanted and bare, and all that can follow it."""
        place = place_of[card]
        while True:
            moves.append(_MOVE_UP[card])
            bared = last[place] = below[card]
            if place >= COLUMN_COUNT:
                free.append(place)
            card = wanted[card & 3] = card + 4
            if bared != card and wanted[bared & 3] == bared:
                send_up(bared)
            place = place_of[card]
            if last[place] != card:
                return

    def empty_column_for(king: int, thrones: int) -> int:
        return last.index(_NOTHING) if BIT[king] >> 1 & thrones else _NOWHERE

    def free_a_cell(thrones: int, barred: int) -> None:
        for cell in cells:
            card = last[cell]
            if card < _FIRST_KING:
                column = place_of[card + 4]
                if last[column] != card + 4 or column == barred:
                    continue
            elif card == _NOTHING:
                continue
            else:
                column = empty_column_for(card, thrones)
            if column < COLUMN_COUNT:
                moves.append(MOVES[card][column])
                below[card], place_of[card] = last[column], column
                last[column], last[cell] = card, _NOTHING
                free.append(cell)
                return
        raise AssertionError("the plan needs more cells than can be freed")

    def lift(card: int, thrones: int) -> int:
        """Move a card and its run onto its parent or else into cells. Returns what is bared."""
        source, bared = place_of[card], below[card]
        end = last[source]
        load = card - end >> 2
        while True:
            if card >= _FIRST_KING:
                target = empty_column_for(card, thrones)
            elif last[target := place_of[card + 4]] != card + 4:
                target = _NOWHERE
            if target < COLUMN_COUNT and load <= len(free):
                moves.append(MOVES[card][target])
                below[card], last[target] = last[target], end
                while end <= card:
                    place_of[end] = target
                    end += 4
                break
            if load < len(free):
                while end <= card:
                    cell = place_of[end] = free.pop()
                    moves.append(MOVES[end][cell])
                    last[cell], below[end] = end, _NOTHING
                    end += 4
                break
            free_a_cell(thrones, source)
        last[source] = bared
        return bared

    for suit in range(4):
        if last[place_of[card := wanted[suit]]] == card:
            send_up(card)
    for dug, evicted, thrones in plan:
        # A throne that the search held may never have been needed.
        if evicted and place_of[king := _NUMBER_AT[evicted.bit_length() + 1]] < COLUMN_COUNT:
            lift(king, thrones & ~(dug >> 1))
        if dug:
            bared = lift(_NUMBER_AT[dug.bit_length()], thrones)
            if wanted[bared & 3] == bared:
                send_up(bared)
    return moves
