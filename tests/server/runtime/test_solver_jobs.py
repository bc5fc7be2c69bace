import asyncio

from eightoff.server.core.effects import DropJobs, FindDeal
from eightoff.server.runtime.solver_jobs import SolverJobs
from eightoff.shared.engine.rules import STANDARD, Rules
from tests.support import PATIENCE

HOPELESS = Rules(cells=4), "expert"  # which takes all of its candidates


async def test_an_easy_wish_passes_hard_ones_and_a_closed_rooms_is_dropped():
    answered = asyncio.Queue()
    jobs = SolverJobs(lambda job, number: answered.put_nowait((job.room, bool(number))))
    jobs.take(FindDeal("hard", *HOPELESS))
    jobs.take(FindDeal("closed", STANDARD, None))
    jobs.take(FindDeal("easy", STANDARD, None))
    jobs.take(DropJobs("closed"))
    try:
        assert await asyncio.wait_for(answered.get(), PATIENCE) == ("easy", True)
    finally:
        jobs.close()
