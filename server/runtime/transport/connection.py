"""One TCP connection, whose HTTP request makes it a `Download` or a `WebSocket`."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol, cast

from websockets.http11 import Request
from websockets.protocol import SEND_EOF, Event, State
from websockets.server import ServerProtocol

from eightoff.server.core.effects import ConnectionId
from eightoff.server.rooms.access import ConnectionInfo, Visitor
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.transport import http
from eightoff.server.runtime.transport.download import Download
from eightoff.server.runtime.transport.inflow import Inflow
from eightoff.server.runtime.transport.outflow import Outflow
from eightoff.server.runtime.transport.timeouts import Timeouts
from eightoff.server.runtime.transport.websocket import WebSocket, WebSocketListener
from eightoff.server.runtime.work_queue import WorkQueue
from eightoff.server.web.page import Page, PageRequest

# The library would log every connection, and at its finest level the tokens.
_quiet = logging.Logger("websockets", logging.CRITICAL)


class Listener(WebSocketListener, Protocol):
    """Whoever lets connections in, and answers their requests."""

    work_queue: WorkQueue

    @property
    def public_url(self) -> str: ...
    def connected(self, connection: "Connection") -> bool: ...
    def visitor(self, connection_info: ConnectionInfo) -> Visitor: ...
    def pause_for(self, visitor: Visitor) -> float: ...
    def page_for(self, request: PageRequest, deliver: Callable[[Page], None]) -> None: ...
    def opened(self, websocket: WebSocket, code: str, visitor: Visitor) -> None: ...
    def closed(self, connection: "Connection") -> None: ...


class Connection(asyncio.Protocol):
    """Reads the request, and hands over to what it asks for."""

    def __init__(
        self,
        connection: ConnectionId,
        options: Options,
        listener: Listener,
        *,
        at_tunnel_port: bool = False,
    ) -> None:
        self.id = connection
        self.connection_info = ConnectionInfo("", at_tunnel_port=at_tunnel_port)
        self._options = options
        self._listener = listener
        self._timeouts = Timeouts(options.limits, listener.now)
        self._protocol = ServerProtocol(
            select_subprotocol=http.subprotocol,
            max_size=options.limits.message_bytes,
            logger=_quiet,
        )
        self._websocket: WebSocket | None = None
        self._download: Download | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        work_queue = self._listener.work_queue
        self.outflow = Outflow(self._transport, work_queue, self._options.limits.unread_bytes)
        self._inflow = Inflow(
            self._transport,
            self._protocol,
            work_queue,
            handle=self._handle,
            all_handled=self._flush,
        )
        peer = _address_of(transport, "peername")
        is_local = peer in (_address_of(transport, "sockname"), "127.0.0.1", "::1")
        self.connection_info = self.connection_info._replace(peer=peer, from_this_computer=is_local)
        if not self._listener.connected(self):
            self.abort()

    def connection_lost(self, _: Exception | None) -> None:
        self._inflow.stop()
        self.outflow.clear()
        self._listener.closed(self)

    def data_received(self, data: bytes) -> None:
        self._timeouts.heard_at = self._listener.now()
        self._inflow.take(data)

    def eof_received(self) -> bool:
        """One who has finished asking may still be reading."""
        self.outflow.other_side_ended()
        downloading = self._download is not None and not self.outflow.finished
        return downloading and self._transport.can_write_eof()

    def pause_writing(self) -> None:
        self.outflow.pause()

    def resume_writing(self) -> None:
        self.outflow.resume()

    def close(self) -> None:
        if self._websocket:
            self._websocket.close()
        else:
            self._timeouts.expect_close()

    def abort(self) -> None:
        self._transport.abort()

    def check_alive(self, now: float) -> None:
        """Called about once a second: pings, and drops what is dead."""
        if self.outflow.progressed():
            self._timeouts.heard_at = now
            if self._download:
                self._download.progressed()
        if self._timeouts.expired(now):
            self.abort()
        elif self._websocket:
            self._websocket.ping_if_due(now)

    def woke(self, gap: float) -> None:
        """The server stood still for so long. The answer to a new ping shows who is still there."""
        self._timeouts.postpone(gap)
        if self._websocket:
            self._websocket.ping()

    def _handle(self, event: Event) -> None:
        if isinstance(event, Request) and not self._protocol.data_to_send():
            self._route(event)
        else:
            self.abort()  # it went on without waiting for the answer to its request

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data == SEND_EOF:
                self.outflow.end()
                self._timeouts.expect_close()
            else:
                self.outflow.write(data)

    def _route(self, request: Request) -> None:
        connection_info = self.connection_info._replace(forwarded_for=http.forwarded_for(request))
        visitor = self._listener.visitor(connection_info)
        if http.wants_websocket(request):
            self._after_any_pause(visitor, partial(self._upgrade, request, visitor))
        else:
            self._begin_download(request, visitor)

    def _after_any_pause(self, visitor: Visitor, answer: Callable[[], None]) -> None:
        def if_still_there() -> None:
            if not self._transport.is_closing():
                answer()

        if pause := self._listener.pause_for(visitor):
            asyncio.get_running_loop().call_later(pause, if_still_there)
        else:
            answer()

    def _upgrade(self, request: Request, visitor: Visitor) -> None:
        if self._protocol.close_expected():  # it has broken the protocol during a pause
            return
        response = http.upgrade(request, self._protocol, self._listener.public_url)
        self._protocol.send_response(response)
        self._flush()
        if self._protocol.state is not State.OPEN or self._transport.is_closing():
            return
        self._websocket = WebSocket(
            self.id,
            http.codec_of(response),
            protocol=self._protocol,
            outflow=self.outflow,
            timeouts=self._timeouts,
            limits=self._options.limits,
            listener=self._listener,
        )
        self._inflow.hand_over(handle=self._websocket.receive, all_handled=self._websocket.flush)
        self._websocket.ping()
        code = http.room_code(request, self._options.node)
        self._listener.opened(self._websocket, code, visitor)

    def _begin_download(self, request: Request, visitor: Visitor) -> None:
        self._inflow.stop()
        self._download = Download(
            self._protocol, self.outflow, self._timeouts, with_body=request.method != "HEAD"
        )
        if request.method not in ("GET", "HEAD"):
            self._download.send(http.WRONG_METHOD)
            return
        if self.connection_info.at_tunnel_port and request.path == http.IDENTITY_PATH:
            self._download.send(http.IDENTITY)
            return
        asked = http.page_request(request, self._options, visitor, self._listener.public_url)
        answer = partial(self._listener.page_for, asked, self._download.send)
        self._after_any_pause(visitor, partial(self._listener.work_queue.add, answer))


def _address_of(transport: asyncio.BaseTransport, end: str) -> str:
    address = transport.get_extra_info(end)
    return str(address[0]).removeprefix("::ffff:") if address else ""
