"""A message as websocket frames, made once for all who are to get it in one codec."""

from websockets.frames import Frame, Opcode

from eightoff.server.runtime.transport.outflow import PIECE_BYTES
from eightoff.shared.protocol.messages import Report
from eightoff.shared.protocol.wire import Codec


def frames_of(report: Report, codec: Codec) -> list[bytes]:
    """Several if it is long, so that a ping can pass between them."""
    message = codec.encode(report)
    if len(message) < 126:  # nearly all are, and then the header is just these two bytes
        return [bytes((0x81 if codec.text else 0x82, len(message))) + message]
    return [
        Frame(
            Opcode.CONT if at else Opcode.TEXT if codec.text else Opcode.BINARY,
            message[at : at + PIECE_BYTES],
            fin=at + PIECE_BYTES >= len(message),
        ).serialize(mask=False)
        for at in range(0, len(message), PIECE_BYTES)
    ]
