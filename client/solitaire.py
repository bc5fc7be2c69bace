"""A game played alone, with its clock, and what is kept of it."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from eightoff.shared.errors import IllegalMoveError
from eightoff.shared.game import Action, Game
from eightoff.shared.protocol import DealNumber
from eightoff.shared.record import GameRecord
from eightoff.shared.rules import Rules

Milliseconds = Annotated[int, Meta(ge=0)]
# A longer wait between two frames means that the computer slept.
_LONGEST_TICK = 2.0


class SavedGame(Struct, frozen=True):
    game: GameRecord
    number: DealNumber | None
    time_ms: Milliseconds
    helped: bool


class Result(Struct, frozen=True):
    """A numbered deal that was won, or given up for another."""

    day: date
    number: DealNumber
    rules: Rules
    won: bool
    helped: bool
    time_ms: Milliseconds
    moves: int
    par: int | None = None


@dataclass
class Solitaire:
    game: Game
    number: int | None = None  # none for a board from a file
    seconds: float = 0
    helped: bool = False
    slot: int | None = None  # where the profile has it
    _ticked_at: float | None = None

    @staticmethod
    def resume(saved: SavedGame, slot: int) -> "Solitaire":
        return Solitaire(
            saved.game.replay(), saved.number, saved.time_ms / 1000, saved.helped, slot
        )

    @property
    def begun(self) -> bool:
        return bool(self.game.plays)

    @property
    def time_ms(self) -> int:
        return round(self.seconds * 1000)

    def saved(self) -> SavedGame:
        return SavedGame(GameRecord.of(self.game), self.number, self.time_ms, self.helped)

    def result(self, day: date) -> Result | None:
        """`None` for what statistics leave out: a game not begun, or a board from a file."""
        if self.number is None or not self.begun:
            return None
        position = self.game.position
        return Result(
            day,
            self.number,
            position.rules,
            position.won,
            self.helped,
            self.time_ms,
            self.game.moves,
        )

    def tick(self, now: float, *, running: bool) -> None:
        """The clock runs from the first move to the win, and only while the table is in view."""
        if self._ticked_at is not None:
            self.seconds += min(now - self._ticked_at, _LONGEST_TICK)
        self._ticked_at = now if running and self.begun and not self.game.position.won else None

    def act(self, action: Action) -> bool:
        try:
            self.game = self.game.act(action)
        except IllegalMoveError:
            return False
        return True
