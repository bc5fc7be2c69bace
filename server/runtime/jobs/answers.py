"""What a worker process does with each kind of job."""

import secrets

from eightoff.server.core.effects import (
    CheckDeal,
    ComputeTally,
    FindWarmUp,
    Judge,
    LookBack,
    NameRace,
    PackRace,
    PrepareLesson,
)
from eightoff.server.runtime.jobs.lessons import lesson_on
from eightoff.server.runtime.storage.clubs import all_days
from eightoff.shared.club import tally
from eightoff.shared.club.daily import past_of
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.solver.choosing import (
    check_deal,
    winnable_shuffle,
)
from eightoff.shared.solver.solving import solve

_JUDGING_BUDGET = 3000

# The search for a deal is not among them, since it is done a slice at a time.
WholeJob = (
    FindWarmUp | CheckDeal | Judge | PrepareLesson | PackRace | NameRace | ComputeTally | LookBack
)


def answer_to(job: WholeJob) -> object:
    match job:
        case FindWarmUp():
            return winnable_shuffle(secrets.randbelow, job.rules)
        case CheckDeal():
            return check_deal(job.number, job.rules)
        case PrepareLesson():
            return lesson_on(job.game, job.race)
        case PackRace() | NameRace():
            return job.run()
        case ComputeTally():
            return tally.tally_of(tally.unpack(job.ledger))
        case LookBack():
            days = all_days(job.stored, job.in_memory)
            return past_of(job.member, days, job.this_month, job.merged)
        case Judge():
            return {
                player: solve(parse_board(*board), budget=_JUDGING_BUDGET).verdict
                for player, board in job.boards.items()
            }
