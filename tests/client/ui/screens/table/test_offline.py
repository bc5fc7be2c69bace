import random

import pygame
import pytest

from eightoff.client.play.advice import Advice
from eightoff.client.play.statistics import summarise
from eightoff.client.ui.art import fonts
from eightoff.shared.engine.autoplay import finishing_moves, sweep, with_automatic_play
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.deals import MAX_DEAL, deal
from eightoff.shared.engine.moves import CELLS
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.solver.grades import grade_of
from eightoff.shared.solver.solving import solve, solve_neatly
from tests.client.tour import DEAD_END
from tests.support import DATA, sketch


def play_until_finish_is_offered(ui):
    for move in solve(ui.table.position).moves:
        assert (ui.control("up").text == "Finish") == bool(finishing_moves(ui.table.position))
        if ui.control("up").text == "Finish":
            return
        ui.table.play(move)
        ui.wait(1, frame=1)


@pytest.mark.parametrize("automatic", [False, True])
@pytest.mark.parametrize("rules", [STANDARD, Rules(7, "any"), Rules(6, "kings", "alternating")])
def test_following_hints_wins_whichever_cell_the_player_picks(rules, automatic):
    rng, advice, position = random.Random(1), Advice(), deal(2, rules)
    for _ in range(200):
        if advice.verdict(position) is None:
            advice.learn(position, solve_neatly(position))
        if position.won:
            break
        move = advice.hint(position)
        if move.to.is_cell:
            move = rng.choice([m for m in position.moves_of(move.card) if m.to.is_cell])
        position = position.play(*(with_automatic_play(position, move) if automatic else [move]))
    assert position.won


def test_a_hint_shows_source_and_target_and_its_win_is_counted_apart(ui):
    ui.play(2)
    ui.keys("t")
    ui.wait()
    hint = ui.table.coach.hint
    boxes = [mark.box for mark in ui.table.marks()]
    assert boxes == [ui.layout.cards[hint.card], ui.layout.landing(hint.to, hint.card)]
    ui.keys("t " * 300 + "u")
    totals = summarise(ui.profile.history.results())
    assert (totals.played, totals.won, totals.won_with_help) == (1, 0, 1)


@pytest.mark.parametrize("rules", [STANDARD, Rules(7, "any"), Rules(6, "kings", "alternating")])
def test_no_hint_is_spent_on_a_card_that_obviously_goes_up(ui, rules):
    ui.play(2, rules)
    for _ in range(200):
        ui.keys("t")
        ui.wait()
        if ui.table.coach.hint is None:
            break
        assert sweep(ui.table.position, only_safe=True) == ()
        ui.keys("t")
    assert ui.table.won or finishing_moves(ui.table.position)


def test_the_cards_that_a_hint_sent_up_come_back_with_one_undo(ui):
    ui.play(1)
    ui.keys("6 e 6 f t")
    assert ui.played == "3D-e 2C-f AC-up AS-up 2C-up"
    ui.keys("z")
    assert ui.played == "3D-e 2C-f"


def test_asking_for_a_hint_when_every_card_can_go_up_is_no_help(ui):
    ui.play(2)
    play_until_finish_is_offered(ui)
    ui.keys("t")
    assert "Press Finish" in ui.text
    ui.keys("u")
    assert [(one.won, one.helped) for one in ui.profile.history.results()] == [(True, False)]


def test_the_table_shows_the_grade_of_a_deal_under_the_standard_rules(ui):
    ui.prove_pars()
    ui.play(11)
    assert f"Deal 11  ·  {grade_of(11).title()}\n" in ui.text
    ui.play(11, Rules(empty="any"))
    assert "Deal 11\n" in ui.text


def test_one_key_goes_back_to_the_last_position_that_could_be_won(open_window):
    ui = open_window(show_winnable=True)
    ui.play(1)
    assert "This game can be won." in ui.text
    ui.keys(DEAD_END)
    ui.wait()
    assert "cannot be won" in ui.text
    ui.keys("w")
    game = ui.table.game
    assert solve(game.position).verdict == "winnable"
    assert solve(game.position_at(game.depth + 1)).verdict == "lost"


