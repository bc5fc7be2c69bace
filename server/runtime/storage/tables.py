"""The database's tables: writing each kind of change to them, and reading it back."""

import re
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from eightoff.server.core.effects import (
    CloseRoom,
    Damage,
    Erase,
    PutAway,
    SetActionsAside,
    SetAside,
)
from eightoff.server.core.records import (
    ActionRecord,
    FileRecord,
    RoomRecord,
    StoredRoom,
)
from eightoff.server.events.kinds import AnyRoomRecord
from eightoff.shared.errors import EightOffError

MUST_WIPE = "must wipe"  # a note: something has been erased, and the file is yet to be rebuilt
_PORT = Annotated[int, msgspec.Meta(ge=0, le=65535)]
_NOTES: dict[str, object] = {"port": _PORT, "tunnel_port": _PORT}
_NOTES |= dict.fromkeys(("clock", "clock 2", "clock 3", "since boot", "time"), float)
_CHECK = b'{"check":"%08x",'
ACTIONS_A_STATEMENT = 32
_ADD_ACTIONS = {
    count: "INSERT INTO actions VALUES " + ", ".join(["(NULL, ?, ?, ?, ?, ?, ?)"] * count)
    for count in range(1, ACTIONS_A_STATEMENT + 1)
}
RoomChange = RoomRecord | FileRecord | PutAway | Damage | CloseRoom | Erase
BAD_RECORD = (ValueError, TypeError, RecursionError, msgspec.DecodeError, EightOffError)


def write(db: sqlite3.Connection, change: RoomChange) -> None:
    match change:
        case FileRecord():
            db.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", change)
        case RoomRecord(id=room, race=race):
            db.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?)", (room, with_check(change)))
            db.execute("DELETE FROM shelf WHERE id = ?", (room,))
            if race:
                row = as_json(race), epoch_days(), room, race.number
                update = "UPDATE races SET race = ?, day = ? WHERE room = ? AND number = ?"
                if not db.execute(update, row).rowcount:
                    # One that is under way has lost its row, and its actions may lie anywhere.
                    under_way = race.racers and change.phase != "countdown"
                    last = "0" if under_way else "(SELECT coalesce(max(id), 0) FROM actions)"
                    columns = "race, day, room, number, after_action"
                    db.execute(f"INSERT INTO races ({columns}) VALUES (?, ?, ?, ?, {last})", row)
        case PutAway(record, closed):
            put_away = record.id, None if closed else record.code, with_check(record)
            db.execute("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?)", put_away)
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
                    (problem, epoch_days(), room),
                )
                db.execute(f"DELETE FROM {table} WHERE id = ?", (room,))
        case SetActionsAside(room, number, sound):
            which = "WHERE room = ? AND race = ?"
            db.execute(
                f"INSERT INTO actions_set_aside SELECT * FROM actions {which}", (room, number)
            )
            # The rows stay until they are pruned, so that their numbers are not used again.
            db.execute(f"UPDATE actions SET room = NULL {which}", (room, number))
            add_actions(db, sound)
        case CloseRoom(room, with_races):
            db.execute("DELETE FROM rooms WHERE id = ?", (room,))
            db.execute("DELETE FROM files WHERE room = ?", (room,))
            if with_races:
                db.execute("DELETE FROM races WHERE room = ?", (room,))
        case Erase(rooms, names, club):
            db.execute("INSERT OR REPLACE INTO notes VALUES (?, 1)", (MUST_WIPE,))
            # What is damaged cannot be written anew, so it goes.
            ids = [(room,) for room in rooms]
            db.executemany("DELETE FROM files_set_aside WHERE room = ?", ids)
            db.executemany("DELETE FROM set_aside WHERE id = ?", ids)
            db.executemany(
                "DELETE FROM set_aside WHERE id IN (SELECT id FROM evenings WHERE club = ?)"
                " AND instr(room, ?)",
                [(club, name) for name in names],
            )
            # An open room's latest race has just been written again, and is needed to restore it.
            db.executemany(
                "DELETE FROM races WHERE room = :id AND (room NOT IN (SELECT id FROM rooms)"
                " OR number < (SELECT max(number) FROM races WHERE room = :id))",
                [{"id": room} for room in rooms],
            )


def add_actions(db: sqlite3.Connection, actions: list[ActionRecord]) -> None:
    for start in range(0, len(actions), ACTIONS_A_STATEMENT):
        some = actions[start : start + ACTIONS_A_STATEMENT]
        db.execute(_ADD_ACTIONS[len(some)], [*chain.from_iterable(some)])


def notes(db: sqlite3.Connection) -> dict[str, float | str]:
    """Without any that is damaged; each has a default."""
    sound = {}
    for name, value in db.execute("SELECT name, value FROM notes"):
        with suppress(msgspec.ValidationError):
            sound[name] = msgspec.convert(value, _NOTES.get(name, Any))
    return sound


def forget_races(db: sqlite3.Connection, older_than_days: float) -> list[tuple[int, int]]:
    """Some of them. Gives the room and the number of each."""
    old = db.execute(
        "SELECT rowid, room, number FROM races AS old WHERE day < ?"
        " AND (room NOT IN (SELECT id FROM rooms)"
        " OR number < (SELECT max(number) FROM races WHERE room = old.room)) LIMIT 50",
        (epoch_days() - older_than_days,),
    ).fetchall()
    db.executemany("DELETE FROM races WHERE rowid = ?", (row[:1] for row in old))
    return [(room, number) for _, room, number in old]


