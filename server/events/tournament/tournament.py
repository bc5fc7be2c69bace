"""A tournament, as the event of a room."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from msgspec import field
from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.people.labels import nameless
from eightoff.server.core.race import Race
from eightoff.server.core.records import EventRecord
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.server.events import happenings
from eightoff.server.events.event import Dismiss, Event, RoomRuling, Rulings, WhenIdle
from eightoff.server.events.tournament import (
    check_in,
    command_line,
    listing,
    orders,
    trust,
    walk_ins,
)
from eightoff.server.events.tournament.prospects import in_the_season, next_heat, prospects_for
from eightoff.server.events.tournament.register import Register
from eightoff.server.events.tournament.timer import RoundTimer
from eightoff.shared.club.ledger import Member
from eightoff.shared.formats.racefiles import NamedRacer
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.parts import TOURNAMENT_SETTINGS
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.handicaps import NO_HANDICAP
from eightoff.shared.tournament.book import Book, Played
from eightoff.shared.tournament.turns import being_played, turn_of
from eightoff.shared.tournament.values import Correction, Plan, Tournament

# A round must end even if someone walks away from the table.


class TournamentRecord(EventRecord, frozen=True, tag="tournament"):
    """A tournament's book, and where its evening stands."""

    book: Book
    running: Played | None
    key_hash: bytes
    start_with: int
    paused: bool
    announcement: str
    walk_ins: frozenset[int] = field(default=frozenset(), name="guests")
    signed_up: frozenset[int] = frozenset()

    @property
    def has_results(self) -> bool:
        return bool(self.book.played)

    @property
    def typed_texts(self) -> tuple[str, ...]:
        return self.announcement, *(line.was for line in self.book.corrections)


