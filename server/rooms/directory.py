"""The rooms by their codes: making one, bringing one back from disk, and letting one go."""

from collections.abc import Callable, Container
from itertools import chain
from typing import Protocol

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.clubs import Clubs, ClubStore
from eightoff.server.core.effects import CloseRoom, DropJobs, Effect, Log, PutAway, SetAside
from eightoff.server.core.limits import Limits
from eightoff.server.core.quota import Quota, Usage
from eightoff.server.core.records import EveningRecord, RoomRecord, StoredRoom
from eightoff.server.core.seats import Seats
from eightoff.server.core.state import RoomState
from eightoff.server.events import kinds
from eightoff.server.events.event import Event
from eightoff.server.events.happenings import ClubChanged
from eightoff.server.rooms.admission import Admission
from eightoff.server.rooms.restoring import record_of, restore
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol.codes import CODE_LENGTH, LONGEST_CODE, new_code
from eightoff.shared.protocol.messages import TournamentView
from eightoff.shared.protocol.refusals import RefusedError

_CLOSED_CODES_KEPT = 5000
_TRIES_A_LENGTH = 10
_LAST_LOOK_SECONDS = 15  # in which each big screen that is open will have asked once more


class RoomStore(Protocol):
    """The clubs, and the rooms that have been put away."""

    @property
    def clubs(self) -> ClubStore: ...

    @property
    def put_away_codes(self) -> Container[str]: ...

    @property
    def usage(self) -> Usage: ...

    def load_room(self, code: str, check: Callable[[RoomRecord], None]) -> StoredRoom | None:
        """`None` if it is damaged. `RefusedError`, also from `check`, leaves it where it is."""

    def closed_room(self, room: int) -> StoredRoom | None:
        """One of a club's, by its id. Otherwise as `load_room`."""


