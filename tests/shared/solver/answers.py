"""Prints the solver's answers to a range of questions, for comparing one install with another.

python -m tests.shared.solver.answers
"""

from itertools import product

from eightoff.shared.api import Rules, deal, grade_of, solve, solve_shortest
from eightoff.shared.solver.costs import prices_of
from eightoff.shared.solver.solving import solve_neatly

# Each side of every boundary of the shuffle, a lost deal, and one that needs a change of king.
NUMBERS = [1, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1, 465, 12290]


def answers():
    for cells, empty, build in product([4, 6, 8], ["kings", "any"], ["suit", "alternating"]):
        rules = Rules(cells, empty, build)
        yield from (solve(deal(number, rules), budget=400) for number in NUMBERS)
        yield solve_neatly(deal(2, rules), budget=400)
    yield [grade_of(number) for number in range(1, 40)]
    yield solve_shortest(deal(104))
    yield prices_of(deal(104), solve(deal(104)).moves)


if __name__ == "__main__":
    print(*answers(), sep="\n")
