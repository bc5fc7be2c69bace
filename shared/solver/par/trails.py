"""The moves that a short win can need, on bit masks, and the way back from them to real moves."""

from collections.abc import Iterator

from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.moves import COLUMN_COUNT, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.masks import BIT, CARD, KINGS, THRONES, Under, bits
from eightoff.shared.solver.steps import TO_CELL, TO_EMPTY_COLUMN, move_for

# The way to a position: the way to the one before, the cards moved, and whether to cells.
Trail = tuple["Trail | None", int, bool]
START: Trail = (None, 0, False)


def held_in(position: Position) -> int:
    return sum(BIT[card] for card in position.cells if card is not None)


def moves_from(
    tops: int, loose: int, held: int, under: Under, cells: int, *, every: bool
) -> Iterator[tuple[int, bool, int, int, int]]:
    """Each as the cards moved, whether to cells, and the tops, loose and held cards after it.

    Unless it is to be `every` move, a run that has a column to go to does not go to the cells.
    """
    free, lying = cells - held.bit_count(), loose ^ held
    seats = KINGS if tops.bit_count() < COLUMN_COUNT else 0
    lands = (tops | lying) << 1 | seats
    for bit in bits(held & lands):
        yield bit, False, tops | (bit & seats) >> 1, loose, held ^ bit
    for bit in bits(tops):
        run = (lying + (bit << 1)) & lying ^ lying
        load = run.bit_count()
        if load > free:
            continue
        _, top, bared, _ = under[bit.bit_length()]
        if bit & THRONES:
            if not seats:
                yield run, True, tops ^ bit, loose, held | run
            continue
        if load < free and (every or not bit & lands):
            yield run | bit, True, tops ^ bit ^ top, loose | bit | bared, held | run | bit
        if bit & lands:
            yield bit, False, tops ^ (bit | top | (bit & seats) >> 1), loose | bit | bared, held


def sent_up(tops: int, loose: int, wanted: int, under: Under) -> tuple[int, int, int]:
    """The three masks, once every card that can go up has gone."""
    while going := wanted & (tops | loose):
        wanted ^= going | going >> 1
        loose &= ~going
        for bit in bits(going & tops):
            _, top, run, _ = under[bit.bit_length()]
            tops ^= bit | top
            loose |= run
    return tops, loose, wanted


def moves_along(position: Position, trail: Trail) -> list[Move]:
    before, cards, to_cells = trail
    moves = [] if before is None else moves_along(position, before)
    position = position.play(*moves)
    for bit in reversed(bits(cards)):
        onto = TO_CELL if to_cells else CARD.get(bit >> 1, TO_EMPTY_COLUMN)
        moves.append(move_for(position, (CARD[bit], onto)))
        position = position.play(moves[-1])
    return [*moves, *sweep(position)]