def test_no_moves_left_is_announced_without_the_solver(ui):
    ui.play(
        sketch("AS 3H", "5H", "7H", "9H", "JH", "3C", "5C", "7C", cells="3D 5D 7D 9D JD 3S 5S 7S")
    )
    assert "No moves left" in ui.text
    ui.play(1)
    assert "No moves left" not in ui.text


def test_showing_the_solution_leaves_the_game_as_it_was(ui):
    ui.play(1)
    ui.keys(DEAD_END + " p")
    before = ui.table.solitaire.game
    ui.push("solution")
    ui.wait(60)
    assert (ui.table.position.won, ui.table.coach.playback.playing) == (True, False)
    ui.keys("escape")
    assert (ui.table.game, ui.profile.history.results()) == (before, [])


def test_the_solution_pauses_and_steps_both_ways_but_not_into_the_players_own_moves(ui):
    ui.play(1)
    ui.keys("6 e p")
    ui.push("solution")
    ui.wait(3)
    ui.keys("space")
    moves = ui.table.game.moves
    ui.wait(5)
    assert ui.table.game.moves == moves > 2
    ui.keys("right right left")
    ui.push("later", "later", "earlier")
    assert ui.table.game.moves == moves + 2
    ui.keys("left " * 20)
    assert ui.played == "3D-e"
    ui.push("play")
    ui.wait(3)
    assert ui.table.game.moves == moves
    ui.push("stop")
    assert (ui.played, ui.table.playable) == ("3D-e", True)


def test_a_race_has_none_of_the_solvers_help(open_window):
    ui = open_window(show_winnable=True)
    ui.host()
    ui.push("start")
    ui.wait(4)
    ui.app.solver.submit = pytest.fail
    ui.keys("1 space t w p")
    ui.wait()
    assert ui.table.game.moves == 1
    ui.keys("escape")
    assert not {"hint", "watch", "copy", "rescue"} & {
        getattr(w, "id", "") for w in ui.shell.widgets
    }


def test_pause_hides_the_cards_and_stops_the_clock(ui):
    ui.play(1)
    ui.wait(3)
    ui.keys("6 e")
    ui.wait(5)
    ui.keys("p")
    ui.wait(60)
    assert (ui.drawn, ui.table.solitaire.seconds) == ([], pytest.approx(5))
    ui.keys("p")
    assert len(ui.drawn) == 52


@pytest.mark.parametrize("number", [617, MAX_DEAL])
def test_a_killed_game_is_back_with_its_history_clock_and_number(open_window, number):
    killed = open_window()
    killed.play(number, Rules(cells=7))
    killed.keys("1 e 2 f 3 g z")
    killed.wait(9)
    ui = open_window()
    ui.push("carry on")
    assert (ui.table.game, ui.table.title) == (killed.table.game, f"Deal {number}")
    assert 6.5 < ui.table.solitaire.seconds <= 9
    ui.keys("r")
    assert ui.table.position == deal(number, Rules(cells=7))


def test_minimising_during_the_last_run_of_cards_loses_nothing(ui):
    ui.play(3)
    play_until_finish_is_offered(ui)
    ui.push("up")
    ui.send(pygame.WINDOWMINIMIZED)
    (result,) = ui.profile.history.results()
    assert (result.won, result.helped, result.moves) == (True, False, ui.table.game.moves)
    ui.wait(10)
    ui.send(pygame.WINDOWRESTORED)
    assert "You won!" in ui.text
    assert not ui.table.animating
    assert ui.profile.game_in_progress() is None


def test_a_new_deal_asks_first_and_counts_the_old_as_not_won(ui):
    ui.play(1)
    ui.keys("n")
    assert ui.profile.history.results() == []
    ui.keys("1 space n escape")
    assert ui.table.game.moves == 1
    ui.keys("n return")
    assert ([r.won for r in ui.profile.history.results()], ui.table.game.moves) == ([False], 0)
    assert ui.profile.game_in_progress().number == ui.table.solitaire.number


