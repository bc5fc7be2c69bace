"""Made-up adapters and routes. The probes themselves are tried on loopback."""

import socket
import sys
from ipaddress import ip_address, ip_interface

import ifaddr
import pytest

from eightoff.shared.system import addresses
from eightoff.shared.system.addresses import Route, reachable_hosts

ADAPTERS = {
    "loopback": ("127.0.0.1/8", 65536),
    "wifi": ("192.168.1.20/24", 1500),
    "campus": ("100.70.3.9/16", 1500),
    "hotspot": ("192.168.137.1/24", 1500),
    "unplugged": ("169.254.7.7/16", 1500),
    "docker": ("172.17.0.1/16", 1500),
    "cloud": ("172.31.5.5/32", 1460),
    "wireguard": ("10.8.0.2/24", 1420),
    "tailscale": ("100.101.102.103/32", 1280),
    "zerotier": ("10.147.17.5/24", 2800),
    "openvpn": ("10.9.0.6/24", 1500),
}
VPNS = ["wireguard", "tailscale", "zerotier", "openvpn"]


@pytest.fixture
def ranked(monkeypatch):
    def rank(*names, default=None):
        own = {name: ip_interface(ADAPTERS[name][0]) for name in ("loopback", *names)}

        def route_to(host):
            name = next((name for name in own if ip_address(host) in own[name].network), default)
            return name and Route(str(own[name].ip), ADAPTERS[name][1])

        adapters = [
            ifaddr.Adapter(name, "", [ifaddr.IP(str(at.ip), at.network.prefixlen, "")])
            for name, at in own.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(addresses, "_route_to", route_to)
        monkeypatch.setattr(addresses, "_is_point_to_point", lambda name: name == "openvpn")
        name_of = {str(at.ip): name for name, at in own.items()}
        return [name_of[host] for host in reachable_hosts("0.0.0.0")]

    return rank


@pytest.mark.parametrize("wifi", ["wifi", "campus"])
@pytest.mark.parametrize("default", [None, "the same", *VPNS])
def test_the_wifi_comes_first_whichever_has_the_default_route(ranked, wifi, default):
    names = [*VPNS, "docker", "unplugged", wifi]
    found = ranked(*names, default=wifi if default == "the same" else default)
    assert (found[0], found[-1], sorted(found)) == (wifi, "unplugged", sorted(names))


def test_of_two_networks_the_one_that_leads_out_comes_first(ranked):
    for default in ("wifi", "campus"):
        assert ranked("wifi", "campus", default=default)[0] == default


def test_a_rented_servers_address_comes_before_its_containers(ranked):
    assert ranked("docker", "cloud", default="cloud") == ["cloud", "docker"]


def test_a_computer_that_is_the_halls_hotspot(ranked):
    assert ranked("tailscale", "hotspot") == ["hotspot", "tailscale"]


def test_with_no_network_there_is_loopback(ranked):
    assert ranked() == ["loopback"]


def test_asking_for_a_route_sends_nothing(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        monkeypatch.setattr(addresses, "_ANY_PORT", listener.getsockname()[1])
        route = addresses._route_to("127.0.0.1")
        listener.sendto(b"the first", listener.getsockname())
        assert (route.source, listener.recv(100)) == ("127.0.0.1", b"the first")
    if sys.platform == "linux":
        assert route.mtu > 1500
