"""An open websocket: its messages, its pings and its closing."""

import random
from collections.abc import Sequence
from math import inf
from typing import Protocol

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import SEND_EOF, Event, State
from websockets.server import ServerProtocol

from eightoff.server.core.effects import ConnectionId
from eightoff.server.core.limits import Limits
from eightoff.server.runtime.transport.frames import frames_of
from eightoff.server.runtime.transport.outflow import Outflow
from eightoff.server.runtime.transport.timeouts import Timeouts
from eightoff.shared.protocol.messages import Beat, Goodbye, Report
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import JSON, Codec

_PING_SECONDS = 5
_BINARY, _TEXT, _CONTINUATION, _PONG = Opcode.BINARY, Opcode.TEXT, Opcode.CONT, Opcode.PONG


class WebSocketListener(Protocol):
    """Whoever is to hear what happens on a websocket."""

    def now(self) -> float: ...
    def received(self, websocket: "WebSocket", message: bytes | str) -> None: ...
    def measured(self, websocket: "WebSocket", round_trip: float) -> None: ...
    def caught_up(self, websocket: "WebSocket") -> None: ...


class WebSocket:
    """Built on the library's Sans-I/O layer.

    Its asyncio layer cannot drop stale updates for a slow reader, share the time between busy
    senders, or frame a broadcast just once.
    """

    def __init__(
        self,
        connection: ConnectionId,
        codec: Codec,
        *,
        protocol: ServerProtocol,
        outflow: Outflow,
        timeouts: Timeouts,
        limits: Limits,
        listener: WebSocketListener,
    ) -> None:
        self.id = connection
        self.codec = codec
        self.outflow = outflow
        self.missed_updates = False
        self._protocol = protocol
        self._timeouts = timeouts
        self._limits = limits
        self._listener = listener
        self._open = True  # until a close frame is written, after which nothing may be
        self._fragments = bytearray()
        self._in_text = False
        self._pings = 0
        self._pinged_at = -inf
        self._awaited_pong: bytes | None = None
        outflow.on_caught_up = self._caught_up
        timeouts.allow(inf)

    def receive(self, frame: Event) -> None:
        assert isinstance(frame, Frame)  # since the request is past
        opcode = frame.opcode
        if opcode is _BINARY or opcode is _TEXT:
            self._in_text = opcode is _TEXT
            if frame.fin:
                self._receive_message(bytes(frame.data))
            else:
                self._fragments += frame.data
        elif opcode is _CONTINUATION:
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = bytes(self._fragments), bytearray()
                self._receive_message(message)
        elif opcode is _PONG and frame.data == self._awaited_pong:
            self._receive_pong()

    def write(self, frames: bytes) -> None:
        if self._open:
            self.outflow.write(frames)

    def write_long(self, frames: Sequence[bytes]) -> None:
        if self._open:
            self.outflow.write_long(frames)

    def tell(self, report: Report) -> None:
        self.write(b"".join(frames_of(report, self.codec)))

    def ping(self) -> None:
        if self._protocol.state is State.OPEN:
            self._pings += 1
            self._pinged_at = self._listener.now()
            self._awaited_pong = str(self._pings).encode()
            self._protocol.send_ping(self._awaited_pong)
            self.flush()

    def ping_if_due(self, now: float) -> None:
        interval = min(_PING_SECONDS, self._limits.silent_seconds / 3)
        if self._awaited_pong is None and now > self._pinged_at + interval:
            self.ping()
            if self.codec is JSON:  # a page's script is not told of pings
                self.tell(Beat())

    def close(self, code: CloseCode = CloseCode.NORMAL_CLOSURE) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code)
            self.flush()
        self._timeouts.expect_close()

    def flush(self) -> None:
        """Writes the pings, pongs and close frames that the library has made."""
        writes = self._protocol.data_to_send()
        if not writes:
            return
        if self._protocol.state is State.OPEN:
            self.outflow.write_first(b"".join(writes))
        elif SEND_EOF in writes:
            self._end(last_frames=b"".join(writes))
        else:
            self._open = False
            self.outflow.write(b"".join(writes))

    def _end(self, last_frames: bytes) -> None:
        self._protocol.receive_eof()  # no more is read, and only now does the library say why
        closed = self._protocol.close_exc
        if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG and not closed.rcvd:
            too_big = RefusedError("message_too_big", limit=self._limits.message_bytes)
            self.tell(Goodbye.of(too_big))
        self._open = False
        self.outflow.write(last_frames)
        self.outflow.end()
        self._timeouts.expect_close()

    def _receive_message(self, message: bytes) -> None:
        self._listener.received(self, _text(message) if self._in_text else message)

    def _receive_pong(self) -> None:
        self._awaited_pong = None
        self._listener.measured(self, self._timeouts.heard_at - self._pinged_at)
        if self._pings == 1:  # or all who came together would be pinged together
            self._pinged_at -= random.uniform(0, _PING_SECONDS)

    def _caught_up(self) -> None:
        if self.missed_updates:
            self._listener.caught_up(self)


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return ""  # which is no message either, and is refused as such
