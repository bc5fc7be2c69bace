"""A game as it stands, written down for the wire."""

from typing import Annotated

from msgspec import Meta, Struct

from eightoff.shared.boards import format_board, parse_board
from eightoff.shared.errors import InputError
from eightoff.shared.game import Game, format_action, parse_play
from eightoff.shared.rules import Rules


class GameRecord(Struct, frozen=True):
    """The opening cards and every play, so that it needs no shuffle and keeps undo and redo."""

    rules: Rules
    board: str
    plays: tuple[str, ...] = ()
    undone: Annotated[int, Meta(ge=0)] = 0  # how many of the last plays are taken back

    @staticmethod
    def of(game: Game) -> "GameRecord":
        plays = tuple(map(format_action, game.plays))
        return GameRecord(
            game.start.rules, format_board(game.start), plays, len(plays) - game.depth
        )

    def replay(self) -> Game:
        """The game again, every move checked. Raises `EightOffError` if it does not add up."""
        if self.undone > len(self.plays):
            raise InputError("The game has more moves undone than played.")
        game = Game.begin(parse_board(self.board, self.rules))
        for play in self.plays:
            game = game.act(parse_play(play))
        return game.at(game.depth - self.undone)
