"""Subcommands that look back at a race."""

from typing import TYPE_CHECKING

import click

from eightoff.client.cli import options, window
from eightoff.shared.engine.rules import STANDARD, Position, Rules
from eightoff.shared.errors import InputError
from eightoff.shared.formats.movelists import MAX_MOVE_LIST_SIZE, parse_move_list, replay
from eightoff.shared.system import commandline
from eightoff.shared.system.files import parse_file
from eightoff.shared.text import clean

if TYPE_CHECKING:
    from eightoff.shared.race.recording import Recording


@commandline.command(
    "eightoff review friday.eightoff",
    "eightoff review friday.eightoff --window",
    "eightoff review --deal 617 --moves mine.txt --json",
)
@click.argument("race_file", metavar="[RACE_FILE]", required=False)
@options.deal_option
@options.board_option
@click.option("--moves", metavar="FILE", help="The moves of one game, or - to read them in.")
@click.option("--window", "in_window", is_flag=True, help="Open it in the window, with a replay.")
@options.rules_options
@options.json_option
def review(
    race_file: str | None,
    number: int | None,
    board: str | None,
    moves: str | None,
    in_window: bool,
    rules: Rules,
    as_json: bool,
) -> None:
    """Show where a race or a game was won and lost.

    For each player: the moves that cost most or lost the game, each with a better one; moves
    against par; dead ends and long thinks; and where the time behind the winner went.
    """
    from eightoff.client.cli import review_report
    from eightoff.shared.system.race_reading import read_race

    if in_window and (as_json or race_file is None):
        raise click.UsageError("--window takes a race file, and no --json.")
    if race_file is not None and not (number or board or moves or rules != STANDARD):
        recording = read_race(race_file)
    elif race_file is None and moves is not None:
        options.only_one_from_input(board, moves)
        recording = _recording_of(options.opening(number, board, rules), number, moves)
    else:
        raise click.UsageError("Give either a race file alone, or --deal N and --moves FILE.")
    if in_window:
        with window.open_window() as app:
            app.go.review(recording)
    else:
        click.echo(
            review_report.as_json(recording) if as_json else review_report.as_text(recording)
        )


def _recording_of(opening: Position, number: int | None, path: str) -> "Recording":
    """A list of moves has no clock, so all of them are at 0."""
    from eightoff.shared.formats.racefiles import MAX_ACTIONS, record_game

    listed = parse_file(path, MAX_MOVE_LIST_SIZE, parse_move_list)
    if len(listed) > MAX_ACTIONS:
        raise InputError("A game to review can have at most {limit} moves.", limit=MAX_ACTIONS)
    _, played, error = replay(opening, listed)
    if error:
        at = len(played)
        raise InputError(
            "Move {n}, {move}, is illegal. {why}", n=at + 1, move=listed[at], why=error
        )
    return record_game("Player", opening, ((0, move) for move in played), number)


@commandline.command("eightoff races")
def races() -> None:
    """List your recent races and games, the latest first, each with its race file."""
    from eightoff.client.cli import review_report
    from eightoff.client.storage.library import Library
    from eightoff.shared.system.folders import data_folder

    found = Library(data_folder(), complain=click.echo).recent()
    for path, recording in found:
        click.echo(review_report.summary(recording))
        click.echo(f"  {clean(str(path))}")
    if not found:
        click.echo("No races yet. Each game that you finish or give up is kept.")


COMMANDS = (review, races)
