"""Joins a hub to real websockets and a real clock."""

import asyncio
import secrets
import time
from collections.abc import Coroutine
from itertools import count
from math import inf
from urllib.parse import unquote

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from eightoff.server.dealer import Dealer
from eightoff.server.effects import CheckDeal, Close, ConnectionId, Effect, FindDeal, Send
from eightoff.server.hub import Hub
from eightoff.server.limits import Limits


class Service:
    def __init__(self, limits: Limits) -> None:
        self.hub = Hub(secrets.randbelow, limits)
        self._dealer = Dealer()
        self._sockets: dict[ConnectionId, ServerConnection] = {}
        self._ids = count(1)
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = inf
        self._server: Server | None = None

    async def listen(self, host: str | None, port: int) -> int:
        """Start serving, and return the port."""
        self._server = await serve(
            self._talk,
            host,
            port,
            compression=None,  # messages are tiny, and it would quadruple a connection's memory
            max_size=self.hub.limits.message_bytes,
            ping_interval=5,
            ping_timeout=10,
            close_timeout=2,
        )
        return int(next(iter(self._server.sockets)).getsockname()[1])

    async def close(self) -> None:
        if self._server:
            self._server.close()
            await self._server.wait_closed()
        self._dealer.close()

    async def _talk(self, socket: ServerConnection) -> None:
        connection = next(self._ids)
        self._sockets[connection] = socket
        path = socket.request.path.partition("?")[0] if socket.request else ""
        code = unquote(path.rpartition("/")[2])
        self._perform(self.hub.opened(connection, code, time.monotonic()))
        try:
            async for frame in socket:
                self._perform(self.hub.received(connection, frame, time.monotonic()))
        except ConnectionClosed:
            pass
        finally:
            del self._sockets[connection]
            self._perform(self.hub.closed(connection, time.monotonic()))

    def _perform(self, effects: list[Effect]) -> None:
        for effect in effects:
            match effect:
                case Send(to, frame):
                    broadcast(filter(None, map(self._sockets.get, to)), frame)
                case Close(connection) if socket := self._sockets.get(connection):
                    self._spawn(socket.close())
                case FindDeal():
                    self._spawn(self._find_deal(effect))
                case CheckDeal():
                    self._spawn(self._check_deal(effect))
        if (deadline := self.hub.next_deadline) < self._timer_at:
            if self._timer:
                self._timer.cancel()
            self._timer_at = deadline
            delay = max(deadline - time.monotonic(), 0.001)
            self._timer = asyncio.get_running_loop().call_later(delay, self._wake)

    def _wake(self) -> None:
        self._timer, self._timer_at = None, inf
        self._perform(self.hub.advance(time.monotonic()))

    async def _find_deal(self, job: FindDeal) -> None:
        number = await self._dealer.find(job)
        self._perform(self.hub.deal_found(job, number, time.monotonic()))

    async def _check_deal(self, job: CheckDeal) -> None:
        verdict = await self._dealer.check(job)
        self._perform(self.hub.deal_checked(job, verdict, time.monotonic()))

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
