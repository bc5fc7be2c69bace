"""Answers an HTTP request: with a websocket, a health check, metrics or a tournament's pages."""

import re
from collections.abc import Iterator
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import parse_qs

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from eightoff.shared.protocol.codes import CODE_LENGTH
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.system.addresses import reachable_hosts, with_port

if TYPE_CHECKING:
    from prometheus_client import Metric

    from eightoff.server.runtime.service import Service

_GREETING = "This is an eightoff server. Paste its invite into Join, in the eightoff window.\n"


def respond(request: Request, core: ServerProtocol, service: "Service", address: str) -> Response:
    if request.headers.get_all("Upgrade"):
        # Browsers send Origin, and a page from elsewhere must not play in its visitor's name.
        own = [host.lower() for host in request.headers.get_all("Host")]
        if any(o.lower().partition("://")[2] not in own for o in request.headers.get_all("Origin")):
            return core.reject(HTTPStatus.FORBIDDEN, "Pages from other origins may not connect.\n")
        return core.accept(request)
    if request.method not in ("GET", "HEAD"):
        return core.reject(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are answered.\n")
    match request.path.partition("?")[0]:
        case "/healthz":
            response = core.reject(HTTPStatus.OK, "ok\n")
        case "/metrics":
            response = core.reject(HTTPStatus.OK, _metrics(service))
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = "text/plain; version=0.0.4; charset=utf-8"
        case path:
            status = HTTPStatus.OK if path == "/" else HTTPStatus.NOT_FOUND
            response = core.reject(status, _GREETING)
            try:
                _fill_with_tournament(response, request, service, address)
            except RefusedError as error:
                response = core.reject(HTTPStatus.TOO_MANY_REQUESTS, f"{error}\n")
    if request.method == "HEAD":
        response.body = b""
    return response


def _fill_with_tournament(
    response: Response, request: Request, service: "Service", address: str
) -> None:
    path, _, query = request.path.partition("?")
    code, _, name = path.strip("/").partition("/")
    now = service.clock.now()
    room = service.hub.tournament(code, address, now) if len(code) == CODE_LENGTH else None
    if room is None:
        return
    from eightoff.server.web.assets import CONTENT_SECURITY_POLICY
    from eightoff.server.web.pages import page

    asked = parse_qs(query).get("lang") or request.headers.get_all("Accept-Language") or [""]
    language = "da" if asked[0].lower().startswith("da") else "en"
    if found := page(room, name, _origin(request, service), language, now):
        response.status_code, response.reason_phrase, response.body = 200, "OK", found.body
        del response.headers["Content-Type"], response.headers["Content-Length"]
        response.headers["Content-Type"] = found.content_type
        response.headers["Content-Length"] = str(len(found.body))
        response.headers["Cache-Control"] = "no-store"
        response.headers["X-Content-Type-Options"] = "nosniff"
        if not name:
            response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY


def _origin(request: Request, service: "Service") -> str:
    """As the visitor reached it; but a projector on the server's computer shows the LAN's."""
    options, host = service.options, "".join(request.headers.get_all("Host")[:1])
    own = re.fullmatch(r"(?:localhost|127\.0\.0\.1|\[::1\]):(\d{1,5})", host)
    if own:
        host = with_port(reachable_hosts(options.bind)[0], int(own[1]))
    return f"http{'s' * bool(options.cert or options.behind_proxy)}://{host[:200]}"


def _metrics(service: "Service") -> str:
    from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
    from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
    from prometheus_client.registry import Collector

    rooms = service.hub.rooms.values()
    gauges = {
        "connections": len(service.peers),
        "rooms": len(rooms),
        "players": sum(len(room.seats) for room in rooms),
        "races running": sum(room.phase == "racing" for room in rooms),
    }

    class Figures(Collector):
        def collect(self) -> Iterator["Metric"]:
            for kind, figures in (
                (GaugeMetricFamily, gauges),
                (CounterMetricFamily, service.counts),
            ):
                for name, value in figures.items():
                    yield kind("eightoff_" + name.replace(" ", "_"), name.capitalize(), value)

    registry = CollectorRegistry()
    registry.register(Figures())
    ProcessCollector(registry=registry)
    return generate_latest(registry).decode()
