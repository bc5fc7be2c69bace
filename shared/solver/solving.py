"""Picks the search that suits the rules, and has the engine check what it found."""

from contextlib import suppress
from typing import Literal, NamedTuple

from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver import general
from eightoff.shared.solver.beam import find_short_win
from eightoff.shared.solver.digging import find_plan
from eightoff.shared.solver.masks import masks_of
from eightoff.shared.solver.spelling import spell_out
from eightoff.shared.solver.steps import tidy

Verdict = Literal["winnable", "lost", "unknown"]

DEFAULT_BUDGET = 250_000
# Effort is counted in positions and never in seconds, so that par is the same on every computer.
_PAR_WIDTH, _NEAT_WIDTH = 800, 60
_POSITIONS_PER_WIDTH = 12


class Solution(NamedTuple):
    """Whether a position can be won, and the moves that do it."""

    verdict: Verdict
    moves: tuple[Move, ...] = ()


def solve(position: Position, *, short: bool = False, budget: int = DEFAULT_BUDGET) -> Solution:
    """Find a win, or prove that there is none.

    Building by suit with kings-only columns is always decided. Under other rules the search
    keeps at most `budget` positions, and answers `unknown` when they are spent. With `short`,
    up to half a second goes into finding a short win, whose length is the position's par.
    """
    return _solve(position, _PAR_WIDTH if short else 0, budget)


def solve_neatly(position: Position, *, budget: int = DEFAULT_BUDGET) -> Solution:
    """A win that reads like good play, found quickly enough for a hint or a bot."""
    return _solve(position, _NEAT_WIDTH, budget)


def _solve(position: Position, width: int, budget: int) -> Solution:
    rules = position.rules
    moves = None
    if rules.build == "suit":
        # Opening the empty columns to any card only adds moves, so a kings-only win stands.
        plan = find_plan(masks_of(position), rules.cells)
        moves = None if plan is None else spell_out(position, plan)
    if moves is None and (rules.build, rules.empty) != ("suit", "kings"):
        try:
            moves = tidy(position, found) if (found := general.find_win(position, budget)) else None
        except general.BudgetSpentError:
            return Solution("unknown")
    if moves is None:
        return Solution("winnable" if position.won else "lost")
    if width:
        moves = tidy(position, _shorten(position, moves, width))
    if not position.play(*moves).won:
        raise AssertionError("the solver's moves do not win")
    return Solution("winnable", tuple(moves))


def _shorten(position: Position, moves: list[Move], width: int) -> list[Move]:
    if position.rules.build == "suit":
        moves = find_short_win(position, width, len(moves)) or moves
    if (position.rules.build, position.rules.empty) != ("suit", "kings"):
        budget = width * _POSITIONS_PER_WIDTH
        for move_cost in (2, 3, 4):
            with suppress(general.BudgetSpentError):
                found = general.find_win(position, budget, move_cost)
                moves = min(moves, found or moves, key=len)
    return moves
