"""A race at a glance: who led when, and how its first two came to their places."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from eightoff.shared.race.headway import DONE, Headway
from eightoff.shared.race.standings import Count

# One move is worth three to six points, so a smaller gap would change the lead at every move.
CLEAR_LEAD = 7
MOST_LINES, _STEPS = 8, 40


class Lead(NamedTuple):
    """Someone goes ahead."""

    time_ms: int
    player: int  # who is ahead from then on, as an index into the recording's players


class Track(NamedTuple):
    """A racer's headway after each action, and the times of those."""

    times_ms: Sequence[int]
    headway: Sequence[int]

    def at(self, time_ms: float) -> int:
        made = bisect_right(self.times_ms, time_ms)
        return self.headway[made - 1] if made else 0


class Story(Struct, frozen=True):
    """What the results show of a race's course."""

    length_ms: Count
    # The best few players, best first, each with the headway at even steps through that time.
    lines: tuple[tuple[Count, Annotated[tuple[Headway, ...], Meta(min_length=2)]], ...]
    # When the winner passed the runner-up for good: 0 if never behind, and none if never past.
    turn_ms: Count | None


def leads_of(tracks: Sequence[Track]) -> tuple[Lead, ...]:
    """The lead goes to whoever is clearly ahead of its holder, or finishes first."""
    changes = [
        (time_ms, player, figure)
        for player, track in enumerate(tracks)
        for time_ms, figure in zip(*track, strict=True)
    ]
    changes.sort(key=lambda change: change[0])
    figures, leads = [0] * len(tracks), list[Lead]()
    for time_ms, together in groupby(changes, key=lambda change: change[0]):
        for _, player, figure in together:
            figures[player] = figure
        best, held = max(figures), figures[leads[-1].player] if leads else min(figures)
        if best - held >= CLEAR_LEAD or held < best == DONE:
            leads.append(Lead(time_ms, figures.index(best)))
    return tuple(leads)


def story_of(ranked: Mapping[int, Track]) -> Story | None:
    """Of each player's track, best first. There is none without two players and some play."""
    first_two = list(ranked.values())[:2]
    # The rest are cut off there, or a slow bot would squash the race that mattered.
    length_ms = max((track.times_ms[-1] for track in first_two if track.times_ms), default=0)
    if len(first_two) < 2 or not length_ms:
        return None
    lines = tuple(
        (player, tuple(track.at(length_ms * step / _STEPS) for step in range(_STEPS + 1)))
        for player, track in list(ranked.items())[:MOST_LINES]
    )
    return Story(length_ms, lines, _turning_point(*first_two))


def _turning_point(winner: Track, second: Track) -> int | None:
    winners, seconds = dict(zip(*winner, strict=True)), dict(zip(*second, strict=True))
    turn_ms, was_behind, winners_now, seconds_now = None, False, 0, 0
    for time_ms in sorted(winners | seconds):
        winners_now = winners.get(time_ms, winners_now)
        seconds_now = seconds.get(time_ms, seconds_now)
        ahead_by = winners_now - seconds_now
        if ahead_by < 0:
            turn_ms, was_behind = None, True
        elif ahead_by and turn_ms is None:
            turn_ms = time_ms if was_behind else 0
    return turn_ms
