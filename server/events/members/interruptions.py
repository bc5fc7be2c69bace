"""What becomes of an attempt while the server is down. Nobody waits for it, so it can wait."""

from collections.abc import Sequence

from eightoff.server.club.days import PlayedMoves
from eightoff.server.core.race import Race

_LONGEST_WAIT_MS = 24 * 3600 * 1000
_THINKING_MS = 60_000  # the table works without the server, so a shorter pause is part of the game


def wait(race: Race) -> None:
    """The time stops running out, since the player cannot know when the server is back."""
    if not race.open_ended and race.ends_at_ms is not None:
        race.open_ended, race.ends_at_ms = True, race.ends_at_ms + _LONGEST_WAIT_MS


def go_on(race: Race, since_ms: int, back_ms: int) -> None:
    """For the player it was one outage, until now. There is as much time left as before it."""
    spans = race.outages.spans
    spans[:] = [*(span for span in spans if span[0] < since_ms), (since_ms, back_ms)]
    race.ends_at_ms = 1000 * race.settings.time_limit + sum(up - down for down, up in spans)
    race.open_ended = False


def waits_of(race: Race, player: int) -> list[tuple[int, int]]:
    """What was left of each outage after the player's last move in it, if that was long."""
    times_ms = race.racers[player].times_ms
    idle = (
        (max([down, *(one for one in times_ms if down < one < up)]), up)
        for down, up in race.outages.spans
    )
    return [(since, until) for since, until in idle if until - since > _THINKING_MS]


def less(waits: Sequence[tuple[int, int]], time_ms: int) -> int:
    return time_ms - sum(max(min(until, time_ms) - since, 0) for since, until in waits)


def as_it_counts(race: Race, player: int) -> PlayedMoves:
    racer, waits = race.racers[player], waits_of(race, player)
    counted = (less(waits, time_ms) for time_ms in racer.times_ms)
    actions = tuple(zip(counted, racer.lines.decode().splitlines(), strict=True))
    gave_up_ms = racer.gave_up_ms and less(waits, racer.gave_up_ms)
    return PlayedMoves(race.deal_number, actions, gave_up_ms)
