"""Why a race was lost: the time behind the winner, shared out among its causes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from eightoff.shared.engine.game import Command, parse_action
from eightoff.shared.engine.moves import UP
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.headway import DONE, HeadwayMeter
from eightoff.shared.race.recording import Attempt, Moment, Recording
from eightoff.shared.race.review import Findings, findings_of
from eightoff.shared.race.standings import Standing, gap_between
from eightoff.shared.solver.solving import Verdict


class Deficit(NamedTuple):
    """How far a player was behind the winner, and why. A negative part was time gained."""

    winner: int  # an index into the recording's players
    headway: int  # at which the two are compared: the finish, or as far as the player came
    extra_moves_ms: int
    dead_ends_ms: int
    pace_ms: int
    late_start_ms: int  # by a handicap

    @property
    def total_ms(self) -> int:
        return self.extra_moves_ms + self.dead_ends_ms + self.pace_ms + self.late_start_ms


class _Spent(NamedTuple):
    """A player's time until some point."""

    end_ms: int
    start_ms: int
    dead_end_ms: int
    steps_ms: list[int]  # of each action outside dead ends, but those that only send cards up


def winner_against(recording: Recording, player: int) -> int | None:
    """Of the player's heat, unless that is the player, or the player has no place."""
    places, heat = recording.places, recording.players[player].heat
    if places.get(player, 1) == 1:
        return None
    return next(p for p in places if places[p] == 1 and recording.players[p].heat == heat)


def deficit_of(
    recording: Recording, player: int, known: Mapping[int, Findings] | None = None
) -> Deficit | None:
    """`known` spares the solver the findings that it has made already.

    There is none for a game that ended lost, which no amount of speed would have saved.
    """
    if (winner := winner_against(recording, player)) is None:
        return None
    opening, pair = recording.opening, (player, winner)
    attempts = [recording.players[one] for one in pair]
    findings = [
        (known or {}).get(one) or findings_of(recording.players[one], opening) for one in pair
    ]
    games = [attempt.moments(opening) for attempt in attempts]
    headways = [_headways(moments) for moments in games]
    goal = max(headways[0])
    if findings[0].verdicts[-1] == "lost" or not 0 < goal <= max(headways[1]):
        return None
    own, best = (
        _spent(attempt, moments[: _first_to_reach(goal, track) + 1], found.verdicts)
        for attempt, moments, track, found in zip(attempts, games, headways, findings, strict=True)
    )
    if own.end_ms <= best.end_ms:
        return None
    # To the tenth of a second, so that the parts add up to the margin as the results show it.
    margin = gap_between(
        Standing(player, time_ms=own.end_ms), Standing(winner, time_ms=best.end_ms)
    )
    late_start = own.start_ms - best.start_ms
    dead_ends = round(own.dead_end_ms - best.dead_end_ms, -2)
    # What the player would have saved with the winner's number of moves, at their own pace.
    # An average would spread one long think over those moves, and blame them for it.
    usual_ms = median(own.steps_ms or [0])
    extra_moves = round(round((len(own.steps_ms) - len(best.steps_ms)) * usual_ms), -2)
    pace = margin.ms - late_start - dead_ends - extra_moves
    return Deficit(winner, goal, extra_moves, dead_ends, pace, late_start)


def _headways(moments: Sequence[Moment]) -> list[int]:
    meter = HeadwayMeter(moments[0].position)
    return [meter.read(moment.position) for moment in moments]


def _first_to_reach(goal: int, headways: Sequence[int]) -> int:
    return next(index for index, headway in enumerate(headways) if headway >= goal)


def _spent(attempt: Attempt, moments: Sequence[Moment], verdicts: Sequence[Verdict]) -> _Spent:
    dead_end_ms, steps_ms = 0, []
    for index, (before, after) in enumerate(pairwise(moments)):
        action = parse_action(attempt.actions[index][1])
        if verdicts[index] == "lost":
            dead_end_ms += after.time_ms - before.time_ms
        elif isinstance(action, Command) or action[0].to != UP:
            steps_ms.append(after.time_ms - before.time_ms)
    return _Spent(moments[-1].time_ms, moments[0].time_ms, dead_end_ms, steps_ms)


def deficit_phrase(deficit: Deficit, winner: str | Phrase) -> Phrase:
    """The largest loss first, and the gains last. `winner` is that player's name."""
    parts = [
        (
            deficit.extra_moves_ms,
            Phrase("{time} lost to extra moves"),
            Phrase("{time} gained by fewer moves"),
        ),
        (
            deficit.dead_ends_ms,
            Phrase("{time} lost to dead ends"),
            Phrase("{time} gained on dead ends"),
        ),
        (deficit.pace_ms, Phrase("{time} lost to pace"), Phrase("{time} gained on pace")),
        (
            deficit.late_start_ms,
            Phrase("{time} lost to a later start"),
            Phrase("{time} gained by an earlier start"),
        ),
    ]
    causes, *others = (
        (lost if ms > 0 else gained).with_values(time=_seconds(abs(ms)))
        for ms, lost, gained in sorted(parts, key=lambda part: -part[0])
        if ms
    )
    for cause in others:
        causes = Phrase("{first}, {second}", {"first": causes, "second": cause})
    values: dict[str, int | str | Phrase] = {
        "time": _seconds(deficit.total_ms),
        "name": winner,
        "causes": causes,
    }
    if deficit.headway == DONE:
        return Phrase("Finished {time} behind {name}: {causes}.", values)
    return Phrase(
        "At {percent}% of the way, {time} behind {name}: {causes}.",
        values | {"percent": deficit.headway},
    )


def _seconds(ms: int) -> Phrase:
    whole, thousandths = divmod(ms, 1000)
    fraction = f"{thousandths:03}".rstrip("0") or "0"
    return Phrase("{whole}.{fraction} s", {"whole": whole, "fraction": fraction})
