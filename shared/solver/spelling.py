"""Turns a plan of digs into the moves that a player would make.

The search assumes that every cell card that could lie on its parent does. A player makes such a
move only when a cell is needed, and so does this.
"""

from eightoff.shared.moves import CELLS, COLUMNS, MOVES, UP, Move
from eightoff.shared.rules import Position
from eightoff.shared.solver.masks import BIT, CARD, THRONES, Masks, bits

# The fixed card to dig out, the throne to clear first (either may be 0), and the thrones that
# the search holds while the card moves.
Dig = tuple[int, int, int]

_MOVES_OF = {bit: MOVES[card] for bit, card in CARD.items()}


def spell_out(position: Position, masks: Masks, plan: list[Dig]) -> list[Move]:
    tops, loose, wanted, under = masks
    moves: list[Move] = []
    place_of = {}
    empty_columns, free_cells = [], []
    held = 0
    for place, column in zip(COLUMNS, position.columns, strict=True):
        for card in column:
            place_of[BIT[card]] = place
        if not column:
            empty_columns.append(place)
        elif throne := BIT[column[0]] >> 1 & THRONES:
            place_of[throne] = place
    for place, in_cell in zip(CELLS, position.cells, strict=False):
        if in_cell is None:
            free_cells.append(place)
        else:
            place_of[BIT[in_cell]] = place
            held |= BIT[in_cell]

    def run_on(bit: int) -> int:
        lying = loose ^ held
        return (lying + (bit << 1)) & lying ^ lying

    def to_parent(bit: int) -> None:
        nonlocal tops
        if bit >> 1 & THRONES:
            tops |= bit >> 1
            place_of[bit >> 1] = empty_columns.pop()
        place = place_of[bit] = place_of[bit >> 1]
        moves.append(_MOVES_OF[bit][place])

    def to_cells(cards: int) -> None:
        nonlocal held
        held |= cards
        for bit in reversed(bits(cards)):
            place = place_of[bit] = min(free_cells)
            free_cells.remove(place)
            moves.append(_MOVES_OF[bit][place])

    def free_a_cell(parents: int) -> None:
        nonlocal held
        bit = held & parents << 1
        bit &= -bit
        held ^= bit
        free_cells.append(place_of[bit])
        to_parent(bit)

    for dug, evicted, thrones in [(0, 0, 0), *plan]:
        if evicted & tops:
            run = run_on(evicted)
            while len(free_cells) < run.bit_count():
                free_a_cell((tops | thrones & ~(dug >> 1) | loose ^ held) & ~(run | evicted))
            to_cells(run)
            tops ^= evicted
            empty_columns.append(place_of[evicted])
        if dug:
            run = run_on(dug)
            source = place_of[dug]
            while True:
                parents = tops | thrones | loose ^ held
                if dug >> 1 & parents:
                    if run.bit_count() <= len(free_cells):
                        to_parent(dug)
                        for bit in bits(run):
                            place_of[bit] = place_of[dug]
                        break
                elif run.bit_count() < len(free_cells):
                    to_cells(run | dug)
                    break
                free_a_cell(parents & ~(run | dug))
            top, chain = under[dug]
            tops ^= dug | top
            loose |= dug | chain
            if not top:
                empty_columns.append(source)
        while going := wanted & (tops | loose):
            bit = going & -going
            wanted ^= bit | bit >> 1
            if bit & tops:
                top, chain = under[bit]
                tops ^= bit | top
                loose |= chain
                if not top:
                    empty_columns.append(place_of[bit])
                if bit & THRONES:
                    continue
            else:
                loose ^= bit
                if bit & held:
                    held ^= bit
                    free_cells.append(place_of[bit])
            moves.append(_MOVES_OF[bit][UP])
    return moves
