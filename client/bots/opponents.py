"""Rivals for a race without a server. A bot's game is recorded beforehand, as a ghost's was."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from eightoff.client.bots.pacing import Level, Random, turns
from eightoff.shared.engine.rules import Position
from eightoff.shared.formats.racefiles import MAX_ACTIONS
from eightoff.shared.race.racer import Racer
from eightoff.shared.race.recording import Attempt, Moment, Recording, attempt_of, moment_at
from eightoff.shared.race.standings import Standing

MOST_RIVALS = 15
_LAST_LOOK_SECONDS = 60  # before a bot gives up
_MOST_ACTIONS = 2 * MAX_ACTIONS  # of all the ghosts, who are replayed while the player waits


def ghosts(recording: Recording) -> tuple[Attempt, ...]:
    """Of a large race, its owner and the best of the rest; and no ghosts of ghosts."""
    alive = [index for index in recording.ranking if not recording.players[index].ghost]
    order = sorted(alive or recording.ranking, key=lambda index: index != recording.owner)
    attempts = [recording.players[index] for index in order[:MOST_RIVALS]]
    totals = accumulate(len(attempt.actions) for attempt in attempts)
    return tuple(_ghost(a) for a, n in zip(attempts, totals, strict=True) if n <= _MOST_ACTIONS)


def _ghost(attempt: Attempt) -> Attempt:
    state = "out_of_time" if attempt.state == "racing" else attempt.state
    return replace(attempt, ghost=not attempt.bot, heat=0, colour=None, barred=None, state=state)


def bots(
    opening: Position, named: Sequence[tuple[str, Level]], random: Random
) -> tuple[Attempt, ...]:
    attempts = []
    for name, level in named:
        racer, seconds = Racer.begin(opening), 0.0
        for wait, action in turns(opening, level, random):
            seconds += wait
            racer.act(action, round(1000 * seconds))
        racer.stop("gave_up", round(1000 * (seconds + _LAST_LOOK_SECONDS * (1 + random()))))
        attempts.append(attempt_of(racer, name, bot=True))
    return tuple(attempts)


def moment_now(moments: Sequence[Moment], time_ms: int) -> Moment:
    return moments[moment_at(moments, time_ms) if time_ms else 0]


def standing_at(attempt: Attempt, moments: Sequence[Moment], time_ms: int) -> Standing:
    """As a live rival's would have been. How it ended shows only once it has."""
    moment = moment_now(moments, time_ms)
    gave_up = attempt.state == "gave_up" and time_ms >= max(attempt.last_ms, 1)
    return replace(moment.standing, state="gave_up") if gave_up else moment.standing
