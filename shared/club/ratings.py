"""How strong each member is, and the late starts that would even that out."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from eightoff.shared.club.ledger import Evening
from eightoff.shared.club.skill import Skill, after_race
from eightoff.shared.race.handicaps import DELAY_STEP, longest_suggested_delay

NEWCOMER = 1000
PROVISIONAL_RACES = 10
_POINTS_FOR_A_UNIT = NEWCOMER / Skill().mean
_RECENT_EVENINGS = 10
_LONG_AWAY = timedelta(days=183)


class Rating(Struct, frozen=True, array_like=True):
    """A member's strength."""

    value: int
    races: int

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


class Ratings(NamedTuple):
    """Each member's rating."""

    now: dict[int, Rating]
    after: dict[int, dict[int, Rating]]  # each evening that the member raced in, by its number


def ratings_of(evenings: Iterable[Evening]) -> Ratings:
    """A guest counts as a newcomer, for one evening."""
    ratings = Ratings({}, {})
    skills: dict[int, Skill] = {}
    for evening in evenings:
        members = {entry.player: entry.member for entry in evening.entries}
        tonight = {player: skills.get(member, Skill()) for player, member in members.items()}
        races = dict.fromkeys(members, 0)
        for contest in evening.contests:
            before = [tonight[finish.player] for finish in contest]
            rated = after_race(before, [finish.rank for finish in contest])
            for finish, skill in zip(contest, rated, strict=True):
                tonight[finish.player] = skill
                races[finish.player] += 1
        for player, member in members.items():
            if member and races[player]:
                skills[member], earlier = tonight[player], ratings.now.get(member, Rating(0, 0))
                value = round(_POINTS_FOR_A_UNIT * tonight[player].mean)
                ratings.now[member] = Rating(value, earlier.races + races[player])
                ratings.after.setdefault(member, {})[evening.number] = ratings.now[member]
    return ratings


def long_away(evenings: Sequence[Evening]) -> frozenset[int]:
    """Who last raced half a year before the club last did, so a club's break makes nobody so."""
    last = {e.member: one.date for one in evenings for e in one.entries if e.member and e.place}
    if not (latest := max(last.values(), default="")):
        return frozenset()
    since = (date.fromisoformat(latest) - _LONG_AWAY).isoformat()
    return frozenset(member for member, day in last.items() if day < since)


def seconds_per_point(evenings: Sequence[Evening], ratings: Mapping[int, Rating]) -> float:
    """How much sooner a point of rating has lately won the same deal, by least squares."""
    together = spread = 0.0
    for evening in evenings[-_RECENT_EVENINGS:]:
        values = {e.player: ratings[e.member].value for e in evening.entries if e.member in ratings}
        for contest in evening.contests:
            wins = [
                (values[f.player], f.own_ms) for f in contest if f.own_ms and f.player in values
            ]
            middle = fmean(value for value, _ in wins) if wins else 0
            together += sum((value - middle) * ms for value, ms in wins)
            spread += sum((value - middle) ** 2 for value, _ in wins)
    return max(-together / spread / 1000, 0) if spread else 0


def suggested_delays(values: Mapping[int, int], slope: float, time_limit: int) -> dict[int, int]:
    """For each rated player, in seconds: the weakest starts on time, and all should tie."""
    most = longest_suggested_delay(time_limit) // DELAY_STEP
    weakest = min(values.values(), default=0)
    return {
        player: DELAY_STEP * min(round(slope * (value - weakest) / DELAY_STEP), most)
        for player, value in values.items()
    }
