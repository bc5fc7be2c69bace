"""The answer to a request for a page."""

from websockets.server import ServerProtocol

from eightoff.server.runtime.transport.outflow import PIECE_BYTES, Outflow
from eightoff.server.runtime.transport.timeouts import Timeouts
from eightoff.server.web.page import Page

_PATIENCE_SECONDS = 120  # for the page to be built, and then for each piece of it to be read
_SHORT_BYTES = 8 * 1024  # which the system takes at once


class Download:
    """Sends one page, and then ends the connection."""

    def __init__(
        self, protocol: ServerProtocol, outflow: Outflow, timeouts: Timeouts, *, with_body: bool
    ) -> None:
        self._protocol = protocol
        self._outflow = outflow
        self._timeouts = timeouts
        self._with_body = with_body
        timeouts.allow_silence()
        timeouts.allow(_PATIENCE_SECONDS)

    def send(self, page: Page) -> None:
        head = self._head_of(page)
        body = memoryview(page.body if self._with_body else b"")
        if len(body) < _SHORT_BYTES:
            self._outflow.write(head + body)
            self._timeouts.expect_close()
        else:
            starts = range(0, len(body), PIECE_BYTES)
            pieces = [body[start : start + PIECE_BYTES] for start in starts]
            self._outflow.write_long([head, *pieces])
        self._outflow.end()

    def progressed(self) -> None:
        self._timeouts.allow(_PATIENCE_SECONDS)

    def _head_of(self, page: Page) -> bytes:
        """The body is left out, so that all who ask for a long page share one copy of it."""
        response = self._protocol.reject(page.status, "")
        del response.headers["Content-Type"]
        del response.headers["Content-Length"]
        response.headers.update(page.headers)
        self._protocol.send_response(response)
        return b"".join(self._protocol.data_to_send())
