"""Following the rooms that answer on the local network."""

import asyncio
from contextlib import suppress

from zeroconf import (
    BadTypeInNameException,
    DNSQuestionType,
    ServiceInfo,
    ServiceStateChange,
    Zeroconf,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo

from eightoff.shared.system.discovery import SERVICE_TYPE

# A room that has gone silent is asked for about once a second for this long, since Wi-Fi
# often loses multicast.
_ANSWER_SECONDS = 15
_SEARCH_SECONDS = 25
_GLANCE_SECONDS = 0.2
_MOST_NAMES = 200


class RoomMonitor:
    """Knows which rooms still answer. Zeroconf's browser believes in one for 19 minutes."""

    def __init__(self, zeroconf: Zeroconf) -> None:
        self.present: dict[str, ServiceInfo] = {}  # by name
        self._zeroconf = zeroconf
        self._following: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Until it is cancelled."""
        try:
            while True:
                # Anew each time, since a browser asks who is there only in its first seconds.
                browser = AsyncServiceBrowser(
                    self._zeroconf,
                    SERVICE_TYPE,
                    handlers=[self._changed],
                    question_type=DNSQuestionType.QM,
                )
                try:
                    await asyncio.sleep(_SEARCH_SECONDS)
                finally:
                    await browser.async_cancel()
        finally:
            for task in self._following.values():
                task.cancel()

    def _changed(self, name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            if task := self._following.pop(name, None):
                task.cancel()
            self.present.pop(name, None)
        elif name not in self._following and len(self._following) < _MOST_NAMES:
            self._following[name] = asyncio.create_task(self._follow(name))

    async def _follow(self, name: str) -> None:
        while info := await self._look_up(name):
            self.present[name] = info
            await asyncio.sleep(_GLANCE_SECONDS)
        self.present.pop(name, None)
        del self._following[name]

    async def _look_up(self, name: str) -> ServiceInfo | None:
        """Asks the network only once what is known has run out."""
        with suppress(BadTypeInNameException):
            info = AsyncServiceInfo(SERVICE_TYPE, name)
            # By multicast, so that in a full hall one player's question serves the rest.
            if await info.async_request(self._zeroconf, 1000 * _ANSWER_SECONDS, DNSQuestionType.QM):
                return info
        return None
