"""Rivals for a race without a server. A bot's game is recorded beforehand, as a ghost's was."""

from collections.abc import Sequence

from msgspec.structs import replace

from eightoff.client.pacing import Level, Random, turns
from eightoff.shared.racer import Racer
from eightoff.shared.recording import Moment, Recording, Run, moment_at, run_of
from eightoff.shared.rules import Position
from eightoff.shared.standings import Standing

MOST_RIVALS = 15


def ghosts(recording: Recording) -> tuple[Run, ...]:
    """Of a large race, its owner and the best of the rest."""
    order = sorted(recording.ranking, key=lambda index: index != recording.owner)
    runs = (recording.players[index] for index in order[:MOST_RIVALS])
    return tuple(replace(run, ghost=not run.bot, heat=0) for run in runs)


def bots(opening: Position, named: Sequence[tuple[str, Level]], random: Random) -> tuple[Run, ...]:
    runs = []
    for name, level in named:
        racer, seconds = Racer.begin(opening), 0.0
        for wait, action in turns(opening, level, random):
            seconds += wait
            racer.act(action, round(1000 * seconds))
        racer.stop("gave_up")
        runs.append(run_of(racer, name, bot=True))
    return tuple(runs)


def standing_at(run: Run, moments: Sequence[Moment], time_ms: int) -> Standing:
    """As a live rival's would have been. How it ended shows only once it has."""
    moment = moments[moment_at(moments, time_ms)]
    gave_up = moment is moments[-1] and run.state == "gave_up"
    return replace(moment.standing, state="gave_up") if gave_up else moment.standing
