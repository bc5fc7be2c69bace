"""Puzzles, and the judging of their answers. They build by suit, with kings-only columns.

Cards go up by themselves, and count as no move.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from eightoff.shared.coaching.reasons import Reason, reason_for
from eightoff.shared.engine.autoplay import obvious_move, sweep
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.cards import KING, PACK, Card
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.engine.rules import MAX_CELLS, Position, Rules
from eightoff.shared.solver.par.shortest import find_shortest
from eightoff.shared.solver.solving import PROOF_BUDGET, solve, solve_neatly, solve_shortest

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
Outcome = Literal["open", "solved", "lost", "too long"]


class Puzzle(Struct, frozen=True):
    """A position, and what is asked: to win in so many moves, or else to keep the game alive.

    From the player's own game, such a win is long, and only its first move is asked for.
    """

    board: str
    win_in: Annotated[int, Meta(ge=0)] = 0
    level: Level | None = None  # none for one from the player's own game
    deal: int | None = None  # of that game
    cells: int = MAX_CELLS

    @property
    def position(self) -> Position:
        return parse_board(self.board, Rules(self.cells))

    @property
    def asks_for_a_best_move(self) -> bool:
        return bool(self.win_in) and self.level is None


class Judgement(NamedTuple):
    """What the moves so far come to, with all that it takes to explain that."""

    outcome: Outcome
    reason: Reason | None = None  # why they are right, unless they have won
    sequel: tuple[Move, ...] = ()  # what shows them to be wrong
    least: int | None = None  # if they are too long: the moves of a win in all, where it is proved


class ExplainedAnswer(NamedTuple):
    """Moves that solve a puzzle, and why, unless they go all the way to the win."""

    moves: tuple[Move, ...]
    reason: Reason | None


def cost_of(moves: Iterable[Move]) -> int:
    return sum(move.to != UP for move in moves)


def swept(position: Position) -> Position:
    return position.play(*sweep(position))


def needs_more_than(position: Position, cost: int) -> bool:
    """Whether that is proved of every win. A search that runs out of budget proves nothing."""
    fewer_than = len(PACK) - position.home + cost + 1
    return find_shortest(position, fewer_than, PROOF_BUDGET).at_least >= fewer_than


def is_fixed(position: Position, card: Card) -> bool:
    """Whether it lies in a column, out of order. No other card's move changes what can be won."""
    if not (place := position.place_of(card)).is_column:
        return False
    depth = position.columns[place].index(card)
    return position.columns[place][depth - 1] != card + 4 if depth else card.rank != KING


def digs(position: Position) -> list[tuple[Move, ...]]:
    """For each column whose last fixed card can be moved, the moves that do it."""
    found: list[tuple[Move, ...]] = []
    for column in filter(None, position.columns):
        head = next(card for card in column if position.run_from(card))
        if not is_fixed(position, head):
            continue
        if move := obvious_move(position, head):
            found.append((move,))
        elif len(run := position.run_from(head)) <= position.cells.count(None):
            found.append(_to_the_cells(position, run))
    return found


def _to_the_cells(position: Position, run: tuple[Card, ...]) -> tuple[Move, ...]:
    moves: list[Move] = []
    for card in reversed(run):
        moves.append(next(m for m in position.play(*moves).moves_of(card) if m.to.is_cell))
    return tuple(moves)


def settling_moves(position: Position) -> list[Move]:
    """All that cannot hurt: cards go up, and out of the cells onto the columns."""
    moves: list[Move] = []
    while True:
        from_cells = (obvious_move(position, card) for card in filter(None, position.cells))
        if not (move := next(filter(None, chain(sweep(position), from_cells)), None)):
            return moves
        moves.append(move)
        position = position.play(move)


def outcome_of(puzzle: Puzzle, game: Game) -> Outcome:
    """The solver judges each answer, so whatever is right is accepted."""
    position = game.position
    if solve(position).verdict == "lost":
        return "lost"
    if puzzle.win_in:
        used = cost_of(game.line)
        if needs_more_than(position, puzzle.win_in - used):
            return "too long"
        return "solved" if position.won or (used and puzzle.asks_for_a_best_move) else "open"
    plays = enumerate(game.plays[: game.depth])
    has_dug = any(is_fixed(game.position_at(depth), play[0].card) for depth, play in plays)
    return "solved" if has_dug else "open"


def judgement_of(puzzle: Puzzle, game: Game) -> Judgement:
    """This can take a proof or two, and belongs in a worker."""
    outcome, moves = outcome_of(puzzle, game), game.line
    if outcome == "solved" and not game.position.won:
        return Judgement(outcome, reason=why_right(puzzle, moves))
    if outcome == "lost":
        return Judgement(outcome, sequel=tuple(how_it_fails(game.position)))
    if outcome == "too long":
        best = solve_shortest(game.position)
        least = cost_of(moves) + cost_of(best.moves) if best.proved else None
        sequel = () if puzzle.asks_for_a_best_move else best.moves
        return Judgement(outcome, sequel=sequel, least=least)
    return Judgement(outcome)


def explained_answer(puzzle: Puzzle) -> ExplainedAnswer:
    """This too belongs in a worker."""
    moves = answer_to(puzzle)
    is_whole_win = puzzle.win_in and not puzzle.asks_for_a_best_move
    return ExplainedAnswer(tuple(moves), None if is_whole_win else why_right(puzzle, moves))


def answer_to(puzzle: Puzzle) -> list[Move]:
    position = puzzle.position
    if puzzle.win_in:
        win = solve_shortest(position).moves
        return [win[0], *sweep(position.play(win[0]))] if puzzle.asks_for_a_best_move else list(win)
    moves: list[Move] = []
    for move in solve_neatly(position).moves:
        moves.append(move)
        if is_fixed(position, move.card):
            break
        position = position.play(move)
    return [*moves, *sweep(puzzle.position.play(*moves))]


def why_right(puzzle: Puzzle, answer: Sequence[Move]) -> Reason:
    """Of an answer that does not go on to the win: the reason for the move that decides it."""
    last = max(index for index, move in enumerate(answer) if move.to != UP)
    start = puzzle.position
    finish = solve_shortest if puzzle.win_in else solve_neatly
    win = (*answer[last:], *finish(start.play(*answer)).moves)
    return reason_for(start.play(*answer[:last]), win)


def how_it_fails(position: Position) -> list[Move]:
    """From a lost position: a fair try, which gets stuck."""

    def promise(dig: tuple[Move, ...]) -> tuple[int, int]:
        after = swept(position.play(*dig))
        return after.home, after.cells.count(None)

    moves: list[Move] = []
    while step := tuple(settling_moves(position)) or max(digs(position), key=promise, default=()):
        moves += step
        position = position.play(*step)
    return moves
