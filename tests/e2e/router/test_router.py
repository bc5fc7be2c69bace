"""Asking the router for a port."""

import asyncio
import subprocess
import time
from contextlib import closing
from subprocess import PIPE
from types import SimpleNamespace
from uuid import uuid4

import pytest

from eightoff.client.network.invites import parse_invite
from eightoff.server.rooms.access import AccessPolicy
from eightoff.server.runtime import public_access
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.service import Service
from eightoff.server.runtime.storage.store import Store
from eightoff.server.runtime.transport import router
from eightoff.server.runtime.transport.router import PortMapping
from eightoff.shared.protocol.messages import OpenUp, PublicAddress
from eightoff.shared.system.folders import ADDRESS_FILE
from tests.e2e.friend import Friend
from tests.e2e.processes import wait_for
from tests.e2e.raw_clients import answer_to
from tests.e2e.router.gateway import OUTER, Gateway
from tests.e2e.window import Window
from tests.support import PATIENCE, require


def choose(server, host, way):
    host.ask(OpenUp((server.data / ADDRESS_FILE).read_text().split()[-1], way))
    host.sees(lambda: host.public_address.way == way and not host.public_address.asking)
    return host.public_address


def personal(processes, *flags, **place):
    return processes.server("--personal", "--exit-when-idle=1", *flags, **place)


@pytest.mark.usefixtures("desktop")
def test_the_window_borrows_a_port_only_when_told_to_and_gives_it_back(processes):
    gateway, window = Gateway(), Window(processes, "host")
    port = int(window.shows(r"Lobby 127.0.0.1:(\d+)")[1])
    assert gateway.asked == 0
    window.keys("Tab", "Tab", "Return", "Return")
    window.shows(f"Lobby {OUTER}:{port}")
    lent = gateway.ports[port]
    assert (lent["InternalClient"], lent["InternalPort"]) == ("127.0.0.1", str(port))
    window.keys("ctrl+q")
    wait_for(lambda: not gateway.ports, "the port to be given back")


def test_a_link_outlasts_a_crash_but_not_the_evening(processes):
    def refuses(fields):
        if fields["ExternalPort"] == fields["InternalPort"]:
            return 718
        return 0 if fields["LeaseDuration"] == "0" else 725

    gateway, server = Gateway(refuses), personal(processes, "--exit-when-idle=5")
    host = Friend("Ann", parse_invite(server.url))
    public_address = choose(server, host, "router")
    assert public_address.url == f"http://{OUTER}:{next(iter(gateway.ports))}"

    server.kill()
    gateway.ports.clear()
    host.sees(lambda: host.status == "reconnecting")
    server = personal(processes, port=server.port, data=server.data)
    assert answer_to(server, "/metrics").status == 404
    host.sees(
        lambda: host.status == "online" and host.public_address == public_address and gateway.ports
    )
    choose(server, host, "home")
    wait_for(lambda: not gateway.ports, "the port to be given back")

    choose(server, host, "router")
    host.close()
    assert (server.wait(PATIENCE), gateway.ports) == (0, {})
    assert answer_to(processes.server("--personal", data=server.data), "/metrics").status == 200


@pytest.mark.parametrize(
    ("oddity", "problem"),
    [
        (None, "no_answer"),
        ({"device": "<html>"}, "no_answer"),
        ({"says": "127.0.0.2"}, "no_answer"),
        ({"refuses": lambda _: 606}, "refused"),
        ({"outer": "100.64.1.1"}, "behind_another"),
    ],
    ids=["none", "garbled", "pointing", "refusing", "carrier"],
)
def test_a_link_that_cannot_work_is_not_given(processes, oddity, problem):
    gateway, server = oddity and Gateway(**oddity), processes.server("--personal")
    with closing(Friend("Ann", parse_invite(server.url))) as host:
        assert choose(server, host, "router") == PublicAddress("router", problem=problem)
    assert not (gateway and gateway.ports)


