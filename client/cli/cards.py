"""Subcommands about cards and moves, which need neither a window nor a server."""

import json

import click

from eightoff.client.cli import options
from eightoff.shared.engine import deals
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.rules import Rules
from eightoff.shared.formats.movelists import MAX_MOVE_LIST_SIZE, parse_move_list, replay
from eightoff.shared.system import commandline
from eightoff.shared.system.files import parse_file


@commandline.command("eightoff deal 617")
@click.argument("number", metavar="N", type=options.DEAL_NUMBER)
@options.rules_options
def deal(number: int, rules: Rules) -> None:
    """Print the board of a deal."""
    click.echo(format_board(deals.deal(number, rules)), nl=False)


@commandline.command("echo 3D-e 2C-f AC-up | eightoff verify --deal 1 --moves -")
@options.deal_option
@options.board_option
@click.option("--moves", metavar="FILE", required=True, help="The moves, or - to read them in.")
@options.rules_options
@options.json_option
def verify(number: int | None, board: str | None, moves: str, rules: Rules, as_json: bool) -> int:
    """Replay moves, and say whether they are legal and win.

    Takes moves like 7S-3, 7S-e and AS-up, or the output of `fc-solve -m`, also with `-sn` or
    `-snx`. Exits with 1 at an illegal move.
    """
    options.only_one_from_input(board, moves)
    position = options.opening(number, board, rules)
    listed = parse_file(moves, MAX_MOVE_LIST_SIZE, parse_move_list)
    end, legal, error = replay(position, listed)
    played = len(legal)
    if as_json:
        answer = {
            "legal": error is None,
            "won": error is None and end.won,
            "illegal_move": played + 1 if error else None,
            "reason": str(error) if error else None,
        }
        click.echo(json.dumps(answer))
    elif error:
        click.echo(f"Move {played + 1}, {listed[played]}, is illegal. {error}")
    else:
        outcome = "the game is won" if end.won else f"{end.home} of the 52 cards are up"
        click.echo(f"Legal: after {played} {'move' if played == 1 else 'moves'}, {outcome}.")
    return 1 if error else 0


COMMANDS = (deal, verify)
