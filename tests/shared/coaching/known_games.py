"""Games whose lessons are known."""

from functools import reduce

from eightoff.shared.api import Game, deal
from tests.support import moves, rows

_WON = next(row for row in rows("move-costs.jsonl") if row["deal"] == 104)
_LOST = rows("lost-games.jsonl")[0]

# Its move 27, the 3 of spades to a cell, cost 10, and no other cost more than 2.
WON_DEAL, WON = _WON["deal"], moves(" ".join(_WON["moves"]))
WON_GAME = reduce(Game.act, WON, Game.begin(deal(WON_DEAL)))
# Its move 39 lost.
LOST_DEAL, LOST = _LOST["deal"], moves(" ".join(_LOST["moves"]))
