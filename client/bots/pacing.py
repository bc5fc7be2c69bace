"""When a bot makes its moves: evenly at a set pace, or in fits and starts like a person."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import exp
from statistics import NormalDist
from typing import Literal, NamedTuple

from eightoff.shared.engine.autoplay import finishing_moves, obvious_move, sweep
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.game import Action, Command
from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.solving import solve_neatly

Level = Literal["beginner", "casual", "strong", "expert"]
Pace = float | Level  # a number is moves a second
Random = Callable[[], float]  # from 0 to 1
Turn = tuple[float, Action]  # the seconds to wait, and what to do then


class _Habits(NamedTuple):
    thought: float  # the median seconds before a new idea
    hand: float  # and for each move of it
    slips: float  # the share of ideas that begin with a false start


_HABITS: dict[Level, _Habits] = {
    "beginner": _Habits(24, 4.0, 0.4),
    "casual": _Habits(12.5, 2.7, 0.25),
    "strong": _Habits(7, 1.8, 0.12),
    "expert": _Habits(4.4, 1.3, 0.04),
}
LEVELS = tuple(_HABITS)
MINUTES_A_DEAL = dict(zip(LEVELS, (10, 5, 3, 2), strict=True))  # what those come to
DEFAULT_LEVEL: Level = "casual"
# Sending a card up takes less thought than any other move.
_THOUGHT_FOR_UP = 0.4
_MOST_DETOURS, _DETOUR_BUDGET = 4, 2000
_FIRST_LOOK = 2.5  # times a thought


@lru_cache(maxsize=256)
def plan_for(position: Position) -> tuple[Move, ...]:
    """A win if there is one; otherwise the cards that can go up before giving up."""
    return solve_neatly(position).moves or sweep(position)


def turns(position: Position, pace: Pace, random: Random, *, undo: bool = True) -> list[Turn]:
    moves = plan_for(position)
    if isinstance(pace, str):
        habits = _HABITS[pace] if undo else _HABITS[pace]._replace(slips=0)
        return list(_like_a_person(position, moves, habits, random))
    thoughts = [(0.5 + random()) * (_THOUGHT_FOR_UP if m.to == UP else 1) for m in moves]
    # Each game runs a little fast or slow, so that equal bots do not finish together.
    duration, total = len(moves) / pace * (0.9 + 0.2 * random()), sum(thoughts)
    return [(duration * t / total, (move,)) for move, t in zip(moves, thoughts, strict=True)]


def _like_a_person(
    position: Position, moves: Sequence[Move], habits: _Habits, random: Random
) -> Iterator[Turn]:
    """An idea is the moves that free a card: a pause to see it, and then the moves in a rush."""

    def about(median: float, spread: float) -> float:
        # Log-normal: mostly near the median, and now and then far longer.
        return median * exp(NormalDist(0, spread).inv_cdf(0.005 + 0.99 * random()))

    form = about(1, 0.1)
    thought, hand = form * habits.thought, form * habits.hand
    wait = about(_FIRST_LOOK * thought, 0.3)
    plan, fresh_idea, detours = deque(moves), True, 0
    while plan:
        if finish := finishing_moves(position):
            yield wait + about(hand, 0.3), finish
            return
        if fresh_idea and plan[0].to != UP:
            depth = next((n for n, later in enumerate(plan) if later.to == UP), 1)
            wait += about(thought * (0.4 + 0.25 * depth) * (1.2 - position.home / len(PACK)), 0.6)
            if random() < habits.slips and (wrong := _false_start(position, random)):
                for mistake in wrong:
                    yield wait + about(hand, 0.3), (mistake,)
                    wait = 0
                # It may go unnoticed, if the game can be won all the same.
                astray = position.play(*wrong)
                unnoticed = detours < _MOST_DETOURS and random() < 0.5
                if unnoticed and (way := solve_neatly(astray, budget=_DETOUR_BUDGET).moves):
                    position, plan, detours = astray, deque(way), detours + 1
                else:
                    yield about(thought, 0.5), Command.UNDO
                    yield from ((about(hand / 3, 0.3), Command.UNDO) for _ in wrong[1:])
                wait = about(thought / 2, 0.5)
        move = plan.popleft()
        yield wait + about(hand * (_THOUGHT_FOR_UP if move.to == UP else 1), 0.3), (move,)
        position, wait, fresh_idea = position.play(move), 0, move.to == UP


def _false_start(position: Position, random: Random) -> list[Move]:
    """A few cards taken off one column, for nothing."""
    column, moves = int(random() * len(position.columns)), []
    for _ in range(1 + int(random() * 3)):
        cards = position.columns[column]
        move = obvious_move(position, cards[-1]) if cards else None
        if move is None or move.to == UP:
            break
        moves.append(move)
        position = position.play(move)
    return moves
