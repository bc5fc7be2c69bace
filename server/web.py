"""Answers an HTTP request: with a websocket, a health check, metrics or a refusal."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import TYPE_CHECKING

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

if TYPE_CHECKING:
    from prometheus_client import Metric

    from eightoff.server.net import Service

_GREETING = "This is an eightoff server. Paste its invite into Join, in the eightoff window.\n"


def respond(request: Request, core: ServerProtocol, service: "Service") -> Response:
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
            response = core.reject(
                HTTPStatus.OK if path == "/" else HTTPStatus.NOT_FOUND, _GREETING
            )
    if request.method == "HEAD":
        response.body = b""
    return response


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
