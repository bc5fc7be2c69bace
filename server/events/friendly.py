"""Races among friends."""

from collections.abc import Iterable

from msgspec.structs import replace

from eightoff.server.core.race import Race
from eightoff.server.core.records import Margin, RoomRecord
from eightoff.server.core.seats import Seat
from eightoff.server.events import balancing
from eightoff.server.events.event import Call, Dismiss, Event, Rulings
from eightoff.shared.protocol.messages import Hello, Order, Rematch, Remove, Request
from eightoff.shared.protocol.parts import Suggestion
from eightoff.shared.protocol.refusals import RefusedError


class Friendly(Event):
    """Anyone may sit, everyone races, and the next race starts when all want it."""

    _rematch_asked = _made_by_person = False
    _lopsided: tuple[Margin, ...] = ()  # the latest races, for as long as they have been

    @property
    def suggestion(self) -> Suggestion | None:
        between = self.state.between_races
        return balancing.suggestion(self._lopsided, self.state) if between else None

    @property
    def awaited(self) -> tuple[int, ...]:
        seats = self.state.seats if self.state.race else ()
        return tuple(seat.player for seat in seats if self._holds_up(seat))

    def _holds_up(self, seat: Seat) -> bool:
        return not (seat.ready or seat.watcher or seat.away)

    def _all_are_ready(self, now: float) -> bool:
        people = [s for s in self.state.seats if not (s.bot or s.watcher) and now < s.absent_from]
        return bool(people) and all(seat.ready for seat in people)

    def seat_for(self, hello: Hello) -> Seat:
        seat = self.state.seats.with_token(hello.token)
        if seat is None:
            if hello.resume:
                raise RefusedError("seat_gone")
            seat = self.state.seats.add(hello, watcher=hello.watcher)
            self._made_by_person |= seat.player == 1 and not seat.bot
        return seat

    def arrived(self, now: float) -> None:
        self.state.seats.choose_host(now)

    def check(self, request: Request) -> None:
        if isinstance(request, Order):
            raise RefusedError("bad_message", problem="this room has no tournament.")

    def handle(self, seat: Seat, request: Request, now: float) -> Rulings:
        race, under_way = self.state.race, self.state.phase in ("racing", "results")
        match request:
            case Remove(player):
                if (removed := self.state.seats.get(player)) is None:
                    raise RefusedError("no_such_player")
                yield Dismiss(removed, RefusedError("removed"))
            # A late press is for a race that has already begun, with this player in it.
            case Rematch(number) if race and race.number == number and under_way:
                if (racer := race.racers.get(seat.player)) and racer.racing:
                    raise RefusedError("race_running")
                seat.ready = self._rematch_asked = True

    def before_start(self) -> None:
        self._rematch_asked = False

    def line_up(self, race: Race, now: float) -> None:
        for seat in self.state.seats:
            if now < seat.absent_from and not seat.watcher:
                race.enter(seat.player, seat)

    def race_ended(self, race: Race) -> None:
        super().race_ended(race)
        self._lopsided = balancing.after(race, self._lopsided)

    def due(self, now: float) -> Rulings:
        state, seats = self.state, self.state.seats
        yield from map(Dismiss, seats.given_up(now))
        if not seats or (self._made_by_person and all(seat.bot for seat in seats)):
            yield Call.CLOSE
        if seats.choose_host(now):
            yield Call.SHOW
        if state.race and self._rematch_asked and self._all_are_ready(now):
            # People who all want a rematch do not wait for the bots.
            if all(racer.bot for racer in state.race.racers.values() if racer.racing):
                yield Call.END_RACE
            if state.phase == "results":
                yield Call.START

    def deadlines(self, now: float) -> Iterable[float]:
        return self.state.seats.deadlines(now)

    def save(self, record: RoomRecord) -> RoomRecord:
        asked, by_person = self._rematch_asked, self._made_by_person
        return replace(
            record, rematch_asked=asked, made_by_person=by_person, lopsided=self._lopsided
        )

    def load(self, record: RoomRecord) -> None:
        self._rematch_asked, self._made_by_person = record.rematch_asked, record.made_by_person
        self._lopsided = record.lopsided
