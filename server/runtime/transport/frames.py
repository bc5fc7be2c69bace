"""A message's websocket frames, made once for all who are to get it."""

from functools import lru_cache

from websockets.protocol import State
from websockets.server import ServerProtocol

from eightoff.server.runtime.transport.outflow import PIECE_BYTES
from eightoff.shared.protocol.messages import Report
from eightoff.shared.protocol.wire import Codec

# A server's frames are neither masked nor compressed here, so they are alike on every connection.
_framer = ServerProtocol(state=State.OPEN)
_SHORT_BYTES = 40  # an acknowledgement, in either codec


def frames_of(report: Report, codec: Codec) -> tuple[bytes, ...]:
    """Several if it is long, so that a ping can pass between them."""
    message = codec.encode(report)
    frame = _frame_short if len(message) <= _SHORT_BYTES else _frame
    return frame(message, codec.text)


def _frame(message: bytes, as_text: bool) -> tuple[bytes, ...]:
    send_first = _framer.send_text if as_text else _framer.send_binary
    if len(message) <= PIECE_BYTES:
        send_first(message)
    else:
        send_first(message[:PIECE_BYTES], fin=False)
        for start in range(PIECE_BYTES, len(message), PIECE_BYTES):
            end = start + PIECE_BYTES
            _framer.send_continuation(message[start:end], fin=end >= len(message))
    return tuple(_framer.data_to_send())


# Every racer in every room is sent the same few acknowledgements.
_frame_short = lru_cache(maxsize=4096)(_frame)
