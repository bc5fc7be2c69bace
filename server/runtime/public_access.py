"""Keeps a server as open to the world as its owner chose, also through a crash."""

import asyncio
import importlib
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import msgspec

from eightoff.server.rooms.access import AT_HOME
from eightoff.server.runtime.clock import Clock
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.service import Service
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.protocol.messages import PublicAddress
from eightoff.shared.system.addresses import reachable_hosts, with_port
from eightoff.shared.system.folders import PUBLIC_FILE

if TYPE_CHECKING:
    from eightoff.server.runtime.transport.funnel.funnel import Funnel
    from eightoff.server.runtime.transport.router import PortMapping


log = logging.getLogger(__name__)
RENEW_SECONDS = 60  # often, since this is also how a new outer address is noticed
_LOOK_SECONDS = 0.1


def first_public_address(options: Options, store: Store) -> PublicAddress:
    if options.public_url:
        return PublicAddress("address", options.public_url)
    if options.funnel:
        return PublicAddress("funnel")
    clock = Clock(store.notes())
    same_evening = clock.now() < clock.down_at + options.limits.idle_seconds
    last = _noted(store) if options.personal and same_evening else AT_HOME
    return last if last.way == "address" else PublicAddress(last.way)  # which must answer anew


def _noted(store: Store) -> PublicAddress:
    try:
        return msgspec.json.decode(str(store.notes().get("reach", "")), type=PublicAddress)
    except msgspec.DecodeError:  # there is none, or it is damaged
        return AT_HOME


async def keep_open(service: Service, store: Store, port: int, tunnel_target: str) -> None:
    """Runs until it is cancelled, and then closes what it has opened."""
    access, options, noted = service.hub.access, service.options, _noted(store)
    ends_with_the_rooms = options.personal and not (options.public_url or options.funnel)
    mapping: PortMapping | None = None
    funnel: Funnel | None = None
    renew_at = 0.0

    def note(public_address: PublicAddress) -> None:
        nonlocal noted
        if public_address != noted and not public_address.asking:
            service.commit(reach=msgspec.json.encode(noted := public_address).decode())
            if public_address.way == "address":
                service.commit(tunnelled=1)
            service.drop_those_shut_out()

    def tell(answer: PublicAddress) -> None:
        if access.public_address.way == answer.way and access.public_address != answer:
            note(answer)
            service.set_public_address(answer)

    def last_port(way: str) -> int | None:
        """After a crash, the port that the friends' links have is asked for again."""
        return urlsplit(noted.url).port if noted.way == way else None

    try:
        while True:
            if ends_with_the_rooms and not service.hub.rooms:
                service.set_public_address(AT_HOME)
            note(chosen := access.public_address)
            if chosen.way != "funnel" and funnel:
                funnel.close()
                funnel = None
            if chosen.way != "router" and mapping:
                await mapping.remove()
            if chosen.way == "funnel":
                funnel = funnel or await _new_funnel(tunnel_target, options, last_port("funnel"))
                tell(funnel.public_address)
            elif chosen.way == "router" and (chosen.asking or service.now() >= renew_at):
                mapping = mapping or await _new_mapping(port, last_port("router") or 0)
                answer = await _ask(mapping, options)
                access.router = mapping.router or access.router
                renew_at = service.now() + RENEW_SECONDS
                tell(answer)
            await asyncio.sleep(_LOOK_SECONDS)
    finally:
        if funnel:
            funnel.close()
        if mapping:
            await mapping.remove()


async def publish_url(service: Service, say: Callable[[str], object]) -> None:
    """Says each new address of a tunnel, and keeps it in a file for a window that is in no room."""
    file, url = service.options.data / PUBLIC_FILE, None
    try:
        while True:
            if url != service.public_url:
                url = service.public_url
                await asyncio.to_thread(_write, file, url)
                if url:
                    say(url)
            await asyncio.sleep(_LOOK_SECONDS)
    finally:
        _write(file, "")


def _write(file: Path, text: str) -> None:
    with suppress(OSError):
        file.write_text(text)


async def _load(module: str) -> None:
    # Late and in a thread, since its libraries take long enough to load to hold up a race.
    await asyncio.to_thread(importlib.import_module, f"eightoff.server.runtime.transport.{module}")


async def _new_funnel(target: str, options: Options, last_port: int | None) -> "Funnel":
    await _load("funnel.funnel")
    from eightoff.server.runtime.transport.funnel.funnel import Funnel

    return Funnel(target, options.data, last_port)


async def _new_mapping(port: int, outer_port: int) -> "PortMapping":
    await _load("router")
    from eightoff.server.runtime.transport.router import PortMapping

    return PortMapping(port, outer_port)


async def _ask(mapping: "PortMapping", options: Options) -> PublicAddress:
    from eightoff.server.runtime.transport.router import NoWayInError

    own_address = (await asyncio.to_thread(reachable_hosts, options.bind))[0]
    try:
        address = with_port(*await mapping.renew(own_address))
    except NoWayInError as error:
        log.info("The router gives no way in: %s", error)
        return PublicAddress("router", problem=str(error))
    scheme = "https" if options.cert else "http"
    return PublicAddress("router", f"{scheme}://{address}")
