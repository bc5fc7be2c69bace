"""The solver beside Freecell Solver, on one core.

python -m tests.bench.solver [LAST_DEAL]
"""

import os
import resource
import sys
from statistics import mean, median

from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.solver.digging import find_plan
from eightoff.shared.solver.masks import masks_of
from eightoff.shared.solver.solving import solve, solve_neatly
from tests.bench.baselines.freecell_solver import FreecellSolver
from tests.bench.usage import timed
from tests.e2e.processes import run


def speed(last):
    peer = FreecellSolver("-l as -g eight_off")
    ours, theirs, search = {}, 0, 0
    # By turns, so that a busy moment on the machine falls on both.
    for first in range(1, last + 1, 200):
        positions = {number: deal(number) for number in range(first, min(first + 200, last + 1))}
        boards = [format_board(position).encode() for position in positions.values()]
        their_moves, seconds = timed(list, map(peer.solve, boards))
        theirs += seconds
        for (number, position), moves in zip(positions.items(), their_moves, strict=True):
            solution, ours[number] = timed(solve, position)
            assert (solution.verdict == "winnable") == (moves is not None), number
        search += timed(list, (find_plan(masks_of(p), 8) for p in positions.values()))[1]
    total, slowest = sum(ours.values()), max(ours, key=ours.get)
    print(f"Deals 1-{last}, CPU a deal")
    print(f"  Freecell Solver          {theirs / last * 1e6:5.0f} µs")
    print(f"  ours, moves replayed     {total / last * 1e6:5.0f} µs  {total / theirs:.2f} times")
    print(f"  ours, the search alone   {search / last * 1e6:5.0f} µs  {search / theirs:.2f} times")
    print(f"  our slowest, deal {slowest}: {ours[slowest] * 1e3:.0f} ms")
    print(f"  peak memory of both: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


def whole_command(last=10_000, rounds=7):
    peer = FreecellSolver("-l as -g eight_off")
    boards = [format_board(deal(number)).encode() for number in range(1, last + 1)]
    runs = []
    for _ in range(rounds):
        theirs, before = timed(list, map(peer.solve, boards))[1], sum(os.times()[2:4])
        assert run("survey", f"1-{last}", "--jobs", 1, "--json").returncode == 0
        runs.append((theirs, sum(os.times()[2:4]) - before))
    theirs, ours = map(median, zip(*runs, strict=True))
    ratio = median(ours / theirs for theirs, ours in runs)
    print(f"survey 1-{last} --jobs 1 --json: {ours:.2f} s against {theirs:.2f}, {ratio:.2f} times")


def length():
    peer = FreecellSolver("-l qs -g eight_off")
    positions = [deal(number) for number in range(1, 101)]
    short = [timed(solve, position, short=True) for position in positions]
    theirs = mean(peer.solve(format_board(position).encode()) for position in positions)
    print("Deals 1-100, mean moves")
    print(f"  Freecell Solver -l qs  {theirs:.1f}")
    print(f"  solve                  {mean(len(solve_neatly(p).moves) for p in positions):.1f}")
    print(f"  solve --short          {mean(len(found.moves) for found, _ in short):.1f}")
    times = [seconds for _, seconds in short]
    print(f"  --short takes {mean(times):.2f} s, at most {max(times):.2f} s")


if __name__ == "__main__":
    speed(int(sys.argv[1]) if sys.argv[1:] else 32_000)
    whole_command()
    length()
