"""All of a server that needs no I/O: it takes an event and the time, and returns effects."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import TypeVar

from msgspec.structs import replace

from eightoff.server.core.effects import (
    CheckDeal,
    Close,
    CloseRoom,
    ConnectionId,
    Effect,
    FindDeal,
    Judge,
    Send,
)
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import StoredRoom
from eightoff.server.core.seats import Seat
from eightoff.server.events.tournament import TournamentRoom
from eightoff.server.rooms import requests, views
from eightoff.server.rooms.admission import Doorman
from eightoff.server.rooms.restoring import record_of, restore
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol.codes import new_code, normalise_code
from eightoff.shared.protocol.messages import Act, Hello
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import decode_request, encode
from eightoff.shared.solver.solving import Verdict
from eightoff.shared.text import excerpt

R = TypeVar("R", bound=Room)
# In moves. Anything else may be passed on to a whole room, or be answered with a whole game.
_COST_OF_OTHER_MESSAGES = 25


@dataclass(slots=True)
class _Stranger:
    """A connection that has yet to say hello."""

    code: str
    deadline: float
    round_trip: float = 0


class Hub:
    def __init__(self, randbelow: Callable[[int], int], limits: Limits, node: str = "") -> None:
        """`node` is the letter, if any, that begins this server's room codes."""
        self.limits = limits
        self._node = node
        self._doorman = Doorman(limits)
        self.rooms: dict[str, Room] = {}
        self._randbelow = randbelow
        self._effects: list[Effect] = []
        self._strangers: dict[ConnectionId, _Stranger] = {}  # oldest first
        self._seated: dict[ConnectionId, tuple[Room, Seat]] = {}
        self._alarms: list[tuple[float, str]] = []  # a heap; stale unless also in `_due`
        self._due: dict[str, float] = {}
        self._beats: list[tuple[float, str]] = []  # a heap of the rooms in `_moving`
        self._moving: set[str] = set()

    def restore(self, rooms: Iterable[StoredRoom], down_at: float, now: float) -> list[Effect]:
        for stored in rooms:
            record = stored.record
            kind = TournamentRoom if record.tournament else Room
            room = kind(record.id, record.code, self.limits, self._effects, now)
            restore(room, stored, down_at, now)
            self.rooms[room.code] = room
            self._settle(room, now)
        return self._take_effects()

    def opened(
        self, connection: ConnectionId, code: str, now: float, address: str = ""
    ) -> list[Effect]:
        """A new connection, with the code from its URL. No code asks for a new room."""
        try:
            self._doorman.admit(connection, address)
        except RefusedError as error:
            self._turn_away(connection, error, retry=True)
        else:
            deadline = now + self.limits.hello_seconds
            self._strangers[connection] = _Stranger(normalise_code(code), deadline)
        return self.advance(now)

    def received(self, connection: ConnectionId, frame: bytes | str, now: float) -> list[Effect]:
        self._expire(now)
        if seated := self._seat_of(connection):
            self._serve(*seated, frame, now)
        elif stranger := self._strangers.pop(connection, None):
            try:
                self._greet(connection, stranger, frame, now)
            except RefusedError as error:
                self._turn_away(connection, error)
        return self._take_effects()

    def open_tournament(self, now: float) -> TournamentRoom:
        room = self._make(TournamentRoom, now)
        self.rooms[room.code] = room
        return room

    def change(self, room: Room, change: Callable[[float], object], now: float) -> list[Effect]:
        """For the server's own command line, which has no seat to ask from."""
        self._expire(now)
        if not room.closed:
            change(now)
            self._settle(room, now)
        return self._take_effects()

    def tournament(self, code: str, address: str, now: float) -> TournamentRoom | None:
        """For its web page. A wrong code counts against the address, as it does in a hello."""
        self._doorman.check_guessing(address, now)
        room = self.rooms.get(normalise_code(code))
        if isinstance(room, TournamentRoom):
            return room
        self._doorman.wrong_code(address, now)
        return None

    def measured(self, connection: ConnectionId, round_trip: float) -> None:
        seated = self._seat_of(connection)
        if known := seated[1] if seated else self._strangers.get(connection):
            known.round_trip = round_trip

    def caught_up(self, connection: ConnectionId, now: float) -> list[Effect]:
        """A connection that was spared some updates is reading again."""
        self._expire(now)
        if seated := self._seat_of(connection):
            seated[0].bring_up_to_date(seated[1], now)
        return self._take_effects()

    def closed(self, connection: ConnectionId, now: float) -> list[Effect]:
        self._doorman.left(connection)
        self._strangers.pop(connection, None)
        self._expire(now)
        if seated := self._seat_of(connection):
            room, seat = seated
            room.drop(seat, now)
            self._settle(room, now)
        self._seated.pop(connection, None)
        return self._take_effects()

    def deal_found(self, job: FindDeal, number: int | None, now: float) -> list[Effect]:
        self._expire(now)
        room = self.rooms.get(job.room)
        if room and room.phase == "dealing":
            room.deal_found(number, now)
            self._settle(room, now)
        return self._take_effects()

    def deal_checked(self, job: CheckDeal, verdict: Verdict, now: float) -> list[Effect]:
        self._expire(now)
        if room := self.rooms.get(job.room):
            room.deal_checked(job, verdict, now)
            self._settle(room, now)
        return self._take_effects()

    def judged(self, job: Judge, verdicts: dict[int, Verdict], now: float) -> list[Effect]:
        self._expire(now)
        room = self.rooms.get(job.room)
        if room and room.race and room.race.number == job.race:
            room.gallery.judged(room.race, verdicts)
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
        for stranger in self._strangers.values():
            return min(deadline, stranger.deadline)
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
            room.tell(seat, views.refused(error))
        cost = 1 if plain_move else _COST_OF_OTHER_MESSAGES
        if seat.allowance.spend(cost, limits.message_rate, now) > limits.message_burst:
            room.hang_up(seat, RefusedError("too_fast"), retry=True)
            room.drop(seat, now)
        elif plain_move:
            # By far the most common event, and one that changes no deadline.
            if room.code not in self._moving:
                self._moving.add(room.code)
                heappush(self._beats, (room.next_beat(now), room.code))
            return
        self._settle(room, now)

    def _greet(
        self, connection: ConnectionId, stranger: _Stranger, frame: bytes | str, now: float
    ) -> None:
        hello = decode_request(frame, self.limits.message_depth)
        if not isinstance(hello, Hello):
            raise RefusedError("bad_message", problem="the first message must be a hello.")
        room = self._room_for(connection, stranger.code, hello, now)
        seat = room.seats.with_token(hello.token)
        if (
            seat
            and seat.allowance.owed(self.limits.message_rate, now) > self.limits.message_burst / 2
        ):
            self._turn_away(connection, RefusedError("too_fast"), retry=True)
            return
        seat = room.join(hello, connection, now)
        seat.round_trip, room.active_at = stranger.round_trip, now
        seat.allowance.spend(_COST_OF_OTHER_MESSAGES, self.limits.message_rate, now)
        self._seated[connection] = (room, seat)
        if room.code not in self.rooms:
            self.rooms[room.code] = room
            self._doorman.room_opened(room.code, connection)
            room.log("opened")
        self._settle(room, now)

    def _room_for(self, connection: ConnectionId, code: str, hello: Hello, now: float) -> Room:
        if not code:
            return self._new_room(connection, hello, now)
        room = self.rooms.get(code)
        # Someone with a seat has nothing to guess, and is not shut out by a neighbour who does.
        if not (room and room.seats.with_token(hello.token)):
            self._doorman.check_guessing(self._doorman.addresses[connection], now)
        if room is None:
            self._doorman.wrong_code(self._doorman.addresses[connection], now)
            if hello.resume:
                raise RefusedError("room_closed")
            raise RefusedError("no_such_room", code=excerpt(code, 12))
        return room

    def _new_room(self, connection: ConnectionId, hello: Hello, now: float) -> Room:
        self._doorman.check_new_room(connection)
        room = self._make(TournamentRoom if hello.tournament else Room, now)
        room.settings = replace(room.settings, private=hello.private)
        return room

    def _make(self, kind: type[R], now: float) -> R:
        codes = (new_code(self._randbelow, self._node) for _ in range(200))
        code = next((code for code in codes if code not in self.rooms), None)
        if code is None or len(self.rooms) >= self.limits.rooms:
            raise RefusedError("server_full")
        return kind(self._randbelow(2**53), code, self.limits, self._effects, now)

    def _turn_away(
        self, connection: ConnectionId, error: RefusedError, retry: bool = False
    ) -> None:
        frame = encode(views.goodbye(error, retry=retry))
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
        while self._strangers:
            connection, stranger = next(iter(self._strangers.items()))
            if stranger.deadline > now:
                break
            del self._strangers[connection]
            late = RefusedError("bad_message", problem="no hello came in time.")
            self._turn_away(connection, late, retry=True)

    def _settle(self, room: Room, now: float) -> None:
        room.advance(now)
        if room.unsaved:
            room.unsaved = False
            self._effects.append(record_of(room))
        if not room.deserted:
            self._wake_at(room.next_deadline(now), room)
        else:
            del self.rooms[room.code]
            self._due.pop(room.code, None)
            self._doorman.room_closed(room.code)
            self._effects.append(CloseRoom(room.id))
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
