"""What is on its way in from one connection."""

import asyncio
import time
from collections.abc import Callable

from websockets.protocol import Event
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
        self._events: list[Event] = []  # that are left over, the next one first
        self._paused = False  # for as long as anything is left over
        self._stopped = False

    def take(self, data: bytes) -> None:
        if self._stopped:
            return
        if self._paused:
            self._unparsed += data
            return
        if len(data) > _SHARE_BYTES:
            self._unparsed += data[_SHARE_BYTES:]
        self._work_for_a_share(data[:_SHARE_BYTES])

    def hand_over(
        self, *, handle: Callable[[Event], None], all_handled: Callable[[], None]
    ) -> None:
        """From the next event on."""
        self._handle = handle
        self._all_handled = all_handled

    def stop(self) -> None:
        """Discards what is left, and all that comes."""
        self._stopped = True
        self._unparsed.clear()
        self._events.clear()
        # These refer to the owner, who would otherwise have to wait for the garbage collector.
        self.hand_over(handle=lambda _: None, all_handled=lambda: None)

    def _go_on(self) -> None:
        share = b"" if self._events else bytes(self._unparsed[:_SHARE_BYTES])
        del self._unparsed[: len(share)]
        self._work_for_a_share(share)

    def _work_for_a_share(self, share: bytes) -> None:
        if self._transport.is_closing():
            return
        if share:
            self._parse(share)
        self._handle_some_events()
        if not self._events:
            self._all_handled()

        left_over = bool(self._events or self._unparsed)
        if not (left_over or self._paused) or self._transport.is_closing():
            return
        if left_over:
            if not self._paused:
                self._transport.pause_reading()
            self._work_queue.add(self._go_on)
        else:
            self._transport.resume_reading()
        self._paused = left_over

    def _parse(self, share: bytes) -> None:
        try:
            self._protocol.receive_data(share)
        except EOFError:  # the websocket has been closed
            return
        self._events = self._protocol.events_received()

    def _handle_some_events(self) -> None:
        until = time.perf_counter() + _SHARE_SECONDS if len(self._events) > 1 else 0
        while self._events:
            self._handle(self._events.pop(0))
            if self._events and time.perf_counter() > until:
                break
