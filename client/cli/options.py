"""Options that several subcommands share."""

import functools
from collections.abc import Callable
from typing import Any, get_args

import click

from eightoff.shared.engine.boards import MAX_BOARD_SIZE, parse_board
from eightoff.shared.engine.deals import deal, parse_deal_number
from eightoff.shared.engine.rules import MAX_CELLS, MIN_CELLS, Build, Empty, Position, Rules
from eightoff.shared.system.files import parse_file


class _DealNumber(click.ParamType):  # type: ignore[type-arg]
    name = "N"

    def convert(self, value: object, *_: object, **__: object) -> int:
        return parse_deal_number(str(value))


DEAL_NUMBER = _DealNumber()
_CELLS = click.IntRange(MIN_CELLS, MAX_CELLS)
_EMPTY, _BUILD = (click.Choice(get_args(kind), case_sensitive=False) for kind in (Empty, Build))
_BUILD_HELP = "Build down by suit, or in alternating colours."

deal_option = click.option("--deal", "number", type=DEAL_NUMBER, help="A deal number.")
board_option = click.option("--board", metavar="FILE", help="A board file, or - to read it in.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def rules_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the three variant options, and hands them to the command as `rules`."""

    @click.option("--cells", type=_CELLS, default=8, metavar="N", help="The number of cells.")
    @click.option("--empty", type=_EMPTY, default="kings", help="What may go in an empty column.")
    @click.option("--build", type=_BUILD, default="suit", help=_BUILD_HELP)
    @functools.wraps(command)
    def with_rules(cells: int, empty: Empty, build: Build, **others: object) -> object:
        return command(rules=Rules(cells, empty, build), **others)

    return with_rules


def opening(number: int | None, board: str | None, rules: Rules) -> Position:
    """The position that a deal number or a board file names."""
    if number is not None and board is None:
        return deal(number, rules)
    if board is not None and number is None:
        return parse_file(board, MAX_BOARD_SIZE, lambda text: parse_board(text, rules))
    raise click.UsageError("Give either a deal number or --board FILE.")


def only_one_from_input(board: str | None, moves: str) -> None:
    if board == moves == "-":
        raise click.UsageError("Only one of --board and --moves can be read from standard input.")
