"""Making puzzles: from any deal, or from a move that lost a game or cost moves."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from eightoff.shared.coaching.costly_moves import debrief_of
from eightoff.shared.coaching.puzzles import (
    LEVELS,
    Level,
    Puzzle,
    cost_of,
    digs,
    needs_more_than,
    settling_moves,
    swept,
)
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.cards import KING
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.choosing import HIGHEST_RANDOM_DEAL
from eightoff.shared.solver.hindsight import last_winnable
from eightoff.shared.solver.solving import solve, solve_neatly

RandBelow = Callable[[int], int]
_WIN_IN: dict[Level, tuple[int, ...]] = {"easy": (2,), "medium": (3, 4), "hard": (5, 6)}
_FEWEST_CHOICES = 4


def compose(level: Level, randbelow: RandBelow, *, to_win: bool) -> Puzzle:
    kind = _win_in_so_many if to_win else _one_keeps_it_alive
    while True:
        if puzzle := next(kind(deal(randbelow(HIGHEST_RANDOM_DEAL) + 1), level, randbelow), None):
            return puzzle


def from_lost_game(game: Game, number: int | None) -> Puzzle | None:
    """The position before the move that lost it, if one did."""
    rules = game.start.rules
    if not rules.standard_but_for_cells or _is_alive(game.position):
        return None
    line = list(accumulate(game.line, Position.play, initial=game.start))
    if (last := last_winnable(line)) is None:
        return None
    return Puzzle(format_board(swept(line[last])), deal=number, cells=rules.cells)


def from_costly_move(game: Game, number: int | None) -> Puzzle | None:
    """The position before the costliest move that still tempts once the cards have gone up."""
    rules = game.start.rules
    if not rules.standard_but_for_cells:
        return None
    debrief = debrief_of(game.start, game.line)
    for costly in sorted(debrief.costly, key=lambda costly: -(costly.cost or 0)):
        position, win_in = swept(costly.position), cost_of(costly.line)
        is_slip = costly.fault is not None and costly.fault.kind in ("down", "idle", "up")
        if is_slip or not costly.cost or not win_in or not position.allows(costly.played):
            continue
        if needs_more_than(position.play(costly.played), win_in - 1):
            return Puzzle(format_board(position), win_in, deal=number, cells=rules.cells)
    return None


def _is_alive(position: Position) -> bool:
    return solve(position).verdict == "winnable"


def _one_keeps_it_alive(position: Position, level: Level, randbelow: RandBelow) -> Iterator[Puzzle]:
    """Careless play soon leaves just one way on. It is harder the more a wrong one tempts."""
    alive: Sequence[tuple[Move, ...]] = [()] if _is_alive(position) else []
    while alive:
        position = position.play(*alive[randbelow(len(alive))])
        position = position.play(*settling_moves(position))
        choices = digs(position)
        alive = [dig for dig in choices if _is_alive(position.play(*dig))]
        if len(alive) == 1 == len(alive[0]) and len(choices) >= _FEWEST_CHOICES:
            tempting = [dig for dig in choices if _pays_at_once(position, dig)]
            hardness = 0
            if alive[0] not in tempting:
                hardness += 1
            if any(dig != alive[0] for dig in tempting):
                hardness += 1
            if LEVELS[hardness] == level and not _kings_compete(position):
                yield Puzzle(format_board(position), level=level)


def _pays_at_once(position: Position, dig: tuple[Move, ...]) -> bool:
    return dig[-1].to.is_column or bool(settling_moves(position.play(*dig)))


def _kings_compete(position: Position) -> bool:
    """Then one giving its column to another could be a second answer."""
    feet = {column[0] for column in position.columns if column and column[0].rank == KING}
    kings = (card for pile in (*position.columns, position.cells) for card in pile if card)
    return bool(feet) and any(
        card.rank == KING and card not in feet and position.run_from(card) for card in kings
    )


def _win_in_so_many(position: Position, level: Level, randbelow: RandBelow) -> Iterator[Puzzle]:
    """From the end of a win, where hardly any first move will do."""
    win_in = _WIN_IN[level][randbelow(len(_WIN_IN[level]))]
    win = solve_neatly(position).moves
    for done in range(len(win)):
        if cost_of(win[done:]) == win_in:
            position = swept(position.play(*win[:done]))
            break
    if not win or not needs_more_than(position, win_in - 1):
        return
    choices = [move for move in position.legal_moves() if position.place_of(move.card) != UP]
    cards = {move.card for move in choices}
    right = {m.card for m in choices if not needs_more_than(position.play(m), win_in - 1)}
    most_right = 2 if win_in > 4 else 1
    if len(cards) >= _FEWEST_CHOICES and len(right) <= most_right:
        yield Puzzle(format_board(position), win_in, level)
