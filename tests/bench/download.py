"""From the command to the table: the Linux download by turns with this virtual environment.

xvfb-run -s "-noreset -screen 0 1920x1080x24" python -m tests.bench.download dist/*.xz
"""

import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.e2e.processes import SCRIPTS
from tests.e2e.window import xdotool


def seconds_to_the_table(program, home):
    began = time.perf_counter()
    command, surroundings = [program, "play", "--deal", "617"], {"EIGHTOFF_HOME": home}
    with subprocess.Popen(command, env=os.environ | surroundings) as game:
        look = ("search", "--onlyvisible", "--pid", game.pid)
        while "Deal 617" not in xdotool("getwindowname", xdotool(*look)):
            time.sleep(0.005)
        seconds = time.perf_counter() - began
        xdotool("windowfocus", "--sync", xdotool(*look), "key", "ctrl+q")
        game.wait()
    time.sleep(0.5)
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, tarfile.open(sys.argv[1]) as archive:
        archive.extractall(folder, filter="data")
        programs = (SCRIPTS / "eightoff", Path(folder, "eightoff", "eightoff"))
        runs = [[seconds_to_the_table(one, folder) for one in programs] for _ in range(11)]
    ours, built = map(median, zip(*runs, strict=True))
    print(f"Virtual environment {ours:.2f} s, download {built:.2f} s: {built / ours:.2f} times")
