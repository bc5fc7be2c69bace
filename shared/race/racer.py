"""One player's part in a race. The server, the check of a race file and ghosts all count by it."""

from array import array

from msgspec.structs import astuple, replace

from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.game import Action, Game, Play
from eightoff.shared.engine.rules import Position
from eightoff.shared.race.standings import RacerState, Standing


class Racer:
    """A game with its timed actions, and the standing that they have earned."""

    def __init__(self, game: Game, standing: Standing, gave_up_ms: int | None = None) -> None:
        self.game = game
        self.standing = standing
        self.gave_up_ms = gave_up_ms
        self.actions: list[Action] = []
        self.times_ms = array("q")  # of those actions
        self.last_ms = 0  # of the last of them
        # When each count of cards was first up, so that an undo and a redo cost no place.
        self._reached_ms = [0] * (standing.home + 1)

    @staticmethod
    def begin(opening: Position, player: int = 0) -> "Racer":
        return Racer(Game.begin(opening), Standing(player, opening.home))

    @property
    def racing(self) -> bool:
        return self.standing.state == "racing"

    def act(self, action: Action, time_ms: int) -> None:
        """Raises `IllegalMoveError`, and then nothing has changed."""
        game = self.game = self.game.act(action)
        self.actions.append(action)
        self.times_ms.append(time_ms)
        self.last_ms = time_ms
        home, reached_ms = game.position.home, self._reached_ms
        while len(reached_ms) <= home:
            reached_ms.append(time_ms)
        state: RacerState = "finished" if home == len(PACK) else "racing"
        self.standing = Standing(self.standing.player, home, game.moves, reached_ms[home], state)

    def stop(self, state: RacerState, gave_up_ms: int | None = None) -> None:
        if self.racing:
            self.gave_up_ms = gave_up_ms
            self.standing = replace(self.standing, state=state)

    def play_on(self) -> None:
        """After giving up."""
        self.standing, self.gave_up_ms = replace(self.standing, state="racing"), None

    def standing_if_stopped(self, end_ms: int) -> Standing:
        """As `send_up_the_rest` would leave it."""
        return self._standing_after(*self._last_play(end_ms))

    def send_up_the_rest(self, end_ms: int) -> Play:
        """The race has been stopped, and what can go straight up does so."""
        play, time_ms = self._last_play(end_ms)
        if play:
            standing = self._standing_after(play, time_ms)
            self.act(play, time_ms)
            self.standing = standing
            if standing.state == "finished":
                self.gave_up_ms = None
        return play

    def _last_play(self, end_ms: int) -> tuple[Play, int]:
        """It is timed as if made at once; but it takes no place from one who has finished, and
        gives none to one who has not played."""
        position = self.game.position
        play = sweep(position)
        if position.home + len(play) == len(PACK):
            return play, max(end_ms, self.last_ms)
        return play, self.last_ms if self.actions else self.gave_up_ms or end_ms

    def _standing_after(self, play: Play, time_ms: int) -> Standing:
        player, home, moves, _, state = astuple(self.standing)
        home += len(play)
        reached_ms = self._reached_ms[home] if home < len(self._reached_ms) else time_ms
        return Standing(
            player, home, moves + len(play), reached_ms, "finished" if home == len(PACK) else state
        )
