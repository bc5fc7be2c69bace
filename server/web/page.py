"""What a route is given, and what it returns."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import NamedTuple

from eightoff.server.rooms.hub import Hub

HTML, JSON = "text/html; charset=utf-8", "application/json"
_GREETING = b"This is an eightoff server. Paste its invite into Join, in the eightoff window.\n"


class PageRequest(NamedTuple):
    """What a visitor asked for."""

    path: str
    language: str
    address: str
    origin: Callable[[], str]  # where the others in the hall reach us: `http://10.0.0.5:8808`


class Site(NamedTuple):
    """What there is to show, at one moment."""

    hub: Hub
    now: float
    connections: int
    counts: Mapping[str, float]  # since the start


class Page(NamedTuple):
    """The answer to a visitor."""

    body: bytes
    content_type: str = "text/plain; charset=utf-8"
    status: HTTPStatus = HTTPStatus.OK
    cache: str = "no-store"
    policy: str = ""  # on what the page may load and run

    @property
    def headers(self) -> dict[str, str]:
        return {
            "Content-Type": self.content_type,
            "Content-Length": str(len(self.body)),
            "Cache-Control": self.cache,
            "X-Content-Type-Options": "nosniff",
        } | ({"Content-Security-Policy": self.policy} if self.policy else {})


GREETING, NOT_FOUND = Page(_GREETING), Page(_GREETING, status=HTTPStatus.NOT_FOUND)
