"""What each move cost, against proving every position afresh."""

import pytest

from eightoff.shared.api import deal
from eightoff.shared.solver.costs import prices_of
from tests.support import moves, rows


@pytest.mark.parametrize("row", rows("move-costs.jsonl"), ids=lambda row: str(row["deal"]))
def test_games_get_the_costs_that_proving_each_position_gave(row):
    prices = prices_of(deal(row["deal"]), moves(" ".join(row["moves"])))
    assert [price.cost for price in prices] == row["costs"]
