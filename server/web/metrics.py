"""The server's figures, for Prometheus."""

from collections.abc import Iterator, Mapping
from functools import partial

from eightoff.server.web.page import NOT_FOUND, DeferredPage, Page, PageRequest, Site


def page(request: PageRequest, site: Site) -> Page | DeferredPage:
    if request.visitor.outsider or request.visitor.proxied:
        return NOT_FOUND
    rooms = site.hub.rooms.values()
    gauges = {
        "connections": site.connections,
        "rooms": len(rooms),
        "players": sum(len(room.seats) for room in rooms),
        "races running": sum(room.state.phase == "racing" for room in rooms),
    }
    build = partial(_page, gauges, dict(site.counts), site.process)
    return DeferredPage("metrics", site.now, lambda: build)


def _page(gauges: Mapping[str, float], counts: Mapping[str, float], process: int) -> Page:
    from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
    from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
    from prometheus_client.registry import Collector

    class _Figures(Collector):
        def collect(self) -> Iterator[Metric]:
            for kind, figures in {GaugeMetricFamily: gauges, CounterMetricFamily: counts}.items():
                for name, value in figures.items():
                    yield kind("eightoff_" + name.replace(" ", "_"), name.capitalize(), value)

    registry = CollectorRegistry()
    registry.register(_Figures())
    ProcessCollector(pid=lambda: process, registry=registry)
    return Page(generate_latest(registry), "text/plain; version=0.0.4; charset=utf-8")
