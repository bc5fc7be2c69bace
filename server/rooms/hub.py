"""All of a server that needs no I/O: it takes what happened and when, and returns effects."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import Any

from msgspec.structs import replace

from eightoff.server.core.effects import (
    CheckDeal,
    Close,
    CloseRoom,
    ConnectionId,
    Effect,
    FindDeal,
    Job,
    Judge,
    Send,
)
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import StoredRoom
from eightoff.server.core.seats import Seat, Seats
from eightoff.server.core.state import RoomState
from eightoff.server.events.event import Event
from eightoff.server.events.kinds import kind_of_event
from eightoff.server.rooms import requests
from eightoff.server.rooms.admission import Admission
from eightoff.server.rooms.restoring import record_of, restore
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol.codes import new_code, normalise_code
from eightoff.shared.protocol.messages import Act, Goodbye, Hello, Refused
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import decode_request, encode
from eightoff.shared.text import excerpt

# In moves. Anything else may be passed on to a whole room, or be answered with a whole game.
_COST_OF_OTHER_MESSAGES = 25


@dataclass(slots=True)
class _Arrival:
    """A connection that has yet to say hello."""

    code: str
    deadline: float
    round_trip: float = 0


class Hub:
    """Holds the rooms, and knows which connection speaks for which seat."""

    def __init__(self, randbelow: Callable[[int], int], limits: Limits, node: str = "") -> None:
        """`node` is the letter, if any, that begins this server's room codes."""
        self.limits = limits
        self._node = node
        self._admission = Admission(limits)
        self.rooms: dict[str, Room] = {}
        self._randbelow = randbelow
        self._effects: list[Effect] = []
        self._arrivals: dict[ConnectionId, _Arrival] = {}  # oldest first
        self._seated: dict[ConnectionId, tuple[Room, Seat]] = {}
        self._alarms: list[tuple[float, str]] = []  # a heap; stale unless also in `_due`
        self._due: dict[str, float] = {}
        self._beats: list[tuple[float, str]] = []  # a heap of the rooms in `_moving`
        self._moving: set[str] = set()

    def restore(self, rooms: Iterable[StoredRoom], down_at: float, now: float) -> list[Effect]:
        for stored in rooms:
            record = stored.record
            room = self._build(kind_of_event(record), record.id, record.code, now)
            restore(room, stored, down_at, now)
            self.rooms[room.code] = room
            self._settle(room, now)
        return self._take_effects()

    def opened(
        self, connection: ConnectionId, code: str, now: float, address: str = ""
    ) -> list[Effect]:
        """A new connection, with the code from its URL. No code asks for a new room."""
        try:
            self._admission.admit(connection, address)
        except RefusedError as error:
            self._turn_away(connection, error, retry=True)
        else:
            deadline = now + self.limits.hello_seconds
            self._arrivals[connection] = _Arrival(normalise_code(code), deadline)
        return self.advance(now)

    def received(self, connection: ConnectionId, frame: bytes | str, now: float) -> list[Effect]:
        self._expire(now)
        if seated := self._seat_of(connection):
            self._serve(*seated, frame, now)
        elif arrival := self._arrivals.pop(connection, None):
            try:
                self._greet(connection, arrival, frame, now)
            except RefusedError as error:
                self._turn_away(connection, error)
        return self._take_effects()

    def open_room(self, kind: type[Event], now: float) -> Room:
        """One that the server's own command line asks for."""
        room = self._make(kind, now)
        self.rooms[room.code] = room
        return room

    def change(self, room: Room, change: Callable[[float], object], now: float) -> list[Effect]:
        """For the server's own command line, which has no seat to ask from."""
        self._expire(now)
        if not room.closed:
            change(now)
            room.changed()
            self._settle(room, now)
        return self._take_effects()

    def room_with_pages(self, code: str, address: str, now: float) -> Room | None:
        """A wrong code counts against the address, as it does in a hello."""
        self._admission.check_guessing(address, now)
        room = self.rooms.get(normalise_code(code))
        if room and room.event.tournament(now):
            return room
        self._admission.wrong_code(address, now)
        return None

    def measured(self, connection: ConnectionId, round_trip: float) -> None:
        seated = self._seat_of(connection)
        if known := seated[1] if seated else self._arrivals.get(connection):
            known.round_trip = round_trip

    def caught_up(self, connection: ConnectionId, now: float) -> list[Effect]:
        """A connection that was spared some updates is reading again."""
        self._expire(now)
        if seated := self._seat_of(connection):
            seated[0].bring_up_to_date(seated[1], now)
        return self._take_effects()

    def closed(self, connection: ConnectionId, now: float) -> list[Effect]:
        self._admission.left(connection)
        self._arrivals.pop(connection, None)
        self._expire(now)
        if seated := self._seat_of(connection):
            room, seat = seated
            room.drop(seat, now)
            self._settle(room, now)
        self._seated.pop(connection, None)
        return self._take_effects()

    def solved(self, job: Job, answer: Any, now: float) -> list[Effect]:
        """The solver has done a job, whose docstring says what the answer is."""
        self._expire(now)
        if room := self.rooms.get(job.room):
            race = room.state.race
            if isinstance(job, FindDeal) and room.state.phase == "dealing":
                room.deal_found(answer, now)
            elif isinstance(job, CheckDeal):
                room.deal_checked(job, answer or "unknown", now)
            elif isinstance(job, Judge) and race and race.number == job.race:
                room.spectators.judged(race, answer)
                return self._take_effects()  # which is frequent, and changes no deadline
            self._settle(room, now)
        return self._take_effects()

    def advance(self, now: float) -> list[Effect]:
        """To be called at `next_deadline`, if nothing else has happened by then."""
        self._expire(now)
        return self._take_effects()

    @property
    def next_deadline(self) -> float:
        deadline = self._alarms[0][0] if self._alarms else inf
        if self._beats and self._beats[0][0] < deadline:
            deadline = self._beats[0][0]
        for arrival in self._arrivals.values():
            return min(deadline, arrival.deadline)
        return deadline

    def _seat_of(self, connection: ConnectionId) -> tuple[Room, Seat] | None:
        # A connection that has lost its seat may linger, but no longer speaks for it.
        seated = self._seated.get(connection)
        return seated if seated and seated[1].connection == connection else None

    def _serve(self, room: Room, seat: Seat, frame: bytes | str, now: float) -> None:
        limits, plain_move = self.limits, False
        room.active_at = now
        try:
            request = decode_request(frame, limits.message_depth)
            if isinstance(request, Act):
                plain_move = requests.act(room, seat, request, now)
            else:
                requests.handle(room, seat, request, now)
        except RefusedError as error:
            room.outbox.tell(seat, Refused.of(error))
        cost = 1 if plain_move else _COST_OF_OTHER_MESSAGES
        if seat.rate_limit.spend(cost, limits.message_rate, now) > limits.message_burst:
            room.outbox.hang_up(seat, RefusedError("too_fast"), retry=True)
            room.drop(seat, now)
        elif plain_move:
            # By far the most common thing to happen, and one that changes no deadline.
            if room.code not in self._moving:
                self._moving.add(room.code)
                heappush(self._beats, (room.next_beat(now), room.code))
            return
        self._settle(room, now)

    def _greet(
        self, connection: ConnectionId, arrival: _Arrival, frame: bytes | str, now: float
    ) -> None:
        hello = decode_request(frame, self.limits.message_depth)
        if not isinstance(hello, Hello):
            raise RefusedError("bad_message", problem="the first message must be a hello.")
        room = self._room_for(connection, arrival.code, hello, now)
        seat = room.seats.with_token(hello.token)
        rate, burst = self.limits.message_rate, self.limits.message_burst
        if seat and seat.rate_limit.owed(rate, now) > burst / 2:
            self._turn_away(connection, RefusedError("too_fast"), retry=True)
            return
        seat = room.join(hello, connection, now)
        seat.round_trip, room.active_at = arrival.round_trip, now
        seat.rate_limit.spend(_COST_OF_OTHER_MESSAGES, rate, now)
        self._seated[connection] = (room, seat)
        if room.code not in self.rooms:
            self.rooms[room.code] = room
            self._admission.room_opened(room.code, connection)
            room.log("opened")
        self._settle(room, now)

    def _room_for(self, connection: ConnectionId, code: str, hello: Hello, now: float) -> Room:
        if not code:
            return self._new_room(connection, hello, now)
        room = self.rooms.get(code)
        # Someone with a seat has nothing to guess, and is not shut out by a neighbour who does.
        if not (room and room.seats.with_token(hello.token)):
            self._admission.check_guessing(self._admission.addresses[connection], now)
        if room is None:
            self._admission.wrong_code(self._admission.addresses[connection], now)
            if hello.resume:
                raise RefusedError("room_closed")
            raise RefusedError("no_such_room", code=excerpt(code, 12))
        return room

    def _new_room(self, connection: ConnectionId, hello: Hello, now: float) -> Room:
        self._admission.check_new_room(connection)
        room = self._make(kind_of_event(hello), now)
        room.state.settings = replace(room.state.settings, private=hello.private)
        return room

    def _make(self, kind: type[Event], now: float) -> Room:
        codes = (new_code(self._randbelow, self._node) for _ in range(200))
        code = next((code for code in codes if code not in self.rooms), None)
        if code is None or len(self.rooms) >= self.limits.rooms:
            raise RefusedError("server_full")
        return self._build(kind, self._randbelow(2**53), code, now)

    def _build(self, kind: type[Event], room_id: int, code: str, now: float) -> Room:
        state = RoomState(room_id, code, self.limits, Seats(self.limits))
        return Room(kind(state), self._effects, now)

    def _turn_away(self, connection: ConnectionId, why: RefusedError, retry: bool = False) -> None:
        frame = encode(Goodbye.of(why, retry=retry))
        self._effects += [Send((connection,), frame), Close(connection)]

    def _expire(self, now: float) -> None:
        while self._alarms and self._alarms[0][0] <= now:
            due, code = heappop(self._alarms)
            if self._due.get(code) == due:
                del self._due[code]
                self._settle(self.rooms[code], now)
        while self._beats and self._beats[0][0] <= now:
            self._moving.remove(code := heappop(self._beats)[1])
            if room := self.rooms.get(code):
                room.publish(now)
        while self._arrivals:
            connection, arrival = next(iter(self._arrivals.items()))
            if arrival.deadline > now:
                break
            del self._arrivals[connection]
            late = RefusedError("bad_message", problem="no hello came in time.")
            self._turn_away(connection, late, retry=True)

    def _settle(self, room: Room, now: float) -> None:
        room.advance(now)
        if room.unsaved:
            room.unsaved = False
            self._effects.append(record_of(room))
        if not room.closed:
            self._wake_at(room.next_deadline(now), room)
        else:
            del self.rooms[room.code]
            self._due.pop(room.code, None)
            self._admission.room_closed(room.code)
            self._effects.append(CloseRoom(room.state.id))
            room.log("closed")

    def _wake_at(self, due: float, room: Room) -> None:
        if due < self._due.get(room.code, inf):
            self._due[room.code] = due
            heappush(self._alarms, (due, room.code))
            # Far-off alarms go stale at each change, and would otherwise pile up for hours.
            if len(self._alarms) > 4 * len(self._due) + 64:
                self._alarms = sorted((due, code) for code, due in self._due.items())

    def _take_effects(self) -> list[Effect]:
        effects = self._effects.copy()
        self._effects.clear()
        return effects
