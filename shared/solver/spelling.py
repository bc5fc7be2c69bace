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

_NUMBERS = list(range(len(PACK)))
_NUMBER_AT = {BIT[card].bit_length(): card for card in _NUMBERS}
_MOVE_UP = [moves[UP] for moves in MOVES]
_FIRST_KING = len(PACK) - 4


def spell_out(position: Position, plan: list[Dig]) -> list[Move]:
    moves: list[Move] = []
    piles = [[_NUMBERS[card] for card in column] for column in position.columns]
    piles += [[] if card is None else [_NUMBERS[card]] for card in position.cells]
    cells = range(COLUMN_COUNT, len(piles))
    free = [cell for cell in cells if not piles[cell]]
    # Cards that are up, and the four beyond the kings, are in a pile that never shows them.
    place_of = [len(piles)] * (len(PACK) + 4)
    for place, pile in enumerate(piles):
        for card in pile:
            place_of[card] = place
    piles.append([-1])
    wanted = [4 * rank + suit for suit, rank in enumerate(position.foundations)]

    def landing(card: int, thrones: int, barred: int) -> int:
        """The column that would take a card, or -1."""
        if card >= _FIRST_KING:
            return piles.index([]) if BIT[card] >> 1 & thrones else -1
        place = place_of[card + 4]
        return place if barred != place < COLUMN_COUNT and piles[place][-1] == card + 4 else -1

    def lift(card: int, thrones: int) -> None:
        """Move a card and its run onto its parent or else into cells, making room as needed."""
        source = place_of[card]
        pile = piles[source]
        depth = pile.index(card)
        run = pile[depth:]
        while (target := landing(card, thrones, source)) < 0 or len(run) > len(free) + 1:
            if len(run) <= len(free):
                free.sort(reverse=True)
                for parked in reversed(run):
                    cell = place_of[parked] = free.pop()
                    piles[cell].append(parked)
                    moves.append(MOVES[parked][cell])
                break
            for cell in cells:
                if (held := piles[cell]) and (column := landing(held[0], thrones, source)) >= 0:
                    place_of[held[0]] = column
                    moves.append(MOVES[held[0]][column])
                    piles[column].append(held.pop())
                    free.append(cell)
                    break
            else:
                raise AssertionError("the plan needs more cells than can be freed")
        else:
            piles[target] += run
            for moved in run:
                place_of[moved] = target
            moves.append(MOVES[card][target])
        del pile[depth:]

    for dug, evicted, thrones in [(0, 0, 0), *plan]:
        # A throne that the search held may never have been needed.
        if evicted and place_of[king := _NUMBER_AT[evicted.bit_length() + 1]] < COLUMN_COUNT:
            lift(king, thrones & ~(dug >> 1))
        if dug:
            lift(_NUMBER_AT[dug.bit_length()], thrones)
        going = True
        while going:
            going = False
            for card in wanted:
                while piles[place := place_of[card]][-1] == card:
                    piles[place].pop()
                    if place >= COLUMN_COUNT:
                        free.append(place)
                    moves.append(_MOVE_UP[card])
                    card += 4
                    wanted[card & 3] = card
                    going = True
    return moves
