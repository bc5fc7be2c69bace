"""Opening a database as a server would, without changing it, to see what would be lost."""

import secrets
import sqlite3
from contextlib import nullcontext
from typing import NamedTuple

from eightoff.server.core.effects import SetActionsAside, SetAside
from eightoff.server.core.limits import Limits
from eightoff.server.core.quota import Usage
from eightoff.server.core.records import ClubRecord, RoomRecord, StoredClub, StoredRoom
from eightoff.server.rooms.hub import Hub
from eightoff.server.runtime.clock import Clock, today
from eightoff.server.runtime.storage import tables
from eightoff.server.runtime.storage.clubs import ClubTables, damaged_in_clubs
from eightoff.server.runtime.storage.reading import up_to_date
from eightoff.shared.errors import InputError
from eightoff.shared.formats import racefiles


class _OnlyTheClubs(NamedTuple):
    """A store from which no room is asked for."""

    clubs: ClubTables
    usage: Usage
    put_away_codes: tuple[str, ...] = ()

    def load_room(self, code: str, check: object) -> None:
        return None

    def closed_room(self, room: int) -> None:
        return None


class _OtherClubs(ClubTables):
    """For when the own club is not wanted, and may be damaged."""

    def own(self) -> StoredClub:
        return StoredClub(ClubRecord(), [])


def hub_on(db: sqlite3.Connection, *, with_own_club: bool = True) -> Hub:
    """One that has the clubs and no room yet. Nothing that it does is stored."""
    db.text_factory = tables.lenient_text
    kind = ClubTables if with_own_club else _OtherClubs
    quiet = kind(lambda: nullcontext(db), warn=lambda _: None)
    return Hub(secrets.randbelow, Limits(), _OnlyTheClubs(quiet, Usage()), today)


def damaged_records(database: sqlite3.Connection) -> set[str]:
    """Names each. Raises `InputError` or `sqlite3.Error` if a server could not start on it."""
    with up_to_date(database) as db:
        hub = hub_on(db)
        in_clubs, rooms = list(damaged_in_clubs(db)), list(tables.open_rooms(db))
        down_at = Clock(tables.notes(db)).down_at
        effects = hub.restore([r for r in rooms if isinstance(r, StoredRoom)], down_at, down_at)
        records = [one.record if isinstance(one, StoredRoom) else one for one in rooms]
        records += tables.put_away_records(db)
        effects += (one.change for one in records if isinstance(one, tables.DamagedRoom))
        files = db.execute("SELECT room, race, coalesce(CAST(data AS BLOB), x'') FROM files")
        return {
            *in_clubs,
            *(f"room {one.id}" for one in records if isinstance(one, RoomRecord) and one.altered),
            *(f"room {one.id}" for one in effects if isinstance(one, SetAside)),
            *(f"a move in room {one.room}" for one in effects if isinstance(one, SetActionsAside)),
            *(f"race file {n} of room {room}" for room, n, data in files if not _unpacks(data)),
        }


def _unpacks(data: bytes) -> bool:
    try:
        racefiles.unpack(data)
    except InputError:
        return False
    return True
