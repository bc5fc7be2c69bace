"""A game in progress: a position with its history, and the actions that change it."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import MOVES, UP, Move
from eightoff.shared.engine.notation import parse_move
from eightoff.shared.engine.rules import Position
from eightoff.shared.errors import IllegalMoveError, InputError


class Command(StrEnum):
    """An action that is not a move."""

    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"


# What one undo takes back: a move, and the cards that were sent up along with it.
Play = tuple[Move, ...]
Action = Play | Command
LooseAction = Move | Iterable[Move] | str  # what a program might well give for one

_WAYPOINT_PLAYS = 32
# Nearly all actions, ready made.
_ACTIONS: dict[str, Action] = {command.value: command for command in Command}
_ACTIONS.update((str(move), (move,)) for moves in MOVES for move in moves)
_TEXTS: dict[object, str] = {action: text for text, action in _ACTIONS.items()}


def as_action(action: LooseAction) -> Action:
    if isinstance(action, str):
        return parse_action(action)
    play = (action,) if isinstance(action, Move) else tuple(action)
    if not all(isinstance(move, Move) for move in play):
        raise TypeError(f"an action is a Move, some Moves, a Command or text, not {action!r}")
    return play


def format_action(action: LooseAction) -> str:
    known = _TEXTS.get(action) if type(action) is tuple else None
    if known is None:
        action = as_action(action)
        return action.value if isinstance(action, Command) else " ".join(map(str, action))
    return known


def parse_action(text: str) -> Action:
    """Read `undo`, `redo`, `restart`, or moves with spaces between them."""
    return _ACTIONS.get(text) or parse_play(text)


def parse_play(text: str) -> Play:
    words = text.split()
    if not 1 <= len(words) <= len(PACK) + 1:
        raise InputError("An action has 1 to 53 moves, not {count}.", count=len(words))
    return tuple(map(parse_move, words))


class Game(NamedTuple):
    """Immutable: `act` returns a new game. `Game.begin` makes the first."""

    plays: tuple[Play, ...]
    depth: int  # the plays past this many were undone, and can be redone
    position: Position
    moves: int  # that led to the position; undone moves do not count
    # Only every so many positions are kept, since a server holds thousands of games.
    waypoints: tuple[Position, ...]

    @staticmethod
    def begin(start: Position) -> "Game":
        return Game((), 0, start, 0, (start,))

    @property
    def start(self) -> Position:
        return self.waypoints[0]

    @property
    def can_undo(self) -> bool:
        return self.depth > 0

    @property
    def can_redo(self) -> bool:
        return self.depth < len(self.plays)

    @property
    def line(self) -> list[Move]:
        """The moves that led to the position."""
        return list(chain.from_iterable(self.plays[: self.depth]))

    def position_at(self, depth: int) -> Position:
        """After so many plays."""
        since = self.plays[depth - depth % _WAYPOINT_PLAYS : depth]
        return self.waypoints[depth // _WAYPOINT_PLAYS].play(*chain.from_iterable(since))

    def at(self, depth: int) -> "Game":
        """Undone or redone to so many plays."""
        between = sum(map(len, self.plays[min(depth, self.depth) : max(depth, self.depth)]))
        moves = self.moves + (between if depth > self.depth else -between)
        return Game(self.plays, depth, self.position_at(depth), moves, self.waypoints)

    def act(self, action: LooseAction) -> "Game":
        """The game after an action. Raises `IllegalMoveError` if it cannot be taken."""
        if type(action) is not tuple:
            action = as_action(action)
        if isinstance(action, tuple):
            return _after_a_play(self, action)
        if action is Command.REDO:
            if not self.can_redo:
                raise IllegalMoveError("There is nothing to redo.")
            return self.at(self.depth + 1)
        if not self.can_undo:
            raise IllegalMoveError("There is nothing to undo.")
        # A restart keeps the plays, so that one made by mistake loses nothing.
        return self.at(self.depth - 1 if action is Command.UNDO else 0)


def _after_a_play(game: Game, play: Play) -> Game:
    if len(play) != 1 and (not play or any(move.to != UP for move in play[1:])):
        raise IllegalMoveError("An action is one move, and then only cards going up.")
    plays, depth, position, moves, waypoints = game
    position = position.play(*play)
    if depth < len(plays):  # what was undone can no longer be redone
        plays, waypoints = plays[:depth], waypoints[: depth // _WAYPOINT_PLAYS + 1]
    plays += (play,)
    if len(plays) % _WAYPOINT_PLAYS == 0:
        waypoints += (position,)
    # Not by `Game(...)`, whose own `__new__` would take as long as the move.
    return tuple.__new__(Game, (plays, len(plays), position, moves + len(play), waypoints))
