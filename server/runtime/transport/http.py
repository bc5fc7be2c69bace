"""Turns an HTTP request into a websocket, or into a request for one of the pages."""

import re
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qs

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from eightoff.server.runtime.options import Options
from eightoff.server.runtime.transport.listening import hosts_of
from eightoff.server.web.page import Page, PageRequest
from eightoff.shared.i18n.language import first_known
from eightoff.shared.system.addresses import with_port

WRONG_METHOD = Page(b"Only GET and HEAD are answered.\n", status=HTTPStatus.METHOD_NOT_ALLOWED)
_MOST_LANGUAGES = 20


def address_of(request: Request, peer: str, options: Options) -> str:
    forwarded = request.headers.get_all("X-Forwarded-For")
    if forwarded and options.behind_proxy:
        return forwarded[-1].rpartition(",")[2].strip()  # the last was added by our proxy
    return peer


def upgrade(request: Request, core: ServerProtocol) -> Response:
    # Browsers send Origin, and a page from elsewhere must not play in its visitor's name.
    own, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
    if any(origin.lower().partition("://")[2] not in map(str.lower, own) for origin in origins):
        return core.reject(HTTPStatus.FORBIDDEN, "Pages from other origins may not connect.\n")
    return core.accept(request)


def page_request(request: Request, options: Options, address: str) -> PageRequest:
    headers = request.headers.get_all
    path, _, query = request.path.partition("?")
    asked = parse_qs(query).get("lang") or ",".join(headers("Accept-Language")).split(",")
    origin = partial(_origin, "".join(headers("Host")[:1]), options)
    return PageRequest(path, first_known(map(str.strip, asked[:_MOST_LANGUAGES])), address, origin)


def head_of(page: Page, core: ServerProtocol) -> bytes:
    response = core.reject(page.status, "")
    del response.headers["Content-Type"], response.headers["Content-Length"]
    response.headers.update(page.headers)
    response.body = b""
    return response.serialize()


def _origin(host: str, options: Options) -> str:
    """As the visitor reached it; but a projector on the server's computer shows the LAN's."""
    if own := re.fullmatch(r"(?:localhost|127\.0\.0\.1|\[::1\]):(\d{1,5})", host):
        host = with_port(hosts_of(options)[0], int(own[1]))
    return f"http{'s' * bool(options.cert or options.behind_proxy)}://{host[:200]}"
