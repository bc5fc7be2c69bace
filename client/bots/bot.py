"""A bot: it plays through a session like anyone else."""

from collections import deque
from math import inf

from eightoff.client.bots.pacing import Pace, Random, turns
from eightoff.client.play.session import Session
from eightoff.shared.engine.game import Action
from eightoff.shared.engine.rules import Position


class Bot:
    """Plans a whole game, and makes each move when it is due."""

    def __init__(self, session: Session, pace: Pace, random: Random) -> None:
        self.session = session
        self._pace = pace
        self._random = random
        self._expected: Position | None = None
        self._plan: deque[tuple[float, Action]] = deque()  # each action with its time

    def step(self, now: float) -> float:
        """Make the moves that are due, and return when the next one is."""
        session = self.session
        while session.can_play and session.game and session.race:
            position = session.game.position
            if position != self._expected:
                self._schedule(position, session.race.settings.undo, now)
            if not self._plan:
                session.give_up(now)
            elif self._plan[0][0] > now:
                return self._plan[0][0]
            else:
                session.act(self._plan.popleft()[1], now)
                self._expected = session.game.position
        self._expected = None
        return inf

    def _schedule(self, position: Position, undo: bool, now: float) -> None:
        self._expected = position
        self._plan.clear()
        for wait, action in turns(position, self._pace, self._random, undo=undo):
            now += wait
            self._plan.append((now, action))
