"""A real server on a computer that sleeps, with a database that others touch, and slow readers."""

import asyncio
import json
import signal
import socket
import sqlite3
import time
from contextlib import closing
from functools import partial

import pytest

from eightoff.shared.engine.deals import deal
from eightoff.shared.formats.racefiles import unpack
from eightoff.shared.solver.solving import solve
from eightoff.shared.system.race_reading import read_race
from tests.e2e.processes import needs_signals, run, wait_for
from tests.e2e.raw_clients import Raw, answer_to, get
from tests.scenarios.large import in_data, large_tournament, long_race, token_of
from tests.support import PATIENCE


@needs_signals
async def test_a_freeze_past_the_time_limit_is_an_outage(processes):
    server = processes.server()
    ann = await Raw.join(server.url)
    await ann.send(type="configure", time_limit=5)
    await ann.start()
    server.send_signal(signal.SIGSTOP)
    await asyncio.sleep(3)
    for seq, move in enumerate(solve(deal(1)).moves, start=1):
        await ann.send(type="act", race=1, seq=seq, action=str(move), at_ms=3000)
    await asyncio.sleep(3)
    server.send_signal(signal.SIGCONT)
    while (room := await ann.hear("room"))["phase"] != "results":
        pass
    assert room["race"]["racers"][0]["standing"][3:] == [3000, "finished"]
    assert room["race"]["ends_at_ms"] > 10_900


async def test_a_brief_lock_is_waited_out_and_holds_up_only_what_must_be_saved(processes):
    server = processes.server()
    ann = await Raw.join(server.url)
    await ann.start()
    with closing(sqlite3.connect(server.data / "server.sqlite3", timeout=PATIENCE)) as other:
        other.execute("BEGIN IMMEDIATE")
        await ann.send(type="act", race=1, seq=1, action="3D-e")
        acknowledged = asyncio.create_task(ann.hear("ack"))
        await asyncio.sleep(3)
        assert (acknowledged.done(), get(server, "/healthz")) == (False, "ok\n")
    assert (await acknowledged)["seq"] == 1


async def test_a_lock_that_lasts_is_named(processes):
    server = processes.server()
    ann = await Raw.join(server.url)
    with closing(sqlite3.connect(server.data / "server.sqlite3", timeout=PATIENCE)) as other:
        other.execute("BEGIN IMMEDIATE")
        await ann.send(type="ready")
        assert (await ann.hear("goodbye"))["code"] == "cannot_save"
    assert server.wait(PATIENCE)
    assert "database is locked" in server.complaints
    assert "Close the program that keeps the file locked" in server.complaints


def test_a_slow_reader_gets_the_whole_of_an_export(processes, tmp_path):
    (code,) = in_data(tmp_path / "data", large_tournament)
    limits = ("--limit", "unread_bytes=20000", "--limit", "silent_seconds=2")
    server = processes.server(*limits, data=tmp_path / "data")
    with socket.socket() as phone:
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
        phone.settimeout(PATIENCE)
        phone.connect(("127.0.0.1", int(server.port)))
        phone.sendall(f"GET /{code}/results.json HTTP/1.1\r\nHost: club\r\n\r\n".encode())
        phone.shutdown(socket.SHUT_WR)
        reader, pieces = phone.makefile("rb"), []
        while piece := reader.read(400_000):
            pieces.append(piece)
            time.sleep(1)
    assert len(pieces) > 5
    assert len(json.loads(b"".join(pieces).partition(b"\r\n\r\n")[2])["standings"]) == 250


async def test_a_page_follows_each_change(processes, tmp_path):
    (code,) = in_data(tmp_path / "data", partial(large_tournament, entrants=3, rounds=1))
    server = processes.server(data=tmp_path / "data")
    olga = await Raw.join(f"{server.url}/{code}", token=token_of("Olga"))
    for name in ("First", "Second"):
        await olga.send(type="correct", correction={"kind": "rename", "player": 2, "name": name})
        while name not in str(await olga.hear("tournament")):
            pass
        for page in ("state.json", "results.json", "print", "standings.csv"):
            assert name in get(server, f"/{code}/{page}")


def test_web_requests_are_limited_by_rate(processes):
    server = processes.server("--limit", "page_rate=1")
    statuses = [answer_to(server, "/", "HEAD").status for _ in range(200)]
    assert (statuses[:20], 429 in statuses) == ([200] * 20, True)


async def test_a_race_of_45_players_and_5000_actions_is_sent_and_can_be_opened(processes, tmp_path):
    (code,) = in_data(tmp_path / "data", long_race)
    server = processes.server("--limit", "unread_bytes=100000", data=tmp_path / "data")
    host = await Raw.join(f"{server.url}/{code}", token=token_of("R0"), max_size=None)
    onlooker = await Raw.join(f"{server.url}/{code}", max_size=None)
    await onlooker.send(type="fetch", race=1)
    assert '"racing"' in unpack((await onlooker.hear("race_file"))["data"])
    await onlooker.socket.close()
    await host.send(type="end_race", race=1)
    await host.send(type="fetch", race=1)
    await host.send(type="start")
    (path := tmp_path / "long.eightoff").write_text(unpack((await host.hear("race_file"))["data"]))
    while (await host.hear("game"))["race"] != 2:
        pass
    await host.socket.close()
    assert path.stat().st_size > 4 << 20
    assert [(len(p.actions), p.state) for p in read_race(path).players] == [
        (5000, "out_of_time")
    ] * 45


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--limit message_bytes=5", "message_bytes must be at least 128"),
        ("--limit message_burst=24", "message_burst must be at least 25"),
        ("--limit silent_seconds=1", "silent_seconds must be at least 2"),
        ("--limit name_length=201", "name_length can be at most 200"),
        ("tournament --time-limit 1", "less than 3 seconds"),
        ("tournament --auto --players 5 --limit players_per_room=4", "players_per_room=4"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(flags, said):
    refused = run(*flags.split(), command="eightoff-server")
    assert (refused.returncode, said in refused.stderr) == (2, True)


def test_a_race_can_be_won_under_the_lowest_limits(processes):
    lowest = "message_bytes=128 message_burst=25 silent_seconds=2 unread_bytes=1"
    server = processes.server(*(f"--limit={limit}" for limit in lowest.split()))
    results = json.loads(run("bot", server.url, "--pace", 30, "--json").stdout)["results"]
    assert [row["finished"] for row in results] == [True]


async def test_a_large_tournament_is_sent_once_for_a_change(processes, tmp_path):
    (code,) = in_data(tmp_path / "data", large_tournament)
    server = processes.server(data=tmp_path / "data")
    olga = await Raw.join(f"{server.url}/{code}", token=token_of("Olga"))
    await olga.hear("room")
    await asyncio.sleep(1)
    await olga.send(type="announce", text="Coffee")
    while (await olga.hear("tournament"))["tournament"]["announcement"] != "Coffee":
        pass
    assert (await olga.hear("tournament", "room"))["type"] == "room"


async def test_the_computer_is_asked_to_stay_awake_once_a_race_is_on(processes, monkeypatch):
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")  # which shows in the log
    server = processes.server()
    ann = await Raw.join(server.url)
    await asyncio.sleep(1.5)
    assert "awake" not in server.complaints
    await ann.start()
    await asyncio.to_thread(wait_for, lambda: "kept awake" in server.complaints, "the request")
