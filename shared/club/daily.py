"""A club's days in the ledger, and the tables, streaks and records that follow from them.

A day is on disk: add fields with defaults, and change none. `merged` is as in the `Ledger`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from eightoff.shared.club.seasons import decipoints_for
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.deals import DealNumber
from eightoff.shared.race.standings import Count, RacerState, Standing, places, shared_places

_ONE_DAY_OFF_IN = 4
_LONGEST_RUN = 36_500
_PODIUM = 3
Merged = Mapping[int, int]


class DayResult(Struct, frozen=True, array_like=True, gc=False):
    """A member's one attempt at a day's deal. It is written down as it begins."""

    member: Count
    home: Annotated[int, Meta(ge=0, le=len(PACK))] = 0
    moves: Count = 0
    time_ms: Count = 0
    state: RacerState = "racing"
    # The days in a row that end with this one, so that a long streak needs none of them read.
    run: Annotated[int, Meta(ge=1, le=_LONGEST_RUN)] = 1

    def standing(self, player: int) -> Standing:
        return Standing(player, self.home, self.moves, self.time_ms, self.state)


class DayScore(NamedTuple):
    """What a day gives towards its month."""

    decipoints: dict[int, int]  # tenths of a point, by member
    winners: list[int]


class ClubDay(Struct, frozen=True, omit_defaults=True, dict=True):
    """What a club's members played on one date, by the club's time zone."""

    date: str  # ISO 8601
    deal: DealNumber | None = None  # none until someone asks to play
    results: tuple[DayResult, ...] = ()  # in the order begun
    live: tuple[dict[int, int], ...] = ()  # the members' places in each live race

    def attempts(self, merged: Merged) -> dict[int, DayResult]:
        """By member. Of two who turn out to be one, the first counts, who came to it fresh."""
        return {merged.get(one.member, one.member): one for one in reversed(self.results)}

    def places(self, merged: Merged) -> dict[int, int]:
        """Of the attempts that are over, best first."""
        attempts = self.attempts(merged).items()
        return places(one.standing(member) for member, one in attempts if one.state != "racing")

    def score(self, merged: Merged) -> DayScore:
        """It is kept, since a month's table is worked out at each change to its latest day."""
        key = frozenset(merged.items())
        if key not in self._scores:
            self._scores.clear()
            self._scores[key] = _score_of(self.places(merged))
        return self._scores[key]

    @cached_property
    def _scores(self) -> dict[frozenset[tuple[int, int]], DayScore]:
        return {}


def _score_of(placed: Mapping[int, int]) -> DayScore:
    """As an evening gives points."""
    sharing = Counter(placed.values())
    worth = {place: decipoints_for(place, len(placed), count) for place, count in sharing.items()}
    return DayScore(
        decipoints={member: worth[place] for member, place in placed.items()},
        winners=[member for member, place in placed.items() if _is_a_win(place, placed)],
    )


class MonthScore(NamedTuple):
    """What a month has given a member."""

    member: int
    place: int
    points: float
    days: int
    wins: int


class MonthTable(NamedTuple):
    """A month's daily races."""

    days: int  # on which anyone played
    counted: int  # of each member's best
    scores: list[MonthScore]  # best first


def month_table(days: Iterable[ClubDay], merged: Merged) -> MonthTable:
    """One day in four is left out: the worst, or missed."""
    raced = [score for day in days if (score := day.score(merged)).decipoints]
    wins = Counter(member for score in raced for member in score.winners)
    earned: defaultdict[int, list[int]] = defaultdict(list)
    for score in raced:
        for member, decipoints in score.decipoints.items():
            earned[member].append(decipoints)
    counted = len(raced) - len(raced) // _ONE_DAY_OFF_IN
    totals = {member: sum(sorted(decipoints)[-counted:]) for member, decipoints in earned.items()}
    order = shared_places({member: -total for member, total in totals.items()})
    scores = [
        MonthScore(member, place, totals[member] / 10, len(earned[member]), wins[member])
        for member, place in order.items()
    ]
    return MonthTable(len(raced), counted, scores)


def _is_a_win(place: int, placed: Mapping[int, int]) -> bool:
    return place == 1 and len(placed) > 1


def days_after(day: str, count: int) -> str:
    return (date.fromisoformat(day) + timedelta(count)).isoformat()


def month_of(day: str) -> str:
    return day[:7]


def first_result(member: int, day_before: ClubDay) -> DayResult:
    """Of an attempt that is beginning."""
    run = next((one.run for one in day_before.results if one.member == member), 0)
    return DayResult(member, run=min(run + 1, _LONGEST_RUN))


def streaks(day_on: Callable[[str], ClubDay], today: str, merged: Merged) -> dict[int, int]:
    """Each member's days in a row, up to today or yesterday."""

    def runs(days_back: int) -> dict[int, int]:
        results = sorted(day_on(days_after(today, -days_back)).results, key=lambda one: one.run)
        return {merged.get(one.member, one.member): one.run for one in results}

    todays = runs(0)
    found = runs(1) | todays
    for member in found.keys() & merged.values():  # whose run may follow on a double's
        ends = 0 if member in todays else 1
        while found[member] < _LONGEST_RUN and (more := runs(ends + found[member]).get(member)):
            found[member] += more
    return found


class Career(NamedTuple):
    """All that one member has played."""

    days: int
    wins: int
    longest_streak: int
    against: dict[int, tuple[int, int, int]]  # won, lost and tied, by the other member


def career_of(member: int, in_order: Sequence[ClubDay], merged: Merged) -> Career:
    days = wins = streak = longest = 0
    follows_on = ""
    outcomes: dict[int, Counter[int]] = {}
    for day in in_order:
        daily = day.places(merged)
        if member in day.attempts(merged):
            streak = streak + 1 if day.date == follows_on else 1
            days, longest, follows_on = days + 1, max(longest, streak), days_after(day.date, 1)
            wins += _is_a_win(daily.get(member, 0), daily)
        for placed in (one for one in (daily, *_live_races(day, merged)) if member in one):
            own = placed[member]
            for other in placed.keys() - {member}:
                outcome = (own < placed[other]) - (own > placed[other])
                outcomes.setdefault(other, Counter())[outcome] += 1
    against = {other: (seen[1], seen[-1], seen[0]) for other, seen in outcomes.items()}
    return Career(days, wins, longest, against)


class Past(NamedTuple):
    """What takes all of a club's days to work out."""

    podiums: dict[str, MonthTable]  # of the months that are over, the latest first
    career: Career


def past_of(member: int, in_order: Sequence[ClubDay], this_month: str, merged: Merged) -> Past:
    podiums = {}
    for month, days in groupby(reversed(in_order), lambda day: month_of(day.date)):
        if month < this_month and (table := month_table(days, merged)).scores:
            best = [score for score in table.scores if score.place <= _PODIUM]
            podiums[month] = table._replace(scores=best)
    return Past(podiums, career_of(member, in_order, merged))


def _live_races(day: ClubDay, merged: Merged) -> Iterator[dict[int, int]]:
    for placed in day.live:
        worst_first = sorted(placed.items(), key=lambda entry: -entry[1])
        yield {merged.get(member, member): place for member, place in worst_first}
