"""A season's points and its table."""

from collections import Counter

from msgspec import Struct

from eightoff.shared.club.ledger import Evening, Ledger
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.classes import class_places

SCORING = Phrase(
    "An evening gives 100 × (players + 1 − place) ÷ (players + 1) points, so the middle of any "
    "field gets 50. A tie goes to the best evening, then the next best and so on, and then to "
    "whoever did better on the latest evening."
)


class Score(Struct, frozen=True, array_like=True):
    """What an evening gave a member."""

    place: int  # among those who raced
    field: int  # how many did, guests too
    decipoints: int  # tenths of a point, which add up exactly

    @property
    def points(self) -> float:
        return self.decipoints / 10

    @property
    def shared(self) -> bool:
        """Whether the place was, which gives less than having it alone."""
        return self.decipoints < decipoints_for(self.place, self.field, sharing=1)


class Line(Struct, frozen=True, omit_defaults=True):
    """A member's line in a season's table."""

    member: int
    place: int
    points: float
    evenings: int  # that the member raced in, counted or not
    class_place: int | None = None
    scores: dict[int, Score] = {}  # by the evening's number
    left_out: frozenset[int] = frozenset()  # which of those are not among the best


def scores_of(evening: Evening) -> dict[int, Score]:
    """By member. Those who tie share the points of the places that they take up."""
    places = shared_places({entry.player: entry.place for entry in evening.entries if entry.place})
    sharing, scores = Counter(places.values()), {}
    for entry in evening.entries:
        if entry.member and (place := places.get(entry.player)):
            field = len(places)
            scores[entry.member] = Score(place, field, decipoints_for(place, field, sharing[place]))
    return scores


def decipoints_for(place: int, field: int, sharing: int) -> int:
    halves = 2 * (field + 1)
    beaten = halves - 2 * place - (sharing - 1)
    return (2000 * beaten + halves) // (2 * halves)  # a half rounds up


def evenings_of(ledger: Ledger, season: str) -> list[Evening]:
    return [evening for evening in ledger.evenings if evening.season == season]


def latest_season(ledger: Ledger) -> str | None:
    """That of the latest evening, so a new season takes over once it has a result to show."""
    return ledger.evenings[-1].season if ledger.evenings else next(reversed(ledger.seasons), None)


def table_of(ledger: Ledger, season: str) -> list[Line]:
    """Best first."""
    evenings = evenings_of(ledger, season)
    earned: dict[int, dict[int, Score]] = {}
    for evening in evenings:
        for member, score in scores_of(evening).items():
            earned.setdefault(member, {})[evening.number] = score
    keys, counted = {}, {}
    for member, scores in earned.items():
        best_first = sorted(scores, key=lambda number: -scores[number].decipoints)
        counted[member] = best_first[: ledger.seasons[season] or None]
        every = [-scores[number].decipoints for number in best_first]
        latest = [-scores[e.number].decipoints if e.number in scores else 0 for e in evenings[::-1]]
        keys[member] = sum(every[: len(counted[member])]), [*every, 0], latest
    places = shared_places(keys)
    in_class = class_places(places, {member.id: member.class_name for member in ledger.members})
    return [
        Line(
            member=member,
            place=place,
            points=-keys[member][0] / 10,
            evenings=len(earned[member]),
            class_place=in_class.get(member),
            scores=earned[member],
            left_out=frozenset(earned[member]).difference(counted[member]),
        )
        for member, place in places.items()
    ]
