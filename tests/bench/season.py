"""What a long season costs to work out, and whether that holds up a race.

python -m tests.bench.season [cost | stalls]

An evening is five rounds, each a race of all 100 members.
"""

import asyncio
import random
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import msgpack
import uvloop
from msgspec.structs import replace
from openskill.models import PlackettLuce
from websockets.asyncio.client import connect

from eightoff.server.runtime.storage.store import Store
from eightoff.shared.club import tally
from eightoff.shared.system.folders import ADDRESS_FILE
from tests.bench.server import MOVES, MOVES_A_SECOND, fill_room
from tests.bench.stalls import ask, start_races, watched_server
from tests.scenarios.club import ClubWorld
from tests.scenarios.large import long_season

MEMBERS, RUNS = 100, 7
RACERS, SECONDS = 200, 5


def stored_season(folder, evenings=40):
    world = ClubWorld(store=Store(folder))
    with closing(world.store):
        long_season(world, [f"Member {number}" for number in range(MEMBERS)], evenings)
        world.store.commit(clock=world.now)
    return world.hub.clubs.own


def bare_openskill(ledger):
    model, skills = PlackettLuce(), {}
    for evening in ledger.evenings:
        for group in evening.contests:
            teams = [skills.get(one.player) or [model.rating()] for one in group]
            rated = model.rate(teams, ranks=[one.rank for one in group])
            skills.update(zip((one.player for one in group), rated, strict=True))


def seconds_for(work):
    began = process_time()
    work()
    return process_time() - began


def cost(club):
    """As the worker does it: from the packed ledger to the table and all the ratings."""
    ledger, first = club.ledger(), None
    for times in (1, 10):
        evenings = (replace(one, number=n) for n, one in enumerate(ledger.evenings * times, 1))
        long = replace(ledger, evenings=tuple(evenings))
        works = partial(recompute, tally.pack(long)), partial(bare_openskill, long)
        runs = [[seconds_for(work) for work in works] for _ in range(RUNS)]
        own, bare = map(median, zip(*runs, strict=True))
        first = first or own
        print(
            f"{len(long.evenings):3} evenings: {own:.2f} s of CPU, {own / first:4.1f} times; "
            f"{own / bare:.2f} times bare openskill's {bare:.2f} s",
            flush=True,
        )


def recompute(packed):
    tally.tally_of(tally.unpack(packed))


class Organiser:
    """Has the club open, and the first evening of its season."""

    async def open(self, url, key):
        self._club = await connect(url, proxy=None, max_size=None, max_queue=None)
        await self._club.send(msgpack.packb({"type": "open_club", "key": key}))
        while not (view := await self._hear("club"))["seasons"][0]["table"]:
            pass
        self.link, self._table = view["link"], view["seasons"][0]["table"]
        seat = {"name": "Olga", "token": "o" * 16}
        await self._club.send(msgpack.packb({"type": "open_evening", "evening": 1} | seat))
        code = (await self._hear("opened"))["code"]
        self._room = await connect(f"{url}/{code}", proxy=None, max_size=None, max_queue=None)
        await self._room.send(msgpack.packb({"type": "hello", "version": 1} | seat))

    async def _hear(self, kind):
        while True:
            message = msgpack.unpackb(await self._club.recv(), strict_map_key=False)
            if message["type"] == kind:
                return message

    async def correct(self, player):
        """Returns when the season's table has changed."""
        correction = {"kind": "disqualify", "player": player}
        await self._room.send(msgpack.packb({"type": "correct", "correction": correction}))
        while (table := (await self._hear("club"))["seasons"][0]["table"]) == self._table:
            pass
        self._table = table

    async def remove(self, member):
        await self._club.send(msgpack.packb({"type": "remove_member", "member": member}))
        await self._hear("removed")


def keep_moving(racer):
    if not racer.transport.is_closing():
        racer.sent_at.append(perf_counter())
        seq = len(racer.sent_at)
        racer.send(type="act", race=1, seq=seq, action=MOVES[0] if seq % 2 else "undo")
        pause = random.uniform(0.8, 1.2) / MOVES_A_SECOND
        asyncio.get_running_loop().call_later(pause, keep_moving, racer)


async def stalls(data):
    async with watched_server(data, "--personal") as (url, held):
        organiser, port = Organiser(), int(url.rpartition(":")[2])
        await organiser.open(url, (data / ADDRESS_FILE).read_text().split()[-1])
        rooms = [(await fill_room(url, 8, ""))[1] for _ in range(RACERS // 8)]
        racers, players = [racer for room in rooms for racer in room], iter(range(2, MEMBERS))
        members = iter(range(MEMBERS, 0, -1))
        await start_races(rooms, keep_moving)

        async def correction():
            await organiser.correct(next(players))

        async def correction_and_pages():
            await correction()
            paths = ["", *(f"/member/{number}" for number in range(1, MEMBERS - RUNS))]
            pages = await asyncio.gather(*(ask(port, "GET", organiser.link + one) for one in paths))
            assert all(page.startswith(b"HTTP/1.1 200") for page in pages)

        async def removal():
            await organiser.remove(next(members))

        trials = {
            "nothing": partial(asyncio.sleep, 0),
            "a correction to the first evening": correction,
            "that, and the members' pages": correction_and_pages,
            "removing a member": removal,
        }
        await correction_and_pages()  # which starts the workers
        runs = {name: [] for name in trials}
        for name in [*trials] * RUNS:
            held[:], heard, began = [[0, 0]], [len(racer.acks) for racer in racers], perf_counter()
            await trials[name]()
            took = perf_counter() - began
            await asyncio.sleep(SECONDS - took)
            acks = sorted(a for one, old in zip(racers, heard, strict=True) for a in one.acks[old:])
            runs[name].append((max(held)[0], 1000 * acks[int(0.99 * len(acks))], took))
        print(f"With {RACERS} racers, and the median of {RUNS} runs of {SECONDS} s:")
        for name, figures in runs.items():
            said = "longest hold-up {:4.1f} ms of CPU, p99 to ack {:4.1f} ms; done in {:.2f} s"
            print(f"{name:35}", said.format(*map(median, zip(*figures, strict=True))))


def main(which=""):
    with tempfile.TemporaryDirectory() as folder:
        club = stored_season(Path(folder))
        if which != "stalls":
            cost(club)
        if which != "cost":
            uvloop.run(stalls(Path(folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])
