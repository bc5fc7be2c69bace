"""The solver beside Freecell Solver, and beside release 0.2.0, by turns on one core.

python -m tests.bench.solver [surveys] [jobs] [lengths] [million]

No deal that is timed here played any part in making the searches.
"""

import json
import resource
import sys
from functools import partial
from statistics import mean, median

from eightoff.shared.api import Rules, deal, format_board, solve
from eightoff.shared.solver.solving import solve_neatly
from tests.bench.baselines.freecell_solver import FreecellSolver
from tests.bench.baselines.release import python, release
from tests.bench.measuring.usage import timed
from tests.e2e.processes import run

FIRST = 3_000_001
SURVEYS = [
    (Rules(), 10_000),
    (Rules(8, "any", "alternating"), 2000),
    (Rules(8, "kings", "alternating"), 2000),
    (Rules(8, "any"), 10_000),
    *((Rules(cells), 2000) for cells in (7, 6, 5, 4)),
    (Rules(6, "kings", "alternating"), 2000),
    (Rules(4, "any", "alternating"), 2000),
]
# What is timed, as a function of a deal's number that both releases can run, and how many deals.
JOBS = {
    "Proving par": ("solve_shortest(deal(n))", 60),
    "--short": ("solve(deal(n), short=True)", 20),
    "A grade": ("grade_of(n)", 500),
    "Finding an expert deal": ("first_winnable(range(999 * n, 1000 * n), Rules(), 'expert')", 20),
    "A hint": ("solve_neatly(deal(n))", 100),
    "A hint, alternating": ("solve_neatly(deal(n, Rules(build='alternating')))", 40),
    "A puzzle, to win": ("compose('hard', Random(n).randrange, to_win=True)", 10),
    "A puzzle, to stay alive": ("compose('hard', Random(n).randrange, to_win=False)", 10),
}
TIMING = """
from random import Random
from time import process_time
from eightoff.shared.api import *
from eightoff.shared.coaching.composing import compose
from eightoff.shared.solver.choosing import first_winnable
from eightoff.shared.solver.solving import solve_neatly
began = process_time()
for n in range({first}, {first} + {count}):
    {job}
print(process_time() - began)
"""


def peer_for(rules):
    options = f"-l as -g eight_off --freecells-num {rules.cells}"
    if rules.build == "alternating":
        options += " --sequences-are-built-by alternate_color"
    if rules.empty == "any":
        options += " --empty-stacks-filled-by any"
    return FreecellSolver(options)


def survey(first, count, rules):
    """The whole command's answer, and its CPU time."""
    flags = ["--cells", rules.cells, "--empty", rules.empty, "--build", rules.build]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = run("survey", f"{first}-{first + count - 1}", "--jobs", 1, "--json", *flags)
    return json.loads(done.stdout), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def surveys(rounds=5):
    """Ours with its start-up, dealing and replay; Freecell Solver on boards that are ready."""
    for rules, count in SURVEYS:
        peer, runs, unknown = peer_for(rules), [], 0
        for first in range(FIRST, FIRST + rounds * count, count):
            numbers = range(first, first + count)
            boards = [format_board(deal(number, rules)).encode() for number in numbers]
            lengths, theirs = timed(list, map(peer.solve, boards))
            answer, ours = survey(first, count, rules)
            won = {number for number, length in zip(numbers, lengths, strict=True) if length}
            assert not won.intersection(answer["lost"])
            runs.append((ours, theirs))
            unknown += len(answer["unknown"])
        ours, theirs = map(median, zip(*runs, strict=True))
        ratios = sorted(ours / theirs for ours, theirs in runs)
        print(
            f"{count} deals, {rules}: {ours:.2f} s against {theirs:.2f}, {median(ratios):.2f} times"
            f" ({ratios[0]:.2f} to {ratios[-1]:.2f}); {unknown} of {rounds * count} unknown"
        )


def jobs(turns=2):
    with release("0.2.0") as earlier:
        runners = [earlier, python, partial(python, EIGHTOFF_UNCOMPILED="1")]
        for name, (job, count) in JOBS.items():
            totals = [0, 0, 0]
            for first in range(FIRST, FIRST + count, count // turns):
                script = TIMING.format(first=first, count=count // turns, job=job)
                for index, runner in enumerate(runners):
                    totals[index] += float(runner("-c", script))
            old, new, plain = (total / count * 1000 for total in totals)
            print(
                f"{name}: {new:.2f} ms against {old:.1f} in 0.2.0, {new / old:.3f} times; "
                f"uncompiled {plain / old:.2f} times"
            )


def lengths():
    peer = FreecellSolver("-l qs -g eight_off")
    positions = [deal(number) for number in range(1, 101)]
    theirs = mean(peer.solve(format_board(position).encode()) for position in positions)
    print("Deals 1-100, mean moves")
    print(f"  Freecell Solver -l qs  {theirs:.1f}")
    print(f"  solve                  {mean(len(solve_neatly(p).moves) for p in positions):.1f}")
    print(
        f"  solve --short          {mean(len(solve(p, short=True).moves) for p in positions):.1f}"
    )


def million():
    """Freecell Solver finds 1,210 of these lost."""
    lost = [n for n in range(2_000_001, 3_000_001) if solve(deal(n)).verdict == "lost"]
    peer = peer_for(Rules())
    assert not any(peer.solve(format_board(deal(number)).encode()) for number in lost)
    print(f"Of deals 2,000,001 to 3,000,000, {len(lost)} are lost")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (surveys, jobs, lengths, million)}
    for name in sys.argv[1:] or parts:
        parts[name]()
