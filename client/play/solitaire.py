"""A game played offline, with its clock, and what is kept of it."""

from dataclasses import dataclass, field
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import replace

from eightoff.client.play.results import GameResult, LocalMoment, Milliseconds
from eightoff.shared.engine.boards import format_board, parse_board
from eightoff.shared.engine.deals import DealNumber
from eightoff.shared.engine.game import Action, Command, Game, format_action
from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import IllegalMoveError
from eightoff.shared.formats.racefiles import MAX_ACTIONS
from eightoff.shared.race import recording
from eightoff.shared.race.challenge import Challenge, answer_from, plays_that_stand

# A longer wait between two frames means that the computer slept.
_LONGEST_TICK = 2.0


class SavedGame(Struct, frozen=True):
    """The opening cards and every action, so that it needs no shuffle and keeps undo and redo."""

    rules: Rules
    board: str
    number: DealNumber | None
    time_ms: Milliseconds
    helped: bool
    actions: tuple[recording.TimedAction, ...]
    rivals: tuple[recording.Attempt, ...] = ()
    try_number: int = 0
    began: LocalMoment | None = None
    daily: date | None = None


@dataclass
class Solitaire:
    """An offline game, its clock and any rivals."""

    game: Game
    number: int | None = None  # none for a board from a file
    seconds: float = 0
    helped: bool = False
    slot: int | None = None  # where the profile has it
    actions: list[recording.TimedAction] = field(default_factory=list)
    rivals: tuple[recording.Attempt, ...] = ()  # ghosts and bots, which make it a race
    try_number: int = 0  # from 1, if its one rival is a challenger
    began: datetime | None = None  # when it was dealt, in the time zone that the player was in
    daily: date | None = None  # the day whose deal it was chosen as
    _ticked_at: float | None = None

    @staticmethod
    def resume(saved: SavedGame, slot: int) -> "Solitaire":
        """Raises `EightOffError` if it does not add up."""
        actions = list(saved.actions)
        game = recording.racer_after(parse_board(saved.board, saved.rules), actions).game
        for rival in saved.rivals:
            rival.moments(game.start)
        return Solitaire(
            game=game,
            number=saved.number,
            seconds=saved.time_ms / 1000,
            helped=saved.helped,
            slot=slot,
            actions=actions,
            rivals=saved.rivals,
            try_number=saved.try_number,
            began=saved.began,
            daily=saved.daily,
        )

    @property
    def begun(self) -> bool:
        return bool(self.game.plays)

    @property
    def time_ms(self) -> int:
        return round(self.seconds * 1000)

    def saved(self) -> SavedGame:
        start = self.game.start
        return SavedGame(
            rules=start.rules,
            board=format_board(start),
            number=self.number,
            time_ms=self.time_ms,
            helped=self.helped,
            actions=tuple(self.actions),
            rivals=self.rivals,
            try_number=self.try_number,
            began=self.began,
            daily=self.daily,
        )

    def recording(self, name: str, *, over: bool = True) -> recording.Recording:
        racer = recording.racer_after(self.game.start, self.actions)
        if len(self.actions) > MAX_ACTIONS:  # which no race file may have
            racer = recording.racer_after(self.game.start, plays_that_stand(racer))
        if over:
            racer.stop("gave_up", self.time_ms)
        own = replace(recording.attempt_of(racer, name), helped=self.helped)
        return replace(
            recording.recording_of(self.game.start, self.number, [own, *self.rivals]), owner=0
        )

    def answer(self, name: str) -> Challenge | None:
        """To the challenge that it is, if it is one."""
        return answer_from(self.recording(name), self.try_number) if self.try_number else None

    def result(self, day: date) -> GameResult | None:
        """`None` for what statistics leave out: a game not begun, or a board from a file."""
        if self.number is None or not self.begun:
            return None
        end = self.game.position
        return GameResult(
            day=day,
            number=self.number,
            rules=end.rules,
            won=end.won,
            helped=self.helped,
            time_ms=self.time_ms,
            moves=self.game.moves,
            began=self.began,
        )

    def tick(self, now: float, *, running: bool) -> None:
        """The clock runs only while the table is in view; and alone, only from the first move."""
        if self._ticked_at is not None:
            self.seconds += min(now - self._ticked_at, _LONGEST_TICK)
        # A challenger who played alone could look before the first move, and so can this player.
        looking = not self.rivals or (self.try_number and not self.rivals[0].actions[0][0])
        under_way = (self.begun or not looking) and not self.game.position.won
        self._ticked_at = now if running and under_way else None

    def act(self, action: Action) -> bool:
        try:
            self.game = self.game.act(action)
        except IllegalMoveError:
            return False
        self.actions.append((self.time_ms, format_action(action)))
        return True

    def rewind(self, depth: int) -> None:
        for _ in range(self.game.depth - depth):
            self.act(Command.UNDO)
