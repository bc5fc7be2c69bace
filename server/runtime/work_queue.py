"""Work that may wait a moment, done a little at a time so that the moves get in between."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

_SLICE_SECONDS = 0.004


class WorkQueue:
    """One queue for all connections: however many have such work, it takes the same share."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], object]] = deque()
        self._scheduled = False

    @property
    def waiting(self) -> bool:
        return bool(self._waiting)

    def add(self, work: Callable[[], object]) -> None:
        self._waiting.append(work)
        self._schedule()

    def _schedule(self) -> None:
        if self._waiting and not self._scheduled:
            self._scheduled = True
            # With `call_soon`, two slices could pass between one commit and the next.
            asyncio.get_running_loop().call_later(0.001, self._work_for_a_slice)

    def _work_for_a_slice(self) -> None:
        until = time.perf_counter() + _SLICE_SECONDS
        try:
            while self._waiting and time.perf_counter() < until:
                self._waiting.popleft()()
        finally:
            self._scheduled = False
            self._schedule()
