"""How far headway is from the share of a short win's moves that have been made.

python -m tests.bench.headway [DEALS]

It also times headway, beside all that the server does for a move.
"""

import sys
from itertools import accumulate
from statistics import mean
from time import process_time

from eightoff.shared.api import Position, deal, headway, solve
from eightoff.shared.race.headway import HeadwayMeter
from tests.bench import server
from tests.shared.race.headway_errors import FIRST_DEAL, VARIANTS, errors


def cost():
    opening = deal(1)
    positions = list(accumulate(solve(opening).moves, Position.play, initial=opening)) * 1000
    meter, began = HeadwayMeter(opening), process_time()
    for position in positions:
        meter.read(position)
    own_us = 1e6 * (process_time() - began) / len(positions)
    whole_us = server.measure(1000, moves=40).cpu_us
    print(f"{own_us:.1f} µs a move, {own_us / whole_us:.1%} of the server's")


def main(count="100"):
    measures = {"headway": headway, "cards up": lambda _, position: position.home / 0.52}
    for rules in VARIANTS:
        openings = [deal(FIRST_DEAL + n, rules) for n in range(int(count))]
        wins = [(one, solve(one, short=True, budget=20_000).moves) for one in openings]
        for name, measure in measures.items():
            off = mean(error for win in wins for error in errors(*win, measure))
            print(f"{rules}: {name} is {off:.1f} points off", flush=True)
    cost()


if __name__ == "__main__":
    main(*sys.argv[1:])
