"""The seat in Chromium at a phone's size, with the CPU slowed four times, beside an empty page.

python -m tests.bench.seat
"""

import math
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from eightoff.shared.engine.notation import parse_card
from eightoff.shared.protocol.messages import EndRace
from eightoff.shared.solver.solving import solve
from tests.browser import chromium
from tests.e2e.processes import Processes
from tests.e2e.seat.evening import Evening

SLOWDOWN, SECONDS, RIVALS = 4, 6, 7
COUNT_FRAMES = """() => {
  window.frames_ = [];
  const count = (time) => { frames_.push(time); requestAnimationFrame(count) };
  requestAnimationFrame(count) }"""


def frames_while_dragging(phone, start, meanwhile=lambda count: None):
    phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    phone.finger("Start", start)
    phone.evaluate(COUNT_FRAMES)
    began, rounds = time.perf_counter(), 0
    while (passed := time.perf_counter() - began) < SECONDS:
        phone.finger("Move", (195 + 150 * math.cos(3 * passed), 330 + 220 * math.sin(3 * passed)))
        if passed > rounds / 2:
            meanwhile(rounds := rounds + 1)
    times = phone.evaluate("frames_")
    gaps = sorted(later - earlier for earlier, later in pairwise(times))
    return 1000 * len(gaps) / sum(gaps), gaps[int(0.99 * len(gaps))]


def visit(evening, network):
    """Bytes, and seconds from the link to the lobby, on a slow mobile connection."""
    phone = evening.phone("about:blank")
    figures = []
    for first in (True, False):
        phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        slow = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
        phone.devtools.send("Network.enable")
        phone.devtools.send("Network.emulateNetworkConditions", {"offline": False} | slow)
        began, before = time.perf_counter(), network.received
        phone.page.goto(evening.link(network.port))
        if first:
            phone.type_name("Bo")
        phone.waits_for("main.room")
        figures.append(
            f"{(network.received - before) / 1000:.0f} KB, {time.perf_counter() - began:.1f} s"
        )
    phone.press("Menu", "Leave the room", "Leave")
    print("To the lobby: first {}; again {}".format(*figures))


def main(evening):
    ann = evening.host()
    visit(evening, evening.network())
    rivals = [ann, *(evening.friend(f"Rival {n}") for n in range(RIVALS - 1))]
    runs = []
    for _ in range(3):
        empty = evening.phone("about:blank", device_scale_factor=3)
        bare = frames_while_dragging(empty, (100, 300))
        empty.close()
        guest = evening.guest(f"Bo {len(runs)}", device_scale_factor=3)
        win = solve(evening.race(ann, guest)[0]).moves

        for rival in rivals:
            rival.sees(lambda rival=rival: rival.race_number == ann.race_number)

        def rivals_move(count, win=win):
            for rival in rivals:
                rival.play(win[count - 1 : count])

        runs.append(
            (*bare, *frames_while_dragging(guest, guest.at_card(parse_card("QH")), rivals_move))
        )
        guest.close()
        ann.ask(EndRace(ann.race_number))
    bare, _, ours, slowest = map(median, zip(*runs, strict=True))
    print(f"Dragging: {ours:.1f} frames a second, {ours / bare:.2f} of an empty page's {bare:.1f}")
    print(f"99% of the frames came within {slowest:.1f} ms of the last")


if __name__ == "__main__":
    with (
        chromium() as browser,
        tempfile.TemporaryDirectory() as data,
        Processes(Path(data)) as processes,
        Evening(browser, processes) as begun,
    ):
        main(begun)
