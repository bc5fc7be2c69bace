"""All of a server that needs no I/O: it takes an event and the time, and returns effects."""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf

from eightoff.server import requests, views
from eightoff.server.effects import CheckDeal, Close, ConnectionId, Effect, FindDeal, Send
from eightoff.server.limits import Limits
from eightoff.server.room import Room
from eightoff.server.seats import Seat
from eightoff.shared.codes import new_code, normalise_code
from eightoff.shared.protocol import Hello
from eightoff.shared.refusals import RefusedError
from eightoff.shared.solver import Verdict
from eightoff.shared.text import excerpt
from eightoff.shared.wire import decode_request, encode


@dataclass(slots=True)
class _Stranger:
    """A connection that has yet to say hello."""

    code: str
    deadline: float


class Hub:
    def __init__(self, randbelow: Callable[[int], int], limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self.rooms: dict[str, Room] = {}
        self._randbelow = randbelow
        self._effects: list[Effect] = []
        self._strangers: dict[ConnectionId, _Stranger] = {}  # oldest first
        self._seated: dict[ConnectionId, tuple[Room, Seat]] = {}
        self._alarms: list[tuple[float, str]] = []  # a heap; stale unless also in `_due`
        self._due: dict[str, float] = {}

    def opened(self, connection: ConnectionId, code: str, now: float) -> list[Effect]:
        """A new connection, with the code from its URL. No code asks for a new room."""
        deadline = now + self.limits.hello_seconds
        self._strangers[connection] = _Stranger(normalise_code(code), deadline)
        return self.advance(now)

    def received(self, connection: ConnectionId, frame: bytes | str, now: float) -> list[Effect]:
        self._expire(now)
        if stranger := self._strangers.pop(connection, None):
            try:
                self._greet(connection, stranger.code, frame, now)
            except RefusedError as error:
                self._turn_away(connection, error)
        elif seated := self._seat_of(connection):
            room, seat = seated
            try:
                requests.handle(room, seat, decode_request(frame), now)
            except RefusedError as error:
                room.tell(seat, views.refused(error))
            self._settle(room, now)
        return self._take_effects()

    def closed(self, connection: ConnectionId, now: float) -> list[Effect]:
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
        room = self.rooms.get(job.room)
        if room and (room.chosen_deal, room.settings.rules) == (job.number, job.rules):
            room.deal_check, room.view_changed = verdict, True
            self._settle(room, now)
        return self._take_effects()

    def advance(self, now: float) -> list[Effect]:
        """To be called at `next_deadline`, if nothing else has happened by then."""
        self._expire(now)
        return self._take_effects()

    @property
    def next_deadline(self) -> float:
        deadline = self._alarms[0][0] if self._alarms else inf
        for stranger in self._strangers.values():
            return min(deadline, stranger.deadline)
        return deadline

    def _seat_of(self, connection: ConnectionId) -> tuple[Room, Seat] | None:
        # A connection that has lost its seat may linger, but no longer speaks for it.
        seated = self._seated.get(connection)
        return seated if seated and seated[1].connection == connection else None

    def _greet(self, connection: ConnectionId, code: str, frame: bytes | str, now: float) -> None:
        hello = decode_request(frame)
        if not isinstance(hello, Hello):
            raise RefusedError("bad_message", problem="the first message must be a hello.")
        room = self.rooms.get(code) if code else self._new_room()
        if room is None and hello.resume:
            raise RefusedError("room_closed")
        if room is None:
            raise RefusedError("no_such_room", code=excerpt(code, 12))
        self._seated[connection] = (room, room.join(hello, connection, now))
        self.rooms[room.code] = room
        self._settle(room, now)

    def _new_room(self) -> Room:
        if len(self.rooms) >= self.limits.rooms:
            raise RefusedError("server_full")
        while (code := new_code(self._randbelow)) in self.rooms:
            pass
        return Room(code, self.limits, self._effects)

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
        while self._strangers:
            connection, stranger = next(iter(self._strangers.items()))
            if stranger.deadline > now:
                break
            del self._strangers[connection]
            late = RefusedError("bad_message", problem="no hello came in time.")
            self._turn_away(connection, late, retry=True)

    def _settle(self, room: Room, now: float) -> None:
        room.advance(now)
        if not room.seats:
            del self.rooms[room.code]
            self._due.pop(room.code, None)
        elif (due := room.next_deadline(now)) < self._due.get(room.code, inf):
            self._due[room.code] = due
            heappush(self._alarms, (due, room.code))

    def _take_effects(self) -> list[Effect]:
        effects = self._effects.copy()
        self._effects.clear()
        return effects
