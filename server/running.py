"""The life of a server process: listening, saying where, and stopping."""

import asyncio
import contextlib
import errno
import os
import signal
import sys
import time

from eightoff.server.limits import Limits
from eightoff.server.net import Service
from eightoff.shared.addresses import reachable_hosts, with_port
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol import DEFAULT_PORT


def run_server(bind: str, port: int | None, exit_when_idle: float | None) -> None:
    loop_factory = None
    if sys.platform != "win32":
        import uvloop

        loop_factory = uvloop.new_event_loop
    with asyncio.Runner(loop_factory=loop_factory) as runner:
        runner.run(_serve(bind, port, exit_when_idle))


async def _serve(bind: str, port: int | None, exit_when_idle: float | None) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    service = Service(Limits())
    try:
        port = await _listen(service, bind, port)
        addresses = (f"ws://{with_port(host, port)}" for host in reachable_hosts(bind))
        print("Listening on", " and ".join(addresses), flush=True)
        busy_at = time.monotonic()
        while not stop.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 0.5)
            if service.hub.rooms:
                busy_at = time.monotonic()
            elif exit_when_idle is not None and time.monotonic() - busy_at > exit_when_idle:
                break
    finally:
        await service.close()


async def _listen(service: Service, bind: str, port: int | None) -> int:
    *preferred, last = [*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0] if port is None else [port]
    for candidate in preferred:
        with contextlib.suppress(OSError):
            return await service.listen(bind, candidate)
    try:
        return await service.listen(bind, last)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise EightOffError(
                "Port {port} is in use. Choose another with --port, or 0 for any.", port=last
            ) from None
        raise EightOffError(
            "Cannot listen on {address}: {cause}.",
            address=with_port(bind, last),
            cause=os.strerror(code) if code > 0 else "there is no such address",
        ) from None
