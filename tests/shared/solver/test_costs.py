"""What each move cost, against proving every position afresh."""

import random
from itertools import accumulate, pairwise

import pytest

from eightoff.shared.api import Position, Rules, deal, solve, solve_shortest
from eightoff.shared.solver import costs
from eightoff.shared.solver.choosing import first_winnable
from eightoff.shared.solver.costs import prices_of
from eightoff.shared.solver.par.shortest import find_shortest
from tests.recordings import dithering_win
from tests.support import moves, rows, sample, sketch


@pytest.mark.parametrize("row", rows("move-costs.jsonl"), ids=lambda row: str(row["deal"]))
def test_games_get_the_costs_that_proving_each_position_gave(row):
    prices = prices_of(deal(row["deal"]), moves(" ".join(row["moves"])))
    assert [price.cost for price in prices] == row["costs"]


@pytest.mark.parametrize("cells", [6, 8])
@pytest.mark.parametrize("seed", range(sample(3, 40)))
def test_a_cost_is_the_difference_between_two_shortest_wins(seed, cells):
    rng = random.Random(seed)
    number = first_winnable(range(100 * seed + 1, 100 * seed + 99), Rules(cells))
    win = dithering_win(deal(number, Rules(cells)), rng, slips=15)
    # From where each proof is quick also uncompiled, and sometimes not to the end.
    start, played = deal(number, Rules(cells)).play(*win[:25]), win[25 : rng.choice([-40, None])]
    line = list(accumulate(played, Position.play, initial=start))
    pars = [solve_shortest(position).par for position in line]
    prices = prices_of(start, played)
    assert [price.cost for price in prices] == [1 + after - par for par, after in pairwise(pars)]
    for position, par, price in zip(line, pars, prices, strict=False):
        if price.cost:
            assert (position.play(*price.better).won, len(price.better)) == (True, par)


@pytest.mark.parametrize("budget", ["PROOF_BUDGET", "_GAME_BUDGET"])
@pytest.mark.parametrize("positions", [0, 30, 300])
def test_past_a_budget_a_cost_is_left_out_and_never_wrong(monkeypatch, budget, positions):
    monkeypatch.setattr(costs, budget, positions)
    row = rows("move-costs.jsonl")[2]
    found = [price.cost for price in prices_of(deal(row["deal"]), moves(" ".join(row["moves"])))]
    assert None in found
    assert all(cost in (None, right) for cost, right in zip(found, row["costs"], strict=True))


def test_nothing_is_priced_from_the_move_that_lost():
    row = rows("lost-games.jsonl")[0]
    prices = prices_of(deal(row["deal"]), moves(" ".join(row["moves"])))
    priced = [number for number, price in enumerate(prices, start=1) if price.cost is not None]
    assert priced == list(range(1, row["fatal_move"]))


def test_a_position_that_comes_again_is_not_searched_again(monkeypatch):
    searched = []

    def search(position, *limits):
        searched.append(position)
        return find_shortest(position, *limits)

    monkeypatch.setattr(costs, "find_shortest", search)
    card = deal(104).cells[0]
    prices = prices_of(deal(104), moves(f"{card}-e {card}-f {card}-a " * 100))
    assert ({price.cost for price in prices}, len(searched)) == ({1}, 1)


def test_a_deal_that_cannot_be_won_has_no_costs():
    move = next(deal(465).legal_moves())
    assert prices_of(deal(465), [move]) == [(None, ())]
    assert prices_of(deal(1), []) == []


def test_taking_a_card_down_costs_the_move_and_the_one_that_puts_it_back():
    start = sketch("KS", up="KC KD KH QS")
    assert [price.cost for price in prices_of(start, moves("QS-a QS-up KS-up"))] == [2, 0, 0]


@pytest.mark.parametrize("rules", [Rules(empty="any"), Rules(build="alternating")], ids=str)
def test_under_a_variant_only_the_end_of_a_win_is_proved(rules):
    win = solve(deal(5, rules)).moves
    found = [price.cost for price in prices_of(deal(5, rules), win)]
    assert (found[0], found[-1]) == (None, 0)
