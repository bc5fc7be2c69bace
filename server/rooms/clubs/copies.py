"""A club apart from any server, and what it takes to make it one of a server's."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from eightoff.server.core.effects import Change, PutAway
from eightoff.server.core.records import (
    ClubRecord,
    DayRecord,
    EveningRecord,
    FileRecord,
    MovesRecord,
)
from eightoff.server.events.kinds import AnyRoomRecord
from eightoff.shared.club.daily import ClubDay


class ClubCopy(Struct, frozen=True):
    """All that is stored of one club. None of its rooms is open."""

    record: ClubRecord
    evenings: tuple[EveningRecord, ...] = ()
    rooms: tuple[AnyRoomRecord, ...] = ()  # of the evenings
    files: tuple[FileRecord, ...] = ()
    days: tuple[ClubDay, ...] = ()
    moves: tuple[MovesRecord, ...] = ()

    def placed(
        self,
        number: int,
        founder: str | None,
        new_id: Callable[[], int],
        code_for: Callable[[EveningRecord], str],
    ) -> "ClubCopy":
        """As the club of that number. With new ids, it cannot reach any room that is there."""
        ids = {page.id: new_id() for page in self.evenings}
        codes = {page.id: code_for(page) for page in self.evenings}
        trusted = (
            replace(one, room=ids[one.room]) if one.room in ids else replace(one, room=0, player=0)
            for one in self.record.trusted
            if one.member or one.room in ids
        )
        rooms = (
            replace(room, id=ids[room.id], code=codes[room.id], club=number, founder=founder)
            for room in self.rooms
        )
        return ClubCopy(
            replace(self.record, number=number, founder=founder, trusted=tuple(trusted)),
            tuple(replace(e, id=ids[e.id], code=codes[e.id], club=number) for e in self.evenings),
            tuple(rooms),
            tuple(file._replace(room=ids[file.room]) for file in self.files),
            self.days,
            tuple(moves._replace(club=number) for moves in self.moves),
        )

    def changes(self) -> Iterator[Change]:
        """What stores it."""
        closed = {page.id for page in self.evenings if page.closed}
        yield self.record
        yield from self.evenings
        yield from (PutAway(room, closed=room.id in closed) for room in self.rooms)
        yield from self.files
        yield from (DayRecord(self.record.number, day) for day in self.days)
        yield from self.moves
