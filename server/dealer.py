"""Runs the solver for the rooms, in worker processes."""

import asyncio
import logging
import os
import secrets
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from eightoff.server.effects import CheckDeal, FindDeal
from eightoff.shared.solver import Verdict
from eightoff.shared.solver.choosing import HIGHEST_RANDOM_DEAL, check_deal, first_winnable
from eightoff.shared.workers import worker_pool

T = TypeVar("T")
log = logging.getLogger(__name__)

_CANDIDATES = 400  # with four cells only a tenth of the deals can be won


class Dealer:
    def __init__(self) -> None:
        self._workers = min(4, max(2, os.cpu_count() or 1))
        self._pool = worker_pool(self._workers)

    async def find(self, job: FindDeal) -> int | None:
        numbers = [secrets.randbelow(HIGHEST_RANDOM_DEAL) + 1 for _ in range(_CANDIDATES)]
        return await self._run(first_winnable, numbers, job.rules)

    async def check(self, job: CheckDeal) -> Verdict:
        return await self._run(check_deal, job.number, job.rules) or "unknown"

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def _run(self, work: Callable[..., T], *arguments: object) -> T | None:
        for _attempt in range(2):
            pool = self._pool
            try:
                return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
            except BrokenExecutor:
                log.warning("A solver process died; starting another.")
                if pool is self._pool:
                    self._pool = worker_pool(self._workers)
        return None
