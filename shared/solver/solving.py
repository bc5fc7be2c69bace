"""Picks the search that suits the rules, and has the engine check what it found."""

from dataclasses import replace
from typing import Literal, NamedTuple

from eightoff.shared.moves import Move
from eightoff.shared.rules import Position
from eightoff.shared.solver import digging, general

Verdict = Literal["winnable", "lost", "unknown"]

DEFAULT_BUDGET = 250_000


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()


def solve(position: Position, *, budget: int = DEFAULT_BUDGET) -> Solution:
    """Find a win, or prove that there is none.

    Building by suit with kings-only columns is always decided. Under other rules the search
    keeps at most `budget` positions, and answers `unknown` when they are spent.
    """
    rules = position.rules
    moves = None
    if rules.build == "suit":
        # Opening the empty columns to any card only adds moves, so a kings-only win stands.
        moves = digging.find_win(position._replace(rules=replace(rules, empty="kings")))
    if moves is None and (rules.build, rules.empty) != ("suit", "kings"):
        try:
            moves = general.find_win(position, budget)
        except general.BudgetSpentError:
            return Solution("unknown")
    if moves is None:
        return Solution("lost")
    if not position.play(*moves).won:
        raise AssertionError("the solver's moves do not win")
    return Solution("winnable", tuple(moves))
