"""A game in progress: a position with its history, and the actions that change it."""

from enum import StrEnum
from typing import NamedTuple

from eightoff.shared.cards import PACK
from eightoff.shared.errors import IllegalMoveError, InputError
from eightoff.shared.moves import UP, Move
from eightoff.shared.notation import parse_move
from eightoff.shared.rules import Position


class Command(StrEnum):
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"


# What one undo takes back: a move, and the cards that were sent up along with it.
Play = tuple[Move, ...]
Action = Play | Command

_COMMANDS = {command.value: command for command in Command}


def format_action(action: Action) -> str:
    return action.value if isinstance(action, Command) else " ".join(map(str, action))


def parse_action(text: str) -> Action:
    """Read `undo`, `redo`, `restart`, or moves with spaces between them."""
    return _COMMANDS.get(text) or parse_play(text)


def parse_play(text: str) -> Play:
    words = text.split()
    if not 1 <= len(words) <= len(PACK) + 1:
        raise InputError("An action has 1 to 53 moves, not {count}.", count=len(words))
    return tuple(map(parse_move, words))


class Step(NamedTuple):
    play: Play
    position: Position  # after the play
    moves: int  # from the start to here


class Game(NamedTuple):
    """Immutable: `act` returns a new game. `Game(position)` begins one."""

    start: Position
    steps: tuple[Step, ...] = ()
    depth: int = 0  # the steps past this many were undone, and can be redone

    @property
    def position(self) -> Position:
        return self.steps[self.depth - 1].position if self.depth else self.start

    @property
    def moves(self) -> int:
        """The moves that led to the position. Undone moves do not count."""
        return self.steps[self.depth - 1].moves if self.depth else 0

    @property
    def can_undo(self) -> bool:
        return self.depth > 0

    @property
    def can_redo(self) -> bool:
        return self.depth < len(self.steps)

    def act(self, action: Action) -> "Game":
        """The game after an action. Raises `IllegalMoveError` if it cannot be taken."""
        if not isinstance(action, Command):
            if not action or any(move.to != UP for move in action[1:]):
                raise IllegalMoveError("An action is one move, and then only cards going up.")
            step = Step(action, self.position.play(*action), self.moves + len(action))
            return Game(self.start, (*self.steps[: self.depth], step), self.depth + 1)
        if action is Command.REDO:
            if not self.can_redo:
                raise IllegalMoveError("There is nothing to redo.")
            return self._replace(depth=self.depth + 1)
        if not self.can_undo:
            raise IllegalMoveError("There is nothing to undo.")
        # A restart keeps the steps, so that one made by mistake loses nothing.
        return self._replace(depth=self.depth - 1 if action is Command.UNDO else 0)
