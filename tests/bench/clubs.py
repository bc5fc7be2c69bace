"""A server with many clubs that have raced every day for a year, against one such club alone.

python -m tests.bench.clubs
"""

import asyncio
import json
import os
import random
import sys
import tempfile
import zlib
from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

import msgspec
import uvloop
from websockets.asyncio.client import connect

from eightoff.server.club.days import PlayedMoves
from eightoff.server.core.limits import OWN_COMPUTER, Limits
from eightoff.server.core.records import OWN_CLUB, ClubRecord, DayRecord, MovesRecord
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.club.daily import ClubDay, DayResult
from eightoff.shared.club.ledger import Member
from tests.bench.measuring.usage import memory_mb
from tests.bench.server import MOVES, fill_room
from tests.bench.stalls import ask, start_races, watched_server
from tests.e2e.processes import SCRIPTS

STARTS, WARM_VISITS, ATTEMPTS = 7, 15, 20
FLAGS = "--no-announce", "--limit", "page_rate=100000"  # since all come from one address


class Size(NamedTuple):
    clubs: int
    members: int

    def __str__(self):
        return f"{self.clubs} × {self.members}"


SIZES = Size(1, 10), Size(100, 10), Size(1000, 10), Size(1, 200)


def key_of(club):
    """The clubs are numbered from 0, and the server's own is -1."""
    return f"k{club + 1:019}"


def organiser_key_of(club):
    return f"o{club:019}"


