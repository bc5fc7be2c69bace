"""All of a server that needs no I/O: it takes what happened and when, and returns effects."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.clubs import Access, Clubs
from eightoff.server.core.alarms import Alarms
from eightoff.server.core.effects import (
    CheckDeal,
    Close,
    ComputeTally,
    ConnectionId,
    Effect,
    FindDeal,
    FindWarmUp,
    Job,
    Judge,
    LookBack,
    NameRace,
    PackRace,
    PrepareLesson,
    Send,
)
from eightoff.server.core.limits import COST_OF_OTHER_MESSAGES, Limits
from eightoff.server.core.records import StoredRoom
from eightoff.server.core.seats import Seat
from eightoff.server.events import kinds
from eightoff.server.events.event import Event
from eightoff.server.rooms import requests
from eightoff.server.rooms.access import AT_HOME, AccessPolicy, Visitor
from eightoff.server.rooms.admission import Admission
from eightoff.server.rooms.clubs.gateway import ClubGateway
from eightoff.server.rooms.directory import Directory, RoomStore
from eightoff.server.rooms.restoring import record_of
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol.club_messages import OpenClub
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.protocol.home_messages import StartClub, VisitClub
from eightoff.shared.protocol.messages import (
    Act,
    CheckInQuery,
    Goodbye,
    Hello,
    OpenUp,
    PublicAddress,
    Refused,
    Request,
)
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import MSGPACK, Codec, decode_request
from eightoff.shared.text import excerpt

_OFFERS = ("preview_entry", "set_match", "play_on", "club")


@dataclass(slots=True)
class _PendingConnection:
    """A connection that has yet to say hello."""

    code: str
    deadline: float
    round_trip: float = 0


class Hub:
    """Holds the rooms, and knows which connection speaks for which seat."""

    def __init__(
        self,
        randbelow: Callable[[int], int],
        limits: Limits,
        room_store: RoomStore,
        today: Callable[[str], str],
        node: str = "",
        access: AccessPolicy | None = None,
    ) -> None:
        self.limits, self.access = limits, access or AccessPolicy()
        self.node, self.admission = node, Admission(limits, self.access)
        self._effects: list[Effect] = []
        self.clubs = Clubs(room_store.clubs, limits, randbelow, today)
        self._changed_clubs = self.clubs.changed
        self._directory = Directory(
            randbelow, limits, node, room_store, self.admission, self._effects, self.clubs
        )
        self._gateway = ClubGateway(
            self.clubs,
            self._directory,
            self.admission,
            self.access,
            limits,
            self._effects,
            self._settle,
        )
        self.rooms, self.last_view = self._directory.rooms, self._directory.last_view
        self._arrivals: dict[ConnectionId, _PendingConnection] = {}  # oldest first
        self._seated: dict[ConnectionId, tuple[Room, Seat]] = {}
        self._alarms, self._beats = Alarms(), Alarms()  # a beat only publishes progress

    def restore(self, rooms: Iterable[StoredRoom], down_at: float, now: float) -> list[Effect]:
        for stored in rooms:
            if room := self._directory.restore(stored, down_at, now):
                self._settle(room, now)
        self.clubs.own.note_change()  # so that its tables are worked out
        self._gateway.plan_a_sweep(now)
        return self.take_effects()

    def woke(self, down_at: float, now: float) -> list[Effect]:
        """The process stood still between these times. To be called before anything else is."""
        for arrival in self._arrivals.values():
            arrival.deadline += now - down_at
        for room in list(self.rooms.values()):
            room.outage(down_at, now)
            if room.unsaved:  # the others' alarms only ring too early
                self._settle(room, now)
        return self.take_effects()

    def opened(
        self, connection: ConnectionId, code: str, now: float, visitor: Visitor
    ) -> list[Effect]:
        """A new connection, with the code from its URL. No code asks for a new room."""
        try:
            self.admission.admit(connection, visitor)
        except RefusedError as error:
            self._turn_away(connection, error, retry=True)
        else:
            deadline = now + self.limits.hello_seconds
            self._arrivals[connection] = _PendingConnection(normalise_code(code), deadline)
        return self.advance(now)

    def received(
        self, connection: ConnectionId, frame: bytes | str, now: float, codec: Codec = MSGPACK
    ) -> list[Effect]:
        self._expire(now)
        if seated := self._seat_of(connection):
            room, seat = seated
            self._serve(room, seat, frame, codec, now)
        elif arrival := self._arrivals.pop(connection, None):
            try:
                first = decode_request(frame, self.limits.message_depth, codec)
                self._greet(connection, arrival, first, now)
            except RefusedError as error:
                self._turn_away(connection, error)
        elif caller := self._gateway.callers.by_connection.get(connection):
            self._gateway.serve(caller, frame, codec, now)
        return self.take_effects()

    def open_room(self, kind: type[Event], club: Club, now: float) -> Room:
        """One that the server's own command line asks for."""
        self._directory.add(room := self._directory.make(kind, now, club))
        self._gateway.admin.begin(room, now)
        return room

    @property
    def gateway(self) -> ClubGateway:
        return self._gateway

    def opened_by(self, key: str, now: float) -> Access | None:
        """The club that has this key, and what the key is for. It may have effects."""
        access = self.clubs.opened_by(key)
        self._gateway.plan_a_sweep(now)
        return access

    def expire_some_clubs(self, now: float) -> bool:
        """True if it is to be called again. It may have effects."""
        self._expire(now)
        return self._gateway.expire_some(now)

    def change(self, room: Room, change: Callable[[float], object], now: float) -> list[Effect]:
        """For the server's own command line, which has no seat to ask from."""
        self._expire(now)
        if not room.closed:
            change(now)
            room.changed()
            self._settle(room, now)
        return self.take_effects()

    def room_by_code(self, code: str, visitor: Visitor, now: float) -> Room | None:
        """A wrong code counts against the address, as it does in a hello. It may have effects."""
        self.admission.check_guessing(visitor, now)
        return self._find(normalise_code(code), visitor, now)

    def set_public_address(self, public_address: PublicAddress) -> list[Effect]:
        """The router has answered, or has stopped doing so."""
        self._change_public_address(public_address)
        return self.take_effects()

    def _change_public_address(self, public_address: PublicAddress) -> None:
        if public_address != self.access.public_address:
            self.access.open_as(public_address)
            for room in self.rooms.values():
                room.outbox.tell_all(public_address)

    def measured(self, connection: ConnectionId, round_trip: float, now: float) -> list[Effect]:
        """A ping has been answered."""
        if seated := self._seat_of(connection):
            room, seat = seated
            seat.round_trip = round_trip
            room.heard_from(seat, now)
            if room.unsaved:
                self._settle(room, now)
        elif arrival := self._arrivals.get(connection):
            arrival.round_trip = round_trip
        return self.take_effects()

    def caught_up(self, connections: Iterable[ConnectionId], now: float) -> list[Effect]:
        """Connections that were spared some updates are reading again."""
        self._expire(now)
        by_room: dict[Room, list[Seat]] = {}
        for room, seat in filter(None, map(self._seat_of, connections)):
            by_room.setdefault(room, []).append(seat)
        for room, seats in by_room.items():
            room.bring_up_to_date(seats, now)
        return self.take_effects()

    def closed(self, connection: ConnectionId, now: float) -> list[Effect]:
        self.admission.left(connection)
        self._arrivals.pop(connection, None)
        self._gateway.callers.remove(connection)
        self._gateway.transfers.forget(connection)
        self._expire(now)
        if seated := self._seat_of(connection):
            room, seat = seated
            room.drop(seat, now)
            self._settle(room, now)
        self._seated.pop(connection, None)
        return self.take_effects()

    def solved(self, job: Job, answer: Any, now: float) -> list[Effect]:
        """The solver has done a job, whose docstring says what the answer is."""
        self._expire(now)
        if isinstance(job, ComputeTally):
            self._gateway.admin.tally_computed(job, answer, now)
        elif isinstance(job, LookBack):
            self._gateway.histories.worked_out(job, answer)
        elif room := self.rooms.get(job.room):
            race = room.state.race
            if isinstance(job, FindDeal) and room.state.phase == "dealing":
                room.deal_found(answer, now)
            elif isinstance(job, FindWarmUp):
                room.warm_ups.found(job, answer)
            elif isinstance(job, CheckDeal):
                room.deal_checked(job, answer or "unknown", now)
            elif isinstance(job, PackRace):
                room.packed(job, answer, now)
            elif isinstance(job, NameRace):
                room.archive.file_sender.named(job, answer)
            elif isinstance(job, PrepareLesson):
                room.lessons.prepared(job, answer)
            elif isinstance(job, Judge) and race and race.number == job.race:
                room.spectators.judged(race, answer)
                return self.take_effects()  # which is frequent, and changes no deadline
            self._settle(room, now)
        return self.take_effects()

    def advance(self, now: float) -> list[Effect]:
        """To be called at `next_deadline`, if nothing else has happened by then."""
        self._expire(now)
        if self._gateway.homes.due_at <= now:  # only here, so that no move waits behind two shares
            self._gateway.homes.go_on(now)
        return self.take_effects()

    @property
    def next_deadline(self) -> float:
        gateway = self._gateway
        deadline = min(self._alarms.next, self._beats.next, gateway.sweep_at, gateway.homes.due_at)
        if self._arrivals:
            oldest = next(iter(self._arrivals.values()))
            return min(deadline, oldest.deadline)
        return deadline

    @property
    def attended(self) -> Iterator[Room]:
        """The rooms in which someone is connected, once for each."""
        return (room for room, seat in self._seated.values() if seat.connection is not None)

    def _seat_of(self, connection: ConnectionId) -> tuple[Room, Seat] | None:
        # A connection that has lost its seat may linger, but no longer speaks for it.
        seated = self._seated.get(connection)
        return seated if seated and seated[1].connection == connection else None

    def _serve(self, room: Room, seat: Seat, frame: bytes | str, codec: Codec, now: float) -> None:
        limits, plain_move, request = self.limits, False, None
        room.active_at = now
        try:
            request = decode_request(frame, limits.message_depth, codec)
            if isinstance(request, Act):
                plain_move = requests.act(room, seat, request, now)
            elif isinstance(request, OpenUp):
                self._change_public_address(self.access.wanted_by(request))
            else:
                requests.handle(room, seat, request, now)
        except RefusedError as error:
            room.outbox.tell(seat, Refused.of(error, type(request) if request else None))
        cost = 1 if plain_move else COST_OF_OTHER_MESSAGES
        if seat.rate_limit.spend(cost, limits.message_rate, now) > limits.message_burst:
            room.outbox.hang_up(seat, RefusedError("too_fast"), retry=True)
            room.drop(seat, now)
        elif plain_move:
            # By far the most common thing to happen, and one that changes no deadline.
            if room.code not in self._beats:
                self._beats.set(room.code, room.next_beat(now))
            return
        self._settle(room, now)

    def _greet(
        self, connection: ConnectionId, arrival: _PendingConnection, first: Request, now: float
    ) -> None:
        visitor = self.admission.visitors[connection]
        match first:
            case Hello():
                self._seat(connection, arrival, first, now)
            case CheckInQuery():
                if (room := self.room_by_code(arrival.code, visitor, now)) is None:
                    raise RefusedError("no_such_room", code=excerpt(arrival.code, 12))
                self._effects += [
                    Send((connection,), room.event.check_in_list(first)),
                    Close(connection),
                ]
            case OpenClub() | VisitClub() | StartClub():
                self._gateway.greet(connection, visitor, first, now)
            case _:
                raise RefusedError("bad_message", problem="the first message must be a hello.")

    def _seat(
        self, connection: ConnectionId, arrival: _PendingConnection, hello: Hello, now: float
    ) -> None:
        room = self._room_for(self.admission.visitors[connection], arrival.code, hello, now)
        seat = room.seats.with_token(hello.token)
        rate, burst = self.limits.message_rate, self.limits.message_burst
        if seat and seat.rate_limit.owed(rate, now) > burst / 2:
            self._turn_away(connection, RefusedError("too_fast"), retry=True)
            return
        offers = (*_OFFERS, "open_up") if self.access.personal else _OFFERS
        seat = room.join(hello, connection, offers, now)
        if self.access.public_address != AT_HOME:
            room.outbox.tell(seat, self.access.public_address)
        seat.round_trip, room.active_at = arrival.round_trip, now
        seat.rate_limit.spend(COST_OF_OTHER_MESSAGES, rate, now)
        self._seated[connection] = (room, seat)
        if room.code not in self.rooms:
            self._directory.add(room)
            room.log("opened")
            if room.event.club.number:
                self._gateway.admin.begin(room, now)
                self._gateway.plan_a_sweep(now)
        self._settle(room, now)

    def _room_for(self, visitor: Visitor, code: str, hello: Hello, now: float) -> Room:
        if not code:
            return self._new_room(visitor, hello, now)
        room = self.rooms.get(code)
        # Someone with a seat has nothing to guess, and is not shut out by a neighbour who does.
        if not (room and room.seats.with_token(hello.token)):
            self.admission.check_guessing(visitor, now)
        if (room := self._find(code, visitor, now)) is None:
            if hello.resume:
                raise RefusedError("room_closed")
            raise RefusedError("no_such_room", code=excerpt(code, 12))
        return room

    def _new_room(self, visitor: Visitor, hello: Hello, now: float) -> Room:
        club = self._gateway.club_of(hello.owner_key) if hello.tournament else None
        if club is None:
            self.admission.check_hosting(visitor, hello.owner_key, hello.hosting_key, now)
        self.admission.check_rooms_of(visitor.as_founder)
        if club is None or club.founder is not None:
            self._directory.quota.check_new_room(visitor.as_founder)
        room = self._directory.make(kinds.asked_for(hello), now, club)
        room.state.founder = visitor.as_founder
        room.state.settings = replace(room.state.settings, private=hello.private)
        return room

    def _find(self, code: str, visitor: Visitor, now: float) -> Room | None:
        if code not in self.rooms and (room := self._directory.load_room(code, now)):
            self._settle(room, now)
        # A hall full of pages that were left open is not guessing.
        if code not in self.rooms and code not in self._directory.closed_codes:
            self.admission.wrong_code(visitor, now)
        return self.rooms.get(code)

    def _turn_away(self, connection: ConnectionId, why: RefusedError, retry: bool = False) -> None:
        self._effects += [Send((connection,), Goodbye.of(why, retry=retry)), Close(connection)]

    def _expire(self, now: float) -> None:
        if self._alarms.next <= now:
            for code in self._alarms.ringing(now):
                self._settle(self.rooms[code], now)
        if self._beats.next <= now:
            for code in self._beats.ringing(now):
                self._beat(self.rooms[code], now)
        if self._gateway.sweep_at <= now:
            self._gateway.sweep(now)
        while self._arrivals:
            connection, arrival = next(iter(self._arrivals.items()))
            if arrival.deadline > now:
                break
            del self._arrivals[connection]
            late = RefusedError("bad_message", problem="no hello came in time.")
            self._turn_away(connection, late, retry=True)

    def _beat(self, room: Room, now: float) -> None:
        news_due_at = room.publisher.news_due_at
        room.publish(now)
        if room.publisher.news_due_at != news_due_at:
            self._alarms.set(room.code, room.next_deadline(now))

    def _settle(self, room: Room, now: float) -> None:
        room.advance(now)
        room.quota.follow(room.state, closed=room.closed)
        if has_changed := room.unsaved:
            room.unsaved = False
            self._effects.append(record_of(room))
        if room.closed:
            self._alarms.cancel(room.code)
            self._beats.cancel(room.code)
            self._directory.remove(room, now)
        else:
            self._alarms.set(room.code, room.next_deadline(now))
        if has_changed or room.closed:
            self._gateway.room_changed(room)

    def take_effects(self) -> list[Effect]:
        if self._changed_clubs:
            self._gateway.settle()
        effects = self._effects.copy()
        self._effects.clear()
        return effects
