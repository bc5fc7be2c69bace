"""A game played alone, with its clock."""

from dataclasses import dataclass

from eightoff.shared.errors import IllegalMoveError
from eightoff.shared.game import Action, Game


@dataclass
class Solitaire:
    game: Game
    number: int | None = None  # none for a board from a file
    seconds: float = 0
    _ticked_at: float | None = None

    @property
    def begun(self) -> bool:
        return bool(self.game.steps)

    def tick(self, now: float, *, running: bool) -> None:
        """The clock runs from the first move to the win, and only while the table is in view."""
        if self._ticked_at is not None:
            self.seconds += now - self._ticked_at
        self._ticked_at = now if running and self.begun and not self.game.position.won else None

    def act(self, action: Action) -> bool:
        try:
            self.game = self.game.act(action)
        except IllegalMoveError:
            return False
        return True
