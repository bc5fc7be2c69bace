"""The connections to the club: who may have one, what they ask, and keeping them up to date."""

from collections.abc import Callable

from eightoff.server.club import orders
from eightoff.server.club.club import Club
from eightoff.server.club.views import club_view
from eightoff.server.core.effects import ConnectionId, Effect, Erase, Send, WorkOut
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import EveningRecord
from eightoff.server.core.seats import hash_token
from eightoff.server.rooms.directory import Directory
from eightoff.server.rooms.forgetting import forget_names
from eightoff.server.rooms.room import Room
from eightoff.shared.club.tally import Tally
from eightoff.shared.protocol import club_messages as messages
from eightoff.shared.protocol.messages import VERSION, Hello, Request
from eightoff.shared.protocol.refusals import RefusedError


class ClubAdmin:
    """Serves those who have opened the club, and begins the club's evenings.

    `settle` has the hub show and store what was done to a room.
    """

    def __init__(
        self, club: Club, directory: Directory, limits: Limits, effects: list[Effect],
        settle: Callable[[Room, float], None],
    ) -> None:  # fmt: skip
        self.visitors: set[ConnectionId] = set()
        self._club, self._directory, self._limits = club, directory, limits
        self._effects, self._settle = effects, settle
        self._working = False  # one tally at a time, so that many changes build no queue

    def is_organiser(self, token: str) -> bool:
        """Of a tournament that the server's own command line asked for."""
        own = (room for room in self._open_rooms() if room.event.from_command_line)
        hosts = (room.seats.get(room.seats.host) for room in own)
        return any(host and host.token_hash == hash_token(token) for host in hosts)

    def admit(self, connection: ConnectionId) -> None:
        self.visitors.add(connection)
        self._club.make_link()
        self._club.changed = True

    def begin(self, room: Room, now: float) -> None:
        """A new tournament is the club's, and those that are over and done with make way."""
        for old in self._open_rooms():
            over = (tournament := old.event.tournament(now)) and tournament.status == "finished"
            if over and not old.event.from_command_line and all(seat.away for seat in old.seats):
                old.close(now)
                self._settle(old, now)
        self._club.begin(room.state.id, room.code)

    def serve(self, connection: ConnectionId, order: Request, now: float) -> None:
        """Or raise `RefusedError`."""
        match order:
            case messages.OpenEvening(number, name, token):
                room = self._room_of(self._club.numbered(number), now)
                try:
                    _seat_organiser(room, name, token, now)
                finally:
                    self._settle(room, now)
                self._effects.append(Send((connection,), messages.Opened(room.code)))
            case messages.DeleteEvening(number):
                self._delete(self._club.numbered(number), now)
            case messages.RemoveMember(member):
                self._remove(member, now)
            case messages.ClubOrder():
                orders.carry_out(self._club, order, self._limits)
                self._tell_rooms(now, always=True)  # a season's name is shown in its evenings
            case _:
                raise RefusedError("bad_message", problem="this connection is to the club.")

    def worked_out(self, job: WorkOut, tally: Tally | None, now: float) -> None:
        self._working = False
        self._club.take_tally(job.ledger, tally)
        self._tell_rooms(now, always=False)

    def settle(self) -> None:
        """The club has changed."""
        club = self._club
        if self.visitors:
            self._effects.append(Send(list(self.visitors), club_view(club)))
        self._effects += club.take_changes()
        if club.behind and not self._working:
            self._working = True
            self._effects.append(WorkOut(club.packed()))

    def _open_rooms(self) -> list[Room]:
        rooms = (self._directory.rooms.get(one.code) for one in self._club.evenings.values())
        return [
            room for room in dict.fromkeys(rooms) if room and room.state.id in self._club.evenings
        ]

    def _tell_rooms(self, now: float, *, always: bool) -> None:
        for room in self._open_rooms():
            if room.event.follow_club() or always:
                room.changed()
                self._settle(room, now)

    def _room_of(self, evening: EveningRecord, now: float) -> Room:
        if (room := self._directory.room_of(evening, now)) is None:
            raise RefusedError("evening_damaged")
        return room

    def _check_no_race(self) -> None:
        """Erasing writes the whole database anew, which would hold a race up."""
        racing = (room for room in self._directory.rooms.values() if not room.state.between_races)
        if any(not seat.away for room in racing for seat in room.seats):
            raise RefusedError("race_running")

    def _delete(self, evening: EveningRecord, now: float) -> None:
        self._check_no_race()
        room = self._directory.room_of(evening, now)
        self._club.forget(evening.id)
        if room:
            room.close(now)
            self._settle(room, now)
        self._effects.append(Erase((evening.id,)))

    def _remove(self, member: int, now: float) -> None:
        self._check_no_race()
        appearances, were_open = orders.appearances(self._club, member), self._open_rooms()
        evenings = [self._club.evenings[room] for room in appearances]
        rooms = [(one, self._directory.room_of(one, now)) for one in evenings]
        orders.remove_member(self._club, member)
        for evening, room in rooms:
            if room is None:
                continue
            forget_names(room, appearances[evening.id])
            if evening.closed:
                room.close(now)
            elif room not in were_open:
                room.closed = room.put_away = True
            self._settle(room, now)
        self._effects.append(Erase(tuple(appearances)))


def _seat_organiser(room: Room, name: str, token: str, now: float) -> None:
    seats = room.seats
    seat = seats.get(seats.host) or seats.with_token(token)
    if seat is None and (namesake := seats.named(seats.valid_name(name))) and namesake.away:
        seat = namesake
    if seat is None:
        seat = seats.add(Hello(VERSION, name, token, any_name=True), watcher=True)
    room.outbox.hang_up(seat, RefusedError("replaced"))
    seat.token_hash, seat.away_since, seat.asks_to_enter = hash_token(token), now, False
    seats.host, room.active_at = seat.player, now
    room.changed()
