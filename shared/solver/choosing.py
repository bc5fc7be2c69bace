"""Finding a deal: one that is proved winnable, the day's, or one that cannot be won."""

from collections.abc import Callable, Generator, Iterable, Iterator
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import count, islice

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.deals import deal, laid_out
from eightoff.shared.engine.rules import STANDARD, Position, Rules
from eightoff.shared.solver.grades import Grade, grade_of
from eightoff.shared.solver.solving import Verdict, decide_in_steps, solve

# All that `eightoff survey 1-32000` finds lost under the standard rules.
UNWINNABLE = (
    465,
    644,
    2344,
    3183,
    3540,
    3827,
    4191,
    5344,
    5727,
    6611,
    6724,
    7568,
    7636,
    7999,
    8489,
    9718,
    10248,
    10832,
    12251,
    12410,
    12982,
    13375,
    13699,
    14084,
    14195,
    14949,
    15348,
    17253,
    17502,
    19124,
    21332,
    21447,
    23003,
    23017,
    23073,
    23717,
    25632,
    26545,
    27471,
    27685,
    27828,
    27887,
    28099,
    30000,
    30311,
)

HIGHEST_RANDOM_DEAL = 999_999_999  # short enough to read aloud
# The rarest request, one deal in about forty, then fails once in a thousand million times.
_CANDIDATES = 800
# Someone is waiting, and a deal that resists can be passed over for the next.
_CANDIDATE_BUDGET = 10_000


def candidates(randbelow: Callable[[int], int]) -> Iterator[int]:
    return (randbelow(HIGHEST_RANDOM_DEAL) + 1 for _ in range(_CANDIDATES))


def first_winnable(numbers: Iterable[int], rules: Rules, grade: Grade | None = None) -> int | None:
    for number in numbers:
        if (grade is None or grade_of(number) == grade) and (
            solve(deal(number, rules), budget=_CANDIDATE_BUDGET).verdict == "winnable"
        ):
            return number
    return None


def first_winnable_in_steps(
    numbers: Iterable[int], rules: Rules
) -> Generator[None, None, int | None]:
    """For the rules that `decide_in_steps` takes, and with its pauses."""
    for number in numbers:
        if (yield from decide_in_steps(deal(number, rules))) == "winnable":
            return number
        yield
    return None


def winnable_shuffle(randbelow: Callable[[int], int], rules: Rules) -> Position | None:
    """An opening with no number: fewer than one order of the pack in 10⁵⁷ has one."""
    for _ in range(_CANDIDATES):
        pack = list(PACK)
        opening = laid_out(tuple(pack.pop(randbelow(len(pack))) for _ in PACK), rules)
        if solve(opening, budget=_CANDIDATE_BUDGET).verdict == "winnable":
            return opening
    return None


def check_deal(number: int, rules: Rules) -> Verdict:
    return solve(deal(number, rules), budget=5 * _CANDIDATE_BUDGET).verdict


@lru_cache(maxsize=128)
def daily_deal(day: date) -> int:
    """The same for everyone, in every version: it depends on the date and the rules alone."""
    return next(n for n in _daily_candidates(day) if check_deal(n, STANDARD) == "winnable")


def is_daily_deal(won: int, day: date) -> bool:
    """Of a deal that is known to be winnable, which nearly always spares a search."""
    likely = _first_candidates(day)
    return won in likely and (won == likely[0] or won == daily_deal(day))


@lru_cache(maxsize=2**14)
def _first_candidates(day: date) -> tuple[int, ...]:
    return tuple(islice(_daily_candidates(day), 3))


def _daily_candidates(day: date) -> Iterator[int]:
    digests = (sha256(f"eightoff {day.isoformat()} {n}".encode()).digest() for n in count())
    return (int.from_bytes(digest[:8]) % HIGHEST_RANDOM_DEAL + 1 for digest in digests)
