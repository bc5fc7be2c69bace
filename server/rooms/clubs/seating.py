"""Giving a member a seat from the club's home, and telling what there is to take a seat in."""

from collections.abc import Callable, Iterator

from eightoff.server.club.club import Club
from eightoff.server.club.days import PlayedMoves
from eightoff.server.core.records import Trust
from eightoff.server.events.members.daily import DailyRace
from eightoff.server.events.members.live import MembersRace
from eightoff.server.rooms.directory import Directory
from eightoff.server.rooms.room import Room
from eightoff.shared.club.daily import DayResult, days_after
from eightoff.shared.club.ledger import Member
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.home_messages import OnNow
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import some_of

_MOST_NAMES = 3


class Seating:
    """`settle` has the hub show and store what was done to a room."""

    def __init__(self, directory: Directory, settle: Callable[[Room, float], None]) -> None:
        self._directory, self._settle = directory, settle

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
        for date in (days_after(club.today(), -1), club.today()):
            begun = {one.member for one in club.days.on(date).results if one.state == "racing"}
            events = (event for _, event in self._attempts(club) if event.date == date)
            for member in begun.difference(event.member for event in events):
                club.days.end(date, DayResult(member, state="out_of_time"), PlayedMoves(()))

    def play_daily(self, club: Club, member: Member, device: str, token: str, now: float) -> Room:
        earlier = self.attempt_of(club, member)
        if earlier and not earlier[0].state.between_races:
            room, event = earlier
            room.hand_over(event.members.take(member, device, now), token, now)
            self._settle(room, now)
            return room
        result = club.days.on(today := club.today()).attempts(club.merged()).get(member.id)
        if result and not club.devices.holds(Trust(device, member.id)):
            raise RefusedError("played_today")
        if result is None and club.founder is not None:
            self._directory.quota.check_new_room(club.founder)
        room = self._open(DailyRace, club, now)
        assert isinstance(room.event, DailyRace)
        seat = room.event.members.take(member, device, now)
        if result:
            room.event.look_back(today, result, now)
        if earlier:
            earlier[0].close(now)
            self._settle(earlier[0], now)
        self._directory.add(room)
        room.hand_over(seat, token, now)
        self._settle(room, now)
        return room

    def race_live(self, club: Club, member: Member, device: str, token: str, now: float) -> Room:
        rooms = (
            one for one in self._directory.rooms_of(club) if isinstance(one.event, MembersRace)
        )
        if (room := next(rooms, None)) is None:
            if club.founder is not None:
                self._directory.quota.check_new_room(club.founder)
            self._directory.add(room := self._open(MembersRace, club, now))
        assert isinstance(room.event, MembersRace)
        room.hand_over(room.event.members.take(member, device, now), token, now)
        self._settle(room, now)
        return room

    def _open(self, kind: type[DailyRace | MembersRace], club: Club, now: float) -> Room:
        room = self._directory.make(kind, now, club)
        room.state.founder = club.founder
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
            elif isinstance(room.event, MembersRace):
                names = some_of([seat.name for seat in room.seats], _MOST_NAMES)
                text = Phrase("A race with {names}", {"names": names})
                races.append(OnNow("race", room.code, text))
        attended_ones = [one for attended, one in tournaments if attended]
        return (*(attended_ones or [one for _, one in tournaments[:1]]), *races)
