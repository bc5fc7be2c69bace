"""The longest that each kind of badly behaved client holds up a server with 1,000 racers.

python -m tests.bench.stalls

A timer in the server's own loop asks to be run every millisecond. A stall is the longest wait for
it, in the processor time of that loop and by the clock, which also counts waiting for a core.
"""

import asyncio
import os
import random
import resource
import runpy
import sys
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import msgpack
import uvloop
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.bench.server import MOVES, MOVES_A_SECOND, Racer, fill_room
from tests.scenarios.large import in_data, large_tournament, long_race, token_of

PAGES = ("", "/state.json", "/standings.csv", "/results.json", "/print", "/races.zip")


def serve_and_report_stalls():
    def tick(loop, then, worked):
        now, work = time.perf_counter(), time.thread_time()
        if now - then > 0.002:
            print("stall", work - worked, now - then, flush=True)
        loop.call_later(0.001, tick, loop, now, work)

    def new_loop(make=uvloop.new_event_loop):
        loop = make()
        loop.call_soon(tick, loop, time.perf_counter(), time.thread_time())
        return loop

    uvloop.new_event_loop = new_loop
    del sys.argv[1]
    runpy.run_module("eightoff.server", run_name="__main__")


class Listener(Racer):
    """Reads all that it is sent, answers nothing but to stay, and decodes nothing."""

    def data_received(self, data):
        if not self.heard["open"].done():
            self.core.receive_data(data)
            self.heard["open"].set_result(None)

    def stay(self):
        if self.transport.is_closing():
            return
        self.core.send_pong(b"")
        self.flush()
        asyncio.get_running_loop().call_later(5, self.stay)


def keep_moving(racer, seq=1):
    if racer.transport.is_closing():
        return
    racer.sent_at.append(0)
    racer.send(type="act", race=1, seq=seq, action=MOVES[0] if seq % 2 else "undo")
    pause = random.uniform(0.8, 1.2) / MOVES_A_SECOND
    asyncio.get_running_loop().call_later(pause, keep_moving, racer, seq + 1)


async def start_races(rooms, play):
    """Within a second of getting the cards, each racer is handed to `play`."""
    for room in rooms:
        room[-1].rivals = {}
        room[0].send(type="configure", deal=1)
        room[0].send(type="start")
    for room in rooms:
        for racer in room:
            await racer.heard["game"]
            asyncio.get_running_loop().call_later(random.random(), play, racer)


async def ask(port, method, path):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"{method} {path} HTTP/1.1\r\nHost: club\r\n\r\n".encode())
    answer = await reader.read()
    writer.close()
    return answer


