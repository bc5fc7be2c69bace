"""Does the rooms' slow work, so that no move waits for it: solving, packing races, ratings."""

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
from eightoff.server.runtime.storage.clubs import all_days
from eightoff.server.runtime.work_queue import WorkQueue
from eightoff.server.runtime.worker import Worker
from eightoff.shared.club import tally
from eightoff.shared.club.daily import past_of
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.protocol.lessons import lesson_on
from eightoff.shared.solver.choosing import (
    candidates,
    check_deal,
    first_winnable,
    first_winnable_in_steps,
    winnable_shuffle,
)
from eightoff.shared.solver.solving import decide_in_steps, solve

_SLICE_SECONDS = 0.03  # of a search for a deal, after which another room's goes on
# Boards are judged a few rooms at a time, since a larger batch would hold up the moves while it is
# pickled; and with pauses, which leave the verdicts late on a busy server instead of the racers.
_ROOMS_A_BATCH, _JUDGING_PAUSE = 8, 0.05
_JUDGING_BUDGET = 3000
_LESSON_SECONDS = 120  # after which one is given up, so that those behind it get theirs


_Steps = Generator[None, None, object]


@dataclass(slots=True)
class _Search:
    job: FindDeal
    untried: list[int] | None = None
    slices: int = 0


class SolverJobs:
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
        self._to_check: dict[str, Job] = {}
        self._to_pack: dict[str, Job] = {}
        self._to_name: dict[str, Job] = {}
        self._to_tally: dict[str, Job] = {}
        self._to_teach: dict[str, Job] = {}
        self._to_shuffle: dict[str, Job] = {}
        self._finder, self._judge = Worker(self._search), Worker(self._judge_some, idle=True)
        self._checker: Worker = Worker(lambda: self._do_first(self._checker, self._to_check))
        self._packer: Worker = Worker(
            lambda: self._do_first(self._packer, self._to_pack or self._to_name)
        )
        self._tallier: Worker = Worker(lambda: self._do_first(self._tallier, self._to_tally))
        self._teacher: Worker = Worker(
            lambda: self._do_first(self._teacher, self._to_teach, seconds=_LESSON_SECONDS),
            idle=True,
        )
        self._shuffler: Worker = Worker(lambda: self._do_first(self._shuffler, self._to_shuffle))

    def take(self, job: Job | DropJobs) -> None:
        match job:
            case DropJobs(room):
                solving = self._searches, self._to_judge, self._to_check, self._to_teach
                for waiting in (*solving, self._to_shuffle, self._to_pack, self._to_name):
                    waiting.pop(room, None)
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
            case CheckDeal(room):
                self._to_check[room] = job
                self._checker.wake()
            case PrepareLesson(room):
                self._to_teach[room] = job
                self._teacher.wake()
            case FindWarmUp(room):
                self._to_shuffle[room] = job
                self._shuffler.wake()
            case PackRace(room):
                self._to_pack[room] = job
                self._packer.wake()
            case NameRace(room):
                self._to_name[room] = job
                self._packer.wake()
            case ComputeTally(club):
                self._to_tally[str(club)] = job
                self._tallier.wake()
            case LookBack(club):
                self._to_tally[f"the past of {club}"] = job
                self._tallier.wake()

    def close(self) -> None:
        self._in_steps.clear()
        solvers = self._finder, self._checker, self._judge, self._teacher, self._shuffler
        for worker in (*solvers, self._packer, self._tallier):
            worker.close()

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

    async def _do_first(
        self, worker: Worker, waiting: dict[str, Job], *, seconds: float | None = None
    ) -> bool:
        if not waiting:
            return False
        job = waiting.pop(next(iter(waiting)))
        self._solved(job, await worker.run(partial(answer_to, job), seconds=seconds))
        return True

    async def _judge_some(self) -> bool:
        await asyncio.sleep(_JUDGING_PAUSE)
        jobs = [self._to_judge.pop(room) for room in list(self._to_judge)[:_ROOMS_A_BATCH]]
        answers = await self._judge.run(partial(_answers_to, jobs)) if jobs else None
        for index, job in enumerate(jobs):
            self._solved(job, answers[index] if answers else dict.fromkeys(job.boards, "unknown"))
        return bool(self._to_judge)


def answer_to(job: Job, randbelow: Callable[[int], int] = secrets.randbelow) -> object:
    if isinstance(job, FindDeal):
        return first_winnable(candidates(randbelow), job.rules, job.grade)
    if isinstance(job, FindWarmUp):
        return winnable_shuffle(randbelow, job.rules)
    if isinstance(job, CheckDeal):
        return check_deal(job.number, job.rules)
    if isinstance(job, PrepareLesson):
        return lesson_on(job.game, job.race)
    if isinstance(job, PackRace | NameRace):
        return job.run()
    if isinstance(job, ComputeTally):
        return tally.tally_of(tally.unpack(job.ledger))
    if isinstance(job, LookBack):
        return past_of(job.member, all_days(job.stored, job.in_memory), job.this_month, job.merged)
    boards = {player: parse_board(*board) for player, board in job.boards.items()}
    return {player: solve(b, budget=_JUDGING_BUDGET).verdict for player, b in boards.items()}


def _answers_to(jobs: list[Judge]) -> list[object]:
    return list(map(answer_to, jobs))


def _search_for_a_slice(job: FindDeal, untried: list[int] | None) -> tuple[int | None, list[int]]:
    untried = untried or list(candidates(secrets.randbelow))
    until = time.perf_counter() + _SLICE_SECONDS
    while True:
        number = first_winnable([untried.pop()], job.rules, job.grade)
        if number or not untried or time.perf_counter() > until:
            return number, untried
