"""A member's attempt at the club's daily race: a room of one, with the earlier ones as ghosts."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.days import PlayedMoves
from eightoff.server.core.lessons import lesson_on_offer
from eightoff.server.core.race import Race
from eightoff.server.core.records import EventRecord
from eightoff.server.core.seats import FIRST_PLAYER, Seat
from eightoff.server.core.state import RoomState
from eightoff.server.events import happenings
from eightoff.server.events.event import Dismiss, Event, RoomRuling, Rulings, WhenIdle
from eightoff.server.events.members import daily_view, interruptions
from eightoff.server.events.members.ghosts import Replays
from eightoff.server.events.members.seats import MemberSeats
from eightoff.shared.club.daily import DayResult
from eightoff.shared.club.ledger import Member
from eightoff.shared.formats.racefiles import NamedRacer
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.parts import Settings
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.standings import COLOURS

PLAYER = FIRST_PLAYER
_ALLOWED = (messages.Leave, messages.Fetch, messages.Watch, messages.AskLesson)
_NO_GRACE = 24 * 3600  # a ghost's finish must not shorten the time


class DailyRecord(EventRecord, frozen=True, tag="daily"):
    """Whose attempt it is. Its result, once there is one, is in the ledger."""

    members: dict[int, int]  # by player: the one who plays, and then the ghosts
    date: str
    attended: bool = False  # the player was connected
    waiting_since_ms: int | None = None  # for the player to be back after an outage


class DailyRace(Event):
    """It starts when the player has come. The attempt is spent once the cards have been dealt."""

    keeps_its_own_results = True

    def __init__(self, state: RoomState, club: Club) -> None:
        super().__init__(state, club)
        limit = state.limits.daily_seconds
        state.settings = Settings(time_limit=limit, grace=_NO_GRACE)
        self.members, self.date = MemberSeats(state, club, always_counts=True), ""
        self._replays: Replays | None = None
        self._attended, self._may_start = False, False
        self._waiting_since_ms: int | None = None

    @property
    def member(self) -> int:
        return self.members.by_player[PLAYER]

    @property
    def _result(self) -> DayResult | None:
        results = self.club.days.on(self.date).results if self.date else ()
        return next((one for one in results if one.member == self.member), None)

    @property
    def is_over(self) -> bool:
        result = self._result
        return result is not None and result.state != "racing"

    @property
    def when_idle(self) -> WhenIdle:
        return "close" if self.state.between_races else "stay"

    def look_back(self, date: str, result: DayResult, now: float) -> None:
        """At an attempt that is over. The room then ends that race as it would any other."""
        self.date, self.members.by_player[PLAYER] = date, result.member
        played = self.club.days.moves_of(date, result.member)
        if played is None:
            raise RefusedError("no_such_race")
        starts_at = now - result.time_ms / 1000
        race = Race(1, played.deal, self.state.settings, starts_at)
        self.state.race, self.state.phase = race, "racing"
        self._line_up_again(race, result, played)

    def seat_for(self, hello: messages.Hello) -> Seat:
        if (seat := self.state.seats.with_token(hello.token)) is None:
            raise RefusedError("replaced" if hello.resume else "only_from_the_club")
        return seat

    def vacate(self, seat: Seat) -> bool:
        return not self.state.between_races

    def check(self, request: messages.Request) -> None:
        if not isinstance(request, _ALLOWED):
            raise RefusedError("bad_message", problem="a daily race has no place for that.")

    def handle(self, seat: Seat, request: messages.Request, now: float) -> Rulings:
        return ()

    def hear(self, happening: happenings.Happening, now: float) -> Rulings:
        race = self.state.race if self.state.phase == "racing" and not self.is_over else None
        match happening:
            case happenings.Arrived(seat):
                self._attended = self._may_start = not seat.away
                if race and self._waiting_since_ms is not None:
                    self._go_on(race, race.clock_ms(now))
            case happenings.Departed():
                self._attended = False
            case happenings.Outage() if race and self._attended and self._waiting_since_ms is None:
                self._waiting_since_ms = race.outages.spans[-1][0]
                interruptions.wait(race)
            case happenings.RaceEnded(ended) if not self.is_over:
                self._go_on(ended, ended.clock_ms(now))
                self._write_down(ended)
            case happenings.ClubChanged():
                self.members.fill_in_names()
                self._drop_struck_ghosts()
                yield RoomRuling.SHOW
                for seat in self.members.removed():
                    yield RoomRuling.END_RACE
                    self._call_off()
                    yield Dismiss(seat, RefusedError("removed"))

    def _drop_struck_ghosts(self) -> None:
        """From the results. In a race that is on, they stay until its end."""
        race, result = self.state.race, self._result
        if not (race and result and self.state.phase == "results"):
            return
        standing = {one.member for one in self.club.days.on(self.date).results}
        if any(self.members.by_player[player] not in standing for player in race.racers) and (
            played := self.club.days.moves_of(self.date, self.member)
        ):
            self._line_up_again(race, result, played)
            self.state.phase = "racing"  # and so is ended again

    def _go_on(self, race: Race, back_ms: int) -> None:
        if self._waiting_since_ms is not None:
            interruptions.go_on(race, self._waiting_since_ms, back_ms)
        self._waiting_since_ms = None

    def _obstacle(self) -> RefusedError | None:
        """A seat from before a merge may be that of one who has played on another since."""
        days, merged, today = self.club.days, self.club.merged(), self.club.calendar.today()
        if merged.get(self.member, self.member) in days.on(today).attempts(merged):
            return RefusedError("played_today")
        return None if days.can_read(today) else RefusedError("unavailable")

    def seats_of(self, member: Member) -> list[Seat]:
        seat = self.members.seat_of(member)
        return [seat] if seat else []

    def before_dealing(self) -> None:
        self.date = self.club.calendar.today()
        self.state.chosen_deal = self.club.days.on(self.date).deal

    def take_deal(self, number: int) -> bool:
        if obstacle := self._obstacle():
            raise obstacle
        self.date = self.club.calendar.today()
        if deal := self.club.days.on(self.date).deal:  # another member's search has ended first
            self.state.chosen_deal = deal
            return False
        self.club.days.set_deal(self.date, number)
        return True

    def line_up(self, race: Race, now: float) -> None:
        if PLAYER not in race.racers and (seat := self.state.seats.get(PLAYER)):
            self.club.days.begin(self.date, self.member)
            race.enter(PLAYER, seat)
            self._enter_ghosts(race, Replays(race), newcomers=True)

    def _enter_ghosts(self, race: Race, replays: Replays, *, newcomers: bool) -> None:
        """Those that it has had, and then the best of the others, for as long as there is room."""
        days, merged, by_player = self.club.days, self.club.merged(), self.members.by_player
        day = days.on(self.date)
        attempts, own = day.attempts(merged), merged.get(self.member, self.member)
        results = {one.member: one for one in day.results}
        wanted = [member for player, member in by_player.items() if player != PLAYER]
        if newcomers:
            wanted += (attempts[one].member for one in day.places(merged) if one != own)
        for member in dict.fromkeys(wanted):
            played = days.moves_of(self.date, member) if not replays.is_full else None
            if member in results and played and replays.can_take(played):
                by_player[player := PLAYER + member] = member
                colour = 1 + (len(race.racers) - 1) % (COLOURS - 1)
                replays.enter(player, results[member], played, colour=colour, ghost=True)
        race.number_is_secret, self._replays = True, replays
        self.members.fill_in_names()

    def _line_up_again(self, race: Race, result: DayResult, played: PlayedMoves) -> None:
        """As the ledger has it, played to the end."""
        seq = race.racers[PLAYER].seq if PLAYER in race.racers else 0
        race.racers.clear()
        race.lacks_moves.clear()
        (own := Replays(race)).enter(PLAYER, result, played, colour=0, ghost=False)
        self._enter_ghosts(race, ghosts := Replays(race), newcomers=True)
        own.play_until(inf)
        ghosts.play_until(inf)
        race.racers[PLAYER].seq = seq
        race.waiting.clear()
        race.changed.intersection_update(race.racers)
        race.tell_the_story()

    def _write_down(self, race: Race) -> None:
        self.members.race_ended(race, counts_for=[self.member])
        played = interruptions.as_it_counts(race, PLAYER)
        result = DayResult(self.member, state=race.racers[PLAYER].standing.state)
        self._line_up_again(race, result, played)
        counted = race.racers[PLAYER].standing
        result = replace(result, home=counted.home, moves=counted.moves, time_ms=counted.time_ms)
        self.club.days.end(self.date, result, played)
        self.club.note_use()

    def _call_off(self) -> None:
        """No card has been shown, so it costs nothing."""
        if self.state.phase == "countdown":
            self.club.days.call_off(self.date, self.member)
        if self.state.phase in ("dealing", "countdown"):
            self.state.phase, self.state.race, self._replays = "lobby", None, None

    def due(self, now: float) -> Rulings:
        state, seat = self.state, self.state.seats.get(PLAYER)
        if seat and seat.away and state.phase in ("dealing", "countdown"):
            self._call_off()
            yield RoomRuling.SHOW
        if state.race and state.phase == "racing" and self._replays:
            yield from self._race_on(state.race, self._replays, now)
        if state.between_races and (seat is None or now >= self._closes_at):
            yield RoomRuling.CLOSE
        elif seat and state.phase == "lobby" and self._may_start and not seat.away:
            self._may_start = False  # or a start that is refused would be tried for ever
            if obstacle := self._obstacle():
                yield from (Dismiss(seat, obstacle), RoomRuling.CLOSE)
            else:
                yield RoomRuling.START

    def _race_on(self, race: Race, replays: Replays, now: float) -> Rulings:
        if self._waiting_since_ms is not None and PLAYER in race.outages.back_ms:
            self._go_on(race, race.outages.spans[-1][1])  # its connection has outlasted a sleep
            yield RoomRuling.SHOW
        if not race.racers[PLAYER].racing:
            for racer in race.racers.values():
                racer.stop("out_of_time")  # they are played anew, once the result is written
        elif self._waiting_since_ms is None:
            replays.play_until(self._ghosts_clock_ms(race, now))

    def _ghosts_clock_ms(self, race: Race, now: float) -> int:
        return interruptions.less(interruptions.waits_of(race, PLAYER), race.clock_ms(now))

    @property
    def _closes_at(self) -> float:
        return min(self.state.seats.deadlines(inf), default=inf)

    def deadlines(self, now: float) -> Iterator[float]:
        race, replays = self.state.race, self._replays
        if self.state.between_races:
            yield self._closes_at
        elif race and replays and self.state.phase == "racing" and self._waiting_since_ms is None:
            yield now + max(replays.next_ms - self._ghosts_clock_ms(race, now), 1) / 1000

    def save(self) -> DailyRecord:
        members = dict(self.members.by_player)
        return DailyRecord(members, self.date, self._attended, self._waiting_since_ms)

    def load(self, record: DailyRecord) -> None:
        self.members.by_player.update(record.members)
        self.date, self._attended = record.date, record.attended
        self._waiting_since_ms = record.waiting_since_ms
        self.members.fill_in_names()
        race, result = self.state.race, self._result
        if self.state.altered and result is None:
            raise LookupError("the ledger has no such attempt")
        if race is None:
            return
        if self.is_over or self.state.phase == "results":
            played = self.club.days.moves_of(self.date, self.member)
            if not (result and played):
                raise LookupError("its result or its moves are damaged")
            self._line_up_again(race, result, played)
            self.state.phase = "racing"  # and so is ended again, with its file and its lesson
        else:
            self._enter_ghosts(race, Replays(race), newcomers=False)
            race.waiting.clear()

    def names_in_race(self, number: int) -> tuple[NamedRacer, ...]:
        return self.members.names_in(self.state.race) if self.state.race else ()

    def views(
        self, room: messages.RoomView, now: float, *, only_news: bool
    ) -> Iterable[messages.Report]:
        if room.race and room.phase == "results":
            room = replace(room, race=daily_view.as_the_day_stands(room.race, self._places()))
        return [replace(room, daily=self.date or self.club.calendar.today())]

    def _places(self) -> dict[int, int]:
        return daily_view.places_of(self.club, self.date, self.members.by_player)

    def own_views(self, seats: Sequence[Seat], now: float) -> Iterator[messages.FriendlyView]:
        for seat in seats:
            if self.state.phase == "results":
                place, lesson = self._places().get(PLAYER, 1), lesson_on_offer(self.state, seat)
                yield daily_view.afterwards(self.club, self.date, place, lesson)
            else:
                yield messages.FriendlyView(title=Phrase("Today's race"))
