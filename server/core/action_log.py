"""A racer's actions as plain bytes, which go to another process without holding up this one."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from eightoff.shared.formats import racefiles
from eightoff.shared.race.recording import Recording


class ActionLog(NamedTuple):
    """A copy, taken at one moment."""

    times_ms: bytes  # of an array
    lines: bytes  # an action on each


def race_file(outline: Recording, logs: Iterable[ActionLog]) -> bytes:
    players = []
    for attempt, log in zip(outline.players, logs, strict=True):
        actions = zip(array("q", log.times_ms), log.lines.decode().splitlines(), strict=True)
        players.append(replace(attempt, actions=tuple(actions)))
    return racefiles.pack(replace(outline, players=tuple(players)))