def forget_actions(db: sqlite3.Connection, after: int) -> int | None:
    """Of the next few, those whose race is forgotten. Gives the last, or `None` at the end."""
    # The very last row stays, so that the numbering of actions never begins again.
    last: int | None = db.execute(
        "SELECT max(id) FROM (SELECT id FROM actions"
        " WHERE id > ? AND id < (SELECT max(id) FROM actions) ORDER BY id LIMIT 2000)",
        (after,),
    ).fetchone()[0]
    db.execute(
        "DELETE FROM actions WHERE id > ? AND id <= ? AND NOT EXISTS"
        " (SELECT 1 FROM races WHERE room = actions.room AND number = actions.race)",
        (after, last),
    )
    return last


class DamagedRoom(msgspec.Struct, frozen=True):
    """A record that cannot be read."""

    name: str  # its code, if that much is left
    change: SetAside


def open_rooms(db: sqlite3.Connection) -> Iterator[StoredRoom | DamagedRoom]:
    rows = db.execute("SELECT id, CAST(room AS BLOB) FROM rooms").fetchall()
    records = [_record(*row) for row in rows]
    sound = (record for record in records if isinstance(record, RoomRecord))
    keys = [(r.id, r.race.number) for r in sound if r.race and r.race.racers]
    oldest = min((_before_actions_of(db, *key) for key in keys), default=2**62)
    actions: dict[object, list[ActionRecord]] = {key: [] for key in keys}
    query = "SELECT room, race, player, seq, time_ms, action FROM actions WHERE id > ? ORDER BY id"
    for room, race, player, seq, time_ms, action in db.execute(query, (oldest,)):
        if (wanted := actions.get((room, race))) is not None:
            wanted.append(ActionRecord(room, race, player, seq, time_ms, action))
    for record in records:
        if isinstance(record, DamagedRoom):
            yield record
        else:
            raced = (
                actions[record.id, record.race.number] if record.race and record.race.racers else []
            )
            yield StoredRoom(record, raced, files_of(db, record.id))


def _before_actions_of(db: sqlite3.Connection, room: int, race: int) -> int:
    """By the earlier of its own row and the one before it, since either may be damaged."""
    query = (
        "SELECT after_action FROM races WHERE rowid <= (SELECT rowid FROM races"
        " WHERE room = ? AND number = ?) ORDER BY rowid DESC LIMIT 2"
    )
    found = [after for (after,) in db.execute(query, (room, race)) if isinstance(after, int)]
    return min(found) if len(found) == 2 else 0


def put_away_records(db: sqlite3.Connection) -> Iterator[RoomRecord | DamagedRoom]:
    return (_record(*row) for row in db.execute("SELECT id, CAST(room AS BLOB) FROM shelf"))


def record_of_room(db: sqlite3.Connection, room: int) -> RoomRecord | None:
    """Whether it is open or put away; `None` if it is gone or damaged."""
    for table in ("rooms", "shelf"):
        query = f"SELECT id, CAST(room AS BLOB) FROM {table} WHERE id = ?"
        for row in db.execute(query, (room,)).fetchall():
            if isinstance(record := _record(*row), RoomRecord):
                return record
    return None


def put_away_room(db: sqlite3.Connection, key: str | int) -> StoredRoom | DamagedRoom | None:
    """By its code, or by its id."""
    column = "code" if isinstance(key, str) else "id"
    query = f"SELECT id, CAST(room AS BLOB) FROM shelf WHERE {column} = ?"
    record = _record(*row) if (row := db.execute(query, (key,)).fetchone()) else None
    return (
        StoredRoom(record, [], files_of(db, record.id))
        if isinstance(record, RoomRecord)
        else record
    )


def lenient_text(data: bytes) -> str:
    """So that a damaged text spoils its own row, and not the query that meets it."""
    return data.decode(errors="replace")


def epoch_days() -> float:
    return time.time() / 86400


def _record(room: int, text: bytes) -> RoomRecord | DamagedRoom:
    try:
        record = msgspec.json.decode(text, type=AnyRoomRecord)
        if record.id != room:
            raise ValueError("it has another room's id")
    except BAD_RECORD as error:
        code = re.search(rb'"code": ?"([A-Z]{5,8})"', text)
        name = f"{code[1].decode()} (id {room})" if code else f"with id {room}"
        return DamagedRoom(name, SetAside(room, repr(error)))
    return record if is_intact(text) else replace(record, altered=True)


def files_of(db: sqlite3.Connection, room: int) -> dict[int, bytes]:
    query = (
        "SELECT race, coalesce(CAST(data AS BLOB), x'') FROM files"
        " WHERE room = ? AND typeof(race) = 'integer' AND race > 0"
    )
    return dict(db.execute(query, (room,)))


def as_json(record: object) -> str:
    return msgspec.json.encode(record).decode()


def with_check(record: object) -> str:
    """So that no damage goes unnoticed, such as a figure that has turned into another."""
    fields = msgspec.json.encode(record).removeprefix(b"{")
    return (_CHECK % zlib.crc32(fields) + fields).decode()


def is_intact(text: bytes) -> bool:
    """As far as can be told: a record that has yet to be written again has no check."""
    _, _, fields = text.partition(b",")
    return not text.startswith(b'{"check":') or text == _CHECK % zlib.crc32(fields) + fields