class Clients:
    """Each public method is one way to misbehave."""

    def __init__(self, port, tournament, race):
        self._port, self._tournament, self._race = port, tournament, race

    async def _say(self, code, name, *messages, until=None, **hello):
        """Sends them all at once, and stays for the answer `until`, or else for a moment."""
        url = f"ws://127.0.0.1:{self._port}/{code}"
        hello = {"type": "hello", "version": 1, "name": name, "token": token_of(name[:20])} | hello
        async with connect(url, proxy=None, max_size=None) as socket:
            with suppress(*(() if until else (ConnectionClosed, TimeoutError))):
                for message in (hello, *messages):
                    await socket.send(msgpack.packb(message))
                async with asyncio.timeout(60 if until else 0.3):
                    while (until or b"nothing") not in (await socket.recv())[:30]:
                        pass

    async def nobody(self):
        await asyncio.sleep(5)

    async def names_of_4_kb(self):
        for _ in range(10):
            await self._say(self._tournament, "ﷺ" * 1300)

    async def requests_for_every_page(self):
        paths = [f"/{self._tournament}{page}" for page in PAGES] + ["/metrics"]
        await asyncio.gather(*(ask(self._port, "HEAD", path) for path in paths * 40))

    async def downloads(self):
        await asyncio.gather(
            *(ask(self._port, "GET", f"/{self._tournament}/results.json") for _ in range(40))
        )

    async def passers_by(self):
        for number in range(10):
            await self._say(self._tournament, f"Guest {number}", {"type": "leave"})

    async def a_flood_of_ready_and_chat(self):
        flood = [{"type": "ready"}, {"type": "say", "text": "é" * 300}] * 110
        await self._say(self._tournament, "P1", *flood, {"type": "start"}, until=b"refused")

    async def a_flood_of_corrections(self):
        place = {"kind": "place", "player": 5, "race": 1}
        flood = [{"type": "correct", "correction": place | {"place": n}} for n in range(100)]
        await self._say(
            self._tournament, "Olga", *flood, {"type": "fetch", "race": 99}, until=b"refused"
        )

    async def long_lists_of_entrants(self):
        flood = [{"type": "enter", "names": [f"ﷺ {n} {m}" for n in range(256)]} for m in range(20)]
        await self._say(self._tournament, "Olga", *flood)

    async def a_burst_of_moves(self):
        acts = [
            {"type": "act", "race": 1, "seq": seq, "action": MOVES[0] if seq % 2 else "undo"}
            for seq in range(1, 5001)
        ]
        url = f"ws://127.0.0.1:{self._port}"
        _, (racer,) = await fill_room(url, 1, "")
        racer.rivals, racer.sent_at = {}, [0] * 5000
        racer.send(type="configure", deal=1)
        racer.send(type="start")
        await racer.heard["game"]
        for act in acts:
            racer.send(**act)
        while len(racer.acks) < 5000:
            await asyncio.sleep(0.1)

    async def fetching_a_race_of_225_000_actions(self):
        flood = [{"type": "fetch", "race": 1}] * 100
        await self._say(self._race, "Onlooker", *flood, until=b"race_file")

    async def ending_that_race(self):
        await self._say(
            self._race,
            "R0",
            {"type": "end_race", "race": 1},
            {"type": "fetch", "race": 1},
            until=b"race_file",
        )

    async def rooms_that_want_rare_deals_and_close(self):
        rare = {"type": "configure", "grade": "expert", "rules": {"cells": 6}}
        for number in range(100):
            await self._say("", f"H{number}", rare, {"type": "start"}, {"type": "leave"})
        began, (_, (host,)) = (
            time.perf_counter(),
            await fill_room(f"ws://127.0.0.1:{self._port}", 1, ""),
        )
        host.send(type="start")
        await host.heard["game"]
        return f"the next room waited {time.perf_counter() - began - 3:.2f} s for its deal"


@asynccontextmanager
async def watched_server(data, *more):
    """Its address, and a list that grows with its stalls: in ms of processor time and of clock."""
    flags = ["--bind", "127.0.0.1", "--port", "0", "--data", str(data), *more]
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.bench.stalls", "serve", *flags, stdout=-1, stderr=-3
    )
    stalls, listening = [], asyncio.Future()

    async def read():
        async for line in server.stdout:
            if line.startswith(b"stall"):
                stalls.append([1000 * float(figure) for figure in line.split()[1:]])
            else:
                listening.set_result(line.split()[-1].decode())

    reading = asyncio.create_task(read())
    try:
        yield await listening, stalls
    finally:
        server.kill()
        await reading


async def measure(data):
    tournament, race = in_data(data, partial(large_tournament, corrections=1800), long_race)
    async with watched_server(data) as (url, stalls):
        port = int(url.rpartition(":")[2])
        rooms = [(await fill_room(url, 8, ""))[1] for _ in range(125)]
        await start_races(rooms, keep_moving)
        for number in range(2, 250):  # all of whom hear of every change to the tournament
            make = partial(Listener, f"{url}/{tournament}")
            _, one = await asyncio.get_running_loop().create_connection(make, "127.0.0.1", port)
            await one.heard["open"]
            one.send(type="hello", version=1, name=f"P{number}", token=os.urandom(16).hex())
            one.stay()
        clients, baseline = Clients(port, tournament, race), None
        await asyncio.sleep(5)
        for name in (name for name in vars(Clients) if name[0] != "_"):
            stalls[:] = [[0, 0]]
            remark = await getattr(clients, name)()
            await asyncio.sleep(2)
            work, clock = map(max, zip(*stalls, strict=True))
            baseline = baseline or work
            figures = f"{work:3.0f} ms, {work / baseline:4.1f} times; by the clock {clock:3.0f} ms"
            print(f"{name.replace('_', ' '):38}{figures}  {remark or ''}", flush=True)
        assert not any(racer.transport.is_closing() for room in rooms for racer in room)


if __name__ == "__main__":
    if sys.argv[1:2] == ["serve"]:
        serve_and_report_stalls()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        uvloop.run(measure(Path(folder)))
