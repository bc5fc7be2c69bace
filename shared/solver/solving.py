"""Picks the search that suits the rules, and has the engine check what it found."""

from collections.abc import Generator, Sequence
from typing import Literal, NamedTuple

from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.digging import Digging, find_plan
from eightoff.shared.solver.masks import Masks
from eightoff.shared.solver.par.beam import find_short_win
from eightoff.shared.solver.par.shortest import SearchResult, fewest_conceivable, find_shortest
from eightoff.shared.solver.spelling import spell_out
from eightoff.shared.solver.steps import tidy
from eightoff.shared.solver.variants.best_first import BestFirst

Verdict = Literal["winnable", "lost", "unknown"]

DEFAULT_BUDGET = 250_000
PROOF_BUDGET = 1_000_000
WAITING_BUDGET = 60_000  # a few seconds at most, for when someone waits for the answer
# Effort is counted in positions and never in seconds, so that par is the same on every computer.
_SHORT_WIDTH, _NEAT_WIDTH = 800, 60
_POSITIONS_PER_WIDTH = 12
# A search with a higher cost for each move finds a shorter win, and as a rule later.
_QUICKEST_MOVE_COST, _OTHER_MOVE_COSTS, _SHORT_MOVE_COSTS = 2, (12, 7), (6, 9, 12)
_OTHERS_SHARE = 8
_FIRST_TURN, _LONGEST_TURN = 250, 64_000  # in positions; between turns Ctrl-C is heard
_POSITIONS_A_PAUSE = 64  # about a millisecond's worth, if not compiled


class Solution(NamedTuple):
    """Whether a position can be won, and the moves that do it."""

    verdict: Verdict
    moves: tuple[Move, ...] = ()


class Shortest(NamedTuple):
    """A verdict, the best win that was found, and whether it is proved that none is shorter."""

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    proved: bool = False

    @property
    def par(self) -> int | None:
        return len(self.moves) if self.proved else None


def solve(position: Position, *, short: bool = False, budget: int = DEFAULT_BUDGET) -> Solution:
    """Find a win, or prove that there is none.

    Building by suit with kings-only columns is always decided. Under other rules the search
    gives up after `budget` positions, and answers `unknown`. With `short`, more time goes into
    finding a short win, which need not be the shortest.
    """
    return _solve(position, _SHORT_WIDTH if short else 0, budget)


def solve_neatly(position: Position, *, budget: int = DEFAULT_BUDGET) -> Solution:
    """A win that reads like good play, found quickly enough for a hint or a bot."""
    return _solve(position, _NEAT_WIDTH, budget)


def solve_shortest(position: Position, *, budget: int = PROOF_BUDGET) -> Shortest:
    """The win in the fewest moves, whose length is the position's par.

    If the proof needs more than `budget` positions, the win is that of `solve` with `short`. So it
    is under the variants, where it is proved only if it has no move to spare.
    """
    found = SearchResult(fewest_conceivable(position))
    if position.rules.standard_but_for_cells:
        verdict, moves = solve_neatly(position)
        if verdict == "lost":
            return Shortest(verdict)
        found = find_shortest(position, len(moves), budget)
        if found.moves or found.at_least == len(moves):
            return Shortest(verdict, checked(position, found.moves or moves), proved=True)
    verdict, moves = solve(position, short=True, budget=min(budget, DEFAULT_BUDGET))
    return Shortest(verdict, moves, verdict == "winnable" and len(moves) == found.at_least)


def search_for_par(opening: Position) -> Shortest:
    """With one budget wherever par is shown. Only a win that is `proved` is par."""
    budget = PROOF_BUDGET if opening.rules.standard_but_for_cells else WAITING_BUDGET
    return solve_shortest(opening, budget=budget)


def decide_in_steps(position: Position) -> Generator[None, None, Verdict]:
    """The verdict under rules that are standard but for the cells, with frequent pauses."""
    search = Digging(Masks(position), position.rules.cells)
    while search.advance(_POSITIONS_A_PAUSE):
        yield
    if (plan := search.plan()) is None:
        return "lost"
    checked(position, spell_out(position, plan))
    return "winnable"


def checked(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    if not position.play(*moves).won:
        raise AssertionError("the solver's moves do not win")
    return tuple(moves)


def search_every_move(position: Position, budget: int) -> Solution:
    """Under any rules. The win is not yet checked.

    A search that stays long in a dead end is seldom followed there by one that weighs its moves
    otherwise. So two of those get turns too, for a small part of the budget each.
    """
    main, positions = BestFirst(position, _QUICKEST_MOVE_COST), _FIRST_TURN
    others: list[BestFirst] = []
    while main.search_up_to(min(positions, budget)):
        if positions >= budget:
            return Solution("unknown")
        if positions <= budget // _OTHERS_SHARE:
            others = others or [BestFirst(position, cost) for cost in _OTHER_MOVE_COSTS]
            for other in others:
                if not other.search_up_to(positions):
                    return _outcome(other)
        positions += min(positions, _LONGEST_TURN)
    return _outcome(main)


def _outcome(ended: BestFirst) -> Solution:
    win = ended.win()
    return Solution("lost") if win is None else Solution("winnable", tuple(win))


def _solve(position: Position, width: int, budget: int) -> Solution:
    rules, masks = position.rules, Masks(position)
    moves: Sequence[Move]
    # Opening the empty columns to any card only adds moves, so a kings-only win stands.
    if rules.build == "suit" and (plan := find_plan(masks, rules.cells)) is not None:
        moves = spell_out(position, plan)
    elif rules.standard_but_for_cells:
        return Solution("lost")
    else:
        verdict, moves = search_every_move(position, budget)
        if verdict != "winnable":
            return Solution(verdict)
    if width:
        moves = _shorten(position, moves, width)
    return Solution("winnable", checked(position, moves))


def _shorten(position: Position, moves: Sequence[Move], width: int) -> list[Move]:
    if position.rules.build == "suit":
        moves = find_short_win(position, width, len(moves)) or moves
    if not position.rules.standard_but_for_cells:
        for move_cost in _SHORT_MOVE_COSTS:
            search = BestFirst(position, move_cost)
            search.search_up_to(width * _POSITIONS_PER_WIDTH)
            moves = min(moves, search.win() or moves, key=len)
    return tidy(position, moves)