def fill(folder, size):
    """Everyone has played every day, but for a tenth of each club, who have yet to play today."""
    rng, members = random.Random(1), range(1, size.members + 1)
    today = date(date.today().year + 1, 1, 31)  # on which a month's table is the most work
    moves = PlayedMoves(
        1, tuple((2000 * at + rng.randrange(2000), m) for at, m in enumerate(MOVES))
    )
    packed = zlib.compress(msgspec.msgpack.encode(moves))
    days = [ClubDay(str(date.today()), 1)]  # a club passes over a day that it has had
    for back in range(365, -1, -1):
        played = members if back else members[size.members // 10 :]
        results = (
            DayResult(m, 52, 90, rng.randrange(10**5, 10**6), "finished", 366 - back)
            for m in played
        )
        days.append(ClubDay(str(today - timedelta(back)), 1, tuple(results)))
    roll = tuple(Member(number, f"Member {number}", listed=True) for number in members)
    with closing(Store(folder)) as store:
        store.add(ClubRecord(id="own", secret=key_of(-1), name="To warm up with"))
        for club in range(size.clubs):
            number = OWN_CLUB + 1 + rng.randrange(2**52)
            keys = {"secret": key_of(club), "organiser_key": organiser_key_of(club)}
            own = {"id": f"{club:010}", "number": number, "name": f"Club {club}", **keys}
            own["earliest_date"] = str(today)
            store.add(ClubRecord(members=roll, last_member=len(roll), founder=OWN_COMPUTER, **own))
            for day in days:
                store.add(DayRecord(number, day))
            for day in days[-Limits().keep_days :]:
                store.add(MovesRecord(number, day.date, {r.member: packed for r in day.results}))
            if club % 50 == 0:
                store.commit()
        store.commit()


async def hear(socket, kind):
    start = f'{{"type":"{kind}"'
    while not (frame := await socket.recv()).startswith(start):
        assert not frame.startswith(('{"type":"refused"', '{"type":"goodbye"')), frame
    return frame


@asynccontextmanager
async def speaking(port, code="", **first):
    url = f"ws://127.0.0.1:{port}/{code}"
    options = {"subprotocols": ["eightoff.json"], "max_queue": None, "compression": None}
    async with connect(url, proxy=None, **options) as socket:
        await socket.send(json.dumps(first))
        yield socket


@asynccontextmanager
async def at_home(port, club, member=1):
    """As a phone comes: the page, and then the connection."""
    assert (await ask(port, "GET", f"/club/{key_of(club)}/home")).startswith(b"HTTP/1.1 200")
    visit = {"key": key_of(club), "member": member, "device": f"device {member}"}
    async with speaking(port, type="visit_club", **visit) as socket:
        await hear(socket, "home")
        yield socket


def cpu_ms(pid):
    """Of the thread that runs the loop."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e6


async def timed_visit(port, pid, club):
    """In ms by the clock, and of the server's processor time."""
    began, worked = perf_counter(), cpu_ms(pid)
    async with at_home(port, club):
        return 1000 * (perf_counter() - began), cpu_ms(pid) - worked


async def start_and_visit(folder, size, *, everyone):
    flags = "--bind", "127.0.0.1", "--port", "0", "--data", folder, *FLAGS
    command = SCRIPTS / "eightoff-server"
    server = await asyncio.create_subprocess_exec(command, *flags, stdout=-1, stderr=-3)
    try:
        port, pid = int((await server.stdout.readline()).rpartition(b":")[2]), server.pid
        await ask(port, "GET", "/healthz")
        figures = {"start-up, CPU ms": cpu_ms(pid), "memory at the start, MB": memory_mb([pid])}
        for _ in range(3):
            await timed_visit(port, pid, -1)
        club = random.randrange(size.clubs)
        cold = await timed_visit(port, pid, club)
        warm = [await timed_visit(port, pid, club) for _ in range(WARM_VISITS)]
        for name, (clock, cpu) in (
            ("disk", cold),
            ("memory", map(median, zip(*warm, strict=True))),
        ):
            figures |= {f"a home from {name}, ms": clock, f"a home from {name}, CPU ms": cpu}
        if everyone:
            for club in range(size.clubs):
                await timed_visit(port, pid, club)
            figures["memory when all are visited, MB"] = memory_mb([pid])
        return figures
    finally:
        server.terminate()
        await server.wait()


async def play_an_attempt(port, club, member):
    async with at_home(port, club, member) as home:
        await home.send(
            json.dumps({"type": "play_daily", "token": (token := os.urandom(16).hex())})
        )
        code = json.loads(await hear(home, "opened"))["code"]
        hello = {"version": 1, "name": "", "token": token, "resume": True}
        async with speaking(port, code, type="hello", **hello) as seat:
            await hear(seat, "game")
            for seq, move in enumerate(MOVES, 1):
                await seat.send(json.dumps({"type": "act", "race": 1, "seq": seq, "action": move}))
                await asyncio.sleep(random.uniform(0, 0.04))
            await hear(seat, "race_file")


async def read_histories(port, size):
    for visit in range(max(size.clubs, ATTEMPTS)):
        async with at_home(port, visit % size.clubs, 1 + visit % size.members) as home:
            await home.send(json.dumps({"type": "ask_history"}))
            await hear(home, "history")


def keep_moving(racer):
    if not racer.transport.is_closing():
        racer.sent_at.append(perf_counter())
        seq = len(racer.sent_at)
        racer.send(type="act", race=1, seq=seq, action=MOVES[0] if seq % 2 else "undo")
        asyncio.get_running_loop().call_later(0.05, keep_moving, racer)


async def race(url):
    """Until its input ends. It has a process of its own, so that it waits only for the server."""
    _, racers = await fill_room(url, 8, "")
    await start_races([racers], keep_moving)
    await asyncio.sleep(1)
    print("racing", flush=True)
    await asyncio.to_thread(sys.stdin.read)
    print(1000 * max(ack for racer in racers for ack in racer.acks))


async def stalls_of(folder, size):
    """Every club's history is read, and attempts are played with the first club's homes open."""
    async with watched_server(folder, *FLAGS) as (url, stalls), AsyncExitStack() as open_homes:
        port, command = int(url.rpartition(":")[2]), ("-m", "tests.bench.clubs", "race", url)
        await timed_visit(port, os.getpid(), -1)
        racing = await asyncio.create_subprocess_exec(sys.executable, *command, stdin=-1, stdout=-1)
        await racing.stdout.readline()
        stalls[:] = [[0, 0]]
        for member in range(1, size.members + 1):
            await open_homes.enter_async_context(at_home(port, 0, member))
        yet_to_play = [(c, m + 1) for c in range(size.clubs) for m in range(size.members // 10)]
        attempts = []
        for club, member in yet_to_play[:ATTEMPTS]:
            attempts.append(asyncio.create_task(play_an_attempt(port, club, member)))
            await asyncio.sleep(0.1)
        await asyncio.gather(*attempts, read_histories(port, size))
        cpu, clock = map(max, zip(*stalls, strict=True))
        racing.stdin.close()
        slowest = float((await racing.communicate())[0])
    return {"longest stall, CPU ms": cpu, "longest stall, ms": clock, "slowest ack, ms": slowest}


async def measure(top):
    folders = {size: top / str(size) for size in SIZES}
    for size, folder in folders.items():
        fill(folder, size)
    os.sync()  # or the servers would wait for all that to reach the disk
    runs = {size: [] for size in SIZES}
    for start in range(STARTS):  # in turns, so that a slow spell hits all alike
        for size, folder in folders.items():
            runs[size].append(await start_and_visit(folder, size, everyone=start == 0))
    for size, folder in folders.items():
        runs[size].append(await stalls_of(folder, size))
    print(f"{'clubs × members':34}", *(f"{size!s:>15}" for size in SIZES))
    for name in {name: None for run in runs[SIZES[0]] for name in run}:
        figures = [median(run[name] for run in runs[size] if name in run) for size in SIZES]
        cells = (f"{one:7.1f} {one / (figures[0] or 1):5.2f} ×" for one in figures)
        print(f"{name:34}", *cells)


if __name__ == "__main__" and sys.argv[1:2] == ["race"]:
    uvloop.run(race(sys.argv[2]))
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        uvloop.run(measure(Path(temporary)))
