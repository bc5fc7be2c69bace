"""Invites: a server's address and a room's code, in the forms that people type and paste."""

import ipaddress
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from eightoff.shared.errors import InputError
from eightoff.shared.protocol.codes import CODE_LENGTH, LONGEST_CODE, normalise_code
from eightoff.shared.protocol.links import USUAL_PORTS, public_url, seat_link
from eightoff.shared.protocol.messages import DEFAULT_PORT
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.system.addresses import with_port
from eightoff.shared.text import clean, excerpt

_SCHEMES = {"ws": False, "http": False, "wss": True, "https": True}
_HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?")
_LONGEST_TEXT, _LONGEST_HOST = 500, 254
_ZONE = re.compile(r"[\w.-]*", re.ASCII)  # the adapter in fe80::1%eth0
_CODE = re.compile(r"[A-Z0-9]{0,64}")  # a wrong one is for the server to refuse
_LETTERS = f"[A-Za-z]{{{CODE_LENGTH},{LONGEST_CODE}}}"
# An invite in the middle of a message: "Join me at 10.0.0.5:8808/KMQRW!"
_EMBEDDED = re.compile(rf"[\w\[][\w.:/\[\]%-]*/{_LETTERS}\b")
# A link to a seat, which means what it does in a browser.
_LINK = re.compile(rf"(https?://\S+)/({_LETTERS})/play\b", re.IGNORECASE | re.ASCII)


class Invite(NamedTuple):
    """Where a server is, and perhaps a room on it."""

    host: str
    port: int = DEFAULT_PORT
    code: str = ""  # none asks the server for a new room
    secure: bool = False
    path: str = ""  # under which a proxy has put the server

    @property
    def address(self) -> str:
        return with_port(self.host, self.port)

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.address}{self.path}/{quote(self.code)}"

    @property
    def page_url(self) -> str:
        """Of a tournament's big screen."""
        return "http" + self.url.removeprefix("ws")

    @property
    def server_url(self) -> str:
        """As a browser writes it, with no slash at the end."""
        scheme = "https" if self.secure else "http"
        address = self.address.removesuffix(f":{USUAL_PORTS[scheme]}")
        return f"{scheme}://{address}{self.path}"

    @property
    def link(self) -> str:
        """To the seat in a browser. It is an invite for the window too."""
        return seat_link(self.server_url, self.code)

    def __str__(self) -> str:
        if self.path:
            return self.link
        return f"{'wss://' if self.secure else ''}{self.address}/{self.code}".rstrip("/")


def invite_at(url: str, code: str) -> Invite:
    """To a room on the server that has this public address. Raises `RefusedError`."""
    parts = urlsplit(public_url(url))
    port = parts.port or USUAL_PORTS[parts.scheme]
    return Invite(parts.hostname or "", port, code, parts.scheme == "https", parts.path)


def parse_invite(text: str) -> Invite:
    """Read `host`, `host:port`, IPv6 or a URL, then a code after a slash or a space."""
    # Cut twice, since normalising can make eighteen characters of one.
    typed = unicodedata.normalize("NFKC", text[:_LONGEST_TEXT])[:_LONGEST_TEXT]
    typed = clean(typed).strip("<>\"'“”‘’.,! ")
    if link := _LINK.search(typed):
        with suppress(RefusedError):  # and is then read as any other invite
            return invite_at(link[1], link[2].upper())
    if " " in typed and (embedded := _EMBEDDED.search(typed)):
        typed = embedded[0]
    scheme, separator, rest = typed.rpartition("://")
    address, *path = re.split(r"[/\s]+", re.sub(r" ?: ?", ":", rest), maxsplit=1)
    try:
        if _is_ipv6(address):
            address = f"[{address}]"
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname or "", parts.port
        secure = _SCHEMES[scheme.lower()] if separator else False
        # A link to one of the room's pages has more after the code.
        code = normalise_code(unquote(re.split(r"[/?#]", "".join(path))[0]))
        if not (is_host(host) and _CODE.fullmatch(code)) or port == 0 or "@" in address:
            raise ValueError(address)
    except (ValueError, KeyError):
        raise InputError(
            "“{text}” is not a link to a race or a club. It should look like http://192.168.1.20:8808/KMQRW/play.",
            text=excerpt(text, 40),
        ) from None
    default_port = 443 if secure else DEFAULT_PORT
    return Invite(host, port or default_port, code, secure)


def is_host(text: str) -> bool:
    """Whether it is an address, or a name that could be looked up."""
    try:
        short_enough = len(text.encode("idna")) <= _LONGEST_HOST
    except UnicodeError:
        return False
    return short_enough and bool(_HOST_NAME.fullmatch(text) or _is_ipv6(text))


def _is_ipv6(text: str) -> bool:
    try:
        ipaddress.IPv6Address(text)
    except ValueError:
        return False
    return bool(_ZONE.fullmatch(text.partition("%")[2]))
