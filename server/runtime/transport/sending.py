"""Writes a batch of the hub's messages to the websockets that they are for."""

from collections.abc import Mapping

from eightoff.server.core.effects import Close, ConnectionId, Send
from eightoff.server.runtime.transport.frames import frames_of
from eightoff.server.runtime.transport.websocket import WebSocket


def send(websockets: Mapping[ConnectionId, WebSocket], effects: list[Send | Close]) -> None:
    """With one write for each connection, since the system call is what costs."""
    outgoing: dict[WebSocket, bytes] = {}
    closing: list[ConnectionId] = []
    just_behind: set[WebSocket] = set()  # through this very batch, and not for being slow
    for effect in effects:
        if isinstance(effect, Close):
            closing.append(effect.connection)
            continue
        framed: dict[bool, list[bytes]] = {}  # by whether it is as text
        for connection in effect.to:
            websocket = websockets.get(connection)
            if websocket is None:
                continue
            behind = websocket.outflow.behind and websocket not in just_behind
            slow = behind or websocket.missed_updates
            if slow and effect.update:
                websocket.missed_updates = True
                continue
            codec = websocket.codec
            if codec.text not in framed:
                framed[codec.text] = frames_of(effect.report, codec)
            frames = framed[codec.text]
            if len(frames) == 1:
                outgoing[websocket] = outgoing.get(websocket, b"") + frames[0]
                continue
            if websocket in outgoing:
                websocket.write(outgoing.pop(websocket))
            websocket.write_long(frames)
            if not slow:
                just_behind.add(websocket)
    for websocket, data in outgoing.items():
        websocket.write(data)
    for connection in closing:
        if connection in websockets:
            websockets[connection].close()
