"""Which worker does which job, and when."""

import asyncio
import secrets
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from typing import Any

from eightoff.server.core.effects import (
    CheckDeal,
    ComputeTally,
    DropJobs,
    FindDeal,
    FindWarmUp,
    Job,
    Judge,
    LookBack,
    NameRace,
    PackRace,
    PrepareLesson,
)
from eightoff.server.runtime.jobs.answers import answer_to
from eightoff.server.runtime.jobs.job_queue import JobQueue
from eightoff.server.runtime.work_queue import WorkQueue
from eightoff.server.runtime.worker import Worker
from eightoff.shared.engine.deals import deal
from eightoff.shared.solver.choosing import (
    candidates,
    first_winnable,
    first_winnable_in_steps,
)
from eightoff.shared.solver.solving import decide_in_steps

_SLICE_SECONDS = 0.03  # of a search for a deal, after which another room's goes on
# Boards are judged a few rooms at a time, since a larger batch would hold up the moves while it is
# pickled; and with pauses, which leave the verdicts late on a busy server instead of the racers.
_ROOMS_A_BATCH, _JUDGING_PAUSE = 8, 0.05
_LESSON_SECONDS = 120  # after which one is given up, so that those behind it get theirs


_Steps = Generator[None, None, object]


@dataclass(slots=True)
class _Search:
    job: FindDeal
    untried: list[int] | None = None
    slices: int = 0


class JobScheduler:
    """Each kind of job has a worker of its own, so that a slow one holds up no room's start.

    An ordinary deal takes under a millisecond, far less than a process takes to start, and is
    solved between the moves instead.

    A room has at most one job of a kind waiting: a new one replaces it.
    """

    def __init__(self, solved: Callable[[Job, Any], None], work_queue: WorkQueue) -> None:
        self._solved = solved
        self._work_queue = work_queue
        self._in_steps: dict[tuple[str, type[Job]], _Steps] = {}  # by room and kind
        self._searches: dict[str, _Search] = {}
        self._to_judge: dict[str, Judge] = {}
        self._finder, self._judge = Worker(self._search), Worker(self._judge_some, idle=True)
        races, clubs = JobQueue(solved, urgent=PackRace), JobQueue(solved)
        self._queues: dict[type[Job], JobQueue] = {
            CheckDeal: JobQueue(solved),
            FindWarmUp: JobQueue(solved),
            PrepareLesson: JobQueue(solved, idle=True, seconds=_LESSON_SECONDS),
            PackRace: races,
            NameRace: races,
            ComputeTally: clubs,
            LookBack: clubs,
        }

    def take(self, job: Job | DropJobs) -> None:
        match job:
            case DropJobs(room):
                self._searches.pop(room, None)
                self._to_judge.pop(room, None)
                for kind, queue in self._queues.items():
                    queue.drop(room, kind)
                for kind in (FindDeal, CheckDeal):
                    self._in_steps.pop((room, kind), None)
            case FindDeal(room, rules, None) if rules.standard_but_for_cells:
                self._searches.pop(room, None)
                self._begin(job, first_winnable_in_steps(candidates(secrets.randbelow), rules))
            case CheckDeal(room, number, rules) if rules.standard_but_for_cells:
                self._begin(job, decide_in_steps(deal(number, rules)))
            case FindDeal(room):
                self._in_steps.pop((room, FindDeal), None)
                self._searches[room] = _Search(job)
                self._finder.wake()
            case Judge(room):
                self._to_judge[room] = job
                self._judge.wake()
            case ComputeTally(club) | LookBack(club):
                self._queues[type(job)].put(club, job)
            case _:
                self._queues[type(job)].put(job.room, job)

    def close(self) -> None:
        self._in_steps.clear()
        self._finder.close()
        self._judge.close()
        for queue in set(self._queues.values()):
            queue.close()

    def _begin(self, job: FindDeal | CheckDeal, steps: _Steps) -> None:
        self._in_steps[job.room, type(job)] = steps
        self._work_queue.add(partial(self._step, job, steps))

    def _step(self, job: FindDeal | CheckDeal, steps: _Steps) -> None:
        if self._in_steps.get((job.room, type(job))) is not steps:
            return
        try:
            next(steps)
            self._work_queue.add(partial(self._step, job, steps))
        except StopIteration as end:
            del self._in_steps[job.room, type(job)]
            self._solved(job, end.value)

    async def _search(self) -> bool:
        """Whoever has had the fewest slices is next, so an easy wish never waits for hard ones."""
        if not self._searches:
            return False
        search = min(self._searches.values(), key=lambda search: search.slices)
        job = search.job
        search.slices += 1
        found = await self._finder.run(partial(_search_for_a_slice, job, search.untried))
        number, search.untried = found or (None, [])
        if (number or not search.untried) and self._searches.get(job.room) is search:
            del self._searches[job.room]
            self._solved(job, number)
        return True

    async def _judge_some(self) -> bool:
        await asyncio.sleep(_JUDGING_PAUSE)
        jobs = [self._to_judge.pop(room) for room in list(self._to_judge)[:_ROOMS_A_BATCH]]
        answers = await self._judge.run(partial(_answers_to, jobs)) if jobs else None
        for index, job in enumerate(jobs):
            self._solved(job, answers[index] if answers else dict.fromkeys(job.boards, "unknown"))
        return bool(self._to_judge)


def _answers_to(jobs: list[Judge]) -> list[object]:
    return list(map(answer_to, jobs))


def _search_for_a_slice(job: FindDeal, untried: list[int] | None) -> tuple[int | None, list[int]]:
    untried = untried or list(candidates(secrets.randbelow))
    until = time.perf_counter() + _SLICE_SECONDS
    while True:
        number = first_winnable([untried.pop()], job.rules, job.grade)
        if number or not untried or time.perf_counter() > until:
            return number, untried
