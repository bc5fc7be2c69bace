import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eightoff.shared.engine.autoplay import (
    finishing_moves,
    is_stuck,
    obvious_move,
    sweep,
    with_automatic_play,
)
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command, Game, format_action, parse_action
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.errors import EightOffError, IllegalMoveError, InputError
from eightoff.shared.protocol.parts import GameView
from tests.support import cards, moves, positions, sketch

ALTERNATING = Rules(build="alternating")


def played(*actions):
    game = Game.begin(deal(1))
    for action in actions:
        game = game.act(parse_action(action))
    return game


@given(positions(), st.integers(0, 2**32))
def test_undo_and_redo_restore_every_position(start, seed):
    rng, game, line = random.Random(seed), Game.begin(start), [start]
    while len(line) < 70 and (legal := list(game.position.legal_moves())):
        game = game.act(with_automatic_play(game.position, rng.choice(legal)))
        line.append(game.position)
    for earlier in line[-2::-1]:
        game = game.act(Command.UNDO)
        assert game.position == earlier
        assert game.moves == sum(map(len, game.plays[: game.depth]))
    assert GameView.of(game).replay() == game
    for later in line[1:]:
        game = game.act(Command.REDO)
        assert game.position == later


def test_each_card_sent_up_is_a_move_but_one_undo_takes_back_the_action():
    game = played("3D-e", "2C-f AC-up 2C-up AS-up")
    assert (game.moves, game.position.home) == (5, 3)
    assert (game.act(Command.UNDO).moves, game.act(Command.UNDO).position.home) == (1, 0)


def test_redo_counts_every_move_of_the_action_again():
    assert played("3D-e", "2C-f AC-up 2C-up AS-up", "undo", "redo").moves == 5


def test_undo_follows_the_new_line_of_a_long_game():
    old, new = ["3D-e", "3D-f"] * 20, ["TC-e", "TC-f"] * 20
    assert played(*old, "restart", *new, "undo").position == played("TC-e").position


@pytest.mark.parametrize("action", ["", "9C-a AH-up 9D-b"])
def test_an_action_is_one_move_and_then_only_cards_going_up(action):
    with pytest.raises(IllegalMoveError, match="one move"):
        Game.begin(sketch("AH 9C", "9D")).act(moves(action))


def test_the_longest_action_is_a_move_and_the_whole_pack():
    assert len(parse_action("KS-a" + " AS-up" * 52)) == 53
    with pytest.raises(InputError):
        parse_action("KS-a" + " AS-up" * 53)


def test_a_run_is_one_move():
    assert Game.begin(sketch("7S 6S 5S", "8S")).act(moves("7S-2")).moves == 1


def test_a_new_move_ends_redo():
    assert played("3D-e", "undo").can_redo
    assert not played("3D-e", "undo", "TC-e").can_redo


def test_a_restart_can_be_redone():
    assert played("3D-e", "2C-f", "restart").position == deal(1)
    assert played("3D-e", "2C-f", "restart", "redo", "redo") == played("3D-e", "2C-f")


@pytest.mark.parametrize("action", ["undo", "redo", "restart", "3D-e 2C-f", "3D-e 2C-up"])
def test_actions_that_cannot_be_taken(action):
    with pytest.raises(IllegalMoveError):
        played(action)


@pytest.mark.parametrize("text", ["undo", "restart", "7S-3", "2C-f AC-up"])
def test_actions_as_text(text):
    assert format_action(parse_action(text)) == text


@pytest.mark.parametrize(("plays", "undone"), [(("KS-up",), 0), (("undo",), 0), (("3D-e",), 2)])
def test_a_record_that_does_not_add_up(plays, undone):
    with pytest.raises(EightOffError):
        GameView(STANDARD, GameView.of(played()).board, plays, undone).replay()


def test_automatic_play_spares_a_card_just_taken_down_until_the_next_move():
    position = sketch("6H", "9C", up="5H")
    down = with_automatic_play(position, *moves("5H-1"))
    assert down == moves("5H-1")
    assert with_automatic_play(position.play(*down), *moves("9C-a")) == moves("9C-a 5H-up 6H-up")


@pytest.mark.parametrize(
    ("card", "up", "goes"),
    [
        ("2H", "AH", True),
        ("3H", "2H", False),
        ("5H", "4H 2D 4C 4S", True),
        ("5H", "4H 4D 4C 3S", False),
        ("5H", "4H 4D 3C 4S", False),
        ("5H", "4H AD 4C 4S", False),
    ],
)
def test_automatic_play_keeps_what_another_colour_may_need(card, up, goes):
    (move,), sent_up = moves("9C-a"), moves(f"{card}-up")
    position = sketch(f"{card} 9C", up=up, rules=ALTERNATING)
    assert with_automatic_play(position, move)[1:] == (sent_up if goes else ())
    assert sweep(sketch(card, up=up), only_safe=True) == sent_up


def test_finishing_is_offered_only_when_sending_up_is_enough():
    assert finishing_moves(sketch("KH KS QS", up="KC KD QH JS")) == moves("QS-up KS-up KH-up")
    assert finishing_moves(sketch("QS KS", "KH", up="KC KD QH JS")) == ()


def test_finishing_sends_up_cards_that_automatic_play_would_keep():
    assert len(finishing_moves(sketch("KS QS JS KH", up="KC KD QH TS", rules=ALTERNATING))) == 4


@pytest.mark.parametrize(
    ("card", "expected"),
    [("AH", "AH-up"), ("7S", "7S-4"), ("9D", "9D-b"), ("KC", "KC-8"), ("KD", "KD-b"), ("4C", None)],
)
def test_the_obvious_move(card, expected):
    position = sketch("AH", "2H", "7S", "8S", "9D", "3D KC", "KD", cells="4C")
    assert obvious_move(position, *cards(card)) == (expected and moves(expected)[0])


def test_the_obvious_move_builds_before_it_takes_an_empty_column():
    position = sketch("", "8S", "2H 7S", rules=Rules(empty="any"))
    assert obvious_move(position, *cards("7S")) == moves("7S-2")[0]


@pytest.mark.parametrize(
    ("column", "up", "build", "stuck"),
    [
        ("6S", "5H", "suit", True),
        ("6S", "5S", "suit", False),
        ("KS", "KH", "suit", True),  # either king could take an empty column, to no end
        ("6S", "5H", "alternating", False),  # 5H can come down and hold a card
    ],
)
def test_a_game_is_stuck_when_no_move_can_help(column, up, build, stuck):
    position = sketch(column, cells="9C 9D JC JD", up=up, rules=Rules(4, build=build))
    assert is_stuck(position) == stuck


def test_a_won_game_is_not_stuck():
    assert not is_stuck(sketch(up="KC KD KH KS"))
