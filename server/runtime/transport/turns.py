"""Work that may wait a moment, done a little at a time so that the moves get in between."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

_ROUND_SECONDS = 0.004


class Turns:
    """One queue for all connections: however many have such work, it takes the same share."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], object]] = deque()
        self._scheduled = False

    @property
    def waiting(self) -> bool:
        return bool(self._waiting)

    def soon(self, work: Callable[[], object]) -> None:
        self._waiting.append(work)
        self._schedule()

    def _schedule(self) -> None:
        if self._waiting and not self._scheduled:
            self._scheduled = True
            # With `call_soon`, two rounds could pass between one commit and the next.
            asyncio.get_running_loop().call_later(0.001, self._round)

    def _round(self) -> None:
        until = time.perf_counter() + _ROUND_SECONDS
        try:
            while self._waiting and time.perf_counter() < until:
                self._waiting.popleft()()
        finally:
            self._scheduled = False
            self._schedule()
