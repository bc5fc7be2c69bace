"""Writes a batch of the hub's messages to the websockets that they are for."""

from eightoff.server.core.effects import Close, ConnectionId, Send
from eightoff.server.runtime.transport.frames import frames_of
from eightoff.server.runtime.transport.websocket import WebSocket


def send(websockets: dict[ConnectionId, WebSocket], effects: list[Send | Close]) -> None:
    """With one write for each connection, since the system call is what costs."""
    batch, closing = _Batch(websockets), []
    for effect in effects:
        if isinstance(effect, Close):
            closing.append(effect.connection)
        else:
            batch.add(effect)
    batch.write()
    for connection in closing:
        if connection in websockets:
            websockets[connection].close()


class _Batch:
    """What is to be written to each websocket."""

    def __init__(self, websockets: dict[ConnectionId, WebSocket]) -> None:
        self._websockets = websockets
        self._outgoing: dict[WebSocket, bytes] = {}
        self._answered: list[WebSocket] = []  # and not just sent an update
        self._just_behind: set[WebSocket] = set()  # through this batch, and not for being slow

    def add(self, effect: Send) -> None:
        update, codec = effect.update, None
        frames: tuple[bytes, ...] = ()
        framed: dict[bool, tuple[bytes, ...]] = {}  # by whether it is as text
        for connection in effect.to:
            websocket = self._websockets.get(connection)
            if websocket is None:
                continue
            behind = websocket.outflow.behind and websocket not in self._just_behind
            slow = behind or websocket.missed_updates
            if slow and update:
                websocket.missed_updates = True
                continue
            if websocket.codec is not codec:
                codec = websocket.codec
                frames = framed.get(codec.text) or frames_of(effect.report, codec)
                framed[codec.text] = frames
            if len(frames) == 1:
                earlier = self._outgoing.get(websocket)
                self._outgoing[websocket] = earlier + frames[0] if earlier else frames[0]
                if not update:
                    self._answered.append(websocket)
            else:
                self._write_to(websocket)
                websocket.write_long(frames)
                if not slow:
                    self._just_behind.add(websocket)

    def write(self) -> None:
        """First to those who are waiting for it."""
        for websocket in self._answered:
            self._write_to(websocket)
        for websocket, data in self._outgoing.items():
            websocket.write(data)

    def _write_to(self, websocket: WebSocket) -> None:
        if data := self._outgoing.pop(websocket, None):
            websocket.write(data)
