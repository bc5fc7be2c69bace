"""One player's part in a race. The server, the check of a race file and ghosts all count by it."""

from array import array
from dataclasses import dataclass, field

from msgspec.structs import replace

from eightoff.shared.engine.game import Action, Game
from eightoff.shared.engine.rules import Position
from eightoff.shared.race.standings import RacerState, Standing


@dataclass(slots=True)
class Racer:
    """A game with its timed actions, and the standing that they have earned."""

    game: Game
    standing: Standing
    actions: list[Action] = field(default_factory=list)
    times_ms: "array[int]" = field(default_factory=lambda: array("q"))  # of those actions
    gave_up_ms: int | None = None
    # When each count of cards was first up, so that an undo and a redo cost no place.
    _reached_ms: list[int] = field(default_factory=lambda: [0])

    @staticmethod
    def begin(opening: Position, player: int = 0) -> "Racer":
        home = opening.home
        return Racer(Game.begin(opening), Standing(player, home), _reached_ms=[0] * (home + 1))

    @property
    def racing(self) -> bool:
        return self.standing.state == "racing"

    @property
    def last_ms(self) -> int:
        return self.times_ms[-1] if self.times_ms else 0

    def act(self, action: Action, time_ms: int) -> None:
        """Raises `IllegalMoveError`, and then nothing has changed."""
        game = self.game = self.game.act(action)
        self.actions.append(action)
        self.times_ms.append(time_ms)
        position, reached_ms = game.position, self._reached_ms
        home = position.home
        reached_ms += [time_ms] * (home + 1 - len(reached_ms))
        state: RacerState = "finished" if position.won else "racing"
        self.standing = Standing(self.standing.player, home, game.moves, reached_ms[home], state)

    def stop(self, state: RacerState, gave_up_ms: int | None = None) -> None:
        if self.racing:
            self.gave_up_ms = gave_up_ms
            self.standing = replace(self.standing, state=state)
