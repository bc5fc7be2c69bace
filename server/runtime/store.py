"""Rooms, accepted actions and results, in SQLite."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from eightoff.server.core.effects import Change, CloseRoom
from eightoff.server.core.records import ActionRecord, FileRecord, RoomRecord, StoredRoom
from eightoff.shared.errors import EightOffError
from eightoff.shared.system.sqlite import open_database

FILE_NAME = "server.sqlite3"
# One for each format version. A released entry never changes: add another.
_MIGRATIONS = (
    (
        "CREATE TABLE notes (name TEXT PRIMARY KEY, value)",
        "CREATE TABLE rooms (id INTEGER PRIMARY KEY, room TEXT NOT NULL)",
        "CREATE TABLE races (room INTEGER, number INTEGER, race TEXT NOT NULL,"
        " day REAL NOT NULL, after_action INTEGER NOT NULL, PRIMARY KEY (room, number))",
        "CREATE INDEX races_by_day ON races (day)",
        "CREATE INDEX races_by_action ON races (after_action)",
        # No index: a commit then writes one page, however many rooms it is for.
        "CREATE TABLE actions (id INTEGER PRIMARY KEY, room INTEGER, race INTEGER,"
        " player INTEGER, seq INTEGER, time_ms INTEGER, action TEXT)",
    ),
    ("CREATE TABLE files (room INTEGER, race INTEGER, data BLOB, PRIMARY KEY (room, race))",),
)
_SAVE_RACE = (
    "INSERT INTO races VALUES (?, ?, ?, ?, (SELECT coalesce(max(id), 0) FROM actions))"
    " ON CONFLICT DO UPDATE SET race = excluded.race, day = excluded.day"
)


class StorageError(EightOffError):
    """The database cannot be opened, read or written."""


class Store:
    """Collects changes, and writes all of them or none at `commit`."""

    def __init__(self, folder: Path | None, *, fsync: bool = False) -> None:
        """With no folder, it lives in memory."""
        self.path = str(folder / FILE_NAME) if folder else ":memory:"
        self._actions: list[ActionRecord] = []
        self._rooms: list[RoomRecord | FileRecord | CloseRoom] = []
        self._lock = _claim(folder) if folder else None
        with self._explained("Cannot use {path}: {cause}"):
            self._db = open_database(self.path, _MIGRATIONS)
            self._db.execute(f"PRAGMA synchronous = {'FULL' if fsync else 'NORMAL'}")
            self._db.execute(f"PRAGMA fullfsync = {int(fsync)}")  # or macOS trusts its cache
            self._db.execute("PRAGMA wal_autocheckpoint = 10000")  # `checkpoint` comes first

    @property
    def unsaved(self) -> bool:
        return bool(self._actions or self._rooms)

    def add(self, change: Change) -> None:
        if isinstance(change, ActionRecord):
            self._actions.append(change)
        else:
            self._rooms.append(change)

    def commit(self, **notes: float | str) -> None:
        """Raises `StorageError`, and then nothing that was added may be acknowledged."""
        db = self._db
        try:
            with db:
                for room in self._rooms:
                    self._write_room(room)
                db.executemany("INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?)", self._actions)
                if notes:
                    db.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?)", notes.items())
        except sqlite3.Error as error:
            raise StorageError(
                "Cannot save to {path}: {cause}. Nothing unsaved was acknowledged. Make room on "
                "the disk and start the server again, and the races go on.",
                path=self.path,
                cause=error,
            ) from None
        self._actions.clear()
        self._rooms.clear()

    def notes(self) -> dict[str, float | str]:
        with self._explained("Cannot read {path}: {cause}"):
            return dict(self._db.execute("SELECT name, value FROM notes"))

    def open_rooms(self) -> list[StoredRoom]:
        db = self._db
        with self._explained("Cannot read {path}: {cause}"):
            rooms = [
                msgspec.json.decode(r, type=RoomRecord)
                for (r,) in db.execute("SELECT room FROM rooms")
            ]
            keys = [(room.id, room.race.number) for room in rooms if room.race]
            query = "SELECT after_action FROM races WHERE room = ? AND number = ?"
            oldest = min((db.execute(query, key).fetchone()[0] for key in keys), default=2**62)
            actions: dict[object, list[ActionRecord]] = {key: [] for key in keys}
            for row in db.execute("SELECT * FROM actions WHERE id > ? ORDER BY id", (oldest,)):
                if (wanted := actions.get(row[1:3])) is not None:
                    wanted.append(ActionRecord(*row[1:]))
            files = "SELECT race, data FROM files WHERE room = ?"
            return [
                StoredRoom(
                    room,
                    actions[room.id, room.race.number] if room.race else [],
                    dict(db.execute(files, (room.id,))),
                )
                for room in rooms
            ]

    def checkpoint(self) -> None:
        """Moves the log into the database and waits for the disk; meant for another thread."""
        with suppress(sqlite3.Error), closing(sqlite3.connect(self.path)) as db:
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def forget_some_races(self, older_than_days: float) -> bool:
        """Those of closed rooms, a few at a time so as to stall nobody. True if it found any."""
        with self._explained("Cannot save to {path}: {cause}"), self._db as db:
            races = db.execute(
                "DELETE FROM races WHERE rowid IN (SELECT rowid FROM races WHERE day < ?"
                " AND room NOT IN (SELECT id FROM rooms) LIMIT 50)",
                (_today() - older_than_days,),
            )
            # The last row stays, so that the numbering of actions never begins again.
            actions = db.execute(
                "DELETE FROM actions WHERE id < min((SELECT min(id) FROM actions) + 2000, coalesce("
                "(SELECT min(after_action) FROM races), (SELECT max(id) FROM actions)))"
            )
            return races.rowcount + actions.rowcount > 0

    def close(self) -> None:
        self._db.close()
        if self._lock:
            self._lock.release()

    def _write_room(self, change: RoomRecord | FileRecord | CloseRoom) -> None:
        db = self._db
        if isinstance(change, CloseRoom):
            db.execute("DELETE FROM rooms WHERE id = ?", change)
            db.execute("DELETE FROM files WHERE room = ?", change)
        elif isinstance(change, FileRecord):
            db.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", change)
        else:
            db.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?)", (change.id, _as_json(change)))
            if race := change.race:
                db.execute(_SAVE_RACE, (change.id, race.number, _as_json(race), _today()))

    @contextmanager
    def _explained(self, template: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, msgspec.DecodeError, EightOffError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StorageError(template, path=self.path, cause=cause) from None


def _claim(folder: Path) -> FileLock:
    lock, lock_of_0_1 = FileLock(folder / "lock"), folder / "server.lock"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
        if lock_of_0_1.exists():  # a server from before an upgrade may still be running
            with closing(sqlite3.connect(lock_of_0_1, timeout=0)) as db:
                db.execute("BEGIN EXCLUSIVE")
    except (Timeout, sqlite3.OperationalError):
        taken = "Another server is using {folder}. Stop it, or choose another with --data."
        raise StorageError(taken, folder=folder) from None
    except OSError as error:
        problem = "Cannot use {path}: {cause}"
        raise StorageError(problem, path=folder / FILE_NAME, cause=error.strerror) from None
    return lock


def _as_json(record: object) -> str:
    return msgspec.json.encode(record).decode()


def _today() -> float:
    return time.time() / 86400
