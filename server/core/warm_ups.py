"""Deals to play while waiting for a race. The room keeps nothing of them."""

from eightoff.server.core.effects import FindWarmUp
from eightoff.server.core.outbox import Outbox
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.rules import Position, Rules
from eightoff.shared.protocol.messages import AskWarmUp, Refused, WarmUp
from eightoff.shared.protocol.parts import GameView
from eightoff.shared.protocol.refusals import RefusedError

BURST, SECONDS_A_DEAL = 10, 3  # a player may have so many at once, and then one so often


class WarmUps:
    """Has the deals found, one at a time, so that a full hall holds up no other room.

    They are shuffled afresh and have no number, so none is a deal that any race can have.
    """

    def __init__(self, state: RoomState, outbox: Outbox) -> None:
        self._state, self._outbox = state, outbox
        self._waiting: list[Seat] = []
        self._job: FindWarmUp | None = None

    def ask(self, seat: Seat, now: float) -> None:
        if any(other is seat for other in self._waiting):
            return
        if not seat.warm_ups.try_spend(1 / SECONDS_A_DEAL, BURST, now):
            raise RefusedError("warm_up_too_soon")
        self._waiting.append(seat)
        self._begin_the_next()

    def found(self, job: FindWarmUp, opening: Position | None) -> None:
        """All who wait for these rules get it. Anyone whose rules have changed waits on."""
        if job is not self._job:  # it was asked for before the room was put away
            return
        self._job = None
        served = [seat for seat in self._waiting if self._rules_of(seat) == job.rules]
        self._waiting = [seat for seat in self._waiting if self._rules_of(seat) != job.rules]
        if opening is None:
            self._outbox.tell_some(served, Refused.of(RefusedError("no_warm_up"), AskWarmUp))
        else:
            self._outbox.tell_some(served, WarmUp(GameView.of(Game.begin(opening))))
        self._begin_the_next()

    def _begin_the_next(self) -> None:
        if self._waiting and self._job is None:
            self._job = FindWarmUp(self._state.code, self._rules_of(self._waiting[0]))
            self._outbox.add(self._job)

    def _rules_of(self, seat: Seat) -> Rules:
        return seat.handicap.rules(self._state.settings.rules)
