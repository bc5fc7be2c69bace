"""How strong each member is, by `openskill`, and the late starts that would even that out."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from eightoff.shared.club.ledger import Evening, Finish
from eightoff.shared.race.handicaps import DELAY_STEP, longest_suggested_delay

if TYPE_CHECKING:
    from openskill.models import BradleyTerryPartRating

NEWCOMER = 1000
PROVISIONAL_RACES = 10
_POINTS_FOR_A_MU = 40  # so that the model's 25 for a newcomer is 1000
_GROUP = 8
_RECENT_EVENINGS = 10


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


class _Team(list["BradleyTerryPartRating"]):
    """Of one, and rated in place: the model would spend most of its time on copying it."""

    def __deepcopy__(self, _: object) -> "_Team":
        return self


def ratings_of(evenings: Iterable[Evening]) -> Ratings:
    """A guest counts as a newcomer, for one evening."""
    from openskill.models import BradleyTerryPart  # late, since most starts rate nobody

    model, ratings = BradleyTerryPart(), Ratings({}, {})
    skills: dict[int, _Team] = {}
    for evening in evenings:
        members = {entry.player: entry.member for entry in evening.entries}
        tonight = {p: skills.get(one) or _Team([model.rating()]) for p, one in members.items()}
        races = dict.fromkeys(members, 0)
        for group in (group for contest in evening.contests for group in groups_of(contest)):
            teams: list[list[BradleyTerryPartRating]] = [tonight[one.player] for one in group]
            rated = model.rate(teams, ranks=[finish.rank for finish in group])
            for finish, team in zip(group, rated, strict=True):
                tonight[finish.player][:] = team
                races[finish.player] += 1
        for player, member in members.items():
            if member and races[player]:
                skills[member], before = tonight[player], ratings.now.get(member, Rating(0, 0))
                value = round(_POINTS_FOR_A_MU * tonight[player][0].mu)
                ratings.now[member] = Rating(value, before.races + races[player])
                ratings.after.setdefault(member, {})[evening.number] = ratings.now[member]
    return ratings


def groups_of(contest: Sequence[Finish]) -> list[Sequence[Finish]]:
    """Each spans the field.

    The model compares near neighbours only, so it would not move the middle of a large one.
    """
    groups = -(-len(contest) // _GROUP)
    return [contest[first::groups] for first in range(groups)]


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
