"""Messages to and from the bytes of a websocket frame."""

from typing import Any

import msgpack
import msgspec

from eightoff.shared.errors import InputError
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import excerpt

_encoder = msgspec.msgpack.Encoder()  # the same bytes as `msgpack` gives, without a copy as dicts


def encode(message: messages.Message) -> bytes:
    return _encoder.encode(message)


def decode_request(frame: bytes | str, most_depth: int = 4) -> messages.Request:
    """Raises `RefusedError` for anything but a request of our protocol version."""
    try:
        fields = _unpack(frame, most_items=256)
        kind = messages.REQUESTS.get(fields["type"])
        # An action has no part that could nest, and is too frequent to be looked over twice.
        if kind is not messages.Act and _deeper_than(most_depth, fields):
            raise InputError("it is not msgpack, or is nested too deeply.")
        if kind is None:
            raise InputError("there is no message type “{type}”.", type=excerpt(fields["type"]))
        # Checked before the other fields, which another version may have changed.
        version = fields.get("version")
        if kind is messages.Hello and isinstance(version, int) and version != messages.VERSION:
            raise RefusedError("client_too_old" if version < messages.VERSION else "server_too_old")
        return _convert(fields, kind)
    except InputError as error:
        raise RefusedError("bad_message", problem=error) from None


def decode_report(frame: bytes | str) -> messages.Report | None:
    """`None` for a type that only a newer server knows. Raises `InputError` if malformed."""
    fields = _unpack(frame, most_items=1 << 16)
    kind = messages.REPORTS.get(fields["type"])
    return _convert(fields, kind) if kind else None


def _unpack(frame: bytes | str, most_items: int) -> dict[str, Any]:
    if isinstance(frame, str):
        raise InputError("frames must be binary msgpack, not text.")
    try:
        # A few bytes of nested array headers could otherwise claim megabytes.
        fields = msgpack.unpackb(
            frame, max_array_len=min(most_items, len(frame)), max_map_len=64, max_ext_len=0
        )
    except ValueError:
        raise InputError("it is not msgpack, or is nested too deeply.") from None
    if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
        raise InputError("it must be a map with a “type”.")
    return fields


def _deeper_than(depth: int, value: object) -> bool:
    inside = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    )
    return inside is not None and (not depth or any(_deeper_than(depth - 1, v) for v in inside))


def _convert(fields: dict[str, Any], kind: type[messages.M]) -> messages.M:
    try:
        return msgspec.convert(fields, kind, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise InputError("{problem}", problem=excerpt(str(error), 160)) from None
