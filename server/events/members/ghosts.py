"""Earlier attempts, played again in a race as their times come."""

from heapq import heappop, heappush
from math import inf

from eightoff.server.club.days import PlayedMoves
from eightoff.server.core.race import Race
from eightoff.shared.club.daily import DayResult
from eightoff.shared.protocol.parts import RacerView
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.standings import Standing

# So that playing them all out at the end holds up no other race.
_MOST_GHOSTS, _MOST_ACTIONS = 15, 3000


class Replays:
    """Those of one race."""

    def __init__(self, race: Race) -> None:
        self._race = race
        self._attempts: dict[int, tuple[DayResult, PlayedMoves]] = {}  # by player
        self._next: list[tuple[float, int, int]] = []  # the time, the player and the action's index

    @property
    def is_full(self) -> bool:
        return len(self._attempts) >= _MOST_GHOSTS

    def can_take(self, played: PlayedMoves) -> bool:
        actions = sum(len(moves.actions) for _, moves in self._attempts.values())
        same_cards = played.deal == self._race.deal_number
        return same_cards and actions + len(played.actions) <= _MOST_ACTIONS

    def enter(
        self, player: int, result: DayResult, played: PlayedMoves, *, colour: int, ghost: bool
    ) -> None:
        self._race.enter(player, RacerView("", Standing(player), colour, headway=0))
        racer = self._race.racers[player]
        racer.ghost, racer.allowance = ghost, 0
        self._attempts[player] = result, played
        self._queue(player, 0)

    @property
    def next_ms(self) -> float:
        return self._next[0][0] if self._next else inf

    def play_until(self, clock_ms: float) -> None:
        while self._next and self._next[0][0] <= clock_ms:
            _, player, index = heappop(self._next)
            result, played = self._attempts[player]
            racer = self._race.racers[player]
            self._race.changed.add(player)
            if index == len(played.actions):
                racer.stop(result.state, played.gave_up_ms)
                continue
            time_ms, action = played.actions[index]
            try:
                self._race.act(player, action, time_ms)
                self._queue(player, index + 1)
            except RefusedError:  # the moves are damaged, and the result stands without them
                racer.standing = result.standing(player)
                self._race.lacks_moves.add(player)

    def _queue(self, player: int, index: int) -> None:
        _, played = self._attempts[player]
        stop_ms = inf if played.gave_up_ms is None else played.gave_up_ms
        time_ms = played.actions[index][0] if index < len(played.actions) else stop_ms
        heappush(self._next, (time_ms, player, index))
