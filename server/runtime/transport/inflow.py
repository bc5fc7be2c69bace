"""What is on its way in from one connection."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from websockets.protocol import Event, State
from websockets.server import ServerProtocol

from eightoff.server.runtime.work_queue import WorkQueue

# Of what one client sends, this much is handled before the others are served.
_SHARE_BYTES = 512
_SHARE_SECONDS = 0.002


class Inflow:
    """Has the bytes parsed and their events handled, a share at a time.

    While anything is left over, no more is read, so a busy sender holds up only itself.
    """

    def __init__(
        self,
        transport: asyncio.Transport,
        protocol: ServerProtocol,
        work_queue: WorkQueue,
        *,
        handle: Callable[[Event], None],
        all_handled: Callable[[], None],
    ) -> None:
        """`all_handled` is called whenever all that has been parsed has been handled."""
        self._transport = transport
        self._protocol = protocol
        self._work_queue = work_queue
        self._handle = handle
        self._all_handled = all_handled
        self._unparsed = bytearray()
        self._events: deque[Event] = deque()
        self._paused = False
        self._stopped = False

    def take(self, data: bytes) -> None:
        if self._stopped:
            return
        self._unparsed += data
        if not self._paused:
            self._work_for_a_share()

    def stop(self) -> None:
        """Discards what is left, and all that comes."""
        self._stopped = True
        self._unparsed.clear()
        self._events.clear()
        # These refer to the owner, who would otherwise have to wait for the garbage collector.
        self._handle = lambda _: None
        self._all_handled = lambda: None

    def _work_for_a_share(self) -> None:
        if self._transport.is_closing():
            return
        if self._unparsed and not self._events:
            self._parse_a_share()
        until = time.perf_counter() + _SHARE_SECONDS
        while self._events:
            self._handle(self._events.popleft())
            if self._events and time.perf_counter() > until:
                break
        if not self._events:
            self._all_handled()

        if self._transport.is_closing():
            return
        if self._events or self._unparsed:
            if not self._paused:
                self._paused = True
                self._transport.pause_reading()
            self._work_queue.add(self._work_for_a_share)
        elif self._paused:
            self._paused = False
            self._transport.resume_reading()

    def _parse_a_share(self) -> None:
        if self._protocol.state is not State.CLOSED:
            self._protocol.receive_data(self._unparsed[:_SHARE_BYTES])
            self._events += self._protocol.events_received()
        del self._unparsed[:_SHARE_BYTES]
