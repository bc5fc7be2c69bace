"""Writes a batch of the hub's messages to the connections that they are for."""

from collections.abc import Mapping

from eightoff.server.core.effects import Close, ConnectionId, Send
from eightoff.server.runtime.transport.frames import frames_of
from eightoff.server.runtime.transport.peer import Peer
from eightoff.shared.protocol.wire import MSGPACK


def send(peers: Mapping[ConnectionId, Peer], effects: list[Send | Close]) -> None:
    """With one write for each connection, since the system call is what costs."""
    outgoing: dict[Peer, bytes] = {}
    closing = []
    just_behind: set[Peer] = set()  # through this very batch, and not for being slow
    for effect in effects:
        if isinstance(effect, Close):
            closing.append(peers.get(effect.connection))
            continue
        binary: list[bytes] = []
        text: list[bytes] = []
        for connection in effect.to:
            if (peer := peers.get(connection)) is None:
                continue
            slow = peer.missed_updates or (peer.outflow.behind and peer not in just_behind)
            if slow and effect.update:
                peer.missed_updates = True
                continue
            if peer.codec is MSGPACK:
                frames = binary = binary or frames_of(effect.report, MSGPACK)
            else:
                frames = text = text or frames_of(effect.report, peer.codec)
            if len(frames) > 1:
                peer.write(outgoing.pop(peer, b""))
                peer.write_long(frames)
                if not slow:
                    just_behind.add(peer)
            elif peer in outgoing:
                outgoing[peer] += frames[0]
            else:
                outgoing[peer] = frames[0]
    for peer, data in outgoing.items():
        peer.write(data)
    for peer in filter(None, closing):
        peer.close()
