"""A websocket to a room that comes back by itself, for asyncio and for a window's main loop."""

import asyncio
import contextlib
import queue
import random
import threading
import time
from collections.abc import Callable
from functools import partial

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from eightoff.client.network.dialling import dial, not_a_server
from eightoff.client.network.invites import Invite
from eightoff.client.play.conversation import Conversation
from eightoff.shared.errors import EightOffError

MAX_FRAME_BYTES = 64 * 1024 * 1024
_LONGEST_PAUSE = 2.0
_FIRST_ATTEMPTS = 3
Deliver = Callable[[Callable[[], None]], None]


async def stay_connected(invite: Invite, session: Conversation, deliver: Deliver) -> None:
    """Keep a session connected until it ends.

    The session is changed only through `deliver`, which may hand the change to another thread.
    """
    failures = 0
    while session.status != "ended":
        began = time.perf_counter()
        try:
            socket = await dial(invite._replace(code=session.code or invite.code), MAX_FRAME_BYTES)
        except EightOffError as error:
            if session.status == "connecting":
                deliver(partial(session.end, error))
                return
        else:
            async with socket:
                await _converse(socket, session, deliver)
        finally:
            deliver(session.closed)
        accepted = session.status != "connecting"
        failures = 0 if time.perf_counter() - began > _LONGEST_PAUSE and accepted else failures + 1
        if not accepted and failures >= _FIRST_ATTEMPTS:
            deliver(partial(session.end, not_a_server(invite)))
            return
        # Spread out, so that a whole club does not connect at the same moment.
        pause = min(0.1 * 2 ** min(failures, 8), _LONGEST_PAUSE)
        await asyncio.sleep(pause * random.uniform(0.5, 1))


async def _converse(socket: ClientConnection, session: Conversation, deliver: Deliver) -> None:
    loop = asyncio.get_running_loop()
    outgoing: asyncio.Queue[bytes] = asyncio.Queue()

    def send(frame: bytes) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed, and the socket with it
            loop.call_soon_threadsafe(outgoing.put_nowait, frame)

    async def write() -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                await socket.send(await outgoing.get())

    writer = asyncio.create_task(write())
    deliver(partial(session.opened, send))
    try:
        with contextlib.suppress(ConnectionClosed):
            async for frame in socket:
                deliver(partial(session.received, frame, time.perf_counter()))
                if session.status == "ended":
                    break
    finally:
        try:
            await asyncio.sleep(0)  # lets a last `leave` reach the queue
        finally:  # the window may close the connection just then
            writer.cancel()
            with contextlib.suppress(ConnectionClosed):
                while not outgoing.empty():
                    await socket.send(outgoing.get_nowait())


class BackgroundConnection:
    """Runs `stay_connected` in a thread. The session itself is touched only in `poll`."""

    def __init__(self, invite: Invite, session: Conversation, wake: Callable[[], None]) -> None:
        self._changes: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._wake = wake
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(stay_connected(invite, session, self._deliver))
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def poll(self) -> bool:
        """Apply what has arrived. Says whether there was anything."""
        waiting = self._changes.qsize()
        for _ in range(waiting):
            self._changes.get()()
        return waiting > 0

    def close(self, wait: float = 0) -> None:
        with contextlib.suppress(RuntimeError):  # it has ended by itself
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(wait)

    def _deliver(self, change: Callable[[], None]) -> None:
        self._changes.put(change)
        self._wake()

    def _run(self) -> None:
        with contextlib.closing(self._loop), contextlib.suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
