"""The proof of par, against a search that knows nothing but the rules."""

import json
import random

import pytest
from click.testing import CliRunner

from eightoff.client.cli import solving
from eightoff.shared.api import Rules, deal, format_board, solve, solve_shortest
from eightoff.shared.solver.par.shortest import fewest_conceivable, find_shortest
from tests.shared.solver.breadth_first import (
    compare,
    fewest_moves,
    one_move_on,
    plain,
    small_position,
)
from tests.support import moves, sample, sketch, wander

KNOWN_WINS = {11: 74, 24: 78, 27: 85, 29: 73, 37: 78, 64: 70, 69: 79, 72: 74, 92: 80, 95: 78}


@pytest.mark.slow
@pytest.mark.parametrize(("number", "length"), KNOWN_WINS.items())
def test_par_is_no_longer_than_a_win_that_is_known(number, length):
    verdict, win, proved = solve_shortest(deal(number))
    assert (verdict, proved, deal(number).play(*win).won) == ("winnable", True, True)
    assert fewest_conceivable(deal(number)) <= len(win) <= length


@pytest.mark.slow
@pytest.mark.parametrize("cells", range(4, 9))
def test_small_positions_get_the_length_that_breadth_first_finds(cells):
    rng = random.Random(cells)
    assert {compare(rng, cells) for _ in range(sample(20, 100))} >= {0, 1}


def test_the_breadth_first_search_has_the_moves_of_the_engine_and_finds_a_win():
    rng = random.Random(1)
    for cells in [*range(4, 9)] * 40:
        position = wander(small_position(rng, cells), rng.randrange(9), rng)
        legal = {plain(position.play(move)) for move in position.legal_moves()}
        assert {*one_move_on(plain(position), cells), plain(position)} == {*legal, plain(position)}
    assert fewest_moves(sketch("KS TS QS JS", up="KC KD KH 9S"), 9, 10**6) == 6


def test_a_run_goes_to_the_cells_a_card_at_a_time_and_onto_a_column_at_once():
    to_cells = sketch("KS TS QS JS", up="KC KD KH 9S")
    to_column = sketch("TS QS JS", "KS", up="KC KD KH 9S")
    assert len(solve_shortest(to_cells).moves) == 4 + 2
    assert solve_shortest(to_column).moves == moves("QS-2 TS-up JS-up QS-up KS-up")


@pytest.mark.parametrize(
    ("position", "cost"),
    [
        (  # a run goes to a cell although its parent is free
            sketch(
                "4C",
                "6C JH JC",
                "5H TC",
                "5C QH",
                "3C 9C",
                "6H 9H",
                "TH KH KC",
                "7H",
                cells="QC 8C 7C 8H",
                up="2C KD 4H KS",
                rules=Rules(6),
            ),
            6,
        ),
        (  # a king gives its column to another
            sketch(
                "KC",
                "QC TH 5D 5S KH QH JH",
                "KD QD",
                "TD 9D",
                "7D 6D",
                "KS QS",
                "TS 9S",
                "7S 6S",
                cells="JD 8D JS 8S",
                up="JC 4D 9H 4S",
            ),
            2,
        ),
    ],
)
def test_moves_that_only_a_shortest_win_needs(position, cost):
    length = 52 - position.home + cost
    assert len(find_shortest(position, 99, 10**6).moves) == length
    assert fewest_moves(position, length, 10**6) == length


def test_past_its_budget_it_gives_the_short_win_unproved():
    assert solve_shortest(deal(11), budget=50) == (*solve(deal(11), short=True), False)
    assert solve_shortest(deal(465)) == ("lost", (), False)


@pytest.mark.parametrize("rules", [Rules(empty="any"), Rules(build="alternating")], ids=str)
def test_a_variant_is_proved_only_by_a_win_with_no_move_to_spare(rules):
    _, win, proved = solve_shortest(deal(5, rules))
    assert (deal(5, rules).play(*win).won, proved) == (True, False)
    assert solve_shortest(sketch("KS QS", up="KC KD KH JS", rules=rules)).proved


@pytest.mark.parametrize(("flags", "proved"), [((), True), (("--budget", "9"), False)])
def test_the_command_says_whether_it_is_proved(flags, proved):
    def run(*more, **options):
        return CliRunner().invoke(solving.solve, [*flags, *more], **options).output

    answer = json.loads(run("29", "--shortest", "--json"))
    assert (answer["proved"], answer["grade"] is not None) == (proved, True)
    assert deal(29).play(*moves(" ".join(answer["moves"]))).won
    assert "proved" not in json.loads(run("29", "--short", "--json"))
    said = run("--board", "-", "--shortest", input=format_board(deal(29)))
    assert ("no win is shorter" in said) == proved
