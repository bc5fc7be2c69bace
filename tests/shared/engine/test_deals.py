import json

import pytest

from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.deals import MAX_DEAL, deal, parse_deal_number
from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import InputError
from tests.support import DATA, cards

BOARDS = json.loads((DATA / "deals.json").read_text())


@pytest.mark.parametrize("number", BOARDS)
def test_a_number_means_the_same_cards_as_in_other_programs(number):
    assert format_board(deal(int(number))) == BOARDS[number]


@pytest.mark.parametrize("cells", range(4, 9))
def test_four_cells_are_filled_however_many_there_are(cells):
    assert deal(1, Rules(cells)).cells == cards("6S 9C 2H 6H") + (None,) * (cells - 4)


@pytest.mark.parametrize(
    "typed",
    [
        "5000",
        " 5000\n",
        "#5000",
        "# 5000",
        "ms5000",
        "MS 5000",
        "#ms5000",
        "05000",
        "5.000",
        "5,000",
        "5 000",
        "5\u00a0000",
        "5\u202f000",
        "5'000",
        "５０００",
    ],
)
def test_numbers_as_people_type_them(typed):
    assert parse_deal_number(typed) == 5000


def test_the_highest_number():
    assert parse_deal_number("8.589.934.591") == MAX_DEAL


@pytest.mark.parametrize("typed", ["", "#", "six", "-1", "1.5", "5,00", "1e3", "1_000", "9" * 9000])
def test_what_is_not_a_number_is_not_guessed_at(typed):
    with pytest.raises(InputError, match="not a deal number"):
        parse_deal_number(typed)


@pytest.mark.parametrize("number", [0, MAX_DEAL + 1])
def test_numbers_out_of_range(number):
    with pytest.raises(InputError, match="from 1 to 8,589,934,591"):
        parse_deal_number(str(number))
    with pytest.raises(InputError):
        deal(number)
