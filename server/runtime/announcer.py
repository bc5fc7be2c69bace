"""Tells the local network which rooms can be joined."""

import asyncio
import logging
from itertools import islice

from zeroconf import Error, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from eightoff.server.rooms.hub import Hub
from eightoff.server.rooms.room import Room
from eightoff.server.runtime.options import Options
from eightoff.shared.system.addresses import reachable_hosts
from eightoff.shared.system.discovery import SERVICE_TYPE, numeric, open_zeroconf

_MOST_ROOMS = 20
_TTL_SECONDS = 30  # how long a room of a crashed server is still listed


async def announce(hub: Hub, options: Options, port: int) -> None:
    """Runs until it is cancelled, and then withdraws what it announced."""
    listed: dict[tuple[str, str, str, tuple[str, ...]], ServiceInfo] = {}
    try:
        async with AsyncZeroconf(zc=open_zeroconf(options.bind)) as zeroconf:
            while True:
                hosts = tuple(reachable_hosts(options.bind))
                public = (room for room in hub.rooms.values() if not room.state.settings.private)
                wanted = {
                    (room.code, _host_name(room), room.event.title, hosts)
                    for room in islice(public, _MOST_ROOMS)
                }
                for key in listed.keys() - wanted:
                    await (await zeroconf.async_unregister_service(listed.pop(key)))
                for key in wanted - listed.keys():
                    listed[key] = _describe(*key, port, bool(options.cert))
                    # The name is ours alone, so the seconds of asking who else has it are spared.
                    await zeroconf.async_register_service(listed[key], cooperating_responders=True)
                await asyncio.sleep(0.3)
    except (OSError, Error, ValueError) as error:
        logging.getLogger("eightoff").warning("Rooms cannot be announced on the network: %r", error)


def _host_name(room: Room) -> str:
    host = room.seats.get(room.seats.host)
    return host.name if host else room.code


def _describe(
    code: str, host: str, title: str, addresses: tuple[str, ...], port: int, secure: bool
) -> ServiceInfo:
    name = f"{code}-{port}"
    return ServiceInfo(
        SERVICE_TYPE,
        f"{name}.{SERVICE_TYPE}",
        port,
        properties={
            "code": code,
            "host": host[:40],
            "title": title[:60],
            "address": addresses[0],
            "tls": str(int(secure)),
        },
        server=f"eightoff-{name}.local.",
        parsed_addresses=list(map(numeric, addresses)),
        host_ttl=_TTL_SECONDS,
        other_ttl=_TTL_SECONDS,
    )
