"""The timer that starts a tournament's rounds, where the plan has one."""

from math import inf

from eightoff.server.events.event import RoomRuling, Rulings
from eightoff.server.events.tournament.register import Register

_PATIENCE_SECONDS = 120


class RoundTimer:
    """Runs only while the next round could begin."""

    def __init__(self, register: Register) -> None:
        self._register, self._state = register, register.state
        self.rings_at = inf
        self._seconds = 0  # that it was set for
        self._held_until = -inf

    def left_ms(self, now: float) -> int | None:
        return None if self.rings_at == inf else max(round((self.rings_at - now) * 1000), 0)

    def stop(self) -> None:
        self.rings_at = inf

    def outage(self, down_at: float, now: float) -> None:
        """It then waits for those who are on their way back."""
        self.rings_at += now - down_at
        self._held_until = now + _PATIENCE_SECONDS

    def deadline(self, now: float) -> float:
        return min(self.rings_at, self._held_until if now < self._held_until else inf)

    def due(self, now: float) -> Rulings:
        seconds = self._break_seconds() if self._register.book.plan.break_seconds else 0
        if seconds != self._seconds:
            self._seconds, self.rings_at = seconds, inf
        should_run = seconds > 0 and self._may_begin(now)
        if should_run != (self.rings_at != inf):
            self.rings_at = now + seconds if should_run else inf
            yield RoomRuling.SHOW
        elif now >= self.rings_at:
            yield RoomRuling.START

    def _may_begin(self, now: float) -> bool:
        register, seats, book = self._register, self._state.seats, self._register.book
        if register.too_few or register.paused or not self._state.between_races:
            return False
        if now < self._held_until and any(seat.away and not seat.stepped_out for seat in seats):
            return False
        entrants = filter(None, map(seats.get, book.names()))
        checked_in = sum(book.plan.in_turns or seat.presence == "here" for seat in entrants)
        return bool(book.played) or 0 < register.start_with <= checked_in

    def _break_seconds(self) -> int:
        """0 if it is to wait for people, or for the organiser."""
        register = self._register
        plan, coming = register.book.plan, register.outcome.next
        if plan.in_turns and coming:
            if register.present == len(coming.players):
                return plan.break_seconds
            # The devices are being passed on. With no organiser, nobody else can give up on that.
            unattended = register.start_with and register.begun
            return self._state.limits.away_seconds if unattended else 0
        if register.present < 2:
            # In a knockout the absent are out, and the rest must not wait for them for ever.
            return max(plan.break_seconds, _PATIENCE_SECONDS) if register.walkover_possible else 0
        return plan.break_seconds
