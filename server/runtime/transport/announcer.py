"""Tells the local network which rooms can be joined."""

import asyncio
import logging
from itertools import islice

from zeroconf import Error, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from eightoff.server.rooms.hub import Hub
from eightoff.server.rooms.room import Room
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.transport.listening import hosts_of
from eightoff.shared.system.addresses import reachable_hosts
from eightoff.shared.system.discovery import SERVICE_TYPE, TTL_SECONDS, numeric, open_zeroconf

log = logging.getLogger(__name__)

_MOST_ROOMS = 20
# What is said of a room: its host's name, its title, the invite's host and the addresses.
_Notice = tuple[str, str, str, tuple[str, ...]]


async def announce(hub: Hub, options: Options, port: int) -> None:
    """Runs until it is cancelled, and then withdraws what it announced."""
    listed: dict[str, _Notice] = {}
    secure = bool(options.cert)
    try:
        async with AsyncZeroconf(zc=open_zeroconf(options.bind)) as zeroconf:
            while True:
                # Windows can take longer to list its adapters than a move should wait.
                where = await asyncio.to_thread(_whereabouts, options)
                public = (room for room in hub.rooms.values() if not room.state.settings.private)
                wanted = {
                    room.code: (_host_name(room), room.state.title, *where)
                    for room in islice(public, _MOST_ROOMS)
                }
                for code in listed.keys() - wanted.keys():
                    gone = _describe(code, listed[code], port, secure)
                    await (await zeroconf.async_unregister_service(gone))
                for code, notice in wanted.items() - listed.items():
                    info = _describe(code, notice, port, secure)
                    if code in listed:  # withdrawing it first would make it flicker
                        await (await zeroconf.async_update_service(info))
                    else:
                        # The name is ours alone, so the seconds of asking who has it are spared.
                        await zeroconf.async_register_service(info, cooperating_responders=True)
                listed = wanted
                await asyncio.sleep(0.3)
    except (OSError, Error, ValueError) as error:
        log.warning("Rooms cannot be announced on the network: %r", error)


def _whereabouts(options: Options) -> tuple[str, tuple[str, ...]]:
    addresses = reachable_hosts(options.bind)
    return (hosts_of(options) if options.cert else addresses)[0], tuple(addresses)


def _host_name(room: Room) -> str:
    host = room.seats.get(room.seats.host)
    return host.name if host else room.code


def _describe(code: str, notice: _Notice, port: int, secure: bool) -> ServiceInfo:
    host, title, likeliest, addresses = notice
    name = f"{code}-{port}"
    return ServiceInfo(
        SERVICE_TYPE,
        f"{name}.{SERVICE_TYPE}",
        port,
        properties={
            "code": code,
            "host": host[:40],
            "title": title[:60],
            "address": likeliest,
            "tls": str(int(secure)),
        },
        server=f"eightoff-{name}.local.",
        parsed_addresses=list(map(numeric, addresses)),
        host_ttl=TTL_SECONDS,
        other_ttl=TTL_SECONDS,
    )
