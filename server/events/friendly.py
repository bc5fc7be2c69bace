"""Races among friends, one by one or as a match."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.core.race import Race
from eightoff.server.core.records import EventRecord
from eightoff.server.core.seats import FIRST_PLAYER, Seat
from eightoff.server.core.state import RoomState
from eightoff.server.events import balancing, match
from eightoff.server.events.event import Dismiss, Event, RoomRuling, Rulings, WhenIdle
from eightoff.server.events.friendly_view import NextRace, friendly_views
from eightoff.server.events.happenings import Arrived, Happening, RaceEnded
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.parts import MatchScore
from eightoff.shared.protocol.refusals import RefusedError


class FriendlyRecord(EventRecord, frozen=True, tag="friendly"):
    """What a room of friends remembers between its races."""

    rematch_asked: bool = False
    made_by_person: bool = False
    match: MatchScore | None = None
    lopsided: tuple[balancing.Margin, ...] = ()  # the latest races, for as long as they have been
    kept_open: bool = False


class Friendly(Event):
    """Anyone may sit, everyone races, and the next race starts when all want it."""

    def __init__(self, state: RoomState, club: Club) -> None:
        super().__init__(state, club)
        self._rematch_asked = self._made_by_person = self._kept_open = False
        self._match: MatchScore | None = None
        self._lopsided: tuple[balancing.Margin, ...] = ()

    @property
    def when_idle(self) -> WhenIdle:
        return "close"

    def seat_for(self, hello: messages.Hello) -> Seat:
        seat = self.state.seats.with_token(hello.token)
        if seat is None:
            if hello.resume:
                raise RefusedError("seat_gone")
            seat = self.state.seats.add(hello, watcher=hello.watcher)
            self._made_by_person |= seat.player == FIRST_PLAYER and not seat.bot
            self._kept_open |= seat.player == FIRST_PLAYER and hello.keep_open
        return seat

    def check(self, request: messages.Request) -> None:
        if isinstance(request, messages.Order):
            raise RefusedError("bad_message", problem="this room has no tournament.")

    def handle(self, seat: Seat, request: messages.Request, now: float) -> Rulings:
        race, under_way = self.state.race, self.state.phase in ("racing", "results")
        match request:
            case messages.Remove(player):
                if (removed := self.state.seats.get(player)) is None:
                    raise RefusedError("no_such_player")
                yield Dismiss(removed, RefusedError("removed"))
            case messages.SetMatch(first_to):
                self._match = match.played_to(first_to, self._match)
            # A late press is for a race that has already begun, with this player in it.
            case messages.Rematch(number) if race and race.number == number and under_way:
                if (racer := race.racers.get(seat.player)) and racer.racing:
                    raise RefusedError("race_running")
                seat.ready = self._rematch_asked = True

    def hear(self, happening: Happening, now: float) -> Rulings:
        match happening:
            case Arrived():
                self.state.seats.choose_host(now)
            case RaceEnded(race):
                self._race_ended(race)
        return ()

    def _race_ended(self, race: Race) -> None:
        self._lopsided = balancing.after(race, self._lopsided)
        if self._match:
            self._match = match.after(race, self._match)
            if self._match.winner is not None:  # which is to be seen before a new match begins
                for seat in self.state.seats:
                    seat.ready = seat.bot

    def before_dealing(self) -> None:
        self._rematch_asked = False

    def line_up(self, race: Race, now: float) -> None:
        if self._match and self._match.winner is not None:
            self._match = MatchScore(self._match.first_to)
        for seat in self.state.seats:
            if now < seat.absent_from and not seat.watcher:
                race.enter(seat.player, seat)

    def due(self, now: float) -> Rulings:
        state, seats = self.state, self.state.seats
        yield from map(Dismiss, seats.given_up(now, but=self._awaited_founder))
        if not seats or (self._made_by_person and all(seat.bot for seat in seats)):
            yield RoomRuling.CLOSE
        if seats.choose_host(now):
            yield RoomRuling.SHOW
        if state.race and self._rematch_asked and self._all_are_ready(now):
            # People who all want a rematch do not wait for the bots.
            if all(racer.bot for racer in state.race.racers.values() if racer.racing):
                yield RoomRuling.END_RACE
            if state.phase == "results":
                yield RoomRuling.START

    @property
    def _awaited_founder(self) -> int | None:
        """A phone is locked once the invite is sent, and friends may take an hour to read it."""
        return FIRST_PLAYER if self._kept_open and self.state.race is None else None

    def _all_are_ready(self, now: float) -> bool:
        people = [s for s in self.state.seats if not (s.bot or s.watcher) and now < s.absent_from]
        if not (people and all(seat.ready for seat in people)):
            return False
        return self._match is None or not any(self._next_race())

    def _next_race(self) -> NextRace:
        race, seats = self.state.race, self.state.seats
        if race is None:
            return NextRace(awaited=[], lacks_a_rival=False)
        racers_here = sum(not (seat.watcher or seat.away) for seat in seats)
        lacks_a_rival = self._match is not None and racers_here < 2

        def holds_it_up(seat: Seat) -> bool:
            in_the_match = self._match is not None and seat.player in race.racers and not seat.bot
            if seat.watcher:
                return in_the_match and lacks_a_rival
            # A match waits for one who is cut off, or a locked phone would lose it.
            return in_the_match if seat.away else not seat.ready

        return NextRace([seat for seat in seats if holds_it_up(seat)], lacks_a_rival)

    def deadlines(self, now: float) -> Iterable[float]:
        return self.state.seats.deadlines(now, but=self._awaited_founder)

    def save(self) -> FriendlyRecord:
        return FriendlyRecord(
            rematch_asked=self._rematch_asked,
            made_by_person=self._made_by_person,
            match=self._match,
            lopsided=self._lopsided,
            kept_open=self._kept_open,
        )

    def load(self, record: FriendlyRecord) -> None:
        self._rematch_asked, self._made_by_person = record.rematch_asked, record.made_by_person
        self._match, self._lopsided = record.match, record.lopsided
        self._kept_open = record.kept_open

    def views(
        self, room: messages.RoomView, now: float, *, only_news: bool
    ) -> Iterable[messages.Report]:
        state = self.state
        suggestion = balancing.suggestion(self._lopsided, state) if state.between_races else None
        return [replace(room, match=self._match, suggestion=suggestion)]

    def own_views(self, seats: Sequence[Seat], now: float) -> Iterator[messages.FriendlyView]:
        return friendly_views(self.state, self._match, self._next_race(), seats)
