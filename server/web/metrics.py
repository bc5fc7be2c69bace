"""The server's figures, for Prometheus."""

from collections.abc import Iterator

from eightoff.server.web.page import Page, PageRequest, Site


def page(request: PageRequest, site: Site) -> Page:
    from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
    from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
    from prometheus_client.registry import Collector

    rooms, counts = site.hub.rooms.values(), site.counts
    gauges = {
        "connections": site.connections,
        "rooms": len(rooms),
        "players": sum(len(room.seats) for room in rooms),
        "races running": sum(room.state.phase == "racing" for room in rooms),
    }

    class _Figures(Collector):
        def collect(self) -> Iterator[Metric]:
            for kind, figures in {GaugeMetricFamily: gauges, CounterMetricFamily: counts}.items():
                for name, value in figures.items():
                    yield kind("eightoff_" + name.replace(" ", "_"), name.capitalize(), value)

    registry = CollectorRegistry()
    registry.register(_Figures())
    ProcessCollector(registry=registry)
    return Page(generate_latest(registry), "text/plain; version=0.0.4; charset=utf-8")
