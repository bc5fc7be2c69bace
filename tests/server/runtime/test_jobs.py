import asyncio
import multiprocessing
import os
import time
from functools import partial, reduce

from eightoff.server.core.effects import CheckDeal, DropJobs, FindDeal, PrepareLesson
from eightoff.server.runtime.jobs.scheduler import JobScheduler
from eightoff.server.runtime.work_queue import WorkQueue
from eightoff.server.runtime.worker import Worker
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.solver.choosing import UNWINNABLE, check_deal
from tests.shared.coaching.known_games import WON, WON_DEAL
from tests.support import PATIENCE

HOPELESS = FindDeal("hard", Rules(cells=4), "expert")  # which takes all of its candidates


async def test_an_easy_wish_passes_hard_ones_and_a_closed_rooms_is_dropped():
    answered = asyncio.Queue()
    jobs = JobScheduler(
        lambda job, number: answered.put_nowait((job.room, bool(number))), WorkQueue()
    )
    jobs.take(HOPELESS)
    jobs.take(FindDeal("closed", STANDARD, "easy"))
    jobs.take(FindDeal("easy", STANDARD, "easy"))
    jobs.take(DropJobs("closed"))
    try:
        assert await asyncio.wait_for(answered.get(), PATIENCE) == ("easy", True)
    finally:
        jobs.close()


async def test_ordinary_deals_start_no_process_and_a_long_proof_lets_the_others_pass():
    answered, before = asyncio.Queue(), set(multiprocessing.active_children())
    jobs = JobScheduler(lambda job, answer: answered.put_nowait((job.room, answer)), WorkQueue())
    for number in UNWINNABLE[:10]:
        jobs.take(CheckDeal(f"lost {number}", number, STANDARD))
    jobs.take(CheckDeal("changed", UNWINNABLE[0], STANDARD))
    jobs.take(CheckDeal("changed", 1, STANDARD))
    jobs.take(FindDeal("closed", STANDARD, None))
    jobs.take(FindDeal("cramped", Rules(cells=4), None))
    jobs.take(DropJobs("closed"))
    answers = [await asyncio.wait_for(answered.get(), PATIENCE) for _ in range(12)]
    assert answers.index(("changed", "winnable")) < 10
    by_room = dict(answers)
    assert check_deal(by_room.pop("cramped"), Rules(cells=4)) == "winnable"
    assert by_room == {"changed": "winnable"} | {f"lost {n}": "lost" for n in UNWINNABLE[:10]}
    assert set(multiprocessing.active_children()) <= before


async def test_a_lesson_is_worked_out_in_a_process_and_a_closed_rooms_is_dropped():
    answered = asyncio.Queue()
    jobs = JobScheduler(lambda job, lesson: answered.put_nowait((job.room, lesson)), WorkQueue())
    game = reduce(Game.act, WON, Game.begin(deal(WON_DEAL)))
    jobs.take(PrepareLesson("closed", 1, 1, game))
    jobs.take(PrepareLesson("open", 1, 1, game))
    jobs.take(DropJobs("closed"))
    try:
        room, lesson = await asyncio.wait_for(answered.get(), PATIENCE)
    finally:
        jobs.close()
    assert (room, [move.cost for move in lesson.moves]) == ("open", [10, 2, 2])


async def test_a_worker_that_dies_or_takes_too_long_gives_none_and_does_the_next_job():
    worker = Worker(None)
    try:
        assert await worker.run(partial(os._exit, 1)) is None
        assert await worker.run(partial(time.sleep, 100 * PATIENCE), seconds=0.01) is None
        assert await worker.run(partial(abs, -1)) == 1
    finally:
        worker.close()
