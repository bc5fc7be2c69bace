"""Invites: a server's address and a room's code, in the forms that people type and paste."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from eightoff.shared.errors import InputError
from eightoff.shared.protocol.codes import CODE_LENGTH, normalise_code
from eightoff.shared.protocol.messages import DEFAULT_PORT
from eightoff.shared.system.addresses import with_port
from eightoff.shared.text import clean, excerpt

_SCHEMES = {"ws": False, "http": False, "wss": True, "https": True}
_HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?")
# An invite in the middle of a message: "Join me at 10.0.0.5:8808/KMQRW!"
_EMBEDDED = re.compile(rf"[\w\[][\w.:/\[\]%-]*/[A-Za-z]{{{CODE_LENGTH}}}\b")


class Invite(NamedTuple):
    """Where a server is, and perhaps a room on it."""

    host: str
    port: int = DEFAULT_PORT
    code: str = ""  # none asks the server for a new room
    secure: bool = False

    @property
    def address(self) -> str:
        return with_port(self.host, self.port)

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.address}/{quote(self.code)}"

    @property
    def page_url(self) -> str:
        """Of a tournament's big screen."""
        return "http" + self.url.removeprefix("ws")

    def __str__(self) -> str:
        return f"{'wss://' if self.secure else ''}{self.address}/{self.code}".rstrip("/")


def parse_invite(text: str) -> Invite:
    """Read `host`, `host:port`, IPv6 or a URL, then a code after a slash or a space."""
    typed = clean(unicodedata.normalize("NFKC", text[:500])).strip("<>\"'“”‘’.,! ")
    if " " in typed and (embedded := _EMBEDDED.search(typed)):
        typed = embedded[0]
    scheme, separator, rest = typed.rpartition("://")
    address, *code = re.split(r"[/\s]+", re.sub(r" ?: ?", ":", rest), maxsplit=1)
    try:
        if _is_ipv6(address):
            address = f"[{address}]"
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname or "", parts.port
        secure = _SCHEMES[scheme.lower()] if separator else False
        if not (_is_ipv6(host) or _HOST_NAME.fullmatch(host)) or port == 0 or "@" in address:
            raise ValueError(address)
    except (ValueError, KeyError):
        raise InputError(
            "“{text}” is not an invite. It should look like 192.168.1.20:8808/KMQRW.",
            text=excerpt(text, 40),
        ) from None
    default_port = 443 if secure else DEFAULT_PORT
    return Invite(host, port or default_port, normalise_code(unquote("".join(code))), secure)


def _is_ipv6(text: str) -> bool:
    try:
        ipaddress.IPv6Address(text)
    except ValueError:
        return False
    return True
