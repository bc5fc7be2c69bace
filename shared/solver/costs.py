"""What each move of a game cost: 1 + the shortest win after it − the shortest win before it.

Positions of one game bound each other, since no move brings a win more than one move nearer. Par
gives each a least length. Then, from the end of the game backwards, each gets a win from the next,
and is searched only for a shorter one. Where the two lengths meet, there is nothing to search for.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.hindsight import Hindsight
from eightoff.shared.solver.par.shortest import fewest_conceivable, find_shortest
from eightoff.shared.solver.solving import (
    PROOF_BUDGET,
    WAITING_BUDGET,
    checked,
    solve_neatly,
)
from eightoff.shared.solver.steps import canonical, moves_for, steps_of

_GAME_BUDGET = 8 * PROOF_BUDGET  # for all of its searches together


class Price(NamedTuple):
    """What a move cost, and how to do better."""

    cost: int | None  # none unless it is proved, and none for a move that leaves no win
    better: tuple[Move, ...] = ()  # if it cost anything, a shortest win from just before it


def prices_of(
    start: Position, moves: Sequence[Move], hindsight: Hindsight | None = None
) -> list[Price]:
    """One for each move. Under the variants, only the last few of a win can be proved.

    A caller that wants the game's verdicts too gives its `hindsight`, so they are found once.
    """
    line = list(accumulate(moves, Position.play, initial=start))
    alive = (hindsight or Hindsight(WAITING_BUDGET)).verdicts(line).count("winnable")
    prices = _Pricing(line[:alive], moves[: alive - 1]).prices() if alive > 1 else []
    return prices + [Price(None)] * (len(moves) - len(prices))


class _Pricing:
    """For each position of a line that can be won, the best win known and the least possible."""

    def __init__(self, line: Sequence[Position], moves: Sequence[Move]) -> None:
        self._line, self._moves = line, tuple(moves)
        self._budget = _GAME_BUDGET
        self._searched: dict[object, int] = {}  # an index, by its canonical position
        self._least = [0] * len(line)
        # Each win follows the game up to some index, and there goes its own way.
        ending = solve_neatly(line[-1], budget=WAITING_BUDGET).moves
        self._wins = [(len(moves), ending)] * len(line)

    def prices(self) -> list[Price]:
        last = len(self._moves)
        if self._line[0].rules.standard_but_for_cells:
            self._learn(0, 0, solve_neatly(self._line[0]).moves)
            self._prove(0)
            self._prove(last)
            for index in reversed(range(last)):
                if 1 + self._most(index + 1) < self._most(index):
                    self._wins[index] = self._wins[index + 1]
                self._prove(index)
        else:
            for index, position in enumerate(self._line):
                self._learn(index, fewest_conceivable(position))
        return [self._price(index) for index in range(last)]

    def _prove(self, index: int) -> None:
        position = self._line[index]
        again = self._searched.setdefault(canonical(position), index)
        if self._is_proved(index):
            return
        if again != index:  # the game went round in a circle
            steps = steps_of(self._line[again], self._win(again))
            self._learn(index, self._least[again], moves_for(position, steps))
        elif self._budget > 0:
            found = find_shortest(position, self._most(index), min(self._budget, PROOF_BUDGET))
            self._budget -= found.positions
            self._learn(index, found.at_least, found.moves)

    def _learn(self, index: int, at_least: int, win: Sequence[Move] | None = None) -> None:
        """The bound is passed on to the positions around it."""
        for later in range(index, len(self._line)):
            if at_least - (later - index) <= self._least[later]:
                break
            self._least[later] = at_least - (later - index)
        if win and len(win) < self._most(index):
            self._wins[index] = index, tuple(win)
        # Built by suit, a card that goes up costs nothing, so the bound holds before it too.
        while index and self._moves[index - 1].to == UP and self._line[0].rules.build == "suit":
            index -= 1
            self._least[index] = max(self._least[index], self._least[index + 1] + 1)

    def _win(self, index: int) -> tuple[Move, ...]:
        parting, rest = self._wins[index]
        return self._moves[index:parting] + rest

    def _most(self, index: int) -> int:
        parting, rest = self._wins[index]
        return parting - index + len(rest)

    def _is_proved(self, index: int) -> bool:
        return self._least[index] == self._most(index)

    def _price(self, index: int) -> Price:
        if not (self._is_proved(index) and self._is_proved(index + 1)):
            return Price(None)
        if not (cost := 1 + self._least[index + 1] - self._least[index]):
            return Price(0)
        return Price(cost, checked(self._line[index], self._win(index)))
