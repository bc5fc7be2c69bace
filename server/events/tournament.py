"""A tournament, as the event of a room."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from eightoff.server.core.race import Race
from eightoff.server.core.records import RoomRecord, TournamentRecord
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.server.events import check_in, guests, orders
from eightoff.server.events.event import Call, Dismiss, Event, Rulings, WhenIdle
from eightoff.server.events.register import Register
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.parts import Settings
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.tournament.book import Played, to_be_played
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Tournament

# A round must end even if someone walks away from the table.
DEFAULT_SETTINGS = Settings(time_limit=1200, grace=300, open_boards=False)
_PATIENCE_SECONDS = 120


class TournamentEvent(Event):
    """Seats wait for their entrants, the book says who races, and a timer may start the rounds."""

    lasting = True

    def __init__(self, state: RoomState) -> None:
        super().__init__(state)
        state.settings = DEFAULT_SETTINGS
        self.register = Register(state)
        self._next_at, self._wait = inf, 0
        self._hold_until = -inf
        self._shown: Tournament | None = None

    @property
    def title(self) -> str:
        return self.register.book.plan.title

    @property
    def when_idle(self) -> WhenIdle:
        register, race = self.register, self.state.race
        if register.key_hash:  # the one that the server's own command line asked for
            return "stay"
        return "put away" if register.book.played or (race and race.action_count) else "close"

    def seat_for(self, hello: messages.Hello) -> Seat:
        return check_in.seat_for(self.register, hello)

    def departed(self, seat: Seat) -> None:
        register = self.register
        if seat.player in register.guests and not guests.in_the_round(register, seat.player):
            guests.strike_off(register, [seat.player])

    def vacate(self, seat: Seat) -> bool:
        """An entrant stays one, and can take the seat again by name, from any computer."""
        register, race = self.register, self.state.race
        if seat.player == self.state.seats.host:
            self.state.seats.host = None  # or whoever next typed that name would be the organiser
        self.departed(seat)
        if seat.player in register.guests:  # who is in the round that is on
            return bool(race and (racer := race.racers.get(seat.player)) and racer.seq)
        return seat.player in register.book.names()

    def check(self, request: messages.Request) -> None:
        match request:
            case messages.Rematch() | messages.SetMatch() | messages.Configure(deal=int()):
                raise RefusedError("bad_message", problem="a tournament chooses its own races.")
            case messages.SetHandicap() | messages.SetWatcher():
                problem = "a tournament's entrants race on equal terms."
                raise RefusedError("bad_message", problem=problem)

    def handle(self, seat: Seat, request: messages.Request, now: float) -> Rulings:
        yield from orders.carry_out(self.register, request, now)
        self._let_guests_go()

    def before_start(self) -> None:
        register = self.register
        can_start = not register.too_few and (register.present or register.walkover_possible)
        if self.state.phase != "dealing" and not can_start:
            raise RefusedError("too_few_players" if register.outcome.next else "tournament_over")
        self._next_at, register.paused = inf, False

    def wants_deal(self, number: int) -> bool:
        guests.strike_off(self.register, guests.absent(self.register))  # away since a restart
        if self.register.outcome.next is None:
            raise RefusedError("no_deal_found")
        if self.register.too_few:
            raise RefusedError("too_few_players")
        return all(played.deal != number for played in self.register.book.played)

    def line_up(self, race: Race, now: float) -> None:
        register, gone = self.register, self.register.book.gone()
        if register.running is None and (coming := register.outcome.next):
            heats = tuple(tuple(result.player for result in heat) for heat in coming.heats)
            register.running = Played(
                race.number, race.deal_number, coming.number, coming.kind, heats, coming.byes
            )
            if register.draw_is_made:  # which the others' heats now rest on
                register.guests.clear()
        for number, heat in enumerate(register.running.heats if register.running else ()):
            for seat in filter(None, map(self.state.seats.get, heat)):
                if now < seat.absent_from and seat.player not in gone:
                    race.enter(seat.player, seat, number)

    def missed_the_start(self, race: Race, seat: Seat) -> None:
        """A phone that locked in the break must not cost the round; just the time that has run."""
        running, gone = self.register.running, self.register.book.gone()
        for number, heat in enumerate(running.heats if running else ()):
            if seat.player in heat and seat.player not in gone:
                race.enter(seat.player, seat, number)

    def race_ended(self, race: Race) -> None:
        register = self.register
        guests.settle_round(register, race)
        super().race_ended(race)
        if drawn := register.running:
            done = replace(drawn, standings=tuple(r.standing for r in race.racers.values()))
            register.running = None
            register.write(replace(register.book, played=(*register.book.played, done)))
        self._let_guests_go()

    def _let_guests_go(self) -> None:
        if self.register.outcome.next is None:  # they came too late to race
            guests.strike_off(self.register, set(self.register.guests))

    def due(self, now: float) -> Rulings:
        """Only watchers lose their seats and the controls never pass on; a timer may be running."""
        yield from (Dismiss(seat) for seat, until in self._absent_watchers() if now >= until)
        register, seats, book = self.register, self.state.seats, self.register.book
        checked_in = sum(not seat.away for p in book.names() if (seat := seats.get(p)))
        gathered = book.played or 0 < register.start_with <= checked_in
        wait = book.plan.break_seconds
        if register.present < 2:
            # In a knockout the absent are out, and the rest must not wait for them for ever.
            wait = wait and register.walkover_possible and max(wait, _PATIENCE_SECONDS)
        returning = now < self._hold_until and any(s.away and not s.stepped_out for s in seats)
        held = register.too_few or register.paused or returning
        timed = bool(wait and gathered and self.state.between_races and not held)
        if wait != self._wait:
            self._wait, self._next_at = wait, inf
        if timed == (self._next_at == inf):
            self._next_at = now + wait if timed else inf
            yield Call.SHOW
        elif now >= self._next_at:
            yield Call.START

    def deadlines(self, now: float) -> Iterable[float]:
        held_until = self._hold_until if now < self._hold_until else inf
        return self._next_at, held_until, *(until for _, until in self._absent_watchers())

    def _absent_watchers(self) -> list[tuple[Seat, float]]:
        """Each with the time until which the seat is kept."""
        return [
            (seat, seat.away_since + self.state.limits.away_seconds)
            for seat in self.state.seats
            if seat.watcher and seat.away_since is not None and seat.player != self.state.seats.host
        ]

    def tournament(self, now: float) -> Tournament:
        register, book = self.register, self.register.book
        standings, played, coming = register.outcome
        if running := register.running:
            coming = to_be_played(running.number, running.kind, running.heats, running.byes)
        wait_ms = None if self._next_at == inf else max(round((self._next_at - now) * 1000), 0)
        notices = book.corrections, register.announcement, wait_ms
        return Tournament(book.plan, register.status, standings, played, coming, *notices)

    def reports(self, now: float, *, only_news: bool = False) -> Iterable[messages.Report]:
        tournament = self.tournament(now)
        if only_news:  # it is large, and most changes to the room are none to it
            starts_at = None if self._next_at == inf else round(self._next_at)
            before, self._shown = self._shown, replace(tournament, starts_in_ms=starts_at)
            if before == self._shown:
                return ()
        planned = format_of(tournament.plan).rounds_planned(tournament.plan)
        return (messages.TournamentView(tournament, planned),)

    def save(self, record: RoomRecord) -> RoomRecord:
        r = self.register
        own = r.book, r.running, r.key_hash, r.start_with, r.paused, r.announcement
        return replace(record, tournament=TournamentRecord(*own, frozenset(r.guests)))

    def load(self, record: RoomRecord) -> None:
        assert record.tournament is not None
        register, own = self.register, record.tournament
        register.running, register.key_hash = own.running, own.key_hash
        register.paused, register.announcement = own.paused, own.announcement
        register.start_with, register.guests = own.start_with, set(own.guests)
        register.write(own.book)

    def outage(self, down_at: float, now: float) -> None:
        state, register = self.state, self.register
        self._next_at += now - down_at
        self._hold_until = now + _PATIENCE_SECONDS  # the timer waits for those on their way back
        if now - down_at > state.limits.away_seconds and not register.start_with:
            # Another day, perhaps: nothing may start or run out before the organiser says so.
            register.paused = True
            if state.phase == "dealing":
                state.phase = "results" if state.race else "lobby"
            elif state.race and register.running:
                state.race.ends_at_ms = None
