"""The rooms that are announced on the local network."""

import asyncio
import os
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from eightoff.client.network.invites import Invite, is_host
from eightoff.shared.protocol.codes import CODE_LENGTH, LONGEST_CODE, normalise_code
from eightoff.shared.text import excerpt

if TYPE_CHECKING:
    from zeroconf import ServiceInfo

_MOST_ROOMS = 50
_GLANCE_SECONDS = 0.2


class FoundRoom(NamedTuple):
    """A room that is announced nearby."""

    host_name: str
    invite: Invite
    title: str = ""  # a tournament's


class Finder:
    """Looks from another thread until it is closed. Without a network it just finds nothing."""

    def __init__(self) -> None:
        self._found: list[FoundRoom] = []
        self._closed = threading.Event()
        threading.Thread(target=self._look, name="finder", daemon=True).start()

    @property
    def rooms(self) -> list[FoundRoom]:
        return self._found

    def close(self) -> None:
        self._closed.set()

    def _look(self) -> None:
        from zeroconf import Error

        with suppress(OSError, Error):
            asyncio.run(self._keep_the_list())

    async def _keep_the_list(self) -> None:
        from zeroconf.asyncio import AsyncZeroconf

        from eightoff.client.network.room_monitor import RoomMonitor
        from eightoff.shared.system.discovery import open_zeroconf

        bind = os.environ.get("EIGHTOFF_BIND", "")
        async with AsyncZeroconf(zc=open_zeroconf(bind)) as opened:
            monitor = RoomMonitor(opened.zeroconf)
            calling = asyncio.create_task(monitor.run())
            while not self._closed.is_set():
                rooms = list(filter(None, map(_room_in, monitor.present.values())))
                self._found = sorted(rooms[:_MOST_ROOMS])
                await asyncio.sleep(_GLANCE_SECONDS)
            calling.cancel()
            await asyncio.wait([calling])


def _room_in(info: "ServiceInfo") -> FoundRoom | None:
    said, addresses = info.decoded_properties, info.parsed_addresses()
    code, best = normalise_code(said.get("code") or ""), said.get("address") or ""
    if not (addresses and info.port and CODE_LENGTH <= len(code) <= LONGEST_CODE):
        return None
    secure = said.get("tls") == "1"
    # A certificate is good only for what it names, which need not be one of the addresses.
    believed = best in addresses or (secure and is_host(best))
    host, title = (excerpt(said.get(key) or "", 60) for key in ("host", "title"))
    invite = Invite(best if believed else addresses[0], info.port, code, secure)
    return FoundRoom(host, invite, title)
