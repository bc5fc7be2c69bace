"""One TCP connection, on the websockets library's protocol core.

Its asyncio layer is not used, because that cannot drop stale updates for a slow reader, take
turns between busy senders, or frame a broadcast just once.
"""

import asyncio
import logging
import random
from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Protocol, cast
from urllib.parse import unquote

from websockets.exceptions import PayloadTooBig
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Event, State
from websockets.server import ServerProtocol

from eightoff.server.core.effects import ConnectionId
from eightoff.server.rooms.exposure import Approach, Visitor
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.transport import http
from eightoff.server.runtime.transport.frames import frames_of, short_payload, size_on_the_wire
from eightoff.server.runtime.transport.outflow import PIECE_BYTES, Outflow
from eightoff.server.runtime.transport.turns import Turns
from eightoff.server.web.page import Page, PageRequest
from eightoff.shared.protocol.messages import Beat, Goodbye, Report
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import JSON, MSGPACK

# Of what one client sends, this much is handled before the others get their turn.
_TURN_BYTES, _TURN_SECONDS = 512, 0.002
_PING_SECONDS, _CLOSE_SECONDS = 5, 2
_DOWNLOAD_SECONDS = 120  # for a page to be built, and then for each piece of it to be read
# The library would log every connection, and at its finest level the tokens.
_quiet = logging.Logger("websockets", logging.CRITICAL)


class Listener(Protocol):
    """Whoever is to hear what a peer does."""

    turns: Turns

    @property
    def public_url(self) -> str: ...
    def now(self) -> float: ...
    def connected(self, peer: "Peer") -> bool: ...
    def visitor(self, approach: Approach) -> Visitor: ...
    def pause_for(self, visitor: Visitor) -> float: ...
    def opened(self, peer: "Peer", code: str, visitor: Visitor) -> None: ...
    def received(self, peer: "Peer", message: bytes | str, now: float) -> None: ...
    def measured(self, peer: "Peer", round_trip: float) -> None: ...
    def caught_up(self, peer: "Peer") -> None: ...
    def closed(self, peer: "Peer") -> None: ...
    def page_for(self, request: PageRequest, deliver: Callable[[Page], None]) -> None: ...


