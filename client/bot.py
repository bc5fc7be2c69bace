"""A bot: it plays through a session like anyone else, at a chosen pace."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from math import inf

from eightoff.client.session import Session
from eightoff.shared.autoplay import sweep
from eightoff.shared.moves import UP, Move
from eightoff.shared.rules import Position
from eightoff.shared.solver.solving import solve_neatly

# Sending a card up takes less thought than any other move.
_THOUGHT_FOR_UP = 0.4


@lru_cache(maxsize=256)
def plan_for(position: Position) -> tuple[Move, ...]:
    """A win if there is one; otherwise the cards that can go up before giving up."""
    return solve_neatly(position).moves or sweep(position)


class Bot:
    def __init__(self, session: Session, pace: float, random: Callable[[], float]) -> None:
        """`pace` is moves a second on average. `random` gives numbers from 0 to 1."""
        self.session = session
        self._pace = pace
        self._random = random
        self._expected: Position | None = None
        self._plan: deque[tuple[float, Move]] = deque()  # each move with its time

    def step(self, now: float) -> float:
        """Make the moves that are due, and return when the next one is."""
        session = self.session
        while session.can_play and session.game:
            position = session.game.position
            if position != self._expected:
                self._schedule(position, now)
            if not self._plan:
                session.give_up(now)
            elif self._plan[0][0] > now:
                return self._plan[0][0]
            else:
                session.act((self._plan.popleft()[1],), now)
                self._expected = session.game.position
        self._expected = None
        return inf

    def _schedule(self, position: Position, now: float) -> None:
        moves = plan_for(position)
        thoughts = [(0.5 + self._random()) * (_THOUGHT_FOR_UP if m.to == UP else 1) for m in moves]
        # Each game runs a little fast or slow, so that equal bots do not finish together.
        duration = len(moves) / self._pace * (0.9 + 0.2 * self._random())
        self._expected = position
        self._plan.clear()
        for move, thought in zip(moves, thoughts, strict=True):
            now += duration * thought / sum(thoughts)
            self._plan.append((now, move))
