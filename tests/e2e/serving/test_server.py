"""A real server process, with real sockets and a real disk."""

import asyncio
import json
import signal
import socket
import sqlite3
import sys
from contextlib import closing, suppress
from itertools import count, islice, product

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from eightoff.client.network.finder import Finder
from eightoff.client.network.invites import parse_invite
from eightoff.client.network.online_bots import BotGroup
from eightoff.shared.protocol.messages import Configure, Start
from tests.certificates import certificate, trust
from tests.e2e.nginx import two_servers_behind_nginx
from tests.e2e.processes import needs_signals, run, wait_for
from tests.e2e.raw_clients import TOKEN, Raw, answer_to, get
from tests.support import PATIENCE

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@needs_signals
@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGINT"])
async def test_a_race_goes_on_after_the_server_is_stopped_and_started(processes, how):
    server = processes.server()
    async with asyncio.timeout(PATIENCE), BotGroup() as group:
        host = await group.join(parse_invite(server.url), "Bot", pace=30)
        guest = await group.join(parse_invite(f"{server.url}/{host.session.code}"), "Bot", pace=25)
        host.session.request(Start())
        await host.until(lambda session: session.game and session.game.moves > 15)
        server.send_signal(getattr(signal, how))
        await host.until(lambda session: session.status == "reconnecting")
        status = await asyncio.to_thread(server.wait)
        if how != "SIGKILL":
            assert (status, host.session.refusals[0].code) == (0, "server_stopping")
        await asyncio.to_thread(processes.server, data=server.data)  # on the same port by itself
        for bot in (host, guest):
            await bot.until(lambda session: session.room.phase == "results")
        assert host.session.race.racers == guest.session.race.racers
        assert [racer.standing.state for racer in host.session.race.racers] == ["finished"] * 2


@linux_only
async def test_a_full_disk_gives_a_clear_error_and_no_false_acknowledgement(processes):
    import resource

    server = processes.server()
    ann = await Raw.join(server.url)
    await ann.start()
    size = (server.data / "server.sqlite3-wal").stat().st_size + 40_000
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, size))
    for seq in range(1, 4000):
        with suppress(ConnectionClosed):  # noting the time may be what fills the disk
            await ann.send(type="act", race=1, seq=seq, action="3D-e" if seq % 2 else "undo")
        if (answer := await ann.hear("ack", "goodbye"))["type"] == "goodbye":
            break
    assert (answer["code"], await asyncio.to_thread(server.wait, PATIENCE)) == ("cannot_save", 2)
    assert "Cannot save to" in server.complaints.splitlines()[-1]
    again = await Raw.join(f"{processes.server(data=server.data).url}/{ann.code}")
    assert (await again.hear("game"))["seq"] == seq - 1


