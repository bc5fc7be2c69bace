"""Best-first search over plain moves, for any variant."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from eightoff.shared.engine.autoplay import can_be_spared, sweep
from eightoff.shared.engine.cards import KING, PACK, Suit
from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import PARENTS, Position, Rules
from eightoff.shared.solver.steps import TO_CELL, TO_EMPTY_COLUMN, TO_FOUNDATION, Step, move_for

# Foundations, cells and columns in one short string. Cells and columns are sorted, because
# which one holds what makes no difference.
_Key = bytes
_SEPARATOR = b"\xff"
_SINGLE = [bytes([card]) for card in PACK]


class BudgetSpentError(Exception):
    """The search was cut short, so it proves nothing."""


def find_win(position: Position, budget: int, move_cost: int = 1) -> list[Move] | None:
    """Winning moves, or `None` once every reachable position has been tried.

    A higher `move_cost` finds a shorter win, later.
    """
    rules = position.rules
    columns = [bytes(column) for column in position.columns]
    start, _ = _settle(
        list(position.foundations), bytes(filter(None, position.cells)), columns, rules
    )
    came_from: dict[_Key, tuple[_Key, Step] | None] = {start: None}
    order = count(0, -1)
    queue = [(0, next(order), 0, start)]
    while queue:
        _, _, depth, key = heappop(queue)
        if min(key[: len(Suit)]) == KING:
            return _spell_out(position, _steps_to(key, came_from))
        for step, foundations, cells, after in _successors(key, rules):
            child, distance = _settle(foundations, cells, after, rules)
            if child not in came_from:
                came_from[child] = (key, step)
                heappush(queue, (distance + move_cost * depth, next(order), depth + 1, child))
        if len(came_from) > budget:
            raise BudgetSpentError
    return None


def _successors(key: _Key, rules: Rules) -> Iterator[tuple[Step, list[int], bytes, list[bytes]]]:
    foundations = key[: len(Suit)]
    cells, *columns = key[len(Suit) :].split(_SEPARATOR)
    parents = PARENTS[rules.build]
    ends = {column[-1]: index for index, column in enumerate(columns) if column}
    free, empty = rules.cells - len(cells), columns.count(b"")

    def landings(
        run: bytes, home: bytes, held: bytes, rest: list[bytes], heads_column: bool = False
    ) -> Iterator[tuple[Step, list[int], bytes, list[bytes]]]:
        card = run[0]
        targets = [(int(p), ends[p], empty) for p in parents[card] if p in ends]
        if empty and not heads_column and (rules.empty == "any" or card >> 2 == KING - 1):
            targets.append((TO_EMPTY_COLUMN, 0, empty - 1))  # sorting put the empty ones first
        for onto, index, spare in targets:
            if len(run) <= rules.run_limit(free, spare):
                after = rest.copy()
                after[index] += run
                yield (card, onto), list(home), held, after
        if len(run) == 1 and home is foundations and home[card & 3] == card >> 2:
            raised = list(home)
            raised[card & 3] += 1
            yield (card, TO_FOUNDATION), raised, held, rest.copy()

    for card in cells:
        yield from landings(_SINGLE[card], foundations, cells.replace(_SINGLE[card], b""), columns)
    for index, column in enumerate(columns):
        for depth in reversed(range(len(column))):
            rest = columns.copy()
            rest[index] = column[:depth]
            yield from landings(column[depth:], foundations, cells, rest, depth == 0)
            if free and depth == len(column) - 1:
                yield (column[-1], TO_CELL), list(foundations), cells + column[-1:], rest
            if depth and column[depth - 1] not in parents[column[depth]]:
                break
    # Built by suit, a card taken down could hold only cards that are already up.
    if rules.build == "alternating":
        for suit, rank in enumerate(foundations):
            if rank and not can_be_spared(suit, rank, foundations):
                card = (rank - 1) * 4 + suit
                lowered = foundations[:suit] + bytes([rank - 1]) + foundations[suit + 1 :]
                yield from landings(_SINGLE[card], lowered, cells, columns)
                if free:
                    yield (card, TO_CELL), list(lowered), cells + _SINGLE[card], columns.copy()


def _settle(
    foundations: list[int], cells: bytes, columns: list[bytes], rules: Rules
) -> tuple[_Key, int]:
    """Send up the safe cards. Returns the key, and a guess at the distance to a win."""
    by_suit = rules.build == "suit"
    moved = True
    while moved:
        moved = False
        for index, column in enumerate(columns):
            if column:
                card = column[-1]
                suit, below = card & 3, card >> 2
                if foundations[suit] == below and (
                    by_suit or can_be_spared(suit, below + 1, foundations)
                ):
                    foundations[suit] += 1
                    columns[index] = column[:-1]
                    moved = True
        for card in cells:
            suit, below = card & 3, card >> 2
            if foundations[suit] == below and (
                by_suit or can_be_spared(suit, below + 1, foundations)
            ):
                foundations[suit] += 1
                cells = cells.replace(_SINGLE[card], b"")
                moved = True
    columns.sort()
    key = bytes(foundations) + bytes(sorted(cells)) + _SEPARATOR + _SEPARATOR.join(columns)
    return key, sum(map(_disorder, columns)) + 3 * len(cells) - 2 * sum(foundations)


@lru_cache(maxsize=1 << 14)
def _disorder(column: bytes) -> int:
    lowest, cost = KING, 0
    for card in column:
        if card >> 2 > lowest:
            cost += 4
        lowest = min(lowest, card >> 2)
    return cost


def _steps_to(key: _Key, came_from: dict[_Key, tuple[_Key, Step] | None]) -> list[Step]:
    steps = []
    while link := came_from[key]:
        key, step = link
        steps.append(step)
    return steps[::-1]


def _spell_out(position: Position, steps: list[Step]) -> list[Move]:
    moves = list(sweep(position, only_safe=True))
    position = position.play(*moves)
    for step in steps:
        move = move_for(position, step)
        play = (move, *sweep(position.play(move), only_safe=True))
        position = position.play(*play)
        moves += play
    return moves
