"""How far each racer has come, and who that puts ahead."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from eightoff.shared.engine.cards import PACK
from eightoff.shared.text import format_time

Count = Annotated[int, Meta(ge=0, le=2**53)]
COLOURS = 8  # of players; more could not be told apart
LAST_MINUTE_MS = 60_000  # before a deadline, in which the order that would count is shown
RacerState = Literal["racing", "finished", "gave_up", "out_of_time"]
Barred = Literal["withdrawn", "disqualified"]  # why an organiser gives a racer no place


class Standing(Struct, frozen=True, array_like=True, gc=False):
    """An array on the wire, because it is by far the most common thing there."""

    player: Count
    home: Annotated[int, Meta(ge=0, le=len(PACK))] = 0
    moves: Count = 0
    time_ms: Count = 0  # when this many cards were first up; so for a finisher, the finish
    state: RacerState = "racing"


def places(standings: Iterable[Standing]) -> dict[int, int]:
    """Each player's place, best first: by cards up, then by who got there first."""
    by_player = sorted(standings, key=lambda standing: standing.player)
    return shared_places({s.player: (-s.home, s.time_ms) for s in by_player})


class Gap(NamedTuple):
    """How far apart two results are: in time if they have as many cards up, or else in cards."""

    ms: int
    cards: int


def gap_between(one: Standing, other: Standing) -> Gap:
    """A tenth of a second or more is the difference between the times as they are shown."""
    cards, ms = abs(one.home - other.home), abs(one.time_ms - other.time_ms)
    if ms >= 100:
        ms = 100 * abs(one.time_ms // 100 - other.time_ms // 100)
    return Gap(0 if cards else ms, cards)


def shared_places(keys: Mapping[int, Any]) -> dict[int, int]:
    """Lowest key first. Equal keys share a place, and the next is skipped: 1, 2, 2, 4."""
    ordered = sorted(keys.values())
    return {p: bisect_left(ordered, keys[p]) + 1 for p in sorted(keys, key=keys.__getitem__)}


def places_in_heats(entered: Iterable[tuple[int, Standing]]) -> dict[int, int]:
    """Given with the number of each one's heat; returned heat by heat, best first."""
    heats: dict[int, list[Standing]] = {}
    for heat, standing in entered:
        heats.setdefault(heat, []).append(standing)
    return {player: place for heat in heats.values() for player, place in places(heat).items()}


def decimals_to_tell_apart(standings: Iterable[Standing]) -> int:
    """Tenths, or as many more digits as it takes for different times to look different."""
    results = {(s.home, s.time_ms) for s in standings}
    for decimals in (1, 2):
        if len({(home, format_time(time, decimals)) for home, time in results}) == len(results):
            return decimals
    return 3
