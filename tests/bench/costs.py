"""What it takes to prove the cost of every move of a game, beside proving each position afresh.

python -m tests.bench.costs [GAMES]
"""

import random
import sys
from itertools import accumulate, pairwise
from statistics import median, quantiles

from eightoff.shared.api import Position, deal, solve, solve_shortest
from eightoff.shared.coaching.costly_moves import debrief_of
from tests.bench.measuring.usage import timed
from tests.recordings import dithering_win

FIRST_DEAL = 800_001


def afresh(start, moves):
    line = accumulate(moves, Position.play, initial=start)
    pars = [solve_shortest(position).par for position in line]
    return tuple(None if None in pair else 1 + pair[1] - pair[0] for pair in pairwise(pars))


def main(count=500):
    ours, plain, over_par, unproved = [], [], [], 0
    for number in range(FIRST_DEAL, FIRST_DEAL + int(count)):
        rng, start = random.Random(number), deal(number)
        if solve(start).moves:
            moves = dithering_win(start, rng, slips=rng.randrange(40))
            debrief, seconds = timed(debrief_of, start, moves)
            expected, their_seconds = timed(afresh, start, moves)
            pairs = zip(debrief.costs, expected, strict=True)
            assert all(None in pair or pair[0] == pair[1] for pair in pairs), number
            ours.append(seconds)
            plain.append(their_seconds)
            over_par.append(sum(filter(None, debrief.costs)))
            unproved += None in debrief.costs
    print(f"{len(ours)} wins, a median of {median(over_par)} moves over par")
    print(f"With a cost that is not proved: {unproved}")
    for name, times in (("Costs and lessons", ours), ("Each position afresh", plain)):
        worst = f"99 in 100 within {quantiles(times, n=100)[-1]:.2f} s, all in {max(times):.2f} s"
        print(f"{name}: median {median(times):.3f} s, {worst}")
    print(f"In all {sum(ours) / sum(plain):.2f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
