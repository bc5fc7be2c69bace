"""What it costs to prove par, beside the beam search's short win.

python -m tests.bench.par [FIRST LAST]
"""

import resource
import sys
from statistics import fmean, median, quantiles

from eightoff.shared.api import deal, solve, solve_shortest
from tests.bench.measuring.usage import timed


def main(first=700_001, last=700_500):
    proofs, beams, pars, saved, quick = [], [], [], [], 0
    for number in range(int(first), int(last) + 1):
        short, seconds = timed(solve, deal(number), short=True)
        if short.moves:
            beams.append(seconds)
            shortest, seconds = timed(solve_shortest, deal(number))
            proofs.append(seconds)
            pars.append(len(shortest.moves))
            saved.append(len(short.moves) - len(shortest.moves))
            if shortest.proved and seconds <= 10:
                quick += 1
    print(f"Proved within 10 s: {quick} of {len(proofs)} winnable deals")
    print(f"CPU: median {median(proofs):.3f} s, {median(proofs) / median(beams):.2f} times --short")
    print(f"99th percentile {quantiles(proofs, n=100)[-1]:.2f} s, slowest {max(proofs):.2f} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
    longer = sum(map(bool, saved))
    print(f"Mean par {fmean(pars):.1f}; --short is longer on {longer}, by at most {max(saved)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
