"""The rooms by their codes: making one, bringing one back from disk, and letting one go."""

from collections.abc import Callable, Container
from typing import Protocol

from msgspec.structs import replace

from eightoff.server.core.effects import CloseRoom, DropJobs, Effect, Log, PutAway, SetAside
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import StoredRoom
from eightoff.server.core.seats import Seats
from eightoff.server.core.state import RoomState
from eightoff.server.events.event import Event
from eightoff.server.events.kinds import kind_of_event
from eightoff.server.rooms.admission import Admission
from eightoff.server.rooms.restoring import record_of, restore
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol.codes import new_code
from eightoff.shared.protocol.refusals import RefusedError


class Shelf(Protocol):
    """The rooms that have been put away."""

    @property
    def shelved(self) -> Container[str]: ...

    def take_down(self, code: str) -> StoredRoom | None:
        """`None` if it is damaged. Raises `RefusedError` if it cannot be had just now."""


class Directory:
    """`node` is the letter, if any, that begins this server's room codes."""

    def __init__(
        self, randbelow: Callable[[int], int], limits: Limits, node: str, shelf: Shelf,
        admission: Admission, effects: list[Effect],
    ) -> None:  # fmt: skip
        self.rooms: dict[str, Room] = {}
        self._admission = admission
        self._randbelow, self._limits, self._node = randbelow, limits, node
        self._shelf, self._effects = shelf, effects

    def make(self, kind: type[Event], now: float) -> Room:
        """It is not listed until `add`, since its first hello may yet be refused."""
        codes = (new_code(self._randbelow, self._node) for _ in range(200))
        free = (c for c in codes if c not in self.rooms and c not in self._shelf.shelved)
        if len(self.rooms) >= self._limits.rooms or (code := next(free, None)) is None:
            raise RefusedError("server_full")
        return self._build(kind, self._randbelow(2**53), code, now)

    def add(self, room: Room) -> None:
        self.rooms[room.code] = room
        self._admission.room_opened(room.state.founder)

    def restore(self, stored: StoredRoom, down_at: float, now: float) -> Room | None:
        record, effects_before = stored.record, len(self._effects)
        try:
            room = self._build(kind_of_event(record), record.id, record.code, now)
            restore(room, stored, down_at, now)
            room.advance(now)
        except Exception as error:  # whatever is wrong with one room must not stop the rest
            del self._effects[effects_before:]
            said = f"Room {record.code}: damaged, and set aside in the database"
            self._effects += [SetAside(record.id, repr(error)), Log(said)]
            return None
        self.add(room)
        return room

    def take_down(self, code: str, now: float) -> Room | None:
        if code not in self._shelf.shelved:
            return None
        if len(self.rooms) >= self._limits.rooms:
            raise RefusedError("server_full")
        stored, long_ago = self._shelf.take_down(code), now - 2 * self._limits.away_seconds
        return stored and self.restore(stored, long_ago, now)

    def remove(self, room: Room) -> None:
        del self.rooms[room.code]
        self._admission.room_closed(room.state.founder)
        change: Effect = CloseRoom(room.state.id)
        if room.put_away:
            record = record_of(room)
            # Its file has the latest race, whose actions then need be neither kept nor replayed.
            change = PutAway(replace(record, race=record.race and replace(record.race, racers=())))
        self._effects += [change, DropJobs(room.code)]
        room.log("put away" if room.put_away else "closed")

    def _build(self, kind: type[Event], room_id: int, code: str, now: float) -> Room:
        state = RoomState(room_id, code, self._limits, Seats(self._limits))
        return Room(kind(state), self._effects, now)
