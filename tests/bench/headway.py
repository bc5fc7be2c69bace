"""How far headway is from the share of a short win's moves that have been made.

python -m tests.bench.headway [DEALS]
"""

import sys
from statistics import mean

from eightoff.shared.api import UP, Rules, deal, headway, solve

FIRST_DEAL = 50_001  # it was tuned on 1,001 to 1,300
VARIANTS = (Rules(), Rules(5), Rules(empty="any"), Rules(build="alternating"))


def errors(opening, win, measure=headway):
    """After each move that is not a move up."""
    total, made, position = sum(move.to != UP for move in win), 0, opening
    for move in win:
        position = position.play(move)
        if move.to != UP:
            made += 1
            yield abs(measure(opening, position) - 100 * made / total)


def main(count="100"):
    measures = {"headway": headway, "cards up": lambda _, position: position.home / 0.52}
    for rules in VARIANTS:
        openings = [deal(FIRST_DEAL + n, rules) for n in range(int(count))]
        wins = [(one, solve(one, short=True, budget=20_000).moves) for one in openings]
        for name, measure in measures.items():
            off = mean(error for win in wins for error in errors(*win, measure))
            print(f"{rules}: {name} is {off:.1f} points off", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