class Directory:
    """The open rooms. `node` is the letter, if any, that begins this server's room codes."""

    def __init__(
        self,
        randbelow: Callable[[int], int],
        limits: Limits,
        node: str,
        room_store: RoomStore,
        admission: Admission,
        effects: list[Effect],
        clubs: Clubs,
    ) -> None:
        self.rooms: dict[str, Room] = {}
        self._of_club: dict[int, dict[str, Room]] = {}
        self.closed_codes = {one.code: None for one in clubs.own.evenings.values() if one.closed}
        self._last_views: dict[str, tuple[TournamentView, float]] = {}  # each until that time
        self.quota = Quota(limits, room_store.usage)
        self._admission, self._clubs = admission, clubs
        self._randbelow, self._limits, self.node = randbelow, limits, node
        self._room_store, self._effects = room_store, effects

    def make(self, kind: type[Event], now: float, club: Club | None = None) -> Room:
        """It is not listed until `add`, since its first hello may yet be refused."""
        code = self.free_code()
        return self._build(kind, self.new_id(), code, club or self._clubs.none, now)

    def new_id(self) -> int:
        return self._randbelow(2**53)

    def free_code(self, *wished: str) -> str:
        lengths = (n for n in range(CODE_LENGTH, LONGEST_CODE + 1) for _ in range(_TRIES_A_LENGTH))
        codes = chain(wished, (new_code(self._randbelow, self.node, n) for n in lengths))
        free = (
            c for c in codes if c not in self.rooms and c not in self._room_store.put_away_codes
        )
        if len(self.rooms) >= self._limits.rooms or (code := next(free, None)) is None:
            raise RefusedError("server_full")
        return code

    def add(self, room: Room) -> None:
        self.rooms[room.code] = room
        self._admission.room_opened(room.state.founder)
        if (club := room.event.club).number:
            self._of_club.setdefault(club.number, {})[room.code] = room
            self._clubs.hold(club)
            if room.event.lasting:
                club.note_change()  # so that its tables are worked out

    def rooms_of(self, club: Club) -> list[Room]:
        """Those that are open, the oldest first."""
        return list(self._of_club.get(club.number, {}).values())

    def restore(self, stored: StoredRoom, down_at: float, now: float) -> Room | None:
        record, effects_before = stored.record, len(self._effects)
        try:
            kind = kinds.BY_RECORD[type(record.event)]
            room = self._build(kind, record.id, record.code, self._club_of(record), now)
            restore(room, stored, down_at, now)
            room.advance(now)
        except Exception as error:  # whatever is wrong with one room must not stop the rest
            del self._effects[effects_before:]
            said = f"Room {record.code}: damaged, and set aside in the database"
            self._effects += [SetAside(record.id, repr(error)), Log(said)]
            return None
        self.add(room)
        return room

    def _club_of(self, record: RoomRecord) -> Club:
        clubs = self._clubs
        if record.id in clubs.own.evenings:
            return clubs.own
        if (club := clubs.get(record.club) if record.club else clubs.none) is None:
            raise LookupError("its club is damaged")
        return club

    def load_room(self, code: str, now: float) -> Room | None:
        if code not in self._room_store.put_away_codes:
            return None
        if len(self.rooms) >= self._limits.rooms:
            raise RefusedError("server_full")
        stored = self._room_store.load_room(code, self._check_founder)
        return stored and self._restore_after_long(stored, now)

    def _check_founder(self, record: RoomRecord) -> None:
        """Or an address could put rooms away by the hundred, and then open them all."""
        club = self._clubs.get(record.club) if record.club else None
        if record.id not in self._clubs.own.evenings and (club is None or club.founder is not None):
            self._admission.check_rooms_of(record.founder)

    def room_of(self, evening: EveningRecord, now: float) -> Room | None:
        """It is opened again if need be. `None` if it is damaged."""
        if not evening.closed:
            room = self.rooms.get(evening.code) or self.load_room(evening.code, now)
            return room if room and room.state.id == evening.id else None
        code = self.free_code(evening.code)
        if (stored := self._room_store.closed_room(evening.id)) is None:
            return None
        self._check_founder(record := stored.record)
        record = replace(record, code=code, settings=replace(record.settings, private=True))
        return self._restore_after_long(stored._replace(record=record), now)

    def _restore_after_long(self, stored: StoredRoom, now: float) -> Room | None:
        if room := self.restore(stored, now - 2 * self._limits.away_seconds, now):
            room.tell_event(ClubChanged(), now)  # members may have gone meanwhile
        return room

    def last_view(self, code: str, now: float) -> TournamentView | None:
        """Of a tournament that its organiser has just closed."""
        view, until = self._last_views.get(code, (None, 0))
        return view if now < until else None

    def remove(self, room: Room, now: float) -> None:
        del self.rooms[room.code]
        self._last_views = {code: kept for code, kept in self._last_views.items() if now < kept[1]}
        if room.ending == "closed_on_purpose" and (view := room.event.public_view(now)):
            self._last_views[room.code] = view, now + _LAST_LOOK_SECONDS
        self._admission.room_closed(room.state.founder)
        if (club := room.event.club).number:
            del self._of_club[club.number][room.code]
            if not self._of_club[club.number]:
                del self._of_club[club.number]
            self._clubs.hold(club, -1)
        record, in_club = record_of(room), room.state.id in club.evenings
        played, put_away = record.event.has_results, room.ending == "put_away"
        change: Effect = CloseRoom(record.id, with_races=room.event.keeps_its_own_results)
        if put_away or (in_club and played):
            # Its file has the latest race, whose actions then need be neither kept nor replayed.
            record = replace(record, race=record.race and replace(record.race, racers=()))
            change = PutAway(record, closed=not put_away)
            if in_club:
                club.end(record.id, record.typed_texts, closed=not put_away, over=played)
        elif in_club:
            club.forget(record.id)
        self.closed_codes[room.code] = None
        if len(self.closed_codes) > _CLOSED_CODES_KEPT:
            del self.closed_codes[next(iter(self.closed_codes))]
        self._effects += [change, DropJobs(room.code)]
        room.log("put away" if put_away else "closed")

    def _build(self, kind: type[Event], room_id: int, code: str, club: Club, now: float) -> Room:
        state = RoomState(room_id, code, self._limits, Seats(self._limits))
        state.in_owners_club = bool(club.number) and club.founder is None
        return Room(kind(state, club), self._effects, self.quota, now)
