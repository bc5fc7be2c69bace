"""The addresses at which other computers can reach this one."""

import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Interface
from typing import NamedTuple

import ifaddr

EVERYWHERE = ("", "0.0.0.0", "::")
# Reserved for documentation, so only a default route leads there.
_FAR_AWAY = "203.0.113.1"
_ANY_PORT = 9
# Of Wi-Fi and Ethernet. A tunnel has its own: WireGuard 1420, Tailscale 1280, ZeroTier 2800.
_USUAL_MTU = 1500
# The standard library has no names for these.
_IP_MTU = {"linux": 14, "win32": 73}.get(sys.platform)
_SIOCGIFFLAGS = {"linux": 0x8913, "darwin": 0xC0206911}.get(sys.platform)
_IFF_POINTOPOINT = 0x10


class Route(NamedTuple):
    """How the system would send to an address."""

    source: str
    mtu: int = _USUAL_MTU


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def reachable_hosts(bind: str) -> list[str]:
    """Where a server that listens on `bind` is found, the likeliest address first."""
    if bind not in EVERYWHERE:
        return [bind]
    adapters = {
        IPv4Interface((ip.ip, min(ip.network_prefix, 32))): adapter.name  # Windows may say 255
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith("127.")
    }
    default = _route_to(_FAR_AWAY)

    def unlikeliness(own: IPv4Interface) -> tuple[object, ...]:
        leads_out = default is not None and default.source == str(own.ip)
        has_neighbours = _has_neighbours(own) and not _is_point_to_point(adapters[own])
        # A computer takes the first address of a network that it makes for its virtual machines.
        joined = has_neighbours and (leads_out or own.ip != own.network.network_address + 1)
        return own.is_link_local, not joined, not leads_out, not has_neighbours, own.is_global, own

    hosts = (str(own.ip) for own in sorted(adapters, key=unlikeliness))
    return list(dict.fromkeys(hosts)) or ["127.0.0.1"]


def _has_neighbours(own: IPv4Interface) -> bool:
    """Whether the others on its network are reached from it, and not through a tunnel."""
    if own.network.num_addresses <= 4:
        return False
    neighbour = next(host for host in own.network.hosts() if host != own.ip)
    return _route_to(str(neighbour)) == Route(str(own.ip), _USUAL_MTU)


def _route_to(host: str) -> Route | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((host, _ANY_PORT))  # for UDP this only chooses the route, and sends nothing
        route = Route(probe.getsockname()[0])
        if _IP_MTU:
            with suppress(OSError):
                route = route._replace(mtu=probe.getsockopt(socket.IPPROTO_IP, _IP_MTU))
        return route
    return None


def _is_point_to_point(adapter: str) -> bool:
    """Gives away a tunnel that has the usual MTU, as OpenVPN's does."""
    if sys.platform != "win32" and _SIOCGIFFLAGS:
        import fcntl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            answer = fcntl.ioctl(probe, _SIOCGIFFLAGS, struct.pack("40s", adapter.encode()))
            return bool(struct.unpack_from("16xH", answer)[0] & _IFF_POINTOPOINT)
    return False