def test_it_is_renewed_and_withdrawn_when_the_router_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(public_access, "RENEW_SECONDS", 0.1)
    gateway, access = Gateway(), AccessPolicy(PublicAddress("router"), "key", personal=True)

    async def evening(store):
        service = Service(Options("127.0.0.1", 8808, tmp_path), store, access)
        keeping = asyncio.create_task(public_access.keep_open(service, store, 8808, ""))
        await asyncio.to_thread(wait_for, lambda: gateway.asked >= 3, "renewals")
        assert access.public_address.url == f"http://{OUTER}:8808"
        gateway.outer = "192.88.99.2"
        await asyncio.to_thread(
            wait_for, lambda: ".2:" in access.public_address.url, "the new address"
        )
        gateway.refuses = lambda _: 606
        await asyncio.to_thread(wait_for, lambda: not access.public_address.url, "the withdrawal")
        keeping.cancel()
        service.stop()

    with closing(Store(tmp_path)) as store:
        asyncio.run(evening(store))


def borrow(*ports):
    """Renews each in turn, and gives the outer port that it then has."""
    return [asyncio.run(port.renew("127.0.0.1"))[1] for port in ports]


def test_a_router_that_calls_a_timed_lease_invalid_is_asked_for_a_lasting_one():
    gateway = Gateway(lambda fields: 0 if fields["LeaseDuration"] == "0" else 402)
    assert (borrow(PortMapping(8808)), list(gateway.ports)) == ([8808], [8808])


@pytest.mark.parametrize("tells", [True, False])
def test_a_router_that_renews_nothing_keeps_the_link(monkeypatch, tells):
    gateway = Gateway(lambda fields: 718 if int(fields["ExternalPort"]) in gateway.ports else 0)
    gateway.tells, port = tells, PortMapping(8808)
    assert borrow(port) == [8808]
    lease = gateway.ports[8808]
    assert (borrow(port, port), gateway.ports[8808] is lease) == ([8808] * 2, True)
    later = SimpleNamespace(monotonic=lambda: time.monotonic() + router.LEASE_SECONDS - 120)
    monkeypatch.setattr(router, "time", later)
    assert (borrow(port), gateway.ports[8808] is lease) == ([8808], False)
    if tells:
        assert borrow(PortMapping(8808)) == [8808]  # after a crash
        gateway.ports[8808]["InternalClient"] = "192.168.1.9"
        assert borrow(port) != [8808]
        assert gateway.ports[8808]["InternalClient"] == "192.168.1.9"


def test_a_real_router_that_is_behind_another(processes, tmp_path):
    """This namespace is the home. The router has one of its own, and the friend a third."""
    require("miniupnpd", "nsenter")

    def namespace():
        holder = subprocess.Popen(
            ["unshare", "--net", "sh", "-c", "echo; read _"], stdin=PIPE, stdout=PIPE
        )
        holder.stdout.readline()
        return holder

    with namespace() as box, namespace() as friend:
        inside = f"nsenter --target {box.pid} --net"
        for command in (
            f"ip link add name home0 type veth peer name lan0 netns {box.pid}",
            "ip address add 192.168.77.2/24 dev home0",
            "ip link set home0 up",
            f"{inside} ip link add name wan0 type veth peer name friend0 netns {friend.pid}",
            f"{inside} ip address add 192.168.77.1/24 dev lan0",
            f"{inside} ip address add 10.77.0.1/24 dev wan0",
            f"{inside} ip link set lan0 up",
            f"{inside} ip link set wan0 up",
            f"nsenter --target {friend.pid} --net ip link set friend0 up",
        ):
            subprocess.run(command.split(), check=True)
        config = tmp_path / "miniupnpd.conf"
        config.write_text(f"ext_ifname=wan0\nlistening_ip=lan0\nuuid={uuid4()}\n")
        daemon = [*inside.split(), "miniupnpd", "-d", "-f", config, "-P", tmp_path / "pid"]
        with subprocess.Popen(daemon, stderr=subprocess.DEVNULL) as miniupnpd:
            try:
                for bind, problem in (
                    ("127.0.0.1", "no_answer"),
                    ("192.168.77.2", "behind_another"),
                ):
                    server = processes.server("--personal", "--bind", bind)
                    with closing(Friend("Ann", parse_invite(server.url))) as host:
                        assert choose(server, host, "router") == PublicAddress(
                            "router", problem=problem
                        )
            finally:
                miniupnpd.terminate()