def test_choosing_by_number_grade_and_from_the_unwinnable(ui):
    ui.push("choose")
    ui.type("0")
    ui.keys("return")
    assert "Deal numbers run from 1" in ui.text
    ui.keys("backspace")
    ui.type("#5.000")
    ui.keys("return")
    assert ui.table.position == deal(5000)
    ui.keys("o tab left")
    ui.push("play")
    assert grade_of(ui.table.solitaire.number) == "expert"
    ui.push("menu", "choose", "unwinnable", "644")
    assert ui.table.position == deal(644)


def test_copying_pasting_opening_and_dropping_a_board(ui):
    ui.play(1)
    ui.keys("ctrl+c")
    assert pygame.scrap.get_text() == format_board(deal(1))
    pygame.scrap.put_text(format_board(deal(2)).replace("QD", "QC"))
    ui.keys("ctrl+v")
    assert "QC is there twice" in ui.text
    pygame.scrap.put_text(format_board(deal(2)))
    ui.keys("escape ctrl+v")
    assert ui.table.position == deal(2)
    ui.chosen = DATA / "pysolfc-export.board"
    ui.keys("ctrl+o")
    assert ui.table.position.home == 2
    ui.play(1)
    ui.send(pygame.DROPFILE, file=str(DATA / "pysolfc-export.board"))
    assert ui.table.position.home == 2


def test_a_hint_says_why(ui):
    ui.play(sketch("KS JS QH QS", "KH", up="KC KD JH TS"))
    ui.keys("t")
    ui.wait()
    assert "It frees the queen of hearts to go up." in ui.text


def test_one_click_makes_the_obvious_move_and_a_double_click_only_one(open_window):
    ui = open_window(one_click=True, reduced_motion=True)
    ui.play(1)
    ui.click(point := ui.card("6D"))
    ui.click((point[0], point[1] - 2))
    assert ui.played == "6D-e"
    ui.wait(1)
    ui.drag(ui.card("3S"), ui.layout.slot(CELLS[7]).centre)
    ui.click(ui.card("JD"))
    assert ui.played == "6D-e 3S-h"


def test_the_clock_can_be_hidden_and_still_runs(open_window):
    ui = open_window(show_clock=False)
    ui.play(1)
    ui.keys("1 space")
    ui.wait(5)
    assert ("0:0" in ui.text, round(ui.table.solitaire.seconds)) == (False, 5)


def test_larger_text_is_drawn_larger(open_window, monkeypatch):
    ui, sizes, render = open_window(), {}, fonts.render
    monkeypatch.setattr(fonts, "render", lambda *of: (sizes.update([of[:2]]), render(*of))[1])
    ui.push("settings")
    ui.choose("large_text", True)
    assert (sizes["Larger text"], sizes["New game"]) == (22, 22)


def test_a_shortcuts_letter_stays_out_of_the_field_that_it_opens(ui):
    ui.play(1)
    ui.keys("o 6 1 7 return")
    assert ui.table.position == deal(617)


def test_automatic_play_does_not_begin_a_game(open_window):
    ui = open_window(automatic_play=True)
    ui.play(2)
    ui.wait(3)
    assert (ui.table.game.moves, ui.table.solitaire.seconds) == (0, 0)


def test_cancel_forgets_the_variant_and_play_keeps_it(ui):
    ui.push("choose", "more options")
    ui.keys("left escape")
    assert ui.profile.preferences.rules == STANDARD
    ui.push("choose", "more options")
    ui.keys("left")
    ui.push("play")
    assert ui.profile.preferences.rules == ui.table.position.rules == Rules(cells=7)


def test_the_menu_asks_before_it_replaces_a_game_and_resumes_the_days_deal(ui):
    ui.push("daily", "play")
    ui.keys("1 space p")
    ui.push("main", "daily", "play")
    assert ui.table.game.moves == 1
    ui.keys("p")
    ui.push("main", "choose", "play")
    assert "will count as not won" in ui.text


def test_help_is_not_forgotten_by_dealing_again(ui):
    ui.play(617)
    ui.keys("t")
    for number, helped in ((618, False), (617, True)):
        ui.play(number)
        assert ui.table.solitaire.helped == helped
