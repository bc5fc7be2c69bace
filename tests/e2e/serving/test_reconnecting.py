"""Real sockets, through a relay that can be cut."""

import asyncio
import contextlib

from eightoff.client.network.connection import stay_connected
from eightoff.client.network.invites import Invite, parse_invite
from eightoff.client.network.online_bots import BotGroup
from eightoff.client.play.session import Session
from eightoff.shared.protocol.messages import Start
from tests.support import PATIENCE


class Relay:
    def __init__(self, server):
        self._server, self._writers = server, []

    async def listen(self):
        self.listener = await asyncio.start_server(self._join, "127.0.0.1", 0)
        return Invite("127.0.0.1", self.listener.sockets[0].getsockname()[1])

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _join(self, reader, writer):
        onward_reader, onward = await asyncio.open_connection(self._server.host, self._server.port)
        self._writers += [writer, onward]
        await asyncio.gather(self._copy(reader, onward), self._copy(onward_reader, writer))

    async def _copy(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(4096):
                writer.write(data)


async def test_a_dropped_connection_comes_back_by_itself(processes):
    relay = Relay(parse_invite(processes.server().url))
    async with asyncio.timeout(PATIENCE), BotGroup() as group:
        bot = await group.join(await relay.listen(), "Bot", pace=40)
        seat = bot.session.player
        bot.session.request(Start())
        await bot.until(lambda session: session.game and session.game.moves > 20)
        relay.cut()
        await bot.until(lambda session: session.status == "reconnecting")
        await bot.until(lambda session: session.room.phase == "results")
        standing = bot.session.standings[seat]
        assert (standing.state, standing.moves) == ("finished", bot.session.game.moves)
    relay.listener.close()


async def test_a_connection_that_is_closed_as_it_ends_leaves_no_task_behind(processes):
    session, before = Session("Ann", "a" * 20), asyncio.all_tasks()

    def deliver(change):
        change()
        if session.room and session.status != "ended":
            session.end(None)
            asyncio.get_running_loop().call_soon(connection.cancel)

    invite = parse_invite(processes.server().url)
    connection = asyncio.create_task(stay_connected(invite, session, deliver))
    await asyncio.wait([connection], timeout=PATIENCE)
    assert connection.cancelled()
    assert [task for task in asyncio.all_tasks() - before if not task.cancelling()] == []
