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
from eightoff.shared.solver.choosing import candidates, check_deal, first_winnable
from eightoff.shared.workers import stop_workers, worker_pool

T = TypeVar("T")
log = logging.getLogger(__name__)


class Dealer:
    def __init__(self) -> None:
        self._workers = min(4, max(2, os.cpu_count() or 1))
        self._pool = worker_pool(self._workers)

    async def find(self, job: FindDeal) -> int | None:
        return await self._run(first_winnable, candidates(secrets.randbelow), job.rules, job.grade)

    async def check(self, job: CheckDeal) -> Verdict:
        return await self._run(check_deal, job.number, job.rules) or "unknown"

    def close(self) -> None:
        stop_workers(self._pool)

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
