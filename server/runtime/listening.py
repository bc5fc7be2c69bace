"""The server's socket and certificate, and the addresses at which they are found."""

import errno
import os
import socket
import ssl
from contextlib import suppress

from eightoff.server.runtime.options import Options
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol.messages import DEFAULT_PORT
from eightoff.shared.system.addresses import EVERYWHERE, reachable_hosts, with_port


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
    return context


def listen(options: Options, last_port: int) -> socket.socket:
    """Unless a port is asked for, the last run's comes first: that is where its players look."""
    usual = range(DEFAULT_PORT, DEFAULT_PORT + 10) if options.port is None else ()
    *preferred, final = [options.port] if options.port else [*filter(None, [last_port]), *usual, 0]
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


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    socket.getaddrinfo(host or None, port, family)  # only this says that a name is unknown
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, dualstack_ipv6=both)


def hosts_of(options: Options) -> list[str]:
    """The names or addresses that invites carry, the likeliest first."""
    return reachable_hosts(options.bind)
