"""What each move of a game cost: 1 + the shortest win after it − the shortest win before it.

Positions of one game bound each other, since no move brings a win more than one move nearer. So
where a stretch of play is as short as can be, all of its moves are proved at once, and halving
finds the others.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.hindsight import last_winnable
from eightoff.shared.solver.par.shortest import fewest_conceivable, find_shortest
from eightoff.shared.solver.solving import (
    PROOF_BUDGET,
    WAITING_BUDGET,
    checked,
    search_for_par,
    solve_neatly,
)


class Price(NamedTuple):
    """What a move cost, and how to do better."""

    cost: int | None  # none unless it is proved, and none for a move that leaves no win
    better: tuple[Move, ...] = ()  # if it cost anything, a shortest win from just before it


def prices_of(start: Position, moves: Sequence[Move]) -> list[Price]:
    """One for each move. Under the variants, only the last few of a win can be proved."""
    line = list(accumulate(moves, Position.play, initial=start))
    last = last_winnable(line, WAITING_BUDGET)
    prices = _Pricing(line[: last + 1], moves[:last]).prices() if last else []
    return prices + [Price(None)] * (len(moves) - len(prices))


class _Pricing:
    """For each position of a line that can be won, the best win known and the least possible."""

    def __init__(self, line: Sequence[Position], moves: Sequence[Move]) -> None:
        self._line, self._moves = line, tuple(moves)
        ending = solve_neatly(line[-1], budget=WAITING_BUDGET).moves
        self._wins = [self._moves[index:] + ending for index in range(len(line))]
        self._least = [0] * len(line)

    def prices(self) -> list[Price]:
        last = len(self._moves)
        if self._line[0].rules.standard_but_for_cells:
            self._prove(last)
            self._prove(0)
            self._prove_between(0, last)
        else:
            for index, position in enumerate(self._line):
                self._learn(index, fewest_conceivable(position))
        return [self._price(index) for index in range(last)]

    def _prove_between(self, first: int, last: int) -> None:
        if last - first > 1:
            middle = (first + last) // 2
            self._prove(middle)
            # The later half first: its proofs are cheaper, and its wins help the earlier half.
            self._prove_between(middle, last)
            self._prove_between(first, middle)

    def _prove(self, index: int) -> None:
        if self._is_proved(index):
            return
        position = self._line[index]
        if index == 0 and (best := search_for_par(position)).proved:
            self._learn(index, len(best.moves), best.moves)
        elif index:
            self._learn(index, *find_shortest(position, len(self._wins[index]), PROOF_BUDGET))

    def _learn(self, index: int, at_least: int, win: Sequence[Move] | None = None) -> None:
        for later in range(index, len(self._line)):
            self._least[later] = max(self._least[later], at_least - (later - index))
        if win:
            for earlier in range(index + 1):
                if index - earlier + len(win) < len(self._wins[earlier]):
                    self._wins[earlier] = (*self._moves[earlier:index], *win)

    def _is_proved(self, index: int) -> bool:
        return self._least[index] == len(self._wins[index])

    def _price(self, index: int) -> Price:
        if not (self._is_proved(index) and self._is_proved(index + 1)):
            return Price(None)
        cost = 1 + self._least[index + 1] - self._least[index]
        return Price(cost, checked(self._line[index], self._wins[index]) if cost else ())
