"""Borrowing a port from the home's router, by UPnP."""

import asyncio
import random
import time
from contextlib import suppress
from ipaddress import IPv4Address
from math import inf
from urllib.parse import urlsplit

from async_upnp_client.aiohttp import AiohttpRequester
from async_upnp_client.client import UpnpService
from async_upnp_client.client_factory import UpnpFactory
from async_upnp_client.exceptions import UpnpActionError, UpnpResponseError
from async_upnp_client.search import SsdpSearchListener
from async_upnp_client.utils import CaseInsensitiveDict

LEASE_SECONDS = 600  # so that a computer which just vanishes leaves no hole for long
_GATEWAY = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"  # which version 2 answers to too
_CONNECTIONS = (":WANIPConnection:", ":WANPPPConnection:")
_SEARCHES, _PATIENCE_SECONDS = 4, 4
_PORT_TAKEN = 718
_ONLY_PERMANENT_LEASES = (725, 402)  # the second is "invalid arguments"
_OTHER_PORTS = 4


class NoWayInError(Exception):
    """Its argument is the `problem` of a `PublicAddress`."""


class PortMapping:
    """A port on the router's outer side that leads to `port` on this computer."""

    def __init__(self, port: int, outer_port: int = 0) -> None:
        self._port, self._outer_port = port, outer_port or port
        self._gateway: UpnpService | None = None
        self._good_until = -inf  # by when the lease must be taken anew, on the steady clock

    @property
    def router(self) -> str:
        """Its address at home, while it lends the port."""
        return (self._gateway and urlsplit(self._gateway.control_url).hostname) or ""

    async def renew(self, own_address: str) -> tuple[str, int]:
        """Also the first time. Gives the outer address and port, or raises `NoWayInError`."""
        try:
            if self._gateway:
                with suppress(Exception):  # a router that has restarted must be found anew
                    return await self._ask([self._gateway], own_address)
            return await self._ask(await _connections(own_address), own_address)
        except NoWayInError:
            raise
        except (UpnpActionError, UpnpResponseError):
            raise NoWayInError("refused") from None
        except Exception as error:  # routers answer all manner of things
            raise NoWayInError("no_answer") from error

    async def remove(self) -> None:
        gateway, self._gateway, self._good_until = self._gateway, None, -inf
        if gateway:
            with suppress(Exception):  # then the lease runs out by itself
                await gateway.async_call_action("DeletePortMapping", **_naming(self._outer_port))

    async def _ask(self, connections: list[UpnpService], own_address: str) -> tuple[str, int]:
        for connection in connections:
            answer = await connection.async_call_action("GetExternalIPAddress")
            outer = IPv4Address(answer.get("NewExternalIPAddress") or "0.0.0.0")
            if outer.is_global:
                await self._map(connection, own_address)
                return str(outer), self._outer_port
        # Some routers give no address at all when theirs is a private one.
        raise NoWayInError("behind_another" if connections else "no_answer")

    async def _map(self, connection: UpnpService, own_address: str) -> None:
        ports = [self._outer_port, *random.sample(range(20_000, 60_000), _OTHER_PORTS)]
        lease, may_be_ours = LEASE_SECONDS, True
        while True:
            try:
                await connection.async_call_action(
                    "AddPortMapping",
                    **_naming(ports[0]),
                    NewInternalPort=self._port,
                    NewInternalClient=own_address,
                    NewEnabled=True,
                    NewPortMappingDescription="Eight Off",
                    NewLeaseDuration=lease,
                )
            except UpnpActionError as error:
                taken = error.error_code == _PORT_TAKEN
                if error.error_code in _ONLY_PERMANENT_LEASES and lease:
                    lease = 0
                elif taken and may_be_ours and await self._is_ours(connection, own_address):
                    # This router renews nothing: the port has to be given back and taken again.
                    if time.monotonic() < self._good_until:
                        return
                    await connection.async_call_action("DeletePortMapping", **_naming(ports[0]))
                    may_be_ours = False
                elif taken and ports[1:]:
                    ports, may_be_ours = ports[1:], False
                else:
                    raise
            else:
                self._gateway, self._outer_port = connection, ports[0]
                self._good_until = time.monotonic() + lease / 2 if lease else inf
                return

    async def _is_ours(self, connection: UpnpService, own_address: str) -> bool:
        try:
            mapping = await connection.async_call_action(
                "GetSpecificPortMappingEntry", **_naming(self._outer_port)
            )
        except Exception:  # not every router tells
            return self._gateway is connection
        leads_to = mapping.get("NewInternalClient"), mapping.get("NewInternalPort")
        return leads_to == (own_address, self._port)


def _naming(outer_port: int) -> dict[str, object]:
    return {"NewRemoteHost": "", "NewExternalPort": outer_port, "NewProtocol": "TCP"}


async def _connections(own_address: str) -> list[UpnpService]:
    """Those of the first router to answer. It is believed only about itself."""
    location = await _search(own_address)
    factory = UpnpFactory(AiohttpRequester(_PATIENCE_SECONDS), non_strict=True)
    return [
        service
        for service in (await factory.async_create_device(location)).all_services
        if any(kind in service.service_type for kind in _CONNECTIONS)
        and urlsplit(service.control_url).hostname == urlsplit(location).hostname
    ]


async def _search(own_address: str) -> str:
    locations: list[str] = []

    def heard(answer: CaseInsensitiveDict) -> None:
        location = answer.get("location", "")
        if (
            "GatewayDevice" in answer.get("st", "")
            and urlsplit(location).hostname == answer["_host"]
        ):
            locations.append(location)

    listener = SsdpSearchListener(
        callback=heard, source=(own_address, 0), search_target=_GATEWAY, timeout=1
    )
    await listener.async_start()
    try:
        for tick in range(10 * _SEARCHES):
            await asyncio.sleep(0.1)
            if locations:
                return locations[0]
            if tick % 10 == 0:  # again, since Wi-Fi loses multicasts
                listener.async_search()
    finally:
        listener.async_stop()
    raise NoWayInError("no_answer")