def test_data_that_cannot_be_used_is_named(processes, tmp_path):
    (tmp_path / "file").write_text("not a folder")
    for name in ("damaged", "newer"):
        (tmp_path / name).mkdir()
    (tmp_path / "damaged" / "server.sqlite3").write_text("x" * 5000)
    with closing(sqlite3.connect(tmp_path / "newer" / "server.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    for folder, cause in (
        (processes.server().data, "Another server is using"),
        (tmp_path / "file" / "data", "Cannot use"),
        (tmp_path / "damaged", "not a database"),
        (tmp_path / "newer", "newer eightoff"),
    ):
        done = run("--port", 0, "--data", folder, command="eightoff-server")
        assert (done.returncode, len(done.stderr.splitlines()), cause in done.stderr) == (
            2,
            1,
            True,
        )
    assert (tmp_path / "damaged" / "server.sqlite3").read_text() == "x" * 5000


async def test_tokens_and_names_reach_no_log_and_tokens_no_file(processes):
    server = processes.server()
    ann = await Raw.join(server.url, "Ann\x1b[31m\nINFO forged")
    await ann.send(type="say", text="x", token=TOKEN)
    await ann.hear("refused")
    assert ann.code in server.complaints
    assert "forged" not in server.complaints
    for data in (server.complaints.encode(), *(p.read_bytes() for p in server.data.iterdir())):
        assert TOKEN.encode() not in data


async def test_pages_of_other_origins_cannot_connect(processes):
    server = processes.server()
    for origin in ("https://evil.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            await Raw.join(server.url, origin=origin)
    assert (await Raw.join(server.url, origin=f"http://127.0.0.1:{server.port}")).code


def test_an_origin_must_be_the_whole_host_in_any_case(processes):
    server = processes.server()
    upgrade = {
        "Host": "Club.example",
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        "Sec-WebSocket-Version": "13",
    }
    for host, status in {
        "club.EXAMPLE": 101,
        "club.example.test": 403,
        "myclub.example": 403,
    }.items():
        answer = answer_to(server, "/", headers=upgrade | {"Origin": f"https://{host}"})
        assert answer.status == status, host


async def test_a_rooms_code_cannot_be_found_by_guessing_at_its_pages(processes):
    server = processes.server("--limit", "wrong_codes=1")
    race = await Raw.join(server.url)
    tournament = await Raw.join(server.url, hello={"tournament": True})
    page = answer_to(server, f"/{tournament.code}")
    assert (page.status, "Content-Security-Policy" in page.headers) == (200, True)
    assert answer_to(server, f"/{tournament.code}", "POST").status == 405
    assert answer_to(server, f"/{race.code}").headers["Location"] == f"{race.code}/play"
    assert answer_to(server, "/XXXXX/play").status == 404
    assert answer_to(server, f"/{tournament.code}").status == 429
    for client in (race, tournament):
        await client.socket.close()


async def test_a_room_with_both_codecs(processes):
    server = processes.server("--limit", "silent_seconds=9")
    ann = await Raw.join(server.url)
    url, offered = f"{server.url}/{ann.code}", ["other", "eightoff.json"]
    async with asyncio.timeout(PATIENCE), connect(url, proxy=None, subprotocols=offered) as bo:

        async def hear(kind):
            while (message := json.loads(frame := await bo.recv()))["type"] != kind:
                pass
            assert isinstance(frame, str)
            return message

        await bo.send(json.dumps({"type": "hello", "version": 1, "name": "Bø", "token": "b" * 16}))
        await hear("welcome")
        await bo.send(['{"type": "say", ', '"text": "i småbidder"}'])
        assert await hear("said") == await ann.hear("said")
        await bo.send(msgpack.packb({"type": "ready"}))
        assert "must be JSON text" in (await hear("refused"))["message"]
        await bo.send(b'{"type": "say", "text": "\xff"}', text=True)
        assert (await hear("refused"))["code"] == "bad_message"
        await hear("beat")
        await bo.send(json.dumps({"type": "say", "text": "x" * 5000}))
        assert (await hear("goodbye"))["code"] == "message_too_big"
    await ann.socket.close()


async def test_messages_that_are_too_big_text_or_in_pieces(processes):
    ann = await Raw.join(processes.server().url)
    await ann.socket.send("hello")
    assert "not text" in (await ann.hear("refused"))["message"]
    message = msgpack.packb({"type": "say", "text": "in pieces"})
    await ann.socket.send([message[:5], message[5:]])
    assert (await ann.hear("said"))["text"] == "in pieces"
    await ann.send(type="say", text="x" * 5000)
    assert (await ann.hear("goodbye"))["message"] == "A message can be at most 4096 bytes."


async def test_a_client_that_stops_reading_is_cut_off_and_finds_its_game_again(processes):
    server = processes.server("--limit", "unread_bytes=50000", "--limit", "message_rate=99999999")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", int(server.port)))
    ann = await Raw.join(server.url, sock=narrow)
    await ann.start()
    await ann.send(type="act", race=1, seq=1, action="give_up")
    await ann.hear("ack")
    ann.socket.transport.pause_reading()
    bo = await Raw.join(f"{server.url}/{ann.code}", "Bo", TOKEN[::-1])
    # The system buffers megabytes first. A refusal brings a whole board, and needs no disk.
    seqs = count(2)
    async with asyncio.timeout(PATIENCE):
        while "slow_readers_cut_off_total 1" not in get(server, "/metrics"):
            with suppress(ConnectionClosed):
                for seq in islice(seqs, 500):
                    await ann.send(type="act", race=1, seq=seq, action="3D-e")
            await bo.send(type="say", text="still here")
            await bo.hear("said")
    again = await Raw.join(f"{server.url}/{ann.code}")
    assert (await again.hear("room"))["race"]["racers"][0]["place"] == 1


async def test_health_and_metrics(processes):
    server = processes.server()
    ann = await Raw.join(server.url)
    assert get(server, "/healthz") == "ok\n"
    assert "\neightoff_rooms 1.0\n" in get(server, "/metrics")
    await ann.socket.close()


async def test_rooms_are_found_on_the_network_unless_private(processes):
    server = processes.server("--announce")
    async with BotGroup() as group:
        secret = await Raw.join(server.url, hello={"private": True})
        host = await group.join(parse_invite(server.url), "Åse", pace=1)
        with closing(Finder()) as finder:

            def listed():
                return [room for room in finder.rooms if room.invite.port == int(server.port)]

            (found,) = await asyncio.to_thread(wait_for, listed, "the room")
            assert found[:2] == ("Åse", parse_invite(f"{server.url}/{host.session.code}"))
            assert found.invite.code != secret.code
            host.session.request(Configure(private=True))
            await asyncio.to_thread(wait_for, lambda: not listed(), "the room to go")


def test_tls(processes, tmp_path, monkeypatch):
    pem = certificate(tmp_path, "IP:127.0.0.1")
    url = processes.server("--cert", pem, "--key", pem).url
    assert "certificate of 127.0.0.1" in run("bot", url).stderr
    trust(pem, monkeypatch)
    assert json.loads(run("bot", url, "--pace", 500, "--json").stdout)["results"][0]["finished"]


def test_two_servers_behind_nginx_as_the_hosting_page_has_it(processes, tmp_path, monkeypatch):
    with two_servers_behind_nginx(processes, tmp_path, monkeypatch) as port:
        flags = ["--count", 12, "--room-size", 3, "--pace", 500, "--json"]
        results = json.loads(run("bot", f"wss://127.0.0.1:{port}", *flags).stdout)["results"]
    assert [row["finished"] for row in results] == [True] * 12
    assert {row["room"][0] for row in results} == {"K", "M"}


async def test_broken_handshakes_harm_nobody_else(processes):
    server = processes.server("--limit", "silent_seconds=6")
    ann = await Raw.join(server.url)
    upgrade = (
        "GET {} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nX: {}\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    endings = (b"", b"\xff" * 4, b"\x88\x80\x00\x00\x00\x00", b"\x82\x80\x00\x00\x00\x00")
    streams = []
    for path, padding, ending in product(("/", "["), (1, 600), endings):
        streams.append(await asyncio.open_connection("127.0.0.1", server.port))
        streams[-1][1].write(upgrade.format(path, "x" * padding).encode() + ending)
    async with asyncio.timeout(PATIENCE):
        for reader, writer in streams:
            with closing(writer), suppress(ConnectionError):
                await reader.read()  # each is dropped in the end
    await ann.send(type="say", text="still here")
    assert (await ann.hear("said"))["text"] == "still here"
