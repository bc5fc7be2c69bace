"""Noticing that one friend wins by far, and the later start that would make it close."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from eightoff.server.core.race import Race
from eightoff.server.core.state import RoomState
from eightoff.shared.protocol.parts import Suggestion
from eightoff.shared.race.handicaps import DELAY_STEP, Handicap, longest_suggested_delay
from eightoff.shared.race.headway import DONE

_RACES = 2  # in a row, since one may be luck
_LOPSIDED = 0.2  # of the winner's time
_LEAST_HEADWAY = 33  # that a runner-up is credited with: less would say little of their pace


class Margin(Struct, frozen=True):
    """By how much a race was won."""

    winner: int
    runner_up: int
    ms: int
    handicaps: tuple[Handicap, Handicap]  # that those two had


def after(race: Race, lopsided: Sequence[Margin]) -> tuple[Margin, ...]:
    """The run of lopsided races, with this one; or nothing if this one was close."""
    ranked = [race.racers[player] for player in race.places()]
    if len(ranked) < 2 or ranked[0].standing.state != "finished" or not ranked[1].actions:
        return ()
    winner, second = ranked[:2]
    start_ms = 1000 * second.handicap.delay
    # When the runner-up would have finished, at the pace kept so far.
    finish_ms = start_ms + (second.last_ms - start_ms) * DONE // max(second.headway, _LEAST_HEADWAY)
    gap_ms = finish_ms - winner.standing.time_ms
    if gap_ms < max(_LOPSIDED * winner.standing.time_ms, 1000 * DELAY_STEP):
        return ()
    margin = Margin(
        winner=winner.standing.player,
        runner_up=second.standing.player,
        ms=gap_ms,
        handicaps=(winner.handicap, second.handicap),
    )
    alike = [
        one
        for one in lopsided
        if (one.winner, one.handicaps[0]) == (margin.winner, winner.handicap)
    ]
    return (*alike, margin)[-_RACES:]


def suggestion(lopsided: Sequence[Margin], state: RoomState) -> Suggestion | None:
    """Until either handicap is changed. One that the runner-up has is the first to go."""
    if len(lopsided) < _RACES:
        return None
    latest = lopsided[-1]
    winner, second = state.seats.get(latest.winner), state.seats.get(latest.runner_up)
    if not (winner and second) or winner.watcher or second.watcher:
        return None
    if (winner.handicap, second.handicap) != latest.handicaps:
        return None
    mean_seconds = sum(margin.ms for margin in lopsided) / len(lopsided) / 1000
    seconds = DELAY_STEP * round(mean_seconds / DELAY_STEP)
    if second.handicap.delay:
        delay = max(second.handicap.delay - seconds, 0)
        return Suggestion(second.player, replace(second.handicap, delay=delay))
    delay = min(winner.handicap.delay + seconds, longest_suggested_delay(state.settings.time_limit))
    longer = delay > winner.handicap.delay
    return Suggestion(winner.player, replace(winner.handicap, delay=delay)) if longer else None
