"""The mouse and the keys at the table. Most of these play deal 1."""

import random

import pygame
import pytest

from eightoff.client.ui.art import theme
from eightoff.client.ui.parts.board import Board
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.moves import CELLS, COLUMNS, UP
from eightoff.shared.engine.notation import parse_card
from eightoff.shared.solver.solving import solve
from tests.support import sample, sketch

E = CELLS[4]


@pytest.fixture
def ui(open_window):
    ui = open_window()
    ui.play(1)
    return ui


def marked(ui, colour):
    (board,) = (widget for widget in ui.shell.widgets if isinstance(widget, Board))
    return sorted(str(mark.after or "slot") for mark in board.marks if mark.colour == colour)


def test_a_drag_keeps_its_grab_and_lights_the_legal_targets(ui):
    home, (x, y) = ui.layout.cards[parse_card("9C")], ui.card("9C")
    ui.press((x + 20, y + 30))
    ui.point_at((x + 220, y + 430))
    card, box = ui.drawn[-1]
    assert (str(card), box[:2]) == ("9C", pytest.approx((home.x + 200, home.y + 400)))
    assert marked(ui, theme.TARGET) == ["TC", *["slot"] * 4]


def test_a_drop_that_merely_overlaps_a_target_is_taken(ui):
    x, y = ui.card("TC")
    ui.drag(ui.card("9C"), (x - 0.95 * ui.layout.card_width, y + 200))
    assert ui.played == "9C-8"


def test_a_shaky_click_does_not_slide_into_the_next_cell(ui):
    x, y = ui.card("6H")
    ui.drag((x, y), (x + 12, y))
    assert (ui.played, str(ui.table.gestures.selected)) == ("", "6H")


def test_an_illegal_drop_goes_back_without_a_word(ui):
    before, text = ui.drawn, ui.text
    ui.drag(ui.card("3D"), ui.card("8S"))
    ui.wait()
    assert (ui.drawn, ui.text) == (before, text)


def test_click_then_click(ui):
    ui.click(ui.card("3D"))
    ui.click(ui.layout.slot(E).centre)
    ui.click(ui.card("8S"))
    ui.click(ui.card("9C"))  # no place for the eight, so this picks up the nine
    ui.click((ui.card("TC")[0], 650))  # anywhere in the column
    assert ui.played == "3D-e 9C-8"


def test_a_double_click_sends_up_or_does_nothing(ui):
    for _ in range(2):
        ui.click(ui.card("3D"))
    assert (ui.played, ui.table.gestures.selected) == ("", None)
    ui.keys("6 e 6 f")
    for _ in range(2):
        ui.click(ui.card("AC"))
    assert ui.played == "3D-e 2C-f AC-up"


def test_two_slow_clicks_are_no_double_click(ui):
    ui.keys("6 e 6 f")
    for _ in range(2):
        ui.click(ui.card("AC"))
        ui.wait(1)
    assert ui.table.position.home == 0


def test_a_right_click_makes_the_obvious_move(ui):
    for card in ("9C", "3D", "2C", "AC", "KD"):
        ui.click(ui.card(card), button=3)
    assert ui.played == "9C-8 3D-b 2C-e AC-up"


def test_one_key_sends_up_all_that_can_go_and_one_undo_brings_it_back(ui):
    ui.keys("6 space 6 space u")
    assert ui.played == "3D-e 2C-f AC-up AS-up 2C-up"
    ui.keys("z")
    assert ui.played == "3D-e 2C-f"


def test_a_whole_game_by_pile_keys(ui):
    for move in solve(deal(1)).moves:
        ui.keys(f"{ui.table.position.place_of(move.card)} {'u' if move.to == UP else move.to}")
    assert ui.table.won


def test_the_cursor_moves_a_run_and_takes_a_card_down(ui):
    ui.play(sketch("2H 7S 6S", "8S", "5H", "KD", up="4H"))
    ui.keys("return up return right return")
    ui.keys("left left return right right right return")
    assert ui.played == "7S-2 4H-3"


