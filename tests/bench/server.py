"""The server under load on loopback, beside a bare relay under the same load.

python -m tests.bench.server compare | bots | codecs | watch | scale | capacity | soak
"""

import asyncio
import gc
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

import msgpack
import uvloop
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from eightoff.shared.engine.deals import deal
from eightoff.shared.solver.solving import solve
from tests.bench.measuring.usage import cpu_seconds, family, memory_mb
from tests.e2e.processes import SCRIPTS, run

MOVES_A_SECOND = 2
KINDS_AWAITED = ("open", "welcome", "game", "race_file")


@cache
def moves_that_win(number):
    return [str(move) for move in solve(deal(number)).moves]


MOVES = moves_that_win(1)


class Racer(asyncio.Protocol):
    """As lean as can be, so that the load costs less than the server."""

    def __init__(self, url, in_json=False):
        self.core = ClientProtocol(
            parse_uri(url), subprotocols=["eightoff.json"] if in_json else None
        )
        self.heard = {kind: asyncio.Future() for kind in KINDS_AWAITED}
        self.read = json.loads if in_json else msgpack.unpackb
        self.deal, self.moves, self.pieces = None, [], b""
        self.sent_at, self.acks, self.rivals, self.seen = [], [], {}, []
        self.boards = self.verdicts = 0
        self.pace = MOVES_A_SECOND

    def connection_made(self, transport):
        self.transport = transport
        self.core.send_request(self.core.connect())
        self.flush()

    def flush(self):
        if data := b"".join(self.core.data_to_send()):
            self.transport.write(data)

    def send(self, **fields):
        if self.core.subprotocol:
            self.core.send_text(json.dumps(fields).encode())
        else:
            self.core.send_binary(msgpack.packb(fields))
        self.flush()

    def move(self):
        seq = len(self.sent_at) + 1
        self.sent_at.append(perf_counter())
        self.send(type="act", race=1, seq=seq, action=self.moves[seq - 1], at_ms=seq * 500)
        if seq < len(self.moves):
            pause = random.uniform(0.8, 1.2) / self.pace
            asyncio.get_running_loop().call_later(pause, self.move)

    def data_received(self, data):
        now = perf_counter()
        self.core.receive_data(data)
        for event in self.core.events_received():
            if not isinstance(event, Frame):
                self.heard["open"].set_result(None)
            elif event.opcode is Opcode.CONT or not event.fin:  # a large room's race file
                self.pieces += event.data
                if event.fin:
                    self.take(self.read(self.pieces), now)
                    self.pieces = b""
            elif event.opcode not in (Opcode.BINARY, Opcode.TEXT):
                self.flush()
            elif b"board" in bytes(event.data[:18]):
                self.boards += 1
                if event.data[-8:] == b"winnable":
                    self.verdicts += 1
            elif self.rivals or b"progress" not in bytes(event.data[:18]):
                self.take(self.read(bytes(event.data)), now)

    def take(self, message, now):
        kind = message["type"]
        assert kind not in ("refused", "goodbye"), message
        if kind == "ack":
            self.acks.append(now - self.sent_at[message["seq"] - 1])
        elif kind == "progress":
            self.seen += [now - self.rivals[s[0]].sent_at[s[2] - 1] for s in message["standings"]]
        elif kind == "room":
            self.deal = (message.get("race") or {}).get("deal")
        elif kind in self.heard:
            self.heard[kind].set_result(message)


class Figures(NamedTuple):
    cpu_us: float  # while everyone is racing
    whole_us: float  # from the first connection to the last race file, with the workers
    p99_ms: float
    seen_ms: float
    memory: float
    all_memory: float  # the most, of a look four times a second
    server_share: float
    load_share: float

    def __str__(self):
        return (
            "{:4.0f} µs a move ({:.0f} in all), p99 to ack {:5.1f} ms, to rivals {:4.0f} ms, "
            "{:3.0f} MB ({:.0f} with workers); of a core: server {:.0%}, load {:.0%}"
        ).format(*self)


async def fill_room(url, size, code, watcher=False, in_json=0):
    racers = []
    for number in range(size):
        _, racer = await asyncio.get_running_loop().create_connection(
            lambda: Racer(f"{url}/{code}", number < in_json),  # noqa: B023
            "127.0.0.1",
            parse_uri(url).port,
        )
        await racer.heard["open"]
        if not code.isdigit():
            name, token = f"{'Watcher' if watcher else 'Racer'} {number}", os.urandom(16).hex()
            racer.send(type="hello", version=1, name=name, token=token, watcher=watcher)
        code = (await racer.heard["welcome"]).get("code", code)
        racers.append(racer)
    if not watcher:  # one in each room looks at the others
        racers[-1].rivals = dict(enumerate(racers, start=1))
    return code, racers


