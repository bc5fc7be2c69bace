"""Checks the shortest wins against a plain search of every legal move, on small positions.

python -m tests.shared.solver.breadth_first COUNT   checks so many, with 4 to 8 cells by turns.
"""

import random
import sys
from collections import Counter

from eightoff.shared.api import Position, Rules, format_board, solve_shortest
from eightoff.shared.engine.cards import KING, PACK
from eightoff.shared.solver.par.shortest import fewest_conceivable, find_shortest


class TooLargeError(Exception):
    pass


def plain(position):
    """The columns that have cards, the cards in cells, and the foundations."""
    columns, cells = filter(None, position.columns), filter(None, position.cells)
    return frozenset(columns), frozenset(cells), position.foundations


def one_move_on(state, cells, only_up=False):
    """The rules again, since the engine's list of moves is too slow. A test holds it to that."""
    columns, held, up = state
    free, lifted = cells - len(held), []
    for column in columns:
        for start in range(len(column) - 1, max(len(column) - free - 2, -1), -1):
            others = columns - {column} | ({column[:start]} if start else set())
            lifted.append((column[start:], others, held, up))
            if only_up or not start or column[start - 1] != column[start] + 4:
                break
    lifted += [((card,), columns, held - {card}, up) for card in held]
    for suit, rank in enumerate(() if only_up else up):
        if rank:
            lowered = (*up[:suit], rank - 1, *up[suit + 1 :])
            lifted.append(((PACK[4 * rank - 4 + suit],), columns, held, lowered))
    for run, columns, held, up in lifted:
        card, suit = run[0], run[0] & 3
        if len(run) == 1 and up[suit] == card >> 2:
            yield columns, held, (*up[:suit], up[suit] + 1, *up[suit + 1 :])
        if only_up:
            continue
        if len(run) == 1 and len(held) < cells:
            yield columns, held | {card}, up
        if card >> 2 == KING - 1 and len(columns) < 8:
            yield columns | {run}, held, up
        for column in columns:
            if column[-1] == card + 4:
                yield columns - {column} | {column + run}, held, up


def fewest_moves(position, at_most, limit):
    """None if there is no win that short. It leaves out only what has too many cards left."""
    layer, seen = [plain(position)], {plain(position)}
    for count in range(at_most + 1):
        earlier, layer = layer, []
        for state in earlier:
            if not (left := len(PACK) - sum(state[2])):
                return count
            for after in one_move_on(state, position.rules.cells, left == at_most - count):
                if after not in seen and len(PACK) - sum(after[2]) < at_most - count:
                    seen.add(after)
                    layer.append(after)
            if len(seen) > limit:
                raise TooLargeError
    return None


def small_position(rng, cells):
    """Cramped, with runs in it: few cells are free, and often no column."""
    foundations = [KING] * 4
    suits = rng.sample(range(4), rng.randint(2, 4))
    for _ in range(cells + rng.randint(6, 18)):
        foundations[rng.choice([suit for suit in suits if foundations[suit]])] -= 1
    left = [card for card in PACK if card.rank > foundations[card.suit]]
    left.sort(key=lambda card: card.rank - foundations[card.suit] + rng.uniform(0, 7))
    taken = cells - rng.choice((0, 1, 1, 2, 3))
    held = [left.pop(rng.randrange(len(left) // 3, len(left))) for _ in range(taken)]
    columns = [[] for _ in range(8)]
    used = columns[: rng.choice((3, 5, 7, 8, 8, 8))]
    while left:
        column = rng.choice([one for one in used if not one] or used)
        column.append(left.pop(0))
        while column[-1] - 4 in left and rng.random() < 0.7:
            column.append(left.pop(left.index(column[-1] - 4)))
    held += [None] * (cells - taken)
    return Position(tuple(map(tuple, columns)), tuple(held), tuple(foundations), Rules(cells))


def compare(rng, cells, limit=5000):
    """On one more position. Returns by how many moves the shortest win is over the bound."""
    over_the_bound = rng.random() < 0.8  # only then is it the search that proves it
    while True:
        position = small_position(rng, cells)
        # With no win to beat, which could hide a fault of the search.
        win = find_shortest(position, 99, 10**6).moves
        over = len(win) - fewest_conceivable(position) if win else "lost"
        if bool(over) != over_the_bound or (not win and rng.random() < 0.9):
            continue
        try:
            shorter = fewest_moves(position, len(win) - 1 if win else 99, limit)
        except TooLargeError:
            continue
        (_, moves, proved), board = solve_shortest(position), format_board(position)
        assert (shorter, len(moves), proved) == (None, len(win or ()), bool(win)), board
        assert position.play(*moves).won == bool(win)
        return over


if __name__ == "__main__":
    cases = (compare(random.Random(n), 4 + n % 5, 30_000) for n in range(int(sys.argv[1])))
    print("None has a shorter win. By moves over the bound:", Counter(cases).most_common())
