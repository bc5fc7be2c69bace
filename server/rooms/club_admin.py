"""The connections to the club: who may have one, what they ask, and keeping them up to date."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from eightoff.server.club import orders
from eightoff.server.club.club import Club
from eightoff.server.club.labels import nameless
from eightoff.server.club.removal import Removal
from eightoff.server.club.views import club_view
from eightoff.server.core.effects import ComputeTally, ConnectionId, Effect, Erase, Send
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import EveningRecord
from eightoff.server.core.seats import hash_token
from eightoff.server.events.happenings import ClubChanged, MemberRemoved
from eightoff.server.rooms.directory import Directory
from eightoff.server.rooms.room import Room
from eightoff.shared.club.ledger import Member
from eightoff.shared.club.tally import Tally
from eightoff.shared.protocol import club_messages as messages
from eightoff.shared.protocol.messages import VERSION, Hello, Refused, Request
from eightoff.shared.protocol.refusals import RefusedError


class ClubAdmin:
    """Serves those who have opened the club, and begins the club's evenings.

    `settle` has the hub show and store what was done to a room.
    """

    def __init__(
        self,
        club: Club,
        directory: Directory,
        limits: Limits,
        effects: list[Effect],
        settle: Callable[[Room, float], None],
    ) -> None:
        self.visitors: set[ConnectionId] = set()
        self._club, self._directory, self._limits = club, directory, limits
        self._effects, self._settle = effects, settle
        self._working = False  # one tally at a time, so that many changes build no queue

    def is_organiser(self, token: str) -> bool:
        """Of a tournament that the server's own command line asked for."""
        own = (room for room in self._open_rooms() if room.state.from_command_line)
        hosts = (room.seats.get(room.seats.host) for room in own)
        return any(host and host.token_hash == hash_token(token) for host in hosts)

    def admit(self, connection: ConnectionId) -> None:
        self.visitors.add(connection)
        self._club.make_link()
        self._club.changed = True
        self._effects += (Send((connection,), Refused.of(one)) for one in self._club.take_damage())

    def begin(self, room: Room, now: float) -> None:
        """A new tournament is the club's, and those that are over and done with make way."""
        for old in self._open_rooms():
            over = (view := old.event.public_view(now)) and view.tournament.status == "finished"
            if over and not old.state.from_command_line and all(seat.away for seat in old.seats):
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
            case messages.AskOwnLink(member):
                link = self._club.own_link(orders.member_numbered(self._club, member))
                self._effects.append(Send((connection,), messages.OwnLink(member, link)))
            case messages.ForgetDevices(member):
                self._forget_devices(orders.member_numbered(self._club, member), now)
            case messages.ClubOrder():
                orders.carry_out(self._club, order, self._limits)
                self._tell_rooms(now, always=True)  # a season's name is shown in its evenings
            case _:
                raise RefusedError("bad_message", problem="this connection is to the club.")

    def tally_computed(self, job: ComputeTally, tally: Tally | None, now: float) -> None:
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
            self._effects.append(ComputeTally(club.packed()))

    def _open_rooms(self) -> list[Room]:
        rooms = (self._directory.rooms.get(one.code) for one in self._club.evenings.values())
        return [
            room for room in dict.fromkeys(rooms) if room and room.state.id in self._club.evenings
        ]

    def _tell_rooms(self, now: float, *, always: bool) -> None:
        for room in self._open_rooms():
            room.tell_event(ClubChanged(), now)
            if always:
                room.changed()
            self._settle(room, now)

    def _room_of(self, evening: EveningRecord, now: float) -> Room:
        if (room := self._directory.room_of(evening, now)) is None:
            raise RefusedError("evening_damaged")
        return room

    def _forget_devices(self, member: Member, now: float) -> None:
        """Also one that is in a seat now, and would be known again when its race ends."""
        club = self._club
        club.devices.forget(member.id)
        for room in self._open_rooms():
            entries = club.evenings[room.state.id].evening.entries
            theirs = (e.player for e in entries if club.roll.current(e.member) == member)
            for seat in filter(None, map(room.seats.get, theirs)):
                seat.device = ""
        self._tell_rooms(now, always=True)

    def _delete(self, evening: EveningRecord, now: float) -> None:
        room = self._directory.room_of(evening, now)
        if room and not room.state.between_races and not all(seat.away for seat in room.seats):
            raise RefusedError("race_running")
        if room:
            room.close(now)
        self._club.forget(evening.id)
        if room:
            self._settle(room, now)
        self._effects.append(Erase((evening.id,)))

    def _remove(self, number: int, now: float) -> None:
        """Few rooms have the name itself, so few are opened. All of it is one commit."""
        club = self._club
        removal = Removal(club, orders.member_numbered(club, number))
        typed_in = [record for record in club.evenings.values() if removal.is_in(record)]
        with self._opened(typed_in, now) as damaged:
            removal.strike_from_the_roll()
            for room in self._open_rooms():
                _forget(room, removal, now)
            for record in damaged:
                club.put(removal.from_page(record))
            self._tell_rooms(now, always=False)
        rooms = removal.rooms.union(record.id for record in damaged)
        self._effects.append(Erase(tuple(rooms), removal.names))
        states = (room.state for room in self._open_rooms())
        running = (state.race.deal_number for state in states if state.race and state.deal_is_out)
        gone = messages.Removed(removal.names, deals=(*club.deals, *running))
        self._effects.append(Send(list(self.visitors), gone))

    @contextmanager
    def _opened(
        self, evenings: Iterable[EveningRecord], now: float
    ) -> Iterator[list[EveningRecord]]:
        """Their rooms are open meanwhile, and then as they were. Gives those that are damaged."""
        were_open, opened, damaged = self._open_rooms(), [], []
        try:
            for evening in evenings:
                if (room := self._directory.room_of(evening, now)) is None:
                    damaged.append(evening)
                elif room not in were_open:
                    opened.append((room, evening.closed))
            yield damaged
        finally:
            for room, was_closed in opened:
                if was_closed:
                    room.close(now)
                else:
                    room.closed = room.put_away = True
                self._settle(room, now)


def _forget(room: Room, removal: Removal, now: float) -> None:
    """Takes a removed member's name out of all that was typed there."""
    room.tell_event(MemberRemoved(removal), now)
    for seat in [s for s in room.seats if s.player not in room.state.named_by_event]:
        if removal.is_name(seat.name) and seat.player == room.seats.host:
            seat.name = nameless(seat.player)
        elif removal.is_name(seat.name):
            room.dismiss(seat, now, RefusedError("removed"))
    for said in list(room.chat):
        if removal.is_mentioned(room.state.id, f"{said.name}: {said.text}"):
            room.chat.remove(said)
    room.changed()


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
