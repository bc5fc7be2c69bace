"""Keeps a personal server as open to the world as its owner chose, also through a crash."""

import asyncio
import importlib
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import msgspec

from eightoff.server.rooms.access import AT_HOME
from eightoff.server.runtime.clock import Clock
from eightoff.server.runtime.dispatcher import log
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.service import Service
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.protocol.messages import PublicAddress
from eightoff.shared.system.addresses import reachable_hosts, with_port

if TYPE_CHECKING:
    from eightoff.server.runtime.transport.router import BorrowedPort

RENEW_SECONDS = 60  # often, since this is also how a new outer address is noticed
_LOOK_SECONDS = 0.1


def first_public_address(options: Options, store: Store) -> PublicAddress:
    if options.public_url:
        return PublicAddress("address", options.public_url)
    clock = Clock(store.notes())
    same_evening = clock.now() < clock.down_at + options.limits.idle_seconds
    last = _noted(store) if options.personal and same_evening else AT_HOME
    return PublicAddress("router") if last.way == "router" else last


def _noted(store: Store) -> PublicAddress:
    try:
        return msgspec.json.decode(str(store.notes().get("reach", "")), type=PublicAddress)
    except msgspec.DecodeError:  # there is none, or it is damaged
        return AT_HOME


async def keep_open(service: Service, store: Store, port: int) -> None:
    """Runs until it is cancelled, and then gives back what it has borrowed."""
    access, noted = service.hub.access, _noted(store)
    borrowed: BorrowedPort | None = None
    renew_at = 0.0

    def note(public_address: PublicAddress) -> None:
        nonlocal noted
        if public_address != noted and not public_address.asking:
            service.note_the_time(reach=msgspec.json.encode(noted := public_address).decode())
            if public_address.way == "address":
                service.note_the_time(tunnelled=1)
            service.drop_those_shut_out()

    try:
        while True:
            note(public_address := access.public_address)
            if public_address.way != "router" and borrowed:
                await borrowed.give_back()
            elif public_address.asking or (
                public_address.way == "router" and service.now() >= renew_at
            ):
                # After a crash, the port that the friends' links have is asked for again.
                last_port = urlsplit(noted.url).port if noted.way == "router" else 0
                borrowed = borrowed or await _new_port(port, last_port or 0)
                answer = await _ask(borrowed, service.options)
                access.router = borrowed.router or access.router
                renew_at = service.now() + RENEW_SECONDS
                if access.public_address.way == "router":
                    note(answer)
                    service.set_public_address(answer)
            await asyncio.sleep(_LOOK_SECONDS)
    finally:
        if borrowed:
            await borrowed.give_back()


async def _new_port(port: int, outer_port: int) -> "BorrowedPort":
    # Late and in a thread, since its libraries take long enough to load to hold up a race.
    await asyncio.to_thread(importlib.import_module, "eightoff.server.runtime.transport.router")
    from eightoff.server.runtime.transport.router import BorrowedPort

    return BorrowedPort(port, outer_port)


async def _ask(borrowed: "BorrowedPort", options: Options) -> PublicAddress:
    from eightoff.server.runtime.transport.router import NoWayInError

    own_address = (await asyncio.to_thread(reachable_hosts, options.bind))[0]
    try:
        address = with_port(*await borrowed.renew(own_address))
    except NoWayInError as error:
        log.info("The router gives no way in: %s", error)
        return PublicAddress("router", problem=str(error))
    scheme = "https" if options.cert else "http"
    return PublicAddress("router", f"{scheme}://{address}")
