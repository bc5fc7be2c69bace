"""The server's socket and certificate, and the addresses at which they are found."""

import asyncio
import errno
import logging
import os
import re
import socket
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from ipaddress import ip_address
from pathlib import Path

from eightoff.server.runtime.options import Options
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol.messages import DEFAULT_PORT
from eightoff.shared.system.addresses import EVERYWHERE, reachable_hosts, with_port

log = logging.getLogger(__name__)

_USUAL_TUNNEL_PORT = DEFAULT_PORT + 10  # just past those that `listen` tries


def tls_context(options: Options) -> ssl.SSLContext | None:
    if options.cert is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(options.cert, options.key, password="")
    except OSError as error:
        cause = "they must be a PEM certificate and its unencrypted key"
        raise EightOffError(
            "Cannot use --cert and --key: {cause}.",
            cause=cause if isinstance(error, ssl.SSLError) else error.strerror,
        ) from None
    names = _names_in(options.cert)
    if hosts_of(options)[0] not in (*names, options.bind if names else None):
        log.warning(
            "The certificate names %s, so the address in the invites is a guess.",
            " and ".join(names) or "no host",
        )
    return context


def listen(options: Options, last_port: int) -> socket.socket:
    """Unless a port is asked for, the last run's comes first: that is where its players look."""
    final = options.port or 0
    preferred = [last_port] if last_port and not options.port else []
    if options.port is None:
        preferred += range(DEFAULT_PORT, DEFAULT_PORT + 10)
    for port in preferred:
        with suppress(OSError, UnicodeError):
            if options.bind in EVERYWHERE:
                # Only Linux refuses all addresses when one is taken; and a host connects to this.
                bind("127.0.0.1", port).close()
            return bind(options.bind, port)
    try:
        return bind(options.bind, final)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise EightOffError(
                "Port {port} is in use. Choose another with --port, or 0 for any.", port=final
            ) from None
        unknown = isinstance(error, socket.gaierror | UnicodeError)
        cause = "there is no such address" if unknown else os.strerror(code)
        problem, address = "Cannot listen on {address}: {cause}.", with_port(options.bind, final)
        raise EightOffError(problem, address=address, cause=cause) from None


def listen_for_a_tunnel(last_port: int) -> socket.socket:
    """On the last run's port if it can, since that is where a tunnel has been told to lead."""
    with suppress(OSError):
        return bind("127.0.0.1", last_port or _USUAL_TUNNEL_PORT)
    return bind("127.0.0.1", 0)


async def accept_on(
    listener: socket.socket,
    new_connection: Callable[[], asyncio.Protocol],
    tls: ssl.SSLContext | None = None,
    handshake_seconds: float | None = None,
) -> None:
    """Until it is cancelled."""
    accept = partial(
        asyncio.get_running_loop().create_server,
        new_connection,
        ssl=tls,
        backlog=1024,
        ssl_handshake_timeout=handshake_seconds if tls else None,
    )
    host, port = listener.getsockname()[:2]
    server = await accept(sock=listener)
    try:
        while True:
            await asyncio.sleep(1)
            # On Windows, asyncio closes the listener if a connection fails as it is accepted.
            if sys.platform == "win32" and listener.fileno() < 0:
                with suppress(OSError):
                    server = await accept(sock=(listener := bind(host, port)))
    finally:
        server.close()


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    socket.getaddrinfo(host or None, port, family)  # only this says that a name is unknown
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, dualstack_ipv6=both)


def hosts_of(options: Options) -> list[str]:
    """The names or addresses that invites carry, the likeliest first.

    With a certificate they are those that it names, since players would refuse any other.
    """
    own = reachable_hosts(options.bind)
    names = _names_in(options.cert) if options.cert else ()
    bound, computer = options.bind.lower(), socket.gethostname().lower()
    hosts = [name for name in names if "*" not in name]
    domains = [name.removeprefix("*.") for name in names if name.startswith("*.")]
    hosts[:0] = (name for name in (bound, computer) if name.partition(".")[2] in domains)
    if all(map(_is_loopback, hosts)):
        label = re.sub(r"[^a-z0-9]+", "-", computer.partition(".")[0]).strip("-") or "eightoff"
        hosts += (f"{label}.{domain}" for domain in domains)

    def unlikeliness(host: str) -> tuple[bool, bool, bool, int]:
        place = own.index(host) if host in own else len(own)
        return host != bound, _is_loopback(host), _is_address(host), place

    return sorted(dict.fromkeys(hosts), key=unlikeliness) or own


@cache  # the file may be renewed or removed, while the server goes on with what it loaded
def _names_in(chain: Path) -> tuple[str, ...]:
    from asn1crypto import pem, x509  # type: ignore[import-untyped]

    with suppress(OSError, ValueError, StopIteration):
        blocks = pem.unarmor(chain.read_bytes(), multiple=True)
        leaf = x509.Certificate.load(next(der for kind, _, der in blocks if kind == "CERTIFICATE"))
        if leaf.subject_alt_name_value is None:
            return tuple(name.lower() for name in leaf.valid_domains)  # its common name
        # As written: decoding them fails on some international names.
        names = (name.chosen for name in leaf.subject_alt_name_value if name.name == "dns_name")
        return (*(name.contents.decode().lower() for name in names), *leaf.valid_ips)
    return ()


def _is_address(host: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(host))
    return False


def _is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback if _is_address(host) else host == "localhost"
