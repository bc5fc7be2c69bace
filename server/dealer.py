"""Runs the solver for the rooms, in worker processes."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Generic, TypeVar

from eightoff.server.effects import CheckDeal, FindDeal
from eightoff.shared.solver import Verdict
from eightoff.shared.solver.choosing import candidates, check_deal, first_winnable
from eightoff.shared.workers import stop_workers, worker_pool

T = TypeVar("T")
_Job = tuple[Callable[[], T], Callable[[T | None], None]]


class Dealer:
    """Checks have a worker of their own, so that a slow one holds up no room's start."""

    def __init__(
        self,
        found: Callable[[FindDeal, int | None], None],
        checked: Callable[[CheckDeal, Verdict | None], None],
    ) -> None:
        self._found, self._checked = found, checked
        self._finder: _Lane[int | None] = _Lane()
        self._checker: _Lane[Verdict] = _Lane()

    def take(self, job: FindDeal | CheckDeal) -> None:
        if isinstance(job, FindDeal):
            search = partial(_find, job)
            self._finder.queue(job.room, (search, partial(self._found, job)))
        else:
            check = partial(check_deal, job.number, job.rules)
            self._checker.queue(job.room, (check, partial(self._checked, job)))

    def close(self) -> None:
        self._finder.close()
        self._checker.close()


def _find(job: FindDeal) -> int | None:
    return first_winnable(candidates(secrets.randbelow), job.rules, job.grade)


class _Lane(Generic[T]):
    """One worker. Rooms take turns, and a room's new job replaces one that is still waiting."""

    def __init__(self) -> None:
        self._waiting: dict[str, _Job[T]] = {}
        self._pool: ProcessPoolExecutor | None = None
        self._task: asyncio.Task[None] | None = None

    def queue(self, room: str, job: _Job[T]) -> None:
        self._waiting[room] = job
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        if self._pool:
            stop_workers(self._pool)

    async def _work(self) -> None:
        while self._waiting:
            work, answer = self._waiting.pop(next(iter(self._waiting)))
            answer(await self._run(work))

    async def _run(self, work: Callable[[], T]) -> T | None:
        for _attempt in range(2):
            try:
                self._pool = self._pool or worker_pool(1)
                return await asyncio.get_running_loop().run_in_executor(self._pool, work)
            except (BrokenExecutor, OSError) as error:
                logging.getLogger("eightoff").warning("The solver's process failed: %r", error)
                self._pool = None
        return None
