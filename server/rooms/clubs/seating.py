"""Giving a member a seat from the club's home, and telling what there is to take a seat in."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.days import PlayedMoves
from eightoff.server.core.records import Trust
from eightoff.server.core.seats import Seat
from eightoff.server.events.members.daily import DailyRace
from eightoff.server.events.members.live import MembersRace
from eightoff.server.rooms.admission import Admission
from eightoff.server.rooms.clubs.callers import ClubCaller
from eightoff.server.rooms.directory import Directory
from eightoff.server.rooms.room import Room
from eightoff.shared.club.daily import DayResult
from eightoff.shared.club.ledger import Member
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.home_messages import OnNow
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import some_of

_MOST_NAMES = 3


class Seating:
    """`settle` has the hub show and store what was done to a room."""

    def __init__(
        self, directory: Directory, admission: Admission, settle: Callable[[Room, float], None]
    ) -> None:
        self._directory, self._admission, self._settle = directory, admission, settle

    def attempt_of(self, club: Club, member: Member) -> tuple[Room, DailyRace] | None:
        """The one that is under way, if there is one, and that may be yesterday's."""
        own = [pair for pair in self._attempts(club) if pair[1].members.seat_of(member)]
        return max(own, key=lambda pair: not pair[0].state.between_races, default=None)

    def _attempts(self, club: Club) -> Iterator[tuple[Room, DailyRace]]:
        for room in self._directory.rooms_of(club):
            if isinstance(room.event, DailyRace):
                yield room, room.event

    def end_lost_attempts(self, club: Club) -> None:
        """Those whose room was damaged, or left behind when the club moved. They are spent."""
        for date in club.calendar.open_dates():
            day = club.days.on(date)
            begun = {one.member for one in day.results if one.state == "racing"}
            under_way = (one for _, one in self._attempts(club) if not one.state.between_races)
            for member in begun.difference(one.member for one in under_way if one.date == date):
                if day.deal:
                    lost = DayResult(member, state="out_of_time")
                    club.days.end(date, lost, PlayedMoves(day.deal, ()))

    def play_daily(self, caller: ClubCaller, member: Member, token: str, now: float) -> Room:
        club, earlier = caller.club, self.attempt_of(caller.club, member)
        if earlier and not earlier[0].state.between_races:
            room, event = earlier
            return self._give(room, event.members.take(member, caller.device, now), token, now)
        self.end_lost_attempts(club)
        result = club.days.on(today := club.calendar.today()).attempts(club.merged()).get(member.id)
        if result and not club.devices.holds(Trust(caller.device, member.id)):
            raise RefusedError("played_today")
        room = self._make(DailyRace, caller, now)
        assert isinstance(room.event, DailyRace)
        seat = room.event.members.take(member, caller.device, now)
        if result:
            room.event.look_back(today, result, now)
        if earlier:
            earlier[0].close(now)
            self._settle(earlier[0], now)
        self._directory.add(room)
        return self._give(room, seat, token, now)

    def race_live(self, caller: ClubCaller, member: Member, token: str, now: float) -> Room:
        rooms = self._directory.rooms_of(caller.club)
        if (room := next((r for r in rooms if isinstance(r.event, MembersRace)), None)) is None:
            self._directory.add(room := self._make(MembersRace, caller, now))
        assert isinstance(room.event, MembersRace)
        return self._give(room, room.event.members.take(member, caller.device, now), token, now)

    def _make(self, kind: type[DailyRace | MembersRace], caller: ClubCaller, now: float) -> Room:
        """The room counts against the visitor, and what the club keeps against its founder."""
        if caller.club.founder is not None:
            self._admission.check_rooms_of(caller.visitor.as_founder)
            self._directory.quota.check_new_room(caller.club.founder)
        room = self._directory.make(kind, now, caller.club)
        room.state.founder = caller.visitor.as_founder
        room.state.settings = replace(room.state.settings, private=True)
        return room

    def _give(self, room: Room, seat: Seat, token: str, now: float) -> Room:
        room.hand_over(seat, token, now)
        self._settle(room, now)
        return room

    def on_now(self, club: Club) -> tuple[OnNow, ...]:
        """The tournaments that someone is at, or else the latest that is to come; then the race."""
        tournaments, races = [], []
        for room in reversed(self._directory.rooms_of(club)):
            page = club.evenings.get(room.state.id)
            if page and not page.evening.over:
                title = room.state.title
                text = Phrase("{name}", {"name": title}) if title else Phrase("Tournament")
                attended = not all(seat.away for seat in room.seats)
                tournaments.append((attended, OnNow("tournament", room.code, text)))
            elif isinstance(room.event, MembersRace) and not room.event.is_deserted:
                seats = sorted(room.seats, key=lambda seat: seat.away)
                names = some_of([seat.name for seat in seats], _MOST_NAMES)
                text = Phrase("A race with {names}", {"names": names})
                races.append(OnNow("race", room.code, text))
        attended_ones = [one for attended, one in tournaments if attended]
        return (*(attended_ones or [one for _, one in tournaments[:1]]), *races)
