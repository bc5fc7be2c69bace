"""What is on its way out to one connection."""

import asyncio
import socket
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from eightoff.server.runtime.transport.turns import Turns

PIECE_BYTES = 64 * 1024
_SLOW_READER_BYTES = 32 * 1024


class Outflow:
    """Long things go a piece at a time, as they are read: they stall nobody, and arrive whole."""

    def __init__(
        self,
        transport: asyncio.Transport,
        turns: Turns,
        most_unread: int,
        drained: Callable[[], None],
    ) -> None:
        if sys.platform == "win32":  # where a write counts as waiting until it is reported done
            most_unread = max(most_unread, PIECE_BYTES)
        transport.set_write_buffer_limits(min(_SLOW_READER_BYTES, most_unread))
        self.behind = False  # whether anything more would have to wait
        self._transport, self._most_unread, self._drained = transport, most_unread, drained
        self._turns = turns
        self._queue: deque[bytes | memoryview] = deque()
        self._queued = self._handed_over = self._seen_out = 0
        self._longest: list[int] = []  # the two longest in the queue, which count against no limit
        self._paused = self._pumping = False

    @property
    def unsent(self) -> int:
        closed = self._transport.is_closing()
        return 0 if closed else self._queued + self._transport.get_write_buffer_size()

    @property
    def overfull(self) -> bool:
        return self.behind and self.unsent > self._most_unread + sum(self._longest)

    def write(self, data: bytes) -> None:
        if self._queue:
            self._queue.append(data)
            self._queued += len(data)
        else:
            self._transport.write(data)

    def write_long(self, pieces: Sequence[bytes | memoryview]) -> None:
        # The system would otherwise take megabytes at once, and hide whether they are being read.
        with suppress(OSError, AttributeError):
            own = self._transport.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2 * PIECE_BYTES)
        size = sum(map(len, pieces))
        self._queue += pieces
        self._queued, self._longest = self._queued + size, sorted([*self._longest, size])[-2:]
        self.behind = True
        self._pump_soon()

    def moved(self) -> bool:
        """Whether the reader has taken any of something long since the last call."""
        before, self._seen_out = self._seen_out, self._handed_over
        return self._seen_out > before

    def pause(self) -> None:
        self._paused = self.behind = True

    def resume(self) -> None:
        self._paused = False
        self._pump_soon()

    def clear(self) -> None:
        self._queue.clear()
        self._drained = lambda: None  # it refers to its owner, who would wait for the collector

    def _pump_soon(self) -> None:
        if not (self._pumping or self._paused):
            self._pumping = True
            self._turns.soon(self._pump)

    def _pump(self) -> None:
        self._pumping, until = False, self._handed_over + PIECE_BYTES
        while self._queue and self._handed_over < until and not self._transport.is_closing():
            piece = self._queue.popleft()
            self._queued -= len(piece)
            self._handed_over += len(piece)
            self._transport.write(piece)
        if self._paused or self._transport.is_closing():
            return
        if self._queue:
            self._pump_soon()
        else:
            self.behind, self._longest = False, []
            self._drained()
