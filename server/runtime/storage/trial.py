"""Opening a database as a server would, without changing it, to see what would be lost."""

import secrets
import sqlite3
from typing import NamedTuple

from eightoff.server.core.effects import Damage
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import StoredClub, StoredRoom
from eightoff.server.rooms.hub import Hub
from eightoff.server.runtime.clock import Clock, today
from eightoff.server.runtime.storage import ledger, tables
from eightoff.server.runtime.storage.reading import up_to_date
from eightoff.shared.errors import InputError
from eightoff.shared.formats import racefiles


class _OnlyTheClub(NamedTuple):
    """A shelf from which no room is asked for."""

    stored: StoredClub
    shelved: tuple[str, ...] = ()

    def club(self) -> StoredClub:
        return self.stored

    def take_down(self, code: str) -> None:
        return None

    def closed_room(self, room: int) -> None:
        return None


def count_damaged_records(database: sqlite3.Connection) -> int:
    """Raises `InputError` or `sqlite3.Error` if a server could not start on it at all."""
    with up_to_date(database) as db:
        db.text_factory = tables.lenient_text
        club, rooms = ledger.read(db), list(tables.open_rooms(db))
        hub = Hub(secrets.randbelow, Limits(), _OnlyTheClub(club), today)
        down_at = Clock(tables.notes(db)).down_at
        effects = hub.restore([r for r in rooms if isinstance(r, StoredRoom)], down_at, down_at)
        records = (*rooms, *tables.shelved_records(db))
        files = db.execute("SELECT coalesce(CAST(data AS BLOB), x'') FROM files")
        return (
            len(club.damaged)
            + sum(isinstance(record, tables.DamagedRoom) for record in records)
            + sum(isinstance(effect, Damage) for effect in effects)
            + sum(not _unpacks(data) for (data,) in files)
        )


def _unpacks(data: bytes) -> bool:
    try:
        racefiles.unpack(data)
    except InputError:
        return False
    return True
