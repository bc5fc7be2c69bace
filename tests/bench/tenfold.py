"""Whether anything grows faster than its work, at ten times the usual size.

python -m tests.bench.tenfold room | rooms | profile
"""

import asyncio
import os
import resource
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from time import process_time

import uvloop

from eightoff.client.play.results import GameResult, Par
from eightoff.client.storage.profile import Profile
from eightoff.shared.engine.rules import STANDARD
from tests.bench.measuring.usage import cpu_seconds, memory_mb
from tests.bench.server import fill_room, measure, serving


def compare(measured, usual, large):
    small, big = measured(usual), measured(large)
    print(f"{'':44}{usual:9,}{large:9,}")
    for name in small:
        print(f"{name:44}{small[name]:9.2f}{big[name]:9.2f}{big[name] / small[name]:7.1f} times")


def room():
    def race(size):
        figures = measure(size, size, moves=None)
        return {"µs a move, over the whole race": figures.whole_us, "p99, ms": figures.p99_ms}

    compare(race, 26, 256)


def rooms():
    async def open_and_wait(url, pid, count):
        began = cpu_seconds([pid])
        players = [(await fill_room(url, 1, ""))[1][0] for _ in range(count)]
        opened = cpu_seconds([pid])
        await asyncio.sleep(20)
        waited = cpu_seconds([pid])
        for player in players:
            player.send(type="start")
        await asyncio.gather(*(player.heard["game"] for player in players))
        return {
            "ms of CPU to open a room": 1e3 * (opened - began) / count,
            "ms of CPU to start a race": 1e3 * (cpu_seconds([pid]) - waited) / count,
            "% of a core while all wait": 100 * (waited - opened) / 20,
            "MB": memory_mb([pid]),
        }

    def serve(count):
        with serving(flags=("--limit", f"rooms_per_address={count}")) as (url, pid):
            return uvloop.run(open_and_wait(url, pid, count))

    compare(serve, 500, 5000)


def _with_games(home, count):
    profile, now = Profile(home), datetime.now().astimezone()
    with profile.database.transaction() as db:
        for number in range(1, count + 1):
            began = now - timedelta(hours=5 * (count - number))
            result = GameResult(
                day=began.date(),
                number=number,
                rules=STANDARD,
                won=bool(number % 5),
                helped=False,
                time_ms=200_000 + number,
                moves=90,
                began=began,
            )
            profile.history.add(result, db)
    for number in range(1, count + 1):
        profile.history.keep_par(number, STANDARD, Par(75, proved=True, grade="easy"))
    profile.database.close()


def profile():
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    from eightoff.client.ui.app import App

    def window(count):
        def ms(action=lambda: None):
            began = process_time()
            action()
            apps[0].step([])
            return 1e3 * (process_time() - began)

        with tempfile.TemporaryDirectory() as home:
            _with_games(Path(home), count)
            apps = []
            figures = {"ms to the menu": ms(lambda: apps.append(App(Profile(Path(home)))))}
            go = apps[0].go
            for name, show in {
                "a new game": lambda: go.dealer.numbered(1, STANDARD),
                "the menu again": go.menu,
                "the calendar": go.calendar,
                "the statistics": lambda: go.open("statistics"),
            }.items():
                figures[f"ms to {name}"] = ms(show)
                figures[f"ms for a frame of {name}"] = median(ms() for _ in range(51))
            apps[0].close()
        return figures

    window(10)  # which loads the fonts and the cards
    compare(window, 1000, 10_000)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    {bench.__name__: bench for bench in (room, rooms, profile)}[sys.argv[1]]()