class TournamentEvent(Event):
    """Seats wait for their entrants, the book says who races, and a timer may start the rounds."""

    lasting = has_big_screen = True

    def __init__(self, state: RoomState, club: Club) -> None:
        super().__init__(state, club)
        state.settings = TOURNAMENT_SETTINGS
        self.register = Register(state, club)
        self._timer = RoundTimer(self.register)
        self._view: messages.TournamentView | None = None  # without its timer
        self._last_told: tuple[messages.TournamentView | None, float] = None, inf

    @property
    def when_idle(self) -> WhenIdle:
        register, race = self.register, self.state.race
        if self.state.from_command_line or (register.in_club and self.state.awaits_organiser):
            return "stay"
        book = register.book
        prepared = register.in_club and (book.entered or book.plan != Plan())
        return "put away" if book.played or (race and race.action_count) or prepared else "close"

    def seat_for(self, hello: messages.Hello) -> Seat:
        return check_in.seat_for(self.register, hello)

    def check_in_list(self, query: messages.CheckInQuery) -> messages.CheckInList:
        return check_in.check_in_list(self.register, query, next_heat(self._untimed(), self.state))

    def hear(self, happening: happenings.Happening, now: float) -> Rulings:
        register = self.register
        match happening:
            case happenings.Arrived(seat, resumed=True):
                self._join_the_round(seat)
            case happenings.Departed(seat):
                self._departed(seat)
            case happenings.WrongName(seat):
                trust.disown(register, seat)
                seat.device = ""
                walk_ins.strike_off_wrong_name(register, seat.player)
            case happenings.RaceEnded(race):
                self._race_ended(race)
            case happenings.Outage(down_at):
                yield from self._outage(down_at, now)
            case happenings.ClubChanged():
                yield from listing.without_those_gone_from_the_club(register)
                if register.follow_club() or register.outcome.next is None:  # for the season
                    yield RoomRuling.SHOW
            case happenings.MemberRemoved(removal):
                register.write(removal.from_book(self.state.id, register.book))
                if removal.is_mentioned(self.state.id, register.announcement):
                    register.announcement = ""
            case happenings.Closing():
                self._close()
            case command_line.SetUp():
                command_line.set_up(register, happening, now)
            case command_line.EndEarly():
                register.write(register.book_with_correction(Correction("finish")))

    def names_in_race(self, number: int) -> tuple[NamedRacer, ...]:
        register, race = self.register, self.state.race
        if played := next((one for one in register.book.played if one.race == number), None):
            players = [standing.player for standing in played.standings]
        else:
            players = list(race.racers) if race and race.number == number else []
        names, book = register.names, register.book
        return tuple(
            NamedRacer(names.get(player) or nameless(player), book.barred_from(number, player))
            for player in players
        )

    def _close(self) -> None:
        """The club may open it again, and then nothing is to run by itself."""
        register, state = self.register, self.state
        register.running, state.key_hash, register.start_with = None, b"", 0
        state.phase, state.seats.host = "results" if state.race else "lobby", None
        walk_ins.strike_off(register, set(register.walk_ins))
        register.signed_up.clear()

    def _departed(self, seat: Seat) -> None:
        register = self.register
        if seat.player in register.walk_ins and not walk_ins.in_the_round(register, seat.player):
            walk_ins.strike_off(register, [seat.player])

    def vacate(self, seat: Seat) -> bool:
        """An entrant stays one, and can take the seat again by name, from any computer."""
        register, race = self.register, self.state.race
        if seat.player == self.state.seats.host:
            self.state.seats.host = None  # or whoever next typed that name would be the organiser
        racer = race.racers.get(seat.player) if race and register.running else None
        if racer:
            trust.earn_by_racing(register, seat, racer, is_over=False)
        seat.device, seat.new_device = "", False
        register.signed_up.discard(seat.player)  # whoever picks the name next has not given it
        self._departed(seat)
        if seat.player in register.walk_ins:  # who is in the round that is on
            if race and racer and not racer.seq:  # and for whom it should not wait
                race.stop(seat.player, "gave_up")
            return bool(race and racer and race.was_dealt(seat.player))
        seat.asks_to_enter &= seat.watcher
        return seat.player in register.book.names()

    def check(self, request: messages.Request) -> None:
        match request:
            case messages.Rematch() | messages.SetMatch() | messages.Configure(deal=int()):
                raise RefusedError("bad_message", problem="a tournament chooses its own races.")
            case messages.SetWatcher():
                raise RefusedError("bad_message", problem="a tournament chooses who races.")

    def handle(self, seat: Seat, request: messages.Request, now: float) -> Rulings:
        yield from orders.carry_out(self.register, seat, request, now)
        self._let_walk_ins_go()

    def before_dealing(self) -> None:
        register = self.register
        # A heat that nobody comes to must not hold up the turns that follow it.
        anyone = register.present or register.walkover_possible or register.book.plan.in_turns
        can_start = anyone and not register.too_few
        if self.state.phase != "dealing" and not can_start:
            raise RefusedError("too_few_players" if register.outcome.next else "tournament_over")
        self._timer.stop()
        register.paused = False

    def take_deal(self, number: int) -> bool:
        walk_ins.strike_off(self.register, walk_ins.absent(self.register))  # away since a restart
        if self.register.outcome.next is None:
            raise RefusedError("no_deal_found")
        if self.register.too_few:
            raise RefusedError("too_few_players")
        return all(played.deal != number for played in self.register.book.played)

    def line_up(self, race: Race, now: float) -> None:
        register = self.register
        if register.running is None and (coming := register.outcome.next):
            heats = tuple(tuple(result.player for result in heat) for heat in coming.heats)
            register.running = Played(
                race=race.number,
                deal=race.deal_number,
                number=coming.number,
                kind=coming.kind,
                heats=heats,
                byes=coming.byes,
                turn=turn_of(register.outcome, race.number),
            )
            register.mark_the_race()
            register.book = replace(register.book, date=register.date)
            if register.draw_is_made:  # which the others' heats now rest on
                register.walk_ins.clear()
        for seat, heat in self._drawn():
            if now < seat.absent_from:
                race.enter(seat.player, seat, heat)
            elif seat.token_hash and seat.player not in race.racers:
                race.expect(seat.player, seat.handicap.delay)

    def _join_the_round(self, seat: Seat) -> None:
        """A phone that locked in the break must not cost the round; just the time that has run."""
        race = self.state.race
        if race and self.state.phase == "racing" and seat.player in race.absent:
            for drawn, heat in self._drawn():
                if drawn is seat:
                    race.enter(seat.player, seat, heat)

    def _drawn(self) -> Iterator[tuple[Seat, int]]:
        """Those who may race in the round that is on, each with their heat."""
        running, gone = self.register.running, self.register.book.gone()
        for number, heat in enumerate(running.heats if running else ()):
            for seat in filter(None, map(self.state.seats.get, heat)):
                if not (seat.asks_to_enter or seat.player in gone):
                    yield seat, number

    def _race_ended(self, race: Race) -> None:
        register = self.register
        walk_ins.settle_round(register, race)
        if drawn := register.running:
            racers = race.racers.items()
            given = {p: r.handicap for p, r in racers if r.handicap != NO_HANDICAP}
            idle = frozenset(player for player, racer in racers if not racer.moved)
            standings = tuple(racer.standing for _, racer in racers)
            done = replace(drawn, standings=standings, handicaps=given, idle=idle)
            register.running = None
            register.write(replace(register.book, played=(*register.book.played, done)))
            for seat in filter(None, map(self.state.seats.get, race.racers)):
                trust.earn_by_racing(register, seat, race.racers[seat.player], is_over=True)
                seat.came_at_seq = None
        self._let_walk_ins_go()

    def _let_walk_ins_go(self) -> None:
        if self.register.outcome.next is None:  # they came too late to race
            walk_ins.strike_off(self.register, set(self.register.walk_ins))

    def due(self, now: float) -> Rulings:
        """Only watchers lose their seats and the controls never pass on; a timer may be running."""
        yield from (Dismiss(seat) for seat, until in self._absent_watchers() if now >= until)
        yield from self._timer.due(now)

    def deadlines(self, now: float) -> Iterable[float]:
        return self._timer.deadline(now), *(until for _, until in self._absent_watchers())

    def _absent_watchers(self) -> list[tuple[Seat, float]]:
        """Each with the time until which the seat is kept."""
        return [
            (seat, seat.away_since + self.state.limits.away_seconds)
            for seat in self.state.seats
            if seat.watcher and seat.away_since is not None and seat.player != self.state.seats.host
        ]

    def _untimed(self) -> Tournament:
        register = self.register
        standings, played, coming, later, _ = register.outcome
        if running := register.running:
            coming, *turns = being_played(running, register.outcome, register.book.gone())
            later = tuple(turns)
        return Tournament(
            plan=register.book.plan,
            status=register.status,
            standings=standings,
            played=played,
            next=coming,
            corrections=register.corrections,
            announcement=register.announcement,
            later=later,
            date=register.date,
            season=self.club.season_of(self.state.id),
            nth=self.club.nth_on_its_date(self.state.id),
        )

    def seats_of(self, member: Member) -> list[Seat]:
        page = self.club.evenings.get(self.state.id)
        entries = page.evening.entries if page else ()
        players = (one.player for one in entries if self.club.roll.current(one.member) == member)
        return list(filter(None, map(self.state.seats.get, players)))

    def public_view(self, now: float) -> messages.TournamentView:
        tournament = self._untimed()
        if self._view is None or self._view.tournament != tournament:
            self._view = messages.TournamentView.of(tournament)
        if (wait_ms := self._timer.left_ms(now)) is None:
            return self._view
        return replace(self._view, tournament=replace(self._view.tournament, starts_in_ms=wait_ms))

    def views(
        self, room: messages.RoomView, now: float, *, only_news: bool
    ) -> Iterable[messages.Report]:
        view = self.public_view(now)
        if only_news:  # it is large, and most changes to the room are none to it
            before, self._last_told = self._last_told, (self._view, self._timer.rings_at)
            if before == self._last_told:
                return [room]
        return [view, room]

    def own_views(self, seats: Sequence[Seat], now: float) -> Iterator[messages.Prospects]:
        tournament = self.public_view(now).tournament
        return prospects_for(seats, tournament, self.state, in_the_season(self.register))

    def save(self) -> TournamentRecord:
        register = self.register
        return TournamentRecord(
            book=register.book,
            running=register.running,
            key_hash=self.state.key_hash,
            start_with=register.start_with,
            paused=register.paused,
            announcement=register.announcement,
            walk_ins=frozenset(register.walk_ins),
            signed_up=frozenset(register.signed_up),
        )

    def load(self, record: TournamentRecord) -> None:
        register, seats = self.register, self.state.seats
        register.running, self.state.key_hash = record.running, record.key_hash
        register.paused, register.announcement = record.paused, record.announcement
        register.start_with, register.walk_ins = record.start_with, set(record.walk_ins)
        register.signed_up, register.book = set(record.signed_up), record.book
        for player in record.book.names():
            if not seats.get(player):  # it was closed
                seats.reserve("", now=0, player=player)
        register.write(record.book)

    def _outage(self, down_at: float, now: float) -> Rulings:
        state, register = self.state, self.register
        self._timer.outage(down_at, now)
        if now - down_at > state.limits.away_seconds and not register.start_with:
            # Another day, perhaps: nothing may start or run out before the organiser says so.
            if not register.paused:
                register.paused = True
                yield RoomRuling.SHOW
            if state.phase == "dealing":
                state.phase = "results" if state.race else "lobby"
            elif state.race and register.running:
                state.race.ends_at_ms, state.race.open_ended = None, True
