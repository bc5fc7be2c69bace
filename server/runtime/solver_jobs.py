"""Runs the solver for the rooms, in worker processes."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any

from eightoff.server.core.effects import CheckDeal, FindDeal, Job, Judge
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.solver.choosing import candidates, check_deal, first_winnable
from eightoff.shared.solver.solving import solve
from eightoff.shared.system.workers import stop_workers, worker_pool

_Task = tuple[Callable[[], object], Callable[[Any], None]]  # the work, and who wants its answer
# Boards are judged a few rooms at a time, since a larger batch would hold up the moves while it is
# pickled; and with pauses, which leave the verdicts late on a busy server instead of the racers.
_ROOMS_A_BATCH, _JUDGING_PAUSE = 8, 0.05
_JUDGING_BUDGET = 3000


class SolverJobs:
    """Each kind of job has a worker of its own, so that a slow one holds up no room's start."""

    def __init__(self, solved: Callable[[Job, Any], None]) -> None:
        self._solved = solved
        self._finder, self._checker, self._judge = _Worker(), _Worker(), _Worker(idle=True)
        self._to_judge: list[Judge] = []
        self._batch: asyncio.TimerHandle | None = None  # from its first job until its answer

    def take(self, job: Job) -> None:
        if isinstance(job, Judge):
            self._to_judge.append(job)
            self._gather()
        else:
            worker = self._finder if isinstance(job, FindDeal) else self._checker
            worker.queue(job.room, (partial(answer_to, job), partial(self._solved, job)))

    def close(self) -> None:
        if self._batch:
            self._batch.cancel()
        for worker in (self._finder, self._checker, self._judge):
            worker.close()

    def _gather(self) -> None:
        if self._to_judge and self._batch is None:
            self._batch = asyncio.get_running_loop().call_later(_JUDGING_PAUSE, self._send_batch)

    def _send_batch(self) -> None:
        jobs, self._to_judge = self._to_judge[:_ROOMS_A_BATCH], self._to_judge[_ROOMS_A_BATCH:]
        self._judge.queue("", (partial(_answers_to, jobs), partial(self._hand_out, jobs)))

    def _hand_out(self, jobs: list[Judge], answers: list[object] | None) -> None:
        self._batch = None
        for index, job in enumerate(jobs):
            self._solved(job, answers[index] if answers else dict.fromkeys(job.boards, "unknown"))
        self._gather()


def answer_to(job: Job, randbelow: Callable[[int], int] = secrets.randbelow) -> object:
    if isinstance(job, FindDeal):
        return first_winnable(candidates(randbelow), job.rules, job.grade)
    if isinstance(job, CheckDeal):
        return check_deal(job.number, job.rules)
    boards = {player: parse_board(*board) for player, board in job.boards.items()}
    return {player: solve(b, budget=_JUDGING_BUDGET).verdict for player, b in boards.items()}


def _answers_to(jobs: list[Judge]) -> list[object]:
    return list(map(answer_to, jobs))


class _Worker:
    """One process. Rooms take turns, and a room's new job replaces one that is still waiting."""

    def __init__(self, *, idle: bool = False) -> None:
        self._idle = idle
        self._waiting: dict[str, _Task] = {}
        self._pool: ProcessPoolExecutor | None = None
        self._task: asyncio.Task[None] | None = None

    def queue(self, room: str, job: _Task) -> None:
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

    async def _run(self, work: Callable[[], object]) -> object:
        for _attempt in range(2):
            try:
                self._pool = self._pool or worker_pool(1, idle=self._idle)
                return await asyncio.get_running_loop().run_in_executor(self._pool, work)
            except (BrokenExecutor, OSError) as error:
                logging.getLogger("eightoff").warning("The solver's process failed: %r", error)
                self._pool = None
        return None
