"""What a route is given, and what it returns."""

import gzip
import re
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import quote

from eightoff.server.rooms.access import Visitor
from eightoff.server.rooms.hub import Hub
from eightoff.shared.protocol.messages import CheckInQuery

HTML, JSON = "text/html; charset=utf-8", "application/json"
_NO_QUERY = CheckInQuery()
_STATUSES = {
    "": HTTPStatus.OK,
    "no_such_room": HTTPStatus.NOT_FOUND,
    "no_such_club": HTTPStatus.NOT_FOUND,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}


class PageRequest(NamedTuple):
    """What a visitor asked for."""

    path: str
    language: str
    visitor: Visitor
    origin: Callable[[], str]  # where the others in the hall reach us: `http://10.0.0.5:8808`
    takes_gzip: bool = False
    hosts: tuple[str, ...] = ()  # by which the visitor may know us, each with any port
    check_in_query: CheckInQuery = _NO_QUERY
    under_node: str = ""  # the same path and query under this server's letter, if they lack it

    @property
    def depth(self) -> int:
        """How many folders down it is."""
        return self.path.count("/") - 1


class Site(NamedTuple):
    """What there is to show, at one moment."""

    hub: Hub
    now: float
    connections: int
    counts: Mapping[str, float]  # since the start
    process: int  # the server's


class Page(NamedTuple):
    """The answer to a visitor."""

    body: bytes
    content_type: str = "text/plain; charset=utf-8"
    status: HTTPStatus = HTTPStatus.OK
    cache: str = "no-store"
    policy: str = ""  # on what the page may load and run
    gzipped: bool = False
    location: str = ""
    filename: str = ""  # makes it a download
    secret: bool = False  # its address is, and must reach no other site and no search engine

    @staticmethod
    def leading_to(path: str, request: PageRequest) -> "Page":
        """By a relative address, since a proxy may have put the server under a path of its own."""
        location = "../" * request.depth + path.removeprefix("/")
        return Page(b"", status=HTTPStatus.FOUND, location=location)

    def compressed(self, if_taken: bool) -> "Page":
        if not if_taken:
            return self
        return self._replace(body=gzip.compress(self.body, 6, mtime=0), gzipped=True)

    @property
    def headers(self) -> dict[str, str]:
        headers = {
            "Content-Type": self.content_type,
            "Content-Length": str(len(self.body)),
            "Cache-Control": self.cache,
            "X-Content-Type-Options": "nosniff",
        }
        if self.policy:
            headers["Content-Security-Policy"] = self.policy
        if self.gzipped:
            headers["Content-Encoding"] = "gzip"
        if self.cache != "no-store":
            headers["Vary"] = "Accept-Encoding"
        if self.filename:
            headers["Content-Disposition"] = _attachment(self.filename)
        if self.location:
            headers["Location"] = self.location
        if self.secret:
            headers["Referrer-Policy"] = "no-referrer"
            headers["X-Robots-Tag"] = "noindex, nofollow"
        return headers


def _attachment(filename: str) -> str:
    """A header is ASCII, so the real name is encoded; the plain one is for the likes of curl."""
    plain, encoded = re.sub(r"[^A-Za-z0-9 .,()-]", "_", filename), quote(filename, safe="")
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"


class DeferredPage(NamedTuple):
    """A page that would hold up the races. Another process builds it, and it is kept."""

    key: Hashable  # which page it is
    version: object  # it is built again when this no longer compares equal
    prepare: Callable[[], Callable[[], Page]]  # gives what that process is to run
    finish: Callable[[Page], Page] = lambda page: page  # for each visitor, so it must be quick

    @staticmethod
    def of(build: Callable[..., Page], *values: Hashable) -> "DeferredPage":
        """One that depends on these values alone."""
        return DeferredPage((build, values), None, lambda: partial(build, *values))


def status_of(refusal: str) -> HTTPStatus:
    """Of a page that has this refusal's code, or none."""
    return _STATUSES.get(refusal, HTTPStatus.TOO_MANY_REQUESTS)


NOT_FOUND = Page(
    b"This is an eightoff server. Open the link to your room, or ask the host for it.\n",
    status=HTTPStatus.NOT_FOUND,
)
