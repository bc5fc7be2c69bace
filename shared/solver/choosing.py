"""Finding a deal that is proved winnable."""

from collections.abc import Iterable

from eightoff.shared.deals import deal
from eightoff.shared.rules import Rules
from eightoff.shared.solver.solving import Verdict, solve

# Random deals stay short enough to read aloud.
HIGHEST_RANDOM_DEAL = 999_999_999
# Someone is waiting, and a deal that resists can be passed over for the next.
_CANDIDATE_BUDGET = 10_000


def first_winnable(numbers: Iterable[int], rules: Rules) -> int | None:
    for number in numbers:
        if solve(deal(number, rules), budget=_CANDIDATE_BUDGET).verdict == "winnable":
            return number
    return None


def check_deal(number: int, rules: Rules) -> Verdict:
    return solve(deal(number, rules)).verdict
