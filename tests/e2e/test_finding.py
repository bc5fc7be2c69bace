"""Real servers' announcements, on loopback."""

import asyncio
import time
from contextlib import closing

from eightoff.client.network import room_monitor
from eightoff.client.network.dialling import dial
from eightoff.client.network.finder import Finder
from eightoff.client.network.invites import parse_invite
from eightoff.shared.system import discovery
from tests.certificates import certificate, trust
from tests.e2e.processes import wait_for
from tests.e2e.raw_clients import Raw


def rooms_of(server, finder):
    return [room for room in finder.rooms if room.invite.port == int(server.port)]


def test_a_room_stays_while_it_answers_goes_when_killed_and_can_return(processes, monkeypatch):
    monkeypatch.setattr(room_monitor, "_ANSWER_SECONDS", 6)
    server = processes.server("tournament")
    with closing(Finder()) as finder:
        wait_for(lambda: rooms_of(server, finder), "the room")
        for _ in range(10 * (discovery.TTL_SECONDS + 8)):  # by when it would have gone
            time.sleep(0.1)
            assert rooms_of(server, finder)
        server.kill()
        wait_for(lambda: not rooms_of(server, finder), "the room to go")
        again = processes.server("tournament", data=server.data)
        assert wait_for(lambda: rooms_of(again, finder), "the room to return")


def test_every_invite_has_the_certificates_name(processes, tmp_path, monkeypatch):
    cert = certificate(tmp_path, "DNS:localhost")
    server = processes.server("tournament", "--cert", cert)
    code = server.says(rf"Big screen: https://localhost:{server.port}/(\w+)\n")[1]
    with closing(Finder()) as finder:
        (found,) = wait_for(lambda: rooms_of(server, finder), "the room")
    assert found.invite == parse_invite(f"{server.url}/{code}")
    trust(cert, monkeypatch)
    assert asyncio.run(opens(found.invite))


async def opens(invite):
    async with await dial(invite, 1000) as socket:
        return socket.response.status_code == 101


async def test_a_new_host_is_announced(processes):
    server = processes.server("--announce")
    ann = await Raw.join(server.url)
    bo = await Raw.join(f"{server.url}/{ann.code}", "Bo", "another-token-of-some-length")
    with closing(Finder()) as finder:

        def hosted_by(name):
            return lambda: [room.host_name for room in rooms_of(server, finder)] == [name]

        await asyncio.to_thread(wait_for, hosted_by("Ann"), "Ann's room")
        await ann.send(type="leave")
        assert await asyncio.to_thread(wait_for, hosted_by("Bo"), "Bo's room")
    await bo.socket.close()
