"""A client's side of a connection, with no I/O: what a seat, a check-in and the club all need."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import decode_report, encode
from eightoff.shared.text import excerpt

ConnectionStatus = Literal["connecting", "online", "reconnecting", "ended"]


class Conversation(ABC):
    """What a client and a server have said to each other.

    Outlasts any one connection. It is online once the server has accepted its first message.
    """

    def __init__(self) -> None:
        self.status: ConnectionStatus = "connecting"
        self.ending: EightOffError | None = None  # why it ended, unless the client ended it
        self.refusals: deque[EightOffError] = deque(maxlen=8)  # for the player to be shown
        self.code = ""  # of the room, once the server has told it
        self._send: Callable[[bytes], None] | None = None

    @abstractmethod
    def _first_message(self) -> messages.Request: ...

    @abstractmethod
    def _take(self, report: messages.Report, now: float) -> None: ...

    def request(self, request: messages.Request) -> bool:
        """Says whether there was a connection to send it on."""
        if self._send is None or self.status != "online":
            return False
        self._send(encode(request))
        return True

    def end(self, reason: EightOffError | None) -> None:
        if self.status != "ended":
            self.status, self.ending, self._send = "ended", reason, None

    def opened(self, send: Callable[[bytes], None]) -> None:
        """A connection is up; `send` puts a frame on it, and on no later one."""
        if self.status != "ended":
            self._send = send
            send(encode(self._first_message()))

    def closed(self) -> None:
        self._send = None
        if self.status == "online":
            self.status = "reconnecting"

    def received(self, frame: bytes | str, now: float) -> None:
        if self.status == "ended":
            return
        try:
            match report := decode_report(frame):
                case messages.Goodbye("bad_message", retry=False) if self.status != "online":
                    # It does not know our first message, which has grown since its day.
                    self.end(RefusedError("server_too_old"))
                case messages.Goodbye(retry=retry) if not retry or self.status == "connecting":
                    self.end(as_error(report))
                case messages.Goodbye() | messages.Refused(seq=None, snapshot=None):
                    self.refusals.append(as_error(report))
                    self._take(report, now)
                case messages.Report():
                    self._take(report, now)
        except EightOffError as error:
            self.end(_senseless(error))


def _senseless(error: EightOffError) -> InputError:
    return InputError("The server sent something that makes no sense: {problem}", problem=error)


def as_error(report: messages.Refused | messages.Goodbye) -> EightOffError:
    """Our own sentence where we know the code, so that it can be translated; else the server's."""
    with suppress(KeyError):
        error = RefusedError(report.code, **{k: excerpt(v, 200) for k, v in report.values.items()})
        str(error)  # raises if our sentence has a blank that the server gave no value for
        return error
    return EightOffError("{problem}", problem=excerpt(report.message, 300))
