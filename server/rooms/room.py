"""A room: its players, and the races that they hold one after another."""

from collections import deque
from collections.abc import Iterable
from math import inf

from eightoff.server.core.effects import CheckDeal, Close, ConnectionId, Effect, FindDeal, Log, Send
from eightoff.server.core.limits import Limits
from eightoff.server.core.race import Race
from eightoff.server.core.seats import Seat, Seats
from eightoff.server.rooms import views
from eightoff.server.rooms.archive import Archive
from eightoff.server.rooms.spectators import Gallery
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.messages import (
    COUNTDOWN_SECONDS,
    DealCheck,
    Hello,
    Phase,
    Report,
    Said,
    Settings,
    Welcome,
)
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import encode
from eightoff.shared.race.handicaps import strictest
from eightoff.shared.solver.solving import Verdict

UPDATE_SECONDS = 0.1
CHAT_HISTORY = 50


class Room:
    """Changes only when it is called, and puts what must be sent in `effects`."""

    keeps_every_race = False

    def __init__(
        self, room_id: int, code: str, limits: Limits, effects: list[Effect], now: float
    ) -> None:
        self.id = room_id
        self.code = code
        self.limits = limits
        self.effects = effects
        self.seats = Seats(limits)
        self.phase: Phase = "lobby"
        self.settings = Settings()
        self.chosen_deal: int | None = None
        self.deal_check: DealCheck = "random"
        self.race: Race | None = None
        self.gallery = Gallery(self)
        self.archive = Archive(self)
        self.chat: deque[Said] = deque(maxlen=CHAT_HISTORY)
        self.rematch_asked = False
        self.made_by_person = False
        self.active_at = now
        self.closed = False
        self.unsaved = False
        self._view_changed = False
        self._next_update = now

    @property
    def title(self) -> str:
        return ""

    def changed(self) -> None:
        """For anything but a move: the room is to be shown and stored again."""
        self._view_changed = self.unsaved = True

    def log(self, event: str) -> None:
        self.effects.append(Log(f"Room {self.code}: {event}"))

    def tell(self, seat: Seat, report: Report) -> None:
        if seat.connection is not None:
            self.effects.append(Send((seat.connection,), encode(report)))

    def tell_all(self, report: Report, *, update: bool = False) -> None:
        connections = [seat.connection for seat in self.seats if seat.connection is not None]
        self.effects.append(Send(connections, encode(report), update))

    def join(self, hello: Hello, connection: ConnectionId, now: float) -> Seat:
        """Seat a newcomer, or give a returning player their seat back."""
        seat = self.seat_for(hello)
        self.hang_up(seat, RefusedError("replaced"))
        seat.connection, seat.away_since, seat.stepped_out = connection, None, False
        if self.race and self.phase == "countdown":
            self.line_up(self.race, now)
        self.hand_over(now)
        self.changed()
        self.tell(seat, Welcome(messages.VERSION, self.code, seat.player, tuple(self.chat)))
        self.bring_up_to_date(seat, now)
        self.archive.hand_out([seat])
        return seat

    def seat_for(self, hello: Hello) -> Seat:
        seat = self.seats.with_token(hello.token)
        if seat is None:
            if hello.resume:
                raise RefusedError("seat_gone")
            seat = self.seats.add(hello)
            self.made_by_person |= seat.player == 1 and not seat.bot
        return seat

    def hand_over(self, now: float) -> None:
        if self.seats.choose_host(now):
            self.changed()

    def line_up(self, race: Race, now: float) -> None:
        """Enter those who are to race and are here. Called again if one comes in the countdown."""
        for seat in self.seats:
            if now < seat.absent_from and not seat.watcher:
                race.enter(seat.player, seat.name, seat.bot, handicap=seat.handicap)

    def leave(self, seat: Seat, now: float) -> None:
        self.unseat(seat)

    def close(self) -> None:
        self.closed = True
        for seat in list(self.seats):
            self.unseat(seat, RefusedError("room_closed"))

    @property
    def deserted(self) -> bool:
        return not self.seats

    def bring_up_to_date(self, seat: Seat, now: float) -> None:
        self.tell(seat, views.room_view(self, now))
        if race := self.race:
            if seat.player in race.racers and seat.player not in race.waiting:
                self.tell(seat, views.snapshot(race, seat.player))
            self.gallery.bring_up_to_date(seat)

    def drop(self, seat: Seat, now: float) -> None:
        seat.connection, seat.away_since = None, now
        self.changed()

    def hang_up(self, seat: Seat, reason: RefusedError | None, *, retry: bool = False) -> None:
        if seat.connection is not None:
            if reason:
                self.tell(seat, views.goodbye(reason, retry=retry))
            self.effects.append(Close(seat.connection))
            seat.connection = None

    def unseat(self, seat: Seat, reason: RefusedError | None = None) -> None:
        self.hang_up(seat, reason)
        self.seats.remove(seat)
        self.changed()
        if self.race and self.phase == "countdown":
            self.race.scratch(seat.player)
        elif self.race:
            self.race.stop(seat.player, "gave_up")
        if self.between_races and seat.handicap.cells < self.strictest_rules.cells:
            self.choose_deal(self.chosen_deal)

    @property
    def between_races(self) -> bool:
        return self.phase in ("lobby", "results")

    @property
    def deal_is_out(self) -> bool:
        """Whether everyone has seen the cards, so that their number can give nothing away."""
        return self.phase != "countdown" and not (self.race and self.race.waiting)

    @property
    def strictest_rules(self) -> Rules:
        return strictest(self.settings.rules, (seat.handicap for seat in self.seats))

    def choose_deal(self, number: int | None) -> None:
        self.chosen_deal = number
        self.deal_check = "random" if number is None else "checking"
        if number is not None:
            self.effects.append(CheckDeal(self.code, number, self.strictest_rules))

    def deal_checked(self, job: CheckDeal, verdict: Verdict, now: float) -> None:
        if job.number != self.chosen_deal:
            return
        if job.rules == self.strictest_rules:
            self.deal_check = verdict
            self.changed()
            if self.phase == "dealing":
                self.start(now)
        elif self.phase == "dealing":  # a player with a handicap has left meanwhile
            self.choose_deal(job.number)

    def start(self, now: float) -> None:
        self.rematch_asked = False
        rules = self.strictest_rules
        if all(seat.watcher for seat in self.seats):
            self._call_off(RefusedError("nobody_races"), now)
        elif self.chosen_deal is None:
            self.effects.append(FindDeal(self.code, rules, self.settings.grade))
            self._enter("dealing", now)
        # A host may choose a deal that nobody can win, but not one that a handicap puts in doubt.
        elif rules == self.settings.rules or self.deal_check == "winnable":
            self.count_down(self.chosen_deal, now)
        elif self.deal_check == "checking":
            self._enter("dealing", now)
        else:
            self._call_off(RefusedError("handicap_not_winnable", cells=rules.cells), now)

    def deal_found(self, number: int | None, now: float) -> None:
        if number is not None:
            self.count_down(number, now)
        else:
            self._call_off(RefusedError("no_deal_found"), now)

    def _call_off(self, reason: RefusedError, now: float) -> None:
        self.tell_all(views.refused(reason))
        self._enter("results" if self.race else "lobby", now)

    def count_down(self, deal_number: int, now: float) -> None:
        number = self.race.number + 1 if self.race else 1
        self.race = Race(number, deal_number, self.settings, now + COUNTDOWN_SECONDS)
        self.gallery = Gallery(self)
        self.line_up(self.race, now)
        for seat in self.seats:
            seat.ready = seat.bot
        self.log(f"race {number} starts, with {len(self.race.racers)} racers")
        # Everyone will have seen a chosen deal, so a rematch gets a fresh one.
        self.choose_deal(None)
        self._enter("countdown", now)

    def end_race(self, race: Race, now: float) -> None:
        for player in race.racers:
            race.stop(player, "out_of_time")
        for player, points in race.points().items():
            if seat := self.seats.get(player):
                seat.score += points
        self.log(f"race {race.number}, on deal {race.deal_number}, is over")
        race.waiting.clear()
        self._enter("results", now)
        if race.racers:
            self.archive.add(race)
            self.archive.hand_out(self.seats)

    def advance(self, now: float) -> None:
        """Do all that has become due, through the time or through the last event."""
        self.keep_house(now)
        if race := self.race:
            self._advance_race(race, now)
        if now >= self._next_update:
            self.publish(now)

    def keep_house(self, now: float) -> None:
        for seat in self.seats.given_up(now):
            self.unseat(seat)
        only_bots = self.made_by_person and all(seat.bot for seat in self.seats)
        if only_bots or now >= self.active_at + self.limits.idle_seconds:
            self.close()
        self.hand_over(now)

    def house_deadlines(self, now: float) -> Iterable[float]:
        return self.active_at + self.limits.idle_seconds, *self.seats.deadlines(now)

    def _advance_race(self, race: Race, now: float) -> None:
        if self.phase == "countdown" and now >= race.starts_at:
            started = race.start_those_due(now)
            self._enter("racing", now)
            self._deal_to(race, started)
        elif self.phase == "racing" and race.waiting and (late := race.start_those_due(now)):
            race.changed.update(late)
            self.changed()
            self.publish(now)
            self._deal_to(race, late)
        people = [s for s in self.seats if not (s.bot or s.watcher) and now < s.absent_from]
        all_ready = self.rematch_asked and people and all(seat.ready for seat in people)
        if self.phase == "racing":
            deadline = race.deadline
            # People who all want a rematch do not wait for the bots.
            only_bots = all(racer.bot for racer in race.racers.values() if racer.racing)
            if race.over or (all_ready and only_bots) or (deadline is not None and now >= deadline):
                self.end_race(race, now)
                self.keep_house(now)
        if self.phase == "results" and all_ready:
            self.start(now)

    def _deal_to(self, race: Race, players: Iterable[int]) -> None:
        for seat in filter(None, map(self.seats.get, players)):
            self.tell(seat, views.snapshot(race, seat.player))

    def next_beat(self, now: float) -> float:
        """When the progress that a move has just made is to be published."""
        if self._next_update < now:
            self._next_update = now + (self._next_update - now) % UPDATE_SECONDS
        return self._next_update

    def next_deadline(self, now: float) -> float:
        deadlines = [inf, *self.house_deadlines(now)]
        if self._view_changed or (self.race and self.race.changed):
            deadlines.append(self._next_update)
        if self.race and self.phase == "countdown":
            deadlines.append(self.race.starts_at)
        if self.race and self.phase == "racing":
            deadlines += map(self.race.start_of, self.race.waiting)
            if self.race.deadline is not None:
                deadlines.append(self.race.deadline)
        return min(deadlines)

    def _enter(self, phase: Phase, now: float) -> None:
        self.phase = phase
        self.changed()
        self.publish(now)

    def show(self, now: float) -> None:
        self.tell_all(views.room_view(self, now), update=True)

    def publish(self, now: float) -> None:
        """Tell everyone what has changed. Each room keeps its own beat, which spreads the load."""
        if self._view_changed:
            self.show(now)
        elif self.race and self.race.changed:
            self.tell_all(views.progress(self.race), update=True)
        else:
            return
        self._view_changed = False
        if self.race:
            self.gallery.publish(self.race)
            self.race.changed.clear()
        self._next_update = now + UPDATE_SECONDS
