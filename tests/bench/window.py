"""The window's frames beside a bare blit and flip, and its idle cost, start-up and memory.

xvfb-run -s "-screen 0 1920x1080x24" python -m tests.bench.window
"""

import os
import subprocess
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mean, median

import pygame

from eightoff.client.storage.profile import Profile
from eightoff.client.ui.app import App
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.solver.solving import solve
from tests.bench.measuring.usage import cpu_seconds, family, memory_mb
from tests.e2e.processes import SCRIPTS, wait_for
from tests.e2e.window import xdotool


def drag_frames(app, seconds):
    """Drags a card to and fro over the columns, by turns with bare frames. Times both."""
    window, layout = app.display.window, app.shell.screen.gestures.layout
    bare_picture = window.get_surface().copy()
    grab = app.shell.painter.rect(layout.cards[layout.position.columns[0][-1]]).center
    app.step([pygame.Event(pygame.MOUSEBUTTONDOWN, pos=grab, button=1, clicks=1)])
    ours, bare, end = [], [], time.monotonic() + seconds
    while time.monotonic() < end:
        place = (200 + abs(len(ours) * 9 % 2200 - 1100), 250 + abs(len(ours) * 4 % 600 - 300))
        start = time.perf_counter()
        app.step([*pygame.event.get(), pygame.Event(pygame.MOUSEMOTION, pos=place)])
        middle = time.perf_counter()
        window.get_surface().blit(bare_picture, (0, 0))
        window.flip()
        ours.append(middle - start)
        bare.append(time.perf_counter() - middle)
    assert app.shell.screen.gestures.dragged
    app.shell.screen.interrupt()
    return ours, bare


def keep_solving(seconds):
    end, numbers = time.monotonic() + seconds, count(1)
    while time.monotonic() < end:
        solve(deal(next(numbers)))


def frames(home):
    app = App(Profile(home))
    app.display.window.size = (1920, 1080)
    app.go.dealer.numbered(1, Rules())
    for _ in range(100):
        app.step(app.display.wait(0.01))
    app.shell.screen.play(next(deal(1).legal_moves()))  # so that the clock runs
    assert app.shell.painter.surface.get_size() == (1920, 1080)
    ours, bare = drag_frames(app, 5)
    print(f"Dragging at 1920x1080 ({pygame.display.get_driver()})")
    print(f"  bare blit and flip {mean(bare) * 1e3:.2f} ms")
    print(f"  our frame          {mean(ours) * 1e3:.2f} ms  {mean(ours) / mean(bare):.2f} times")
    app.solver.submit(partial(keep_solving, 6), then=lambda _: None)
    ours, _ = drag_frames(app, 5)
    assert app.solver.busy
    late = sum(frame > 1 / 60 for frame in ours)
    print(f"  while the solver works: slowest {max(ours) * 1e3:.1f} ms,")
    print(f"  and {late} of {len(ours)} too late for 60 a second")
    app.close()


def idle():
    def start():
        began = time.monotonic()
        process = subprocess.Popen([SCRIPTS / "eightoff", "play"])
        look = ("search", "--onlyvisible", "--pid", process.pid)
        window = wait_for(lambda: xdotool(*look), "the window")
        wait_for(lambda: "Deal" in xdotool("getwindowname", window), "the table")
        return process, window, time.monotonic() - began

    starts = []
    for _ in range(5):
        process, _, seconds = start()
        starts.append(seconds)
        process.terminate()
        process.wait()
    process, window, _ = start()
    steps = f"windowsize {window} 1920 1080 windowfocus {window} sleep 1 key 1 space t sleep 4"
    xdotool(*steps.split())
    before = cpu_seconds(family(process.pid))
    time.sleep(20)
    share = (cpu_seconds(family(process.pid)) - before) / 20
    print(f"From command to table {median(starts):.2f} s")
    print(f"Idle at 1920x1080, clock running: {share:.1%} of a core")
    print(f"Memory with the solver's process: {memory_mb(family(process.pid)):.0f} MB")
    process.terminate()
    process.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(EIGHTOFF_HOME=folder, LANGUAGE="en")
        frames(Path(folder, "frames"))
        idle()
