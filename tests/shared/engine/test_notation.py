import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.moves import MOVES
from eightoff.shared.engine.notation import parse_card, parse_move
from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import InputError
from eightoff.shared.formats.movelists import parse_move_list, replay
from eightoff.shared.text import printable
from tests.support import DATA, moves, require


def test_every_card_and_move_round_trips():
    for card in PACK:
        assert parse_card(str(card)) is card
        for move in MOVES[card]:
            assert parse_move(str(move)) == parse_move(str(move).lower()) == move


@pytest.mark.parametrize("typed", ["10H-up", "th-UP", "10♥-up", "T♥\ufe0f–up", " TH - up "])
def test_moves_as_people_type_them(typed):
    assert str(parse_move(typed)) == "TH-up"


@pytest.mark.parametrize("typed", ["", "7S", "7S-9", "7S-0", "7S-i", "1S-3", "7X-3", "7S-3-4"])
def test_malformed_moves(typed):
    with pytest.raises(InputError, match="is not a move"):
        parse_move(typed)


@pytest.mark.parametrize(
    "text",
    [
        "3D-e 2C-f AC-up",
        "3D-e\r\n2C-f\r\n\r\nAC-up\r\n",
        "3d-E, 2♣-f; ac – up",
        "My best game\n1. 3D-e\n2. 2C-f  # frees the ace\n3) AC-up",
        '{"verdict": "winnable", "moves": ["3D-e", "2C-f", "AC-up"]}',
    ],
)
def test_lists_of_moves(text):
    assert tuple(parse_move_list(text)) == moves("3D-e 2C-f AC-up")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("3D-e\n2C-z", "Line 2: “2C-Z” is not a move"),
        ("3X-e\n2C-f", "Line 1: “3X-E” is not a move"),
        ("3D-e\nhello", "Line 2: “HELLO”"),
        ("3D-e 8H", "Line 1: “8H”"),
        ("nothing but words", "Line 1: “NOTHING”"),
    ],
)
def test_a_slip_in_a_list_names_its_line(text, problem):
    with pytest.raises(InputError, match=problem):
        parse_move_list(text)


def test_a_solution_from_freecell_solver():
    solution = parse_move_list((DATA / "deal-1.fc-solve-solution.txt").read_text())
    end, played, error = replay(deal(1), solution)
    assert (end.won, len(played), error) == (True, 106, None)


@pytest.mark.parametrize("form", ["sn", "long"])
def test_freecell_solvers_other_forms(form):
    solution = parse_move_list((DATA / f"deal-200.fc-solve-{form}.txt").read_text())
    end, played, error = replay(deal(200), solution)
    assert (end.won, len(played), error) == (True, 132, None)


@pytest.mark.parametrize("empty", ["kings", "any"])
@pytest.mark.parametrize("number", [2, 3, 200, 617])
def test_every_form_of_a_solution_gives_the_same_moves(number, empty):
    require("fc-solve")
    opening, replays = deal(number, Rules(empty=empty)), []
    for form in ("-m", "-m -sn", "-m -snx", "-m -sam", "-m -sn -sam -p -t"):
        command = f"fc-solve -g eight_off --empty-stacks-filled-by {empty} {form}".split()
        printed = subprocess.check_output(command, input=format_board(opening), text=True)
        replays.append(replay(opening, parse_move_list(printed)))
    assert replays[0].position.won
    assert replays == [replays[0]] * 5


def test_a_sentence_moves_as_many_cards_as_it_says():
    text = (DATA / "deal-200.fc-solve-long.txt").read_text().replace("Move 2 cards", "Move 1 cards")
    _, played, error = replay(deal(200), listed := parse_move_list(text))
    assert error is not None
    assert str(listed[len(played)]).startswith("“Move 1 cards from stack")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Move a card from stack 8 to freecell 0", "Line 1: .* numbered 0 to 7"),
        ("-=-=-=\nFoundations: H-0 C-0 D-0 S-0\n: 4S 9C", "run fc-solve with -m"),
    ],
)
def test_solutions_that_cannot_be_followed(text, problem):
    with pytest.raises(InputError, match=problem):
        parse_move_list(text)


@given(st.text() | st.text("12345678abcdefghkvupACDHST-♠ \n#.,"))
def test_any_text_is_read_or_refused(text):
    try:
        listed = parse_move_list(text)
    except InputError as error:
        assert printable(str(error)) == str(error)  # noqa: PT017
    else:
        _, played, error = replay(deal(1), listed)
        assert (len(played) == len(listed)) == (error is None)
