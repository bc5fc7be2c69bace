"""One process that works for the event loop, started when it is first needed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from eightoff.shared.system.workers import WorkerPool

log = logging.getLogger(__name__)

T = TypeVar("T")


class Worker:
    """Its owner keeps the queue: `do_next` takes one job from it, or says that there is none."""

    def __init__(self, do_next: Callable[[], Awaitable[bool]], *, idle: bool = False) -> None:
        self._do_next, self._idle = do_next, idle
        self._pool: WorkerPool | None = None
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    async def run(self, work: Callable[[], T], *, seconds: float | None = None) -> T | None:
        """`None` if it failed, or was stopped for taking more than so many seconds."""
        for _attempt in range(2):
            try:
                self._pool = self._pool or WorkerPool(1, idle=self._idle)
                async with asyncio.timeout(seconds):
                    return await asyncio.get_running_loop().run_in_executor(self._pool, work)
            except Exception as error:  # the jobs that are waiting must still be done
                log.warning("A worker failed: %s", type(error).__name__)
                self._end_process()
                if isinstance(error, TimeoutError):  # it would only take as long again
                    break
        return None

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._end_process()

    async def _work(self) -> None:
        while await self._do_next():
            pass

    def _end_process(self) -> None:
        if self._pool:
            self._pool.stop()
        self._pool = None