class Peer(asyncio.Protocol):
    """A connection, which asks for one page or becomes a websocket."""

    def __init__(
        self,
        connection: ConnectionId,
        options: Options,
        to: Listener,
        *,
        at_tunnel_port: bool = False,
    ) -> None:
        self.id = connection
        self.approach, self.codec = Approach("", at_tunnel_port=at_tunnel_port), MSGPACK
        self.missed_updates = self.cut_off = False
        self._options, self._limits, self._now, self._listener = options, options.limits, to.now, to
        self._core = ServerProtocol(
            select_subprotocol=http.subprotocol, max_size=self._limits.message_bytes, logger=_quiet
        )
        self._unread = memoryview(b"")
        self._events: deque[Event] = deque()
        self._fragments = bytearray()
        self._in_core: float = 0  # the bytes that it has been given, of frames not yet handled
        self._open = self._in_text = self._in_pieces = self._paused = self._wants_page = False
        self._ending = self._heard_the_end = False
        self._pings, self._awaited = 0, b""
        self._heard_at = self._pinged_at = to.now()
        self._drop_at = self._heard_at + self._limits.hello_seconds

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.outflow = Outflow(
            self._transport, self._listener.turns, self._limits.unread_bytes, self._drained
        )
        peer, own = (_address_of(transport, end) for end in ("peername", "sockname"))
        local = peer in (own, "127.0.0.1", "::1")
        self.approach = self.approach._replace(peer=peer, from_this_computer=local)
        if not self._listener.connected(self):
            self.abort()

    def connection_lost(self, _: Exception | None) -> None:
        self._open, self._unread = False, memoryview(b"")
        self.outflow.clear()
        self._core.parser.close()  # it refers to the core, which would wait for the collector
        self._listener.closed(self)

    def eof_received(self) -> bool:
        """One who has finished asking may still be reading."""
        self._heard_the_end = True
        sent_all = self._ending and not self.outflow.behind
        return self._wants_page and not sent_all and self._transport.can_write_eof()

    def pause_writing(self) -> None:
        self.outflow.pause()

    def resume_writing(self) -> None:
        self.outflow.resume()

    def data_received(self, data: bytes) -> None:
        now = self._heard_at = self._now()
        # A move comes by itself in one short frame, which the core takes ten times as long to read.
        between_messages = self._open and not (self._in_core or self._paused or self._in_pieces)
        if between_messages and (message := short_payload(data, self.codec.text)):
            self._listener.received(self, _text(message) if self.codec.text else message, now)
            return
        if self._wants_page:
            return
        if len(data) > _TURN_BYTES or self._paused:
            self._unread = memoryview(bytes(self._unread) + data)
        else:
            self._parse(data)
        if not self._paused:
            self._take_turn()

    def write(self, data: bytes) -> None:
        """Whole frames."""
        if not self._open:
            return
        if self.outflow.behind:
            self.outflow.write(data)
            self._check_backlog()
        else:
            self._transport.write(data)

    def tell(self, report: Report) -> None:
        self.write(b"".join(frames_of(report, self.codec)))

    def write_long(self, frames: list[bytes]) -> None:
        if self._open:
            self.outflow.write_long(frames)
            self._check_backlog()

    def close(self, code: int = 1000) -> None:
        if self._open and self._core.state is State.OPEN:
            self._core.send_close(code)
            self._send_replies()
        self._drop_at = min(self._drop_at, self._now() + _CLOSE_SECONDS)

    def abort(self) -> None:
        self._open = False
        self._transport.abort()

    def tend(self, now: float) -> None:
        """Called about once a second: pings, and drops what is dead."""
        if self.outflow.moved():
            self._heard_at = now
            if self._wants_page:
                self._drop_at = now + _DOWNLOAD_SECONDS
        silent = now > self._heard_at + self._limits.silent_seconds and not self._wants_page
        if silent or now > self._drop_at:
            self.abort()
        elif not self._awaited and (
            now > self._pinged_at + min(_PING_SECONDS, self._limits.silent_seconds / 3)
        ):
            self._ping()
            if self.codec is JSON:
                self.tell(Beat())

    def woke(self, gap: float) -> None:
        """The server stood still for so long. The answer to a new ping shows who is still there."""
        self._heard_at, self._drop_at = self._heard_at + gap, self._drop_at + gap
        self._ping()

    def _parse(self, data: bytes) -> None:
        self._in_core += len(data)
        self._core.receive_data(data)
        self._events += self._core.events_received()

    def _take_turn(self) -> None:
        if self._transport.is_closing():
            return
        events = self._events
        if self._unread and not events:
            self._parse(bytes(self._unread[:_TURN_BYTES]))
            self._unread = self._unread[_TURN_BYTES:]
        until = self._now() + _TURN_SECONDS if len(events) > 1 else inf
        while events:
            self._handle(events.popleft())
            if events and self._now() > until:
                break
        if not (events or self._wants_page):
            self._send_replies()
        more = bool(events or self._unread)
        if more != self._paused and not self._transport.is_closing():
            self._paused = more
            (self._transport.pause_reading if more else self._transport.resume_reading)()
        if more:
            self._listener.turns.soon(self._take_turn)

    def _handle(self, event: Event) -> None:
        if isinstance(event, Frame):
            self._frame(event)
        elif self._core.eof_sent or self._core.state is not State.CONNECTING:
            self.abort()  # it went on to break the protocol without waiting for an answer
        elif isinstance(event, Request):
            approach = self.approach._replace(forwarded_for=http.forwarded_for(event))
            visitor = self._listener.visitor(approach)
            if http.wants_websocket(event):
                self._after_any_pause(visitor, partial(self._upgrade, event, visitor))
            else:
                self._ask(event, visitor)

    def _after_any_pause(self, visitor: Visitor, answer: Callable[[], None]) -> None:
        def if_still_there() -> None:
            if not self._transport.is_closing():
                answer()

        if pause := self._listener.pause_for(visitor):
            asyncio.get_running_loop().call_later(pause, if_still_there)
        else:
            answer()

    def _frame(self, frame: Frame) -> None:
        opcode = frame.opcode
        self._in_core -= size_on_the_wire(frame)
        if opcode is Opcode.PONG and self._awaited and frame.data == self._awaited:
            self._awaited = b""
            self._listener.measured(self, self._heard_at - self._pinged_at)
            if self._pings == 1:  # or all who came together would be pinged together
                self._pinged_at -= random.uniform(0, _PING_SECONDS)
        elif opcode in (Opcode.BINARY, Opcode.TEXT, Opcode.CONT):
            if opcode is not Opcode.CONT:
                self._in_text = opcode is Opcode.TEXT
            self._fragments += frame.data
            self._in_pieces = not frame.fin
            if frame.fin:
                data, self._fragments = bytes(self._fragments), bytearray()
                self._listener.received(self, _text(data) if self._in_text else data, self._now())

    def _upgrade(self, request: Request, visitor: Visitor) -> None:
        if self._core.eof_sent:  # it has broken the protocol during a pause
            return
        self._core.send_response(http.upgrade(request, self._core, self._listener.public_url))
        self.codec = JSON if self._core.subprotocol else MSGPACK
        self._send_replies()
        if self._open:
            self._drop_at = inf
            # If more came than the request, there is no telling where a frame begins.
            asked = f"GET {request.path} HTTP/1.1\r\n{request.headers}"
            self._in_core = 0 if self._in_core == len(asked) else inf
            self._ping()
            code = unquote(request.path.partition("?")[0].rstrip("/").rpartition("/")[2])
            self._listener.opened(self, code, visitor)

    def _ask(self, request: Request, visitor: Visitor) -> None:
        self._wants_page, self._drop_at = True, self._now() + _DOWNLOAD_SECONDS
        self._events.clear()
        self._unread = memoryview(b"")
        deliver = partial(self._send_page, with_body=request.method != "HEAD")
        if request.method in ("GET", "HEAD"):
            asked = http.page_request(request, self._options, visitor, self._listener.public_url)
            answer = partial(self._listener.page_for, asked, deliver)
            self._after_any_pause(visitor, partial(self._listener.turns.soon, answer))
        else:
            deliver(http.WRONG_METHOD)

    def _send_page(self, page: Page, *, with_body: bool) -> None:
        if self._transport.is_closing():
            return
        head, body = http.head_of(page, self._core), memoryview(page.body if with_body else b"")
        if len(body) < PIECE_BYTES // 8:
            self.outflow.write(head + body)
            self._drop_at = self._now() + _CLOSE_SECONDS
        else:
            pieces = (body[at : at + PIECE_BYTES] for at in range(0, len(body), PIECE_BYTES))
            self.outflow.write_long([head, *pieces])
        self._end()

    def _ping(self) -> None:
        if self._open and self._core.state is State.OPEN:
            self._pings, self._pinged_at = self._pings + 1, self._now()
            self._awaited = b"%d" % self._pings
            self._core.send_ping(self._awaited)
            self._send_replies()

    def _send_replies(self) -> None:
        core = self._core
        if not (replies := core.data_to_send()):
            return
        if self._open and isinstance(core.parser_exc, PayloadTooBig):
            too_big = RefusedError("message_too_big", limit=self._limits.message_bytes)
            replies[:0] = frames_of(Goodbye.of(too_big), self.codec)
        self._open = core.state is State.OPEN and not self._transport.is_closing()
        for reply in replies:
            if self._transport.is_closing():
                return
            if not reply:  # the core's word for "no more"
                self._drop_at = min(self._drop_at, self._now() + _CLOSE_SECONDS)
                self._end()
            elif self._open:  # a ping or a pong, which must not wait behind something long
                self._transport.write(reply)
            else:
                self.outflow.write(reply)
        self._check_backlog()

    def _end(self) -> None:
        self._ending = True
        if not self.outflow.behind:
            self._drained()

    def _drained(self) -> None:
        if not self._ending:
            if self.missed_updates:
                self._listener.caught_up(self)
        elif self._transport.can_write_eof() and not self._heard_the_end:
            self._transport.write_eof()  # since unread data would reset a closed socket
        else:
            self._transport.close()

    def _check_backlog(self) -> None:
        if self.outflow.overfull:
            self.cut_off = True
            self.abort()


def _address_of(transport: asyncio.BaseTransport, end: str) -> str:
    return str((transport.get_extra_info(end) or [""])[0]).removeprefix("::ffff:")


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return ""  # which is no message either, and is refused as such
