"""The database's tables: writing each kind of change to them, and reading it back."""

import re
import sqlite3
import time
from collections.abc import Iterator

import msgspec

from eightoff.server.core.effects import (
    CloseRoom,
    ClubChange,
    DropEvening,
    Erase,
    PutAway,
    SetAside,
)
from eightoff.server.core.records import (
    ActionRecord,
    ClubRecord,
    EveningRecord,
    FileRecord,
    RoomRecord,
    StoredClub,
    StoredRoom,
)
from eightoff.shared.errors import EightOffError, InputError

MUST_WIPE = "must wipe"  # a note: something has been erased, and the file is yet to be rebuilt
RoomChange = RoomRecord | FileRecord | PutAway | SetAside | CloseRoom | ClubChange | Erase
BAD_RECORD = (ValueError, TypeError, RecursionError, msgspec.DecodeError, EightOffError)


def write(db: sqlite3.Connection, change: RoomChange) -> None:
    match change:
        case FileRecord():
            db.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", change)
        case RoomRecord(id=room, race=race):
            db.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?)", (room, as_json(change)))
            db.execute("DELETE FROM shelf WHERE id = ?", (room,))
            if race:
                row = as_json(race), today(), room, race.number
                update = "UPDATE races SET race = ?, day = ? WHERE room = ? AND number = ?"
                if not db.execute(update, row).rowcount:
                    db.execute(
                        "INSERT INTO races (race, day, room, number, after_action) VALUES"
                        " (?, ?, ?, ?, (SELECT coalesce(max(id), 0) FROM actions))",
                        row,
                    )
        case PutAway(record, closed):
            shelved = record.id, None if closed else record.code, as_json(record)
            db.execute("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?)", shelved)
            db.execute("DELETE FROM rooms WHERE id = ?", (record.id,))
        case SetAside(room, problem):
            # Its race files stay where they are, and its actions would be pruned.
            db.execute(
                "INSERT INTO actions_set_aside SELECT * FROM actions WHERE room = ?", (room,)
            )
            for table in ("rooms", "shelf"):
                db.execute(
                    f"INSERT OR REPLACE INTO set_aside SELECT id, room, ?, ? FROM {table}"
                    " WHERE id = ?",
                    (problem, today(), room),
                )
                db.execute(f"DELETE FROM {table} WHERE id = ?", (room,))
        case CloseRoom():
            db.execute("DELETE FROM rooms WHERE id = ?", change)
            db.execute("DELETE FROM files WHERE room = ?", change)
        case ClubRecord():
            db.execute("INSERT OR REPLACE INTO club VALUES (1, ?)", (as_json(change),))
        case EveningRecord(id=room):
            page = room, as_json(change)
            db.execute("INSERT OR REPLACE INTO evenings VALUES (?, ?, NULL)", page)
        case DropEvening():
            db.execute("DELETE FROM evenings WHERE id = ?", change)
        case Erase(rooms, names):
            db.execute("INSERT OR REPLACE INTO notes VALUES (?, 1)", (MUST_WIPE,))
            # What is damaged cannot be written anew, so it goes.
            ids = [(room,) for room in rooms]
            db.executemany("DELETE FROM files_set_aside WHERE room = ?", ids)
            db.executemany("DELETE FROM set_aside WHERE id = ?", ids)
            db.executemany(
                "DELETE FROM set_aside WHERE id IN (SELECT id FROM evenings) AND instr(room, ?)",
                [(name,) for name in names],
            )
            # An open room's latest race has just been written again, and is needed to restore it.
            db.executemany(
                "DELETE FROM races WHERE room = :id AND (room NOT IN (SELECT id FROM rooms)"
                " OR number < (SELECT max(number) FROM races WHERE room = :id))",
                [{"id": room} for room in rooms],
            )


class DamagedRoom(msgspec.Struct, frozen=True):
    """A record that cannot be read."""

    name: str  # its code, if that much is left
    change: SetAside


def open_rooms(db: sqlite3.Connection) -> Iterator[StoredRoom | DamagedRoom]:
    rows = db.execute("SELECT id, CAST(room AS BLOB) FROM rooms").fetchall()
    records = [_record(*row) for row in rows]
    keys = [(r.id, r.race.number) for r in records if isinstance(r, RoomRecord) and r.race]
    query = "SELECT coalesce(min(after_action), 0) FROM races WHERE room = ? AND number = ?"
    oldest = min((db.execute(query, key).fetchone()[0] for key in keys), default=2**62)
    actions: dict[object, list[ActionRecord]] = {key: [] for key in keys}
    for row in db.execute("SELECT * FROM actions WHERE id > ? ORDER BY id", (oldest,)):
        if (wanted := actions.get(row[1:3])) is not None:
            wanted.append(ActionRecord(*row[1:]))
    for record in records:
        if isinstance(record, DamagedRoom):
            yield record
        else:
            raced = (
                actions[record.id, record.race.number] if record.race and record.race.racers else []
            )
            yield StoredRoom(record, raced, _files(db, record.id))


def shelved_room(db: sqlite3.Connection, key: str | int) -> StoredRoom | DamagedRoom | None:
    """By its code, or by its id."""
    column = "code" if isinstance(key, str) else "id"
    query = f"SELECT id, CAST(room AS BLOB) FROM shelf WHERE {column} = ?"
    record = _record(*row) if (row := db.execute(query, (key,)).fetchone()) else None
    return (
        StoredRoom(record, [], _files(db, record.id)) if isinstance(record, RoomRecord) else record
    )


def club(db: sqlite3.Connection) -> StoredClub:
    """Raises `InputError` if it is damaged: to go on without a page would falsify the tables."""
    record = ClubRecord()
    try:
        for (text,) in db.execute("SELECT CAST(club AS BLOB) FROM club"):
            record = msgspec.json.decode(text, type=ClubRecord)
        pages = db.execute("SELECT CAST(evening AS BLOB) FROM evenings WHERE date IS NULL")
        return StoredClub(record, [msgspec.json.decode(t, type=EveningRecord) for (t,) in pages])
    except BAD_RECORD:
        raise InputError("the club's records are damaged. Restore a backup.") from None


def today() -> float:
    return time.time() / 86400


def _record(room: int, text: bytes) -> RoomRecord | DamagedRoom:
    try:
        record = msgspec.json.decode(text, type=RoomRecord)
        if record.id != room:
            raise ValueError("it has another room's id")
    except BAD_RECORD as error:
        code = re.search(rb'"code": ?"([A-Z]{5})"', text)
        name = f"{code[1].decode()} (id {room})" if code else f"with id {room}"
        return DamagedRoom(name, SetAside(room, repr(error)))
    return record


def _files(db: sqlite3.Connection, room: int) -> dict[int, bytes]:
    return dict(db.execute("SELECT race, CAST(data AS BLOB) FROM files WHERE room = ?", (room,)))


def as_json(record: object) -> str:
    return msgspec.json.encode(record).decode()
