"""Each feature, through each way that people reach it: on a usual input, and on ten times that.

python -m tests.bench.tenfold [commands] [api] [requests] [pages] [screens]

The figures are milliseconds of processor time. The first row of each part is its baseline, and
"baselines" is the tenfold figure against that. Each is taken once, so a first use has its imports.
"""

import sys
import tempfile
from pathlib import Path

from tests.bench.tenfold import api, commands, pages, requests, screens

_WORTH_A_ROW_MS = 5
PARTS = {
    "commands": commands.measure,
    "api": api.measure,
    "requests": requests.measure,
    "pages": pages.measure,
    "screens": screens.measure,
}


def figures(measure, scale):
    with tempfile.TemporaryDirectory() as folder:
        return dict(measure(Path(folder), scale))


def main(parts):
    print(f"{'':56}{'usual':>9}{'tenfold':>9}{'growth':>8}{'baselines':>11}")
    for part in parts:
        usual, large = figures(PARTS[part], 1), figures(PARTS[part], 10)
        baseline = next(iter(large.values()))
        print(f"\n{part.upper()}: {PARTS[part].__doc__}")
        for name in (name for name in large if name in usual):
            small, big = usual[name], large[name]
            if name.endswith("in a worker") and big < _WORTH_A_ROW_MS:
                continue
            print(f"{name:56}{small:9.2f}{big:9.2f}{big / small:8.1f}{big / baseline:11.1f}")


if __name__ == "__main__":
    main(sys.argv[1:] or PARTS)