def test_neighbours_in_the_suit_show_on_hover_and_on_selection(ui):
    ui.point_at(ui.card("5D"))
    assert marked(ui, theme.NEIGHBOUR) == ["4D", "6D"]
    ui.keys("2")
    assert marked(ui, theme.NEIGHBOUR) == ["7S", "9S"]


def test_automatic_play_is_off_until_it_is_turned_on(ui):
    ui.keys("6 e 6 f")
    ui.wait()
    assert ui.table.position.home == 0
    ui.profile.prefer(automatic_play=True)
    ui.wait()
    assert ui.table.position.home == 3


def test_automatic_play_does_not_snatch_back_a_card_taken_down_or_undone(ui):
    ui.profile.prefer(automatic_play=True)
    ui.keys("6 e 6 f")
    ui.wait()
    ui.drag(ui.card("2C"), ui.layout.slot(CELLS[7]).centre)
    ui.wait(2)
    assert ui.table.position.place_of(parse_card("2C")) == CELLS[7]
    ui.keys("8 f z")
    ui.wait(2)
    assert ui.table.position.place_of(parse_card("2C")) == CELLS[7]


def test_a_held_key_makes_one_move(ui):
    for _ in range(6):
        ui.send(pygame.KEYDOWN, key=pygame.K_6, scancode=0, mod=0)
    assert ui.played == ""


@pytest.mark.parametrize("interruption", ["resize", "focus", "undo", "dialog"])
def test_a_drag_that_is_interrupted_puts_the_card_back(ui, interruption):
    ui.keys("8 h")
    ui.press(ui.card("3D"))
    ui.point_at(ui.layout.slot(E).centre)
    if interruption == "resize":
        ui.resize((1300, 800))
    elif interruption == "focus":
        ui.send(pygame.WINDOWFOCUSLOST)
    else:
        ui.keys("z" if interruption == "undo" else "f1 escape")
    ui.release(ui.layout.slot(E).centre)
    ui.wait()
    assert ui.table.position.place_of(parse_card("3D")) == COLUMNS[5]
    assert dict(ui.drawn) == ui.layout.cards


def test_reduced_motion_has_no_flights(ui):
    ui.keys("6 e")
    assert dict(ui.drawn) != ui.layout.cards
    ui.profile.prefer(reduced_motion=True)
    ui.keys("6 f")
    assert (dict(ui.drawn), ui.table.animating) == (ui.layout.cards, False)


@pytest.mark.parametrize("seed", range(sample(2, 8)))
def test_after_any_input_the_drawn_cards_are_the_games(open_window, seed):
    rng, ui = random.Random(seed), open_window(size=(800, 600), automatic_play=seed % 2 == 1)
    ui.play(seed + 1)
    moves = 0
    for turn in range(1, sample(300, 800) + 1):
        spot = ui.card(rng.choice(PACK))
        legal = list(ui.table.position.legal_moves())
        match rng.randrange(9):
            case 0:
                ui.click(spot)
                ui.click(spot)
            case 1:
                ui.click(spot, button=3)
            case 2:
                ui.press(spot)
            case 3:
                ui.point_at(spot)
            case 4:
                ui.release(spot)
            case 5 | 6:
                ui.keys(rng.choice([*"12345678abcdefghzzzyur", "space", "left", "up", "return"]))
            case _ if legal:
                move = rng.choice(legal)
                ui.drag(ui.card(move.card), ui.layout.landing(move.to, move.card).centre)
        ui.wait(rng.choice([0.001, 0.02, 0.1]))
        moves = max(moves, ui.table.game.moves)
        assert sorted(card for card, _ in ui.drawn) == list(PACK)
        if turn % 20 == 0:
            ui.send(pygame.WINDOWFOCUSLOST)
            ui.wait(2, frame=1)
            assert ui.layout.position == ui.table.position
            assert ui.drawn == list(ui.layout.cards.items())
            ui.redrawn_whole()
    assert moves > 5
