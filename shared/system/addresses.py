"""The addresses at which other computers can reach this one."""

import ipaddress
import re

import ifaddr

EVERYWHERE = ("", "0.0.0.0", "::")
# Adapters of containers, virtual machines and tunnels, which friends on the Wi-Fi cannot reach.
_VIRTUAL = re.compile("docker|br-|bridge|vmenet|tap|veth|virbr|vmnet|vbox|tun|virtual|hyper-v")


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def reachable_hosts(bind: str) -> list[str]:
    """Where a server that listens on `bind` is found, the likeliest address first."""
    if bind not in EVERYWHERE:
        return [bind]
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name.lower()))
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = ipaddress.IPv4Address(ip.ip)
                if not address.is_loopback:
                    found.append((virtual, address.is_link_local, not address.is_private, ip.ip))
    return [host for *_, host in sorted(found)] or ["127.0.0.1"]
