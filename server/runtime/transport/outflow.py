"""What is on its way out to one connection."""

import asyncio
import socket
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from eightoff.server.runtime.work_queue import WorkQueue

PIECE_BYTES = 64 * 1024
_SLOW_READER_BYTES = 32 * 1024


class Outflow:
    """Long things go a piece at a time, as they are read: they stall nobody, and arrive whole.

    A reader who leaves too much unread is cut off.
    """

    def __init__(
        self, transport: asyncio.Transport, work_queue: WorkQueue, most_unread: int
    ) -> None:
        if sys.platform == "win32":  # where a write counts as waiting until it is reported done
            most_unread = max(most_unread, PIECE_BYTES)
        transport.set_write_buffer_limits(min(_SLOW_READER_BYTES, most_unread))
        self.behind = False  # whether anything more would have to wait
        self.cut_off = False
        self.on_caught_up: Callable[[], None] | None = None
        self._transport = transport
        self._work_queue = work_queue
        self._most_unread = most_unread
        self._queue: deque[bytes | memoryview] = deque()
        self._queued_bytes = 0
        self._longest: list[int] = []  # the two longest in the queue, which count against no limit
        self._progressed = False
        self._paused = False
        self._scheduled = False
        self._ending = False
        self._other_side_ended = False

    @property
    def finished(self) -> bool:
        return self._ending and not self.behind

    def write(self, data: bytes) -> None:
        if self._transport.is_closing():
            return
        if self.behind and self._queue:
            self._queue.append(data)
            self._queued_bytes += len(data)
        else:
            self._transport.write(data)
        if self.behind:
            self._cut_off_if_overfull()

    def write_first(self, data: bytes) -> None:
        """Between two pieces of anything long that is on its way."""
        if not self._transport.is_closing():
            self._transport.write(data)
            self._cut_off_if_overfull()

    def write_long(self, pieces: Sequence[bytes | memoryview]) -> None:
        if self._transport.is_closing():
            return
        # The system would otherwise take megabytes at once, and hide whether they are being read.
        if own_socket := self._transport.get_extra_info("socket"):
            with suppress(OSError):
                own_socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2 * PIECE_BYTES)
        size = sum(map(len, pieces))
        self._queue += pieces
        self._queued_bytes += size
        self._longest = sorted([*self._longest, size])[-2:]
        self.behind = True
        self._schedule()
        self._cut_off_if_overfull()

    def end(self) -> None:
        """Once all that was written has gone out."""
        self._ending = True
        if not self.behind:
            self._end_now()

    def other_side_ended(self) -> None:
        self._other_side_ended = True

    def progressed(self) -> bool:
        """Whether the reader has taken any of something long since the last call."""
        progressed, self._progressed = self._progressed, False
        return progressed

    def pause(self) -> None:
        self._paused = True
        self.behind = True

    def resume(self) -> None:
        self._paused = False
        self._schedule()

    def clear(self) -> None:
        self._queue.clear()
        self.on_caught_up = None  # its owner would otherwise wait for the garbage collector

    def _schedule(self) -> None:
        if not (self._scheduled or self._paused):
            self._scheduled = True
            self._work_queue.add(self._write_a_piece)

    def _write_a_piece(self) -> None:
        self._scheduled = False
        written = 0
        while self._queue and written < PIECE_BYTES and not self._transport.is_closing():
            piece = self._queue.popleft()
            self._queued_bytes -= len(piece)
            self._progressed = True
            self._transport.write(piece)
            written += len(piece)
        if self._paused or self._transport.is_closing():
            return
        if self._queue:
            self._schedule()
            return
        self.behind = False
        self._longest = []
        if self._ending:
            self._end_now()
        elif self.on_caught_up:
            self.on_caught_up()

    def _end_now(self) -> None:
        if self._transport.is_closing():
            return
        if self._transport.can_write_eof() and not self._other_side_ended:
            self._transport.write_eof()  # since unread data would reset a closed socket
        else:
            self._transport.close()

    def _cut_off_if_overfull(self) -> None:
        if not self.behind or self._transport.is_closing():
            return
        unsent = self._queued_bytes + self._transport.get_write_buffer_size()
        if unsent > self._most_unread + sum(self._longest):
            self.cut_off = True
            self._transport.abort()
