"""Turns an HTTP request into a websocket, or into a request for one of the pages."""

import re
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qs

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from eightoff.server.runtime.listening import hosts_of
from eightoff.server.runtime.options import Options
from eightoff.server.web.page import Page, PageRequest
from eightoff.shared.i18n.language import first_known
from eightoff.shared.system.addresses import with_port


def address_of(request: Request, peer: str, options: Options) -> str:
    forwarded = request.headers.get_all("X-Forwarded-For")
    if forwarded and options.behind_proxy:
        return forwarded[-1].rpartition(",")[2].strip()  # the last was added by our proxy
    return peer


def respond(
    request: Request,
    core: ServerProtocol,
    options: Options,
    address: str,
    page_for: Callable[[PageRequest], Page],
) -> Response:
    headers = request.headers.get_all
    if headers("Upgrade"):
        # Browsers send Origin, and a page from elsewhere must not play in its visitor's name.
        own = [host.lower() for host in headers("Host")]
        if any(origin.lower().partition("://")[2] not in own for origin in headers("Origin")):
            return core.reject(HTTPStatus.FORBIDDEN, "Pages from other origins may not connect.\n")
        return core.accept(request)
    if request.method not in ("GET", "HEAD"):
        return core.reject(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are answered.\n")
    path, _, query = request.path.partition("?")
    asked = parse_qs(query).get("lang") or ",".join(headers("Accept-Language")).split(",")
    origin = partial(_origin, "".join(headers("Host")[:1]), options)
    page = page_for(PageRequest(path, first_known(map(str.strip, asked)), address, origin))
    response = core.reject(page.status, "")
    del response.headers["Content-Type"], response.headers["Content-Length"]
    response.headers.update(page.headers)
    response.body = page.body if request.method == "GET" else b""
    return response


def _origin(host: str, options: Options) -> str:
    """As the visitor reached it; but a projector on the server's computer shows the LAN's."""
    if own := re.fullmatch(r"(?:localhost|127\.0\.0\.1|\[::1\]):(\d{1,5})", host):
        host = with_port(hosts_of(options)[0], int(own[1]))
    return f"http{'s' * bool(options.cert or options.behind_proxy)}://{host[:200]}"
