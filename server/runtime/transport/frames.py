"""Websocket frames: a message's, made once for all who are to get it, and a client's short ones."""

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]  # in C

from eightoff.server.runtime.transport.outflow import PIECE_BYTES
from eightoff.shared.protocol.messages import Report
from eightoff.shared.protocol.wire import Codec

_SHORT = 126  # a frame with fewer bytes than this has a header of two, and from a client a mask
_WHOLE_BINARY, _WHOLE_TEXT, _MASKED = 0x82, 0x81, 0x80
_HEADERS = [
    [bytes((first, size)) for size in range(_SHORT)] for first in (_WHOLE_BINARY, _WHOLE_TEXT)
]


def frames_of(report: Report, codec: Codec) -> list[bytes]:
    """Several if it is long, so that a ping can pass between them."""
    message = codec.encode(report)
    if len(message) < _SHORT:  # nearly all are
        return [_HEADERS[codec.text][len(message)] + message]
    return [
        Frame(
            Opcode.CONT if at else Opcode.TEXT if codec.text else Opcode.BINARY,
            message[at : at + PIECE_BYTES],
            fin=at + PIECE_BYTES >= len(message),
        ).serialize(mask=False)
        for at in range(0, len(message), PIECE_BYTES)
    ]


def short_payload(data: bytes, text: bool) -> bytes:
    """If the data is just one short frame from a client, with a whole message; or else nothing."""
    size, first = len(data) - 6, _WHOLE_TEXT if text else _WHOLE_BINARY
    if 0 < size < _SHORT and data[0] == first and data[1] == _MASKED | size:
        return apply_mask(data[6:], data[2:6])
    return b""


def size_on_the_wire(frame: Frame) -> int:
    """Of one from a client, who has written its length as briefly as it can be."""
    size = len(frame.data)
    return size + (6 if size < _SHORT else 8 if size < 1 << 16 else 14)
