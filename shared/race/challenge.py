"""A won game that a friend is dared to beat, and the friend's answer."""

from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from eightoff.shared.engine.game import Command, format_action
from eightoff.shared.engine.rules import Position
from eightoff.shared.race.racer import Racer
from eightoff.shared.race.recording import (
    Attempt,
    Recording,
    TimedAction,
    attempt_of,
    racer_after,
    recording_of,
)

TICK_MS = 100  # all times but a game's last are kept in these, to keep the text short
_MOST_ACTIONS = 250  # of a longer game, only the plays that stand are kept


class Challenge(NamedTuple):
    """The challenger is its recording's first player, and in an answer the friend is the second."""

    recording: Recording
    try_number: int = 0  # of an answer, from 1

    @property
    def challenger(self) -> Attempt:
        return self.recording.players[0]

    @property
    def identity(self) -> str:
        """Which a challenge shares with its answers."""
        game = self.recording.board, self.recording.rules, self.challenger.name
        return sha256(repr((game, self.challenger.actions)).encode()).hexdigest()[:16]

    @property
    def as_it_was_sent(self) -> "Challenge":
        """Without any answer."""
        recording = self.recording
        return Challenge(recording_of(recording.opening, recording.deal, [self.challenger]))

    @property
    def counts(self) -> bool:
        """Whether it is an answer from someone who came to the deal fresh."""
        return self.try_number == 1 and not self.recording.players[1].helped


def can_challenge(recording: Recording) -> bool:
    """Whether its owner won it without help."""
    own = recording.own
    return own is not None and own.state == "finished" and not own.helped


def challenge_from(recording: Recording, name: str = "") -> Challenge:
    """Of its owner's game: with the cells that they had, and timed from their own start."""
    own = recording.own
    assert own is not None
    own = replace(own, name=name or own.name)
    opening = own.handicap.opening(recording.opening)
    return Challenge(recording_of(opening, recording.deal, [_compact(own, opening)]))


def answer_from(recording: Recording, try_number: int) -> Challenge:
    """Of an offline race, in which the friend is the first player and the ghost the second."""
    opening, (own, ghost) = recording.opening, recording.players
    attempts = [_compact(ghost, opening), _compact(own, opening)]
    return Challenge(recording_of(opening, recording.deal, attempts), try_number)


def replayed(name: str, opening: Position, actions: list[TimedAction], helped: bool) -> Attempt:
    """Raises `EightOffError` at an illegal action."""
    racer = racer_after(opening, actions)
    racer.stop("gave_up")
    return attempt_of(racer, name, helped=helped)


def _compact(attempt: Attempt, opening: Position) -> Attempt:
    delay_ms = 1000 * attempt.handicap.delay
    actions = [(time_ms - delay_ms, action) for time_ms, action in attempt.actions]
    if len(actions) > _MOST_ACTIONS:
        actions = plays_that_stand(racer_after(opening, actions))
    ticked = [(time_ms - time_ms % TICK_MS, action) for time_ms, action in actions[:-1]]
    return replayed(attempt.name, opening, ticked + actions[-1:], attempt.helped)


def plays_that_stand(racer: Racer) -> list[TimedAction]:
    times: list[int] = []
    for time_ms, action in zip(racer.times_ms, racer.actions, strict=True):
        if action is Command.UNDO or action is Command.RESTART:
            del times[-1 if action is Command.UNDO else 0 :]
        else:
            times.append(time_ms)
    return list(zip(times, map(format_action, racer.game.plays), strict=False))
