"""The order of a race's lanes, and which places are shown. No other code decides either."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.standings import Barred, Count, RacerState, Standing, places_in_heats

STOPPED: dict[RacerState, Phrase] = {
    "gave_up": Phrase("Gave up"),
    "out_of_time": Phrase("Unfinished"),
}
BARRED: dict[Barred, Phrase] = {
    "withdrawn": Phrase("Withdrawn"),
    "disqualified": Phrase("Disqualified"),
}
NO_SHOW = Phrase("No-show")
_PLAYER = attrgetter("standing.player")


class Contender(Protocol):
    """What is needed of a racer, in a room or offline."""

    @property
    def name(self) -> str: ...
    @property
    def bot(self) -> bool: ...
    @property
    def heat(self) -> int: ...
    @property
    def standing(self) -> Standing: ...
    @property
    def headway(self) -> int: ...


_C = TypeVar("_C", bound=Contender)


class Missing(Struct, frozen=True, array_like=True):
    """One who was drawn into a heat, and is not racing in it."""

    player: Count
    heat: Count
    why: Phrase


class Ranking(Struct, frozen=True, omit_defaults=True):
    """How a race is listed."""

    order: tuple[Count, ...]  # heat by heat, best first
    places: tuple[tuple[Count, Count], ...] = ()  # of the players whose place would count
    remarks: tuple[tuple[Count, Phrase], ...] = ()  # of those who have stopped, or are cut off
    barred: tuple[Count, ...] = ()  # who have been taken out of it, and get no place
    by_cards: bool = False  # and not by headway, so the bars show the cards up
    missing: tuple[Missing, ...] = ()
    fight: tuple[Count, ...] = ()  # whom to watch, if there is anyone to watch them


def by_headway(field: Iterable[_C]) -> list[_C]:
    """Heat by heat, the furthest first."""
    return sorted(field, key=_lag)


def _lag(one: Contender) -> tuple[int, int, int, int, int]:
    standing = one.standing
    finish_ms = standing.time_ms if standing.state == "finished" else 0
    return one.heat, -one.headway, -standing.home, finish_ms, standing.player


def ranking_of(
    field: Sequence[Contender],
    counted: Mapping[int, Standing] | None = None,
    barred: Collection[Contender] = (),
    remarks: Mapping[int, Phrase] | None = None,
) -> Ranking:
    """`field` is in the order of `by_headway`, and without those who are `barred` from a place.

    Headway decides nothing, so only a finish gets a place; unless the standings that would be
    `counted` are given, by player. `remarks` go before what a racer's own state says.
    """
    order, stopped, finishers = [], {}, []
    for one in field:
        standing = one.standing
        order.append(standing.player)
        if standing.state == "finished":
            finishers.append((one.heat, standing))
        elif standing.state != "racing":
            stopped[standing.player] = STOPPED[standing.state]
    if counted is None:
        places = places_in_heats(finishers) if finishers else {}
    else:
        places = places_in_heats((one.heat, counted[one.standing.player]) for one in field)
        order = list(places)
    unplaced: tuple[int, ...] = ()
    if barred:
        unplaced = tuple(one.standing.player for one in barred)
        heats = {one.standing.player: one.heat for one in (*field, *barred)}
        order = sorted([*order, *unplaced], key=heats.__getitem__)
    if remarks:
        stopped.update(remarks)
    return Ranking(
        order=tuple(order),
        places=tuple(places.items()),
        remarks=tuple(stopped.items()),
        barred=unplaced,
        by_cards=counted is not None,
    )


def reordered(ranking: Ranking, field: Sequence[Contender]) -> Ranking:
    """One that goes by headway, after moves that have stopped nobody."""
    fight = closest_fight(field) if ranking.fight else ()
    return replace(ranking, order=tuple(map(_PLAYER, field)), fight=fight)


def closest_fight(field: Sequence[Contender]) -> tuple[int, ...]:
    """The two who are nearest each other, of those still racing; people before bots."""
    racing = [one for one in field if one.standing.state == "racing"]
    pairs = [
        (ahead.bot and behind.bot, ahead.headway - behind.headway, index)
        for index, (ahead, behind) in enumerate(pairwise(racing))
        if ahead.heat == behind.heat
    ]
    if not pairs:
        return tuple(map(_PLAYER, racing[:1]))
    _, _, index = min(pairs)
    return tuple(map(_PLAYER, racing[index : index + 2]))
