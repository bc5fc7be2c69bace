"""The tour of playing alone: lessons, the daily deal and puzzles."""

import random
from datetime import date, timedelta

from eightoff.client.play.lessons import LESSONS
from eightoff.client.play.results import Par
from eightoff.client.play.solitaire import Solitaire
from eightoff.shared.api import Game, deal, format_board, solve, solve_shortest
from eightoff.shared.coaching.composing import compose, from_costly_move
from eightoff.shared.coaching.costly_moves import Accuracy
from eightoff.shared.coaching.puzzles import Puzzle, digs
from eightoff.shared.engine.autoplay import finishing_moves
from eightoff.shared.solver.choosing import daily_deal
from eightoff.shared.solver.grades import GRADES
from tests.shared.coaching.known_games import WON, WON_DEAL, WON_GAME

TODAY = date(2026, 12, 29)


def played(profile, number, day, *, won=True, helped=False, seconds=300, began=None):
    """A game that is over. Returns its number of moves."""
    game = Solitaire(Game.begin(deal(number)), number, seconds, helped, began=began)
    for move in solve(deal(number)).moves[: None if won else 9]:
        game.act((move,))
    profile.close_game(game, day)
    return game.game.moves


def some_weeks_of_play(profile):
    rng = random.Random(1)
    for ago in range(56, 0, -1):
        day, won = TODAY - timedelta(ago), ago < 6 or rng.random() < 0.8
        number = daily_deal(day)
        when = day + timedelta(3) if ago % 9 == 0 else day
        seconds = rng.gauss(240 + 4 * ago, 30)
        moves = played(profile, number, when, won=won, helped=ago == 7, seconds=seconds)
        over = 0 if ago in (2, 13) else rng.randint(1, 4) + ago // 4
        profile.history.keep_par(number, deal(1).rules, Par(moves - over, True, rng.choice(GRADES)))
        latest, _ = profile.history.unpriced()[-1]
        profile.history.keep_accuracy(latest, Accuracy(max(28 - over // 2, 0), 28 + over // 2))


def follow_the_lesson(ui):
    """By the hints. Yields at each step."""
    said = None
    while not ui.table.won:
        if said != (said := ui.table.lesson.step_in(ui.table.game)):
            yield said
        ui.keys("u" if finishing_moves(ui.table.position) and said > 1 else "t t")
        ui.wait(0.5)


def lessons(ui):
    ui.push("lessons")
    ui.drag(ui.card("7S"), ui.card("QH"))
    ui.keys("t")
    ui.wait()
    yield "lesson with a wrong move"
    for lesson in LESSONS:
        for step in follow_the_lesson(ui):
            yield f"lesson {lesson.name} {step}"
        ui.wait(8, frame=2)
        yield f"lesson {lesson.name} done"
        ui.push("next")
    yield "fewer clicks"
    ui.keys("escape")
    ui.push("lessons")
    yield "lessons"
    ui.keys("escape escape")
    ui.push("main")
    ui.wait(6, frame=2)


def daily(ui):
    ui.set_clock(f"{TODAY}T19:30+01:00")
    ui.prove_pars()
    ui.go.menu()
    ui.wait(9, frame=3)
    ui.push("daily")
    yield "calendar"
    ui.push("day 20")
    yield "calendar on a day that was played late"
    ui.push("day 29", "play")
    ui.wait(1)
    ui.keys("t")
    ui.wait()
    yield "a hint and its reason"
    ui.table.solitaire.helped = False
    for move in solve_shortest(deal(daily_deal(TODAY))).moves:
        ui.table.play(move)
    ui.wait(8, frame=1)
    yield "a perfect game"
    ui.push("next")
    yield "calendar after a win"
    ui.keys("escape")
    ui.go.menu()
    ui.wait()
    yield "menu after a win"


def set_puzzle(ui, puzzle):
    """With enough more in stock that none has to be made."""
    box = ui.profile.puzzles
    box.add([], (file.stem for file in ui.profile.library.own_files()))
    spare = (Puzzle(format_board(deal(n)), level=puzzle.level or "easy") for n in range(1, 9))
    box.add([puzzle, *spare])
    ui.go.puzzles()
    ui.wait()
    assert ui.table.puzzle == puzzle


def puzzles(ui):
    puzzle = compose("easy", random.Random(0).randrange, to_win=False)
    set_puzzle(ui, puzzle)
    yield "puzzle"
    start = puzzle.position
    wrong = next(dig for dig in digs(start) if not solve(start.play(*dig)).moves)
    for move in wrong:
        ui.table.play(move)
    ui.wait(15, frame=0.5)
    yield "puzzle with a wrong answer"
    ui.keys("t")
    ui.wait(1)
    yield "puzzle with its answer"
    ui.profile.prefer(puzzle_level="hard")
    set_puzzle(ui, compose("hard", random.Random(0).randrange, to_win=True))
    yield "puzzle to win"
    ui.keys("5 space")
    ui.wait(1)
    yield "puzzle with a win too long"
    set_puzzle(ui, from_costly_move(WON_GAME, WON_DEAL))
    yield "puzzle from a costly move"
    ui.table.play(WON[26])
    ui.wait(1)
    yield "puzzle with a move that costs"
