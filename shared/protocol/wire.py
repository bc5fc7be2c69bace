"""Messages to and from the bytes of a websocket frame."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgpack
import msgspec

from eightoff.shared.errors import InputError
from eightoff.shared.protocol import club_messages, home_messages, messages
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import excerpt

_MOST_FIELDS, _MOST_ITEMS = 64, 256
_SHORT_FRAME = 128  # too short to nest deeply
_ACT = messages.Act | messages.Ready  # only of a union does msgspec insist on the “type”


def _kinds_of(base: type[messages.M]) -> dict[object, type[messages.M]]:
    """By their tags, and without those that are only the base of others."""
    modules = messages, club_messages, home_messages
    defined = (value for module in modules for value in vars(module).values())
    kinds = (kind for kind in defined if isinstance(kind, type) and issubclass(kind, base))
    return {kind.__struct_config__.tag: kind for kind in kinds if not kind.__subclasses__()}


REQUESTS = _kinds_of(messages.Request)  # all that a server accepts
REPORTS = _kinds_of(messages.Report)  # all that a client understands


class Codec(NamedTuple):
    """One way to write the messages. A connection keeps to the one that it began with."""

    subprotocol: str | None
    text: bool  # whether its frames are text, and not binary
    encode: Callable[[messages.Message], bytes]
    unpack: Callable[[bytes | str, int], object]
    read_act: Callable[[Any], messages.Request]  # in one step; it raises for almost all else


def _from_msgpack(frame: bytes | str, most_items: int) -> object:
    if isinstance(frame, str):
        raise InputError("frames must be binary msgpack, not text.")
    try:
        # A few bytes of nested array headers could otherwise claim megabytes.
        most_items = min(most_items, len(frame))
        return msgpack.unpackb(
            frame, max_array_len=most_items, max_map_len=_MOST_FIELDS, max_ext_len=0
        )
    except ValueError:
        raise InputError("it is not msgpack, or is nested too deeply.") from None


def _from_json(frame: bytes | str, most_items: int) -> object:
    if not isinstance(frame, str):
        raise InputError("frames must be JSON text, not binary.")
    try:
        return msgspec.json.decode(frame)
    except (ValueError, RecursionError):
        raise InputError("it is not JSON, or is nested too deeply.") from None


# msgspec writes the same bytes as `msgpack` does, without a copy as dicts.
MSGPACK = Codec(
    None,
    False,
    msgspec.msgpack.Encoder().encode,
    _from_msgpack,
    msgspec.msgpack.Decoder(_ACT).decode,
)
JSON = Codec(
    "eightoff.json",
    True,
    msgspec.json.Encoder().encode,
    _from_json,
    msgspec.json.Decoder(_ACT).decode,
)
encode = MSGPACK.encode


def decode_request(
    frame: bytes | str, most_depth: int = 4, codec: Codec = MSGPACK
) -> messages.Request:
    """Raises `RefusedError` for anything but a request of our protocol version."""
    if len(frame) < _SHORT_FRAME and isinstance(frame, str) == codec.text:
        try:
            return codec.read_act(frame)
        except (ValueError, msgspec.DecodeError):
            pass  # the long way names the cause
    try:
        fields = _fields_of(codec.unpack(frame, _MOST_ITEMS))
        kind = REQUESTS.get(fields["type"])
        if _outgrows(most_depth, fields):
            raise InputError("it is nested too deeply, or has too many parts.")
        if kind is None:
            raise InputError("there is no message type “{type}”.", type=excerpt(fields["type"]))
        if (
            kind is messages.Hello
        ):  # before the other fields, which another release may have changed
            _check_same(fields.get("version"), messages.VERSION)
            _check_same(fields.get("edition") or None, messages.EDITION)
        return _convert(fields, kind)
    except InputError as error:
        raise RefusedError("bad_message", problem=error) from None


def _check_same(clients: object, own: int) -> None:
    if isinstance(clients, int) and clients != own:
        raise RefusedError("client_too_old" if clients < own else "server_too_old")


def decode_report(frame: bytes | str) -> messages.Report | None:
    """`None` for a type that only a newer server knows. Raises `InputError` if malformed."""
    fields = _fields_of(_from_msgpack(frame, most_items=1 << 16))
    kind = REPORTS.get(fields["type"])
    return _convert(fields, kind) if kind else None


def _fields_of(fields: object) -> dict[str, Any]:
    if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
        raise InputError("it must be a map with a “type”.")
    return fields


def _outgrows(depth: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    most, inside = (
        (_MOST_FIELDS, value.values()) if isinstance(value, dict) else (_MOST_ITEMS, value)
    )
    return not depth or len(value) > most or any(_outgrows(depth - 1, part) for part in inside)


def _convert(fields: dict[str, Any], kind: type[messages.M]) -> messages.M:
    try:
        return msgspec.convert(fields, kind, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise InputError("{problem}", problem=excerpt(str(error), 160)) from None
