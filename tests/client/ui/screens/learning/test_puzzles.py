import random
from concurrent.futures import Future

import pytest

from eightoff.client.ui.screens.learning import supply
from eightoff.shared.api import UP, solve
from eightoff.shared.coaching.composing import compose, from_costly_move
from eightoff.shared.coaching.puzzles import answer_to, digs
from tests.client.progress_tour import set_puzzle
from tests.client.tour import DEAD_END
from tests.shared.coaching.known_games import WON, WON_DEAL, WON_GAME


@pytest.fixture(autouse=True)
def only_the_quick_kind(monkeypatch):
    monkeypatch.setattr(
        supply, "compose", lambda level, rng, to_win: compose(level, rng, to_win=True)
    )


def answer(ui):
    for move in answer_to(ui.table.puzzle):
        if move.to != UP:
            ui.table.play(move)
    ui.wait()


def test_a_wrong_answer_plays_on_until_it_is_stuck_and_can_be_tried_again(ui):
    set_puzzle(ui, puzzle := compose("easy", random.Random(0).randrange, to_win=False))
    start = puzzle.position
    for move in next(dig for dig in digs(start) if not solve(start.play(*dig)).moves):
        ui.table.play(move)
    ui.wait(30)
    assert ("gets stuck" in ui.text, digs(ui.table.position)) == (True, [])
    ui.keys("return")
    answer(ui)
    assert "Right! It " in ui.text
    assert "Solved: 0" in ui.text


def test_one_that_was_missed_comes_back_after_three_others_also_another_day(open_window):
    (ui := open_window()).push("puzzles")
    missed, seen = ui.table.puzzle, []
    ui.push("answer")
    ui.wait(30)
    assert ui.table.won
    ui = open_window()
    ui.push("puzzles")
    for _ in range(8):
        seen.append((ui.table.puzzle == missed, "You missed this one" in ui.text))
        answer(ui)
        ui.push("next")
    assert seen == [(False, False)] * 3 + [(True, True)] + [(False, False)] * 4
    assert "Solved: 8" in ui.text


def test_the_game_that_was_just_lost_is_the_first_puzzle(ui):
    ui.play(1)
    ui.keys(DEAD_END + " n return")
    ui.go.puzzles()
    ui.wait()
    assert "Here your next move lost deal 1." in ui.text
    answer(ui)
    assert "Solved: 1" in ui.text
    ui.push("next")
    assert ui.table.puzzle.level == "easy"


def test_the_level_is_chosen_and_some_are_made_ahead(ui):
    ui.push("puzzles")
    ui.choose("level", "hard")
    ui.wait(2)
    assert (ui.table.puzzle.win_in >= 5, len(ui.profile.puzzles.ready("hard"))) == (True, 3)


def test_those_that_were_missed_keep_to_their_level_and_shut_out_no_new_ones(ui):
    ui.push("puzzles")
    for level in ("hard", "easy"):
        ui.choose("level", level)
        seen = []
        for _ in range(12):
            seen.append(ui.table.puzzle)
            ui.keys("n")
        assert ({puzzle.level for puzzle in seen}, 6 <= len(set(seen)) < 12) == ({level}, True)


def test_the_costliest_move_of_a_win_comes_back_as_a_puzzle(ui):
    ui.play(WON_DEAL)
    for move in WON:
        ui.table.play(move)
    ui.go.puzzles()
    ui.wait(3)
    ui.keys("n")
    assert "Find a move that costs nothing." in ui.text
    ui.table.play(WON[26])
    ui.wait(3)
    assert ("shortest win 10 moves longer" in ui.text, ui.played) == (True, str(WON[26]))
    ui.push("again")
    answer(ui)
    assert "Right! It " in ui.text


def test_nothing_is_proved_between_frames_and_the_first_move_counts_however_slow_the_solver(ui):
    set_puzzle(ui, from_costly_move(WON_GAME, WON_DEAL))
    asked = []

    def submit(work):
        asked.append((work, future := Future()))
        return future

    def solver_answers():
        work, future = asked.pop()
        future.set_result(work())
        ui.wait()

    ui.app.solver.executor.submit = submit
    ui.table.play(WON[26])
    ui.keys("ctrl+z")
    assert ("Thinking…" in ui.text, ui.played, len(asked)) == (True, "", 1)
    solver_answers()
    assert ("10 moves longer" in ui.text, ui.played, asked) == (True, str(WON[26]), [])
    ui.push("answer")
    assert "Thinking…" in ui.text
    solver_answers()
    assert "This is an answer. It " in ui.text


def test_a_puzzle_begins_again_if_the_solver_dies(ui):
    set_puzzle(ui, from_costly_move(WON_GAME, WON_DEAL))
    (failed := Future()).set_exception(MemoryError())
    ui.app.solver.executor.submit = lambda work: failed
    ui.table.play(WON[26])
    ui.wait()
    assert (ui.table.playable, ui.played, ui.profile.puzzles.missed()) == (True, "", [])
