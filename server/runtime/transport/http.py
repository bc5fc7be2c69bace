"""Turns an HTTP request into a websocket, or into a request for one of the pages."""

import re
import secrets
from collections.abc import Sequence
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qs, parse_qsl, quote, unquote, urlsplit

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from eightoff.server.rooms.access import Visitor
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.transport.listening import hosts_of
from eightoff.server.web.page import Page, PageRequest
from eightoff.shared.i18n.language import first_known
from eightoff.shared.protocol.links import node_prefix
from eightoff.shared.protocol.messages import CheckInQuery
from eightoff.shared.protocol.wire import JSON, MSGPACK, Codec
from eightoff.shared.system.addresses import with_port

WRONG_METHOD = Page(b"Only GET and HEAD are answered.\n", status=HTTPStatus.METHOD_NOT_ALLOWED)
# By these a server knows that a tunnel leads to itself, and not to another.
IDENTITY_PATH, IDENTITY = "/.well-known/eightoff", Page(secrets.token_hex().encode())
_OTHER_ORIGIN = "Pages from other origins may not connect.\n"
_MOST_LANGUAGES, _LONGEST_HOST = 20, 200
_ADDED_BY_PROXIES = ("Forwarded", "Via", "X-Real-IP", "X-Forwarded-Host", "X-Forwarded-Proto")


def forwarded_for(request: Request) -> str | None:
    """The visitor's address as a proxy gives it; empty if it gives none, and `None` without one."""
    if forwarded := request.headers.get_all("X-Forwarded-For"):
        return forwarded[-1].rpartition(",")[2].strip()  # the last was added by our proxy
    return "" if any(name in request.headers for name in _ADDED_BY_PROXIES) else None


def wants_websocket(request: Request) -> bool:
    """An offer of any other upgrade, such as to HTTP/2, is passed over."""
    return "websocket" in ",".join(request.headers.get_all("Upgrade")).lower()


def subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name == JSON.subprotocol), None)


def upgrade(request: Request, protocol: ServerProtocol, public_url: str) -> Response:
    # Browsers send Origin, and a page from elsewhere must not play in its visitor's name.
    own = [host.lower() for host in request.headers.get_all("Host")]
    public = "://".join(urlsplit(public_url)[:2])  # a proxy may have changed the Host
    for origin in map(str.lower, request.headers.get_all("Origin")):
        if origin.partition("://")[2] not in own and not (public_url and origin == public):
            return protocol.reject(HTTPStatus.FORBIDDEN, _OTHER_ORIGIN)
    return protocol.accept(request)


def codec_of(accepted: Response) -> Codec:
    return JSON if "Sec-WebSocket-Protocol" in accepted.headers else MSGPACK


def room_code(request: Request, node: str) -> str:
    """The last part of a websocket's path."""
    path = _without_node(request.path.partition("?")[0], node)
    return unquote(path.rstrip("/").rpartition("/")[2])


def _without_node(path: str, node: str) -> str:
    """One of several servers answers under its letter too, as if a proxy had put it there."""
    return re.sub(f"^({node_prefix(node)}(?=/))+", "", path, flags=re.IGNORECASE) if node else path


def page_request(
    request: Request, options: Options, visitor: Visitor, public_url: str
) -> PageRequest:
    headers = request.headers.get_all
    path, _, query = request.path.partition("?")
    asked = parse_qs(query).get("lang") or ",".join(headers("Accept-Language")).split(",")
    language = first_known(map(str.strip, asked[:_MOST_LANGUAGES]))
    host = "".join(headers("Host")[:1])[:_LONGEST_HOST]
    # In a header, since a proxy's log has each address, and these are names.
    check_in_query = dict(parse_qsl("".join(headers("Eightoff-Check-In")[:1])))
    inner = _without_node(path, options.node)
    under_node = node_prefix(options.node) + quote(request.path, "/?=&%", errors="replace")
    return PageRequest(
        inner,
        language,
        visitor,
        origin=partial(_origin, host, options, public_url),
        takes_gzip="gzip" in "".join(headers("Accept-Encoding")),
        hosts=tuple(dict.fromkeys(filter(None, (host, urlsplit(public_url).netloc)))),
        under_node=under_node if options.node and inner == path else "",
        check_in_query=CheckInQuery(
            check_in_query.get("name", ""), check_in_query.get("typed", "")
        ),
    )


def _origin(host: str, options: Options, public_url: str) -> str:
    """As the visitor reached it; but a projector on the server's computer shows the LAN's."""
    if public_url:
        return public_url
    if own := re.fullmatch(r"(?:localhost|127\.0\.0\.1|\[::1\]):(\d{1,5})", host):
        host = with_port(hosts_of(options)[0], int(own[1]))
    scheme = "https" if options.cert or options.behind_proxy else "http"
    return f"{scheme}://{host}"
