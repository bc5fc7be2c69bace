"""A line of play that is shown a move at a time, and can be paused and stepped both ways."""

from collections.abc import Sequence

from eightoff.shared.coaching.reasons import Reason, reason_for
from eightoff.shared.engine.game import Command, Game
from eightoff.shared.engine.moves import UP, Move

_MOVE_SECONDS, _UP_SECONDS = 0.9, 0.25  # before each kind of move, to see it coming


class Playback:
    """Plays a win on a copy of a game. It begins paused."""

    def __init__(self, game: Game, line: Sequence[Move]) -> None:
        self.game, self.line = game, tuple(line)
        self.done = 0  # how many of the moves are made
        self._due_at: float | None = None

    @property
    def playing(self) -> bool:
        return self._due_at is not None

    @property
    def next_move(self) -> Move | None:
        return self.line[self.done] if self.done < len(self.line) else None

    @property
    def reason(self) -> Reason | None:
        """For the next move."""
        return reason_for(self.game.position, self.line[self.done :]) if self.next_move else None

    def toggle(self, now: float) -> None:
        """Pause, or play: from the beginning, if it is at the end."""
        if self.playing:
            self._due_at = None
            return
        if self.next_move is None:
            self.step_by(-self.done)
        self._wait(now)

    def step_by(self, moves: int) -> None:
        """It pauses, and stops at either end."""
        self._due_at, goal = None, min(max(self.done + moves, 0), len(self.line))
        while self.done < goal:
            self.game, self.done = self.game.act((self.line[self.done],)), self.done + 1
        while self.done > goal:
            self.game, self.done = self.game.act(Command.UNDO), self.done - 1

    def advance(self, now: float) -> Move | None:
        """Make the next move if it is due, and return it."""
        if self._due_at is None or now < self._due_at:
            return None
        move = self.next_move
        self.step_by(1)
        self._wait(now)
        return move

    def _wait(self, now: float) -> None:
        if move := self.next_move:
            self._due_at = now + (_UP_SECONDS if move.to == UP else _MOVE_SECONDS)
