"""Every function of the two `api` modules."""

import gc
from inspect import isfunction

from eightoff.client.api import run_bot
from eightoff.shared import api
from tests.bench.measuring.usage import timed
from tests.bench.server import serving
from tests.bench.tenfold import samples
from tests.bench.tenfold.samples import DEAL


def calls(folder, scale):
    """Those that take one small thing are given a hundred of them, or ten if they search."""
    numbers = range(DEAL + 100 * scale, DEAL + 200 * scale)
    openings, race = [api.deal(number) for number in numbers], samples.race(scale)
    boards, some = [api.format_board(one) for one in openings], openings[: 10 * scale]
    written = samples.actions(scale)
    actions = [api.parse_action(action) for action in written]
    moves = [action for action in written if action != "undo"]
    game = api.record_game("Ann", race.opening, enumerate(actions), DEAL)
    (path := folder / "race.eightoff").write_text(text := api.format_race(race), "utf-8")
    wins = [(one, api.solve(one).moves) for one in openings[:scale]]
    return {
        "deal": lambda: [api.deal(number) for number in numbers],
        "format_board": lambda: [api.format_board(one) for one in openings],
        "parse_board": lambda: [api.parse_board(board) for board in boards],
        "parse_card": lambda: [api.parse_card(move[:2]) for move in moves],
        "parse_move": lambda: [api.parse_move(move) for move in moves],
        "parse_action": lambda: [api.parse_action(action) for action in written],
        "format_action": lambda: [api.format_action(action) for action in actions],
        "headway": lambda: [api.headway(one, one) for one in openings],
        "solve": lambda: [api.solve(one) for one in openings],
        "grade_of": lambda: [api.grade_of(number) for number in numbers],
        "solve_shortest": lambda: [api.solve_shortest(one) for one in some],
        "record_game": lambda: api.record_game("Ann", race.opening, enumerate(actions), DEAL),
        "format_race": lambda: api.format_race(race),
        "parse_race": lambda: api.parse_race(text),
        "read_race": lambda: api.read_race(path),
        "course_of": lambda: api.course_of(race, by="headway"),
        "pars_of": lambda: api.pars_of(race),
        "deficit_of": lambda: api.deficit_of(race, 1),
        "findings_of": lambda: api.findings_of(game.players[0], race.opening),
        "debrief_for": lambda: api.debrief_for(game.players[0], race.opening),
        "debrief_of": lambda: [api.debrief_of(opening, win) for opening, win in wins],
    }


def measure(folder, scale):
    """this process"""
    by_name = calls(folder, scale)
    assert by_name.keys() >= {name for name in api.__all__ if isfunction(getattr(api, name))}
    for name, call in by_name.items():
        gc.freeze()  # or one call would pay for looking through all the inputs
        yield name, 1000 * timed(call)[1]

    def strategy(opening):
        win = api.solve(opening).moves
        return [win[0], "undo"] * 30 * scale + list(win)

    with serving() as (url, _):
        yield "run_bot", 1000 * timed(run_bot, url, "Bot", strategy)[1]