async def load(url, pid, is_relay, racers, room_size, moves, watchers, in_json, pace):
    """Each room is dealt a random deal, and plays so many moves of its win, or all of them."""
    cpu_at_rest, memory = cpu_seconds(family(pid)), []

    async def until(done):
        while not done():
            await asyncio.sleep(0.25)
            memory.append(memory_mb(family(pid)))

    filled = [
        await fill_room(url, room_size, str(n) if is_relay else "", in_json=in_json)
        for n in range(racers // room_size)
    ]
    rooms = [room for _, room in filled]
    everyone = [racer for room in rooms for racer in room]
    audience = [w for code, _ in filled for w in (await fill_room(url, watchers, code, True))[1]]
    if not is_relay:
        for host, *_ in rooms:
            host.send(type="start")
        await until(lambda: all(racer.heard["game"].done() for racer in everyone))
    for number, room in enumerate(rooms, start=1):
        for racer in room:
            racer.moves = moves_that_win(racer.deal or number)[:moves]
            racer.pace = pace
    for watcher in audience:
        watcher.send(type="watch", race=1, players=list(range(1, room_size + 1)))
    await asyncio.sleep(3)
    gc.disable()
    began, cpu, own_cpu = perf_counter(), cpu_seconds([pid]), process_time()
    for racer in everyone:
        asyncio.get_running_loop().call_later(random.random() / pace, racer.move)

    def moves_made():
        return sum(len(racer.acks) for racer in everyone)

    await until(lambda: any(len(racer.acks) == len(racer.moves) for racer in everyone))
    seconds, steady_moves = perf_counter() - began, moves_made()
    cpu, own_cpu = cpu_seconds([pid]) - cpu, process_time() - own_cpu
    await until(lambda: all(len(racer.acks) == len(racer.moves) for racer in everyone))
    if not (is_relay or moves):
        await until(lambda: all(racer.heard["race_file"].done() for racer in everyone))

    def p99(lists):
        times = sorted(time for times in lists for time in times)
        return 1000 * times[int(0.99 * len(times))]

    figures = Figures(
        1e6 * cpu / steady_moves,
        1e6 * (cpu_seconds(family(pid)) - cpu_at_rest) / moves_made(),
        p99(racer.acks for racer in everyone),
        p99(racer.seen for racer in everyone),
        memory_mb([pid]),
        max(memory),
        cpu / seconds,
        own_cpu / seconds,
    )
    gc.enable()
    if audience:
        boards, judged = sum(w.boards for w in audience), sum(w.verdicts for w in audience)
        print(f"{len(audience)} watchers got {boards:,} boards, {judged:,} with a verdict")
    for racer in (*everyone, *audience):
        racer.transport.abort()
    return figures


@contextmanager
def serving(is_relay=False, flags=()):
    with tempfile.TemporaryDirectory() as data:
        ours = [SCRIPTS / "eightoff-server", "--bind", "127.0.0.1", "--port", "0", "--data", data]
        command = (
            [sys.executable, "-m", "tests.bench.baselines.relay"] if is_relay else [*ours, *flags]
        )
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                yield re.search(r"ws://\S+", server.stdout.readline().decode())[0], server.pid
            finally:
                server.terminate()


def measure(
    racers, room_size=8, moves=20, is_relay=False, watchers=0, in_json=0, pace=MOVES_A_SECOND
):
    with serving(is_relay) as (url, pid):
        work = load(url, pid, is_relay, racers, room_size, moves, watchers, in_json, pace)
        figures = uvloop.run(asyncio.wait_for(work, 150))
    print(
        f"{'relay' if is_relay else 'ours '} {racers:5} in rooms of {room_size:3}: {figures}",
        flush=True,
    )
    return figures


def in_turns(rounds, baseline, changed, racers=1000):
    """Since one run differs from the next by as much as what is being measured."""
    runs = [[measure(racers, **options) for options in (baseline, changed)] for _ in range(rounds)]
    for name in ("cpu_us", "whole_us", "p99_ms", "seen_ms", "all_memory"):
        pairs = [[getattr(figures, name) for figures in run] for run in runs]
        first, second = map(median, zip(*pairs, strict=True))
        ratio = median(b / a for a, b in pairs)
        print(f"{name}: {first:.1f}, and then {second:.1f}, {ratio:.2f} times")


def compare():
    in_turns(3, {"moves": None, "is_relay": True}, {"moves": None})


def bots():
    """Whole races of fewer and quicker racers, whose moves share more of the updates."""
    quick = {"moves": None, "pace": 5}
    in_turns(3, {**quick, "is_relay": True}, quick, racers=400)


def watch():
    in_turns(3, {"moves": 40}, {"moves": 40, "watchers": 1})


def codecs():
    in_turns(5, {"moves": 40}, {"moves": 40, "in_json": 4})


def scale():
    for racers, room_size in ((104, 8), (504, 8), (1000, 8), (256, 256)):
        measure(racers, room_size)


def capacity():
    for racers in range(3000, 8001, 1000):
        if measure(racers, moves=12).p99_ms >= 100:
            break


def soak():
    with serving() as (url, pid):
        for batch in range(1, 11):
            assert run("bot", url, "--count", 400, "--pace", 1000, "--deal", 1).returncode == 0
            print(f"After {batch * 50} races of 8: {memory_mb([pid]):.0f} MB", flush=True)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    {bench.__name__: bench for bench in (compare, bots, codecs, watch, scale, capacity, soak)}[
        sys.argv[1]
    ]()
