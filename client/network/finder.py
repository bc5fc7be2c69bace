"""The rooms that are announced on the local network."""

import os
import threading
from contextlib import closing, suppress
from typing import NamedTuple

from eightoff.client.network.invites import Invite
from eightoff.shared.protocol.codes import CODE_LENGTH, normalise_code
from eightoff.shared.text import excerpt

_MOST_ROOMS = 50


class FoundRoom(NamedTuple):
    """A room that is announced nearby."""

    host_name: str
    invite: Invite
    title: str = ""  # a tournament's


class Finder:
    """Looks from another thread until it is closed. Without a network it just finds nothing."""

    def __init__(self) -> None:
        self._found: dict[str, FoundRoom] = {}
        self._closed = threading.Event()
        threading.Thread(target=self._look, name="finder", daemon=True).start()

    @property
    def rooms(self) -> list[FoundRoom]:
        return sorted(self._found.copy().values())

    def close(self) -> None:
        self._closed.set()

    def _look(self) -> None:
        from zeroconf import Error, ServiceBrowser, ServiceStateChange, Zeroconf

        from eightoff.shared.system.discovery import SERVICE_TYPE, open_zeroconf

        def changed(
            zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
        ) -> None:
            if state_change is ServiceStateChange.Removed:
                self._found.pop(name, None)
                return
            with suppress(Error):
                info = zeroconf.get_service_info(service_type, name, timeout=1500)
                if info and info.port and len(self._found) < _MOST_ROOMS:
                    self._add(name, info.decoded_properties, info.parsed_addresses(), info.port)

        bind = os.environ.get("EIGHTOFF_BIND", "")
        with suppress(OSError, Error), closing(open_zeroconf(bind)) as zeroconf:
            browser = ServiceBrowser(zeroconf, SERVICE_TYPE, handlers=[changed])
            self._closed.wait()
            browser.cancel()

    def _add(self, name: str, said: dict[str, str | None], addresses: list[str], port: int) -> None:
        code, best = normalise_code(said.get("code") or ""), said.get("address") or ""
        if addresses and len(code) == CODE_LENGTH:
            invite = Invite(
                best if best in addresses else addresses[0], port, code, said.get("tls") == "1"
            )
            host, title = (excerpt(said.get(key) or "", 60) for key in ("host", "title"))
            self._found[name] = FoundRoom(host, invite, title)
