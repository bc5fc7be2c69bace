"""One TCP connection, on the websockets library's protocol core.

Its asyncio layer is not used, because that cannot drop stale updates for a slow reader, take
turns between busy senders, or frame a broadcast just once.
"""

import asyncio
import logging
import random
from collections.abc import Callable, Iterable
from math import inf
from typing import Protocol, cast
from urllib.parse import unquote

from websockets.exceptions import PayloadTooBig
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from eightoff.server.core.effects import ConnectionId
from eightoff.server.runtime import http
from eightoff.server.runtime.options import Options
from eightoff.server.web.page import Page, PageRequest
from eightoff.shared.protocol.messages import Goodbye
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import encode

# Of what one client sends, this much is handled before the others get their turn.
_TURN_BYTES = 512
_PING_SECONDS, _CLOSE_SECONDS = 5, 2
_SLOW_READER_BYTES = 32 * 1024
# The library would log every connection, and at its finest level the tokens.
_quiet = logging.Logger("websockets", logging.CRITICAL)


def framed(message: bytes) -> bytes:
    if len(message) < 126:  # nearly all are, and then the header is just these two bytes
        return bytes((0x82, len(message))) + message
    return Frame(Opcode.BINARY, message).serialize(mask=False)


class Listener(Protocol):
    """Whoever is to hear what a peer does."""

    def connected(self, peer: "Peer") -> bool: ...
    def opened(self, peer: "Peer", code: str, address: str) -> None: ...
    def received(self, peer: "Peer", message: bytes | str) -> None: ...
    def measured(self, peer: "Peer", round_trip: float) -> None: ...
    def caught_up(self, peer: "Peer") -> None: ...
    def closed(self, peer: "Peer") -> None: ...
    def page_for(self, request: PageRequest) -> Page: ...


class Peer(asyncio.Protocol):
    """A connection, which asks for one page or becomes a websocket."""

    def __init__(
        self, connection: ConnectionId, options: Options, now: Callable[[], float], to: Listener
    ) -> None:
        self.id = connection
        self.address = ""
        self.behind = False  # it is not reading, and so is sent no progress
        self.missed_updates = self.cut_off = False
        self._options, self._limits, self._now, self._listener = options, options.limits, now, to
        self._core = ServerProtocol(max_size=self._limits.message_bytes, logger=_quiet)
        self._unread = memoryview(b"")
        self._fragments = bytearray()
        self._open = self._in_text = self._paused = False
        self._ping_sent_at: float | None = None
        self._heard_at = self._pinged_at = now()
        self._drop_at = self._heard_at + self._limits.hello_seconds

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(min(_SLOW_READER_BYTES, self._limits.unread_bytes))
        self.address = str((transport.get_extra_info("peername") or [""])[0])
        if not self._listener.connected(self):
            self.abort()

    def connection_lost(self, _: Exception | None) -> None:
        self._open, self._unread = False, memoryview(b"")
        self._core.parser.close()  # it refers to the core, which would wait for the collector
        self._listener.closed(self)

    def pause_writing(self) -> None:
        self.behind = True

    def resume_writing(self) -> None:
        self.behind = False
        if self.missed_updates:
            self.missed_updates = False
            asyncio.get_running_loop().call_soon(self._listener.caught_up, self)

    def data_received(self, data: bytes) -> None:
        self._heard_at = self._now()
        if len(data) <= _TURN_BYTES and not self._paused:
            self._digest(data)
            return
        self._unread = memoryview(bytes(self._unread) + data)
        if not self._paused:
            self._paused = True
            self._transport.pause_reading()
            self._take_turn()

    def write(self, data: bytes) -> None:
        """Messages that are `framed` already."""
        if self._open:
            self._transport.write(data)
            if self.behind:
                self._check_backlog()

    def close(self, code: int = 1000) -> None:
        if self._open:
            self._core.send_close(code)
            self._write(self._core.data_to_send())
        self._drop_at = min(self._drop_at, self._now() + _CLOSE_SECONDS)

    def abort(self) -> None:
        self._open = False
        self._transport.abort()

    def tend(self, now: float) -> None:
        """Called about once a second: pings, and drops what is dead."""
        if now > self._drop_at or now > self._heard_at + self._limits.silent_seconds:
            self.abort()
        elif now > self._pinged_at + min(_PING_SECONDS, self._limits.silent_seconds / 3):
            self._ping()

    def _take_turn(self) -> None:
        turn, self._unread = self._unread[:_TURN_BYTES], self._unread[_TURN_BYTES:]
        if self._transport.is_closing():
            return
        self._digest(bytes(turn))
        if self._unread:
            asyncio.get_running_loop().call_soon(self._take_turn)
        else:
            self._unread, self._paused = memoryview(b""), False
            self._transport.resume_reading()

    def _digest(self, data: bytes) -> None:
        core = self._core
        core.receive_data(data)
        for event in core.events_received():
            if isinstance(event, Frame):
                self._frame(event)
            elif core.eof_sent or core.state is not State.CONNECTING:
                self.abort()  # it went on to break the protocol without waiting for an answer
            elif isinstance(event, Request):
                self._request(event)
        if replies := core.data_to_send():
            if isinstance(core.parser_exc, PayloadTooBig):
                too_big = RefusedError("message_too_big", limit=self._limits.message_bytes)
                replies.insert(0, framed(encode(Goodbye.of(too_big))))
            self._write(replies)

    def _frame(self, frame: Frame) -> None:
        opcode = frame.opcode
        if opcode is Opcode.BINARY and frame.fin:
            self._listener.received(self, bytes(frame.data))
        elif opcode is Opcode.PONG and self._ping_sent_at is not None:
            self._listener.measured(self, self._heard_at - self._ping_sent_at)
            self._ping_sent_at = None
        elif opcode in (Opcode.BINARY, Opcode.TEXT, Opcode.CONT):
            if opcode is not Opcode.CONT:
                self._in_text = opcode is Opcode.TEXT
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = bytes(self._fragments), bytearray()
                self._listener.received(self, "" if self._in_text else message)

    def _request(self, request: Request) -> None:
        address = http.address_of(request, self.address, self._options)
        pages = self._listener.page_for
        response = http.respond(request, self._core, self._options, address, pages)
        self._core.send_response(response)
        self._write(self._core.data_to_send())
        if self._core.state is State.OPEN:
            self._drop_at = inf
            code = unquote(request.path.partition("?")[0].rstrip("/").rpartition("/")[2])
            self._ping()
            # Or those who came together would all be pinged together, and stall the moves.
            self._pinged_at -= random.uniform(0, _PING_SECONDS)
            self._listener.opened(self, code, address)

    def _ping(self) -> None:
        if self._open and self._ping_sent_at is None:
            self._ping_sent_at = self._pinged_at = self._now()
            self._core.send_ping(b"")
            self._write(self._core.data_to_send())

    def _write(self, chunks: Iterable[bytes]) -> None:
        transport = self._transport
        self._open = self._core.state is State.OPEN and not transport.is_closing()
        for chunk in chunks:
            if transport.is_closing():
                return
            if chunk:
                transport.write(chunk)
            else:  # the core's word for "no more"; unread data would reset a closed socket
                self._drop_at = min(self._drop_at, self._now() + _CLOSE_SECONDS)
                if transport.can_write_eof():
                    transport.write_eof()
                else:
                    transport.close()
        self._check_backlog()

    def _check_backlog(self) -> None:
        if self._transport.get_write_buffer_size() > self._limits.unread_bytes:
            self.cut_off = True
            self.abort()
