import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eightoff.shared.engine.boards import format_board, parse_board
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import InputError
from eightoff.shared.text import decode
from tests.support import DATA, all_cards, cards, positions, rows

BOARD = format_board(deal(1))
LINES = BOARD.splitlines(keepends=True)
MID_GAME = rows("positions.jsonl")[0]["board"]  # its third column is empty

SPELLINGS = {
    "no colons": lambda text: text.replace("\n: ", "\n").replace("\n:\n", "\n\n"),
    "short labels": lambda text: text.replace("Foundations", "Founds").replace("Freecells", "FC"),
    "tens": lambda text: text.replace("T", "10"),
    "lower case": str.lower,
    "upper case": str.upper,
    "tabs": lambda text: text.replace(" ", "\t"),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "commas": lambda text: text.replace(" ", ", "),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "double spaced": lambda text: "\n" + text.replace("\n", "\n\n"),
    "indented": lambda text: "  " + text.replace("\n", "  \n  "),
    "title": lambda text: "Eight Off, deal 617: stuck as usual\n=====\n\n" + text,
    "title with a colon": lambda text: "Game: 2\n" + text,
    "note below": lambda text: text + "\nCan the 7S get out?\n",
    "comments": lambda text: "# AS 2S\n" + text,
    "suit signs": lambda text: text.translate(str.maketrans("CDHS", "♣♦♥♠")),
    "copied from a terminal": lambda text: text.replace("KS", "\x1b[32mKS\x1b[0m\x00"),
    "cells last": lambda text: "".join(text.splitlines(True)[2:] + text.splitlines(True)[:2]),
}


@given(positions())
def test_boards_round_trip(position):
    assert parse_board(format_board(position), position.rules) == position


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("board", [BOARD, MID_GAME], ids=["deal", "mid-game"])
def test_boards_as_people_write_them(board, spelling):
    assert format_board(parse_board(SPELLINGS[spelling](board))) == board


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_boards_as_editors_save_them(encoding):
    assert parse_board(decode(("Udlæg 1\n" + BOARD).encode(encoding))) == deal(1)
    assert decode(codecs.BOM_UTF16_BE + "æ♠".encode("utf-16-be")) == "æ♠"


def test_a_fresh_deal_needs_no_foundations():
    assert parse_board("".join(LINES[1:])) == deal(1)


def test_an_export_from_pysolfc():
    position = parse_board((DATA / "pysolfc-export.board").read_text())
    assert position.foundations == (1, 0, 0, 1)
    assert [str(card or "-") for card in position.cells] == "6S 3D - - 2H - 6H 2C".split()  # noqa: SIM905
    assert position.columns[5] == cards("7H QC")


def test_cells_are_fitted_to_the_variant():
    text = (DATA / "pysolfc-export.board").read_text()
    assert parse_board(text, Rules(cells=5)).cells == cards("6S 3D 6H 2C 2H")
    with pytest.raises(InputError, match="5 cards in cells, but this game has 4"):
        parse_board(text, Rules(cells=4))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (BOARD.replace("KC", "JD"), "Line 4: JD is there twice; it is also on line 3"),
        (BOARD.replace("S-0", "S-A"), "Line 8: AS is there twice; it is also on line 1"),
        (BOARD.replace(" KC", ""), r"Missing from the board: KC\."),
        (BOARD.replace("KC", "KX"), "Line 4: “KX” is not a card"),
        (BOARD.replace("\n: ", "\n").replace("JD", "1D"), "Line 3: “1D” is not a card"),
        (BOARD.replace("9C", "9"), "Line 2: “9” is not a card"),
        (BOARD.replace("H-0", "H-14"), "Line 1: “H-14” is not a foundation"),
        (BOARD.replace("H-0", "C-0"), "Line 1: the foundation C is given twice"),
        (BOARD.replace(" 7D TC", "\n: 7D TC"), "Line 11 is a ninth column"),
        ("", "no board here"),
        ("Dear Ann,\nsee you at seven.", "no board here"),
        (BOARD * 400, "limit is 64 KB"),
    ],
    ids=range(12),
)
def test_a_faulty_board_names_the_card_and_the_line(text, problem):
    with pytest.raises(InputError, match=problem):
        parse_board(text)


@given(st.integers(0, len(BOARD)), st.integers(0, 8), st.text(max_size=6) | st.text(" \n:-ACHS0"))
def test_a_damaged_board_is_refused_or_whole(start, length, patch):
    try:
        position = parse_board(BOARD[:start] + patch + BOARD[start + length :])
    except InputError as error:
        assert "\x1b" not in str(error)  # noqa: PT017
    else:
        assert all_cards(position) == list(PACK)
        assert (len(position.columns), len(position.cells)) == (8, 8)
