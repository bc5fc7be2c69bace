"""Rooms, accepted actions, results and the club, in SQLite."""

import logging
import os
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from functools import partial
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from eightoff.server.core.effects import Change, ClubChange, DropClub, Erase, PutAway
from eightoff.server.core.quota import Usage
from eightoff.server.core.records import ActionRecord, RoomRecord, StoredRoom
from eightoff.server.runtime.storage import clubs, sizes, tables
from eightoff.server.runtime.storage.failures import (
    BusyError,
    InUseError,
    StorageError,
    cannot_use,
    not_saved,
)
from eightoff.server.runtime.storage.migrations.versions import MIGRATIONS
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.system.folders import ADDRESS_FILE, LOCK_FILE, OF_A_WINDOW, note_in
from eightoff.shared.system.sqlite import empty_the_log, open_database

FILE_NAME = "server.sqlite3"
LOCK_SECONDS = 15  # how long another program may keep the database locked
_LOG_BYTES_KEPT = 48_000_000  # of the write-ahead log, which grows while another program reads
# Of the daily races' moves. A club's date may be two days behind, and an attempt a day behind that.
_SHORTEST_KEPT_DAYS, _LONGEST_KEPT_DAYS = 3, 36_500
_log = logging.getLogger(__name__)


class Store:
    """Collects changes, and writes all of them or none at `commit`.

    It has one connection, used by one thread at a time: in some versions of SQLite, a checkpoint
    that overlaps another connection's commit or checkpoint can lose what was committed.
    """

    def __init__(self, folder: Path | None, *, fsync: bool = False) -> None:
        """With no folder, it lives in memory."""
        self.path = str(folder / FILE_NAME) if folder else ":memory:"
        self._actions: list[ActionRecord] = []
        self._changes: dict[object, tables.RoomChange | ClubChange] = {}  # but the actions
        self._change_numbers = count()
        self._folder_lock = _claim(folder) if folder else None
        self._in_use, self._waits, self._wiping = threading.Lock(), True, False
        self._log_has_erased = False
        self.unsynced = False  # whether a power cut could take something that is committed
        self._pruned_to: int | None = None  # the last action that has been looked at
        with self._explained("Cannot use {path}: {cause}"):
            self._db = open_database(self.path, MIGRATIONS, LOCK_SECONDS)
            self._db.isolation_level = None  # a transaction is begun only where one is needed
            self._db.text_factory = tables.lenient_text
            self._db.execute(f"PRAGMA synchronous = {'FULL' if fsync else 'NORMAL'}")
            self._db.execute(f"PRAGMA fullfsync = {int(fsync)}")  # or macOS trusts its cache
            self._db.execute("PRAGMA wal_autocheckpoint = 10000")  # `sync` comes first
            self._db.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES_KEPT}")
            self._folder, self._sizes = folder, sizes.Sizes(self._db)
            self.usage = Usage(self._sizes.totals)
            self._measure_the_file()
            self.put_away_codes = {
                code for (code,) in self._db.execute("SELECT code FROM shelf") if code
            }
        starting = partial(self._explained, "Cannot read {path}: {cause}")
        self.clubs = clubs.ClubTables(self._reading, partial(_log.warning, "%s"), starting)
        self.must_wipe = tables.MUST_WIPE in self.notes()
        self.wipe()
        self.measure_the_disk()

    def wait_for_locks(self, waits: bool) -> None:
        """While there are players it must not, and raises `BusyError` instead."""
        with self._in_use:
            self._waits = waits
            self._db.execute(f"PRAGMA busy_timeout = {2000 if waits else 0}")

    @property
    def unsaved(self) -> bool:
        return bool(self._actions or self._changes)

    def add(self, change: Change) -> None:
        if isinstance(change, ActionRecord):
            self._actions.append(change)
            return
        key: object = next(self._change_numbers)
        if isinstance(change, RoomRecord):  # of which only the last for each race need be written
            key = change.id, change.race and change.race.number
            self._changes.pop(key, None)
        elif isinstance(change, PutAway) and not change.closed:
            self.put_away_codes.add(change.record.code)
        elif isinstance(change, DropClub):
            self.put_away_codes.difference_update(change.codes)
        self._changes[key] = change

    def commit(self, **notes: float | str) -> None:
        """Raises `StorageError`, and then nothing that was added may be acknowledged."""
        if notes or self._changes or len(self._actions) > tables.ACTIONS_A_STATEMENT:
            self._commit_everything(notes)
        else:
            self._commit_a_few_actions()
        self._actions.clear()
        self._changes.clear()
        self.unsynced = True

    def _commit_a_few_actions(self) -> None:
        """Nearly every commit. One statement is its own transaction, at half the cost."""
        self._take_the_connection()
        try:
            tables.add_actions(self._db, self._actions)
        except sqlite3.Error as error:
            raise not_saved(self.path, error) from None
        finally:
            self._in_use.release()

    def _commit_everything(self, notes: dict[str, float | str]) -> None:
        with self._transaction() as db:
            for change in self._changes.values():
                if isinstance(change, ClubChange):
                    clubs.write(db, change)
                else:
                    tables.write(db, change)
                self._sizes.written(change)
            tables.add_actions(db, self._actions)
            self._measure_the_file()
            if notes:
                db.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?)", notes.items())
            if erased := [change for change in self._changes.values() if isinstance(change, Erase)]:
                db.commit()
                self.must_wipe = self._log_has_erased = True
                if any(change.at_once for change in erased):
                    self._empty_the_log()

    def _empty_the_log(self) -> None:
        with suppress(sqlite3.Error):  # then `wipe` does it
            self._log_has_erased = False
            empty_the_log(self._db)

    def _measure_the_file(self) -> None:
        before = self.usage.in_all
        self.usage.in_all, self._reusable = sizes.of_database(self._db)
        self.usage.free -= self.usage.in_all - before

    def measure_the_disk(self) -> None:
        """Other programs fill and free it too."""
        if self._folder:
            with suppress(OSError):
                self.usage.free = shutil.disk_usage(self._folder).free + self._reusable

    def wipe(self) -> None:
        """Rebuilds the file if something was erased. It is slow, and gives way to all else.

        What is erased is overwritten at once, but SQLite may have left scraps of a row where it
        lay before it was moved.
        """
        with self._in_use, suppress(sqlite3.Error):
            if not self.must_wipe:
                return
            try:
                self._wiping = True
                self._db.execute("VACUUM")
            finally:
                self._wiping = False
            if empty_the_log(self._db):
                self._db.execute("DELETE FROM notes WHERE name = ?", (tables.MUST_WIPE,))
                self.must_wipe = False

    def notes(self) -> dict[str, float | str]:
        with self._explained("Cannot read {path}: {cause}"):
            return tables.notes(self._db)

    def open_rooms(self) -> list[StoredRoom]:
        with self._explained("Cannot read {path}: {cause}"):
            return list(filter(None, map(self._if_sound, tables.open_rooms(self._db))))

    def load_room(self, code: str, check: Callable[[RoomRecord], None]) -> StoredRoom | None:
        """A room that was put away. It leaves the `shelf` table when it is next written."""
        if found := self._put_away_room(code):
            check(found.record)
        self.put_away_codes.remove(code)
        return found

    def closed_room(self, room: int) -> StoredRoom | None:
        return self._put_away_room(room)

    def _put_away_room(self, key: str | int) -> StoredRoom | None:
        unsaved = (c.record for c in self._changes.values() if isinstance(c, PutAway))
        if any(key in (record.code, record.id) for record in unsaved):
            raise RefusedError("unavailable")  # for the moment until that is committed
        with self._reading() as db:
            found = tables.put_away_room(db, key)
        return None if found is None else self._if_sound(found)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        if self._wiping:
            self._db.interrupt()
        try:
            with self._in_use:
                yield self._db
        except sqlite3.Error as error:
            _log.warning("The database could not be read: %s", error)
            raise RefusedError("unavailable") from error

    def sync(self, checkpoint: bool) -> None:
        """Waits for the disk, so is for another thread. Only a checkpoint holds up commits."""
        self.unsynced = False  # first, so that a commit in the meantime sets it again
        with suppress(OSError), Path(f"{self.path}-wal").open("r+b") as log:
            os.fsync(log.fileno())
        if checkpoint:
            with self._in_use, suppress(sqlite3.Error):
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
                if self._log_has_erased:
                    self._empty_the_log()

    def forget_some_races(self, older_than_days: float) -> bool:
        """All but an open room's latest, and the daily ones' moves; a few at a time.

        True if it is to be called again.
        """
        with suppress(BusyError), self._transaction() as db:
            if self._pruned_to is None and (races := tables.forget_races(db, older_than_days)):
                self._sizes.forgotten(races)
                return True
            kept_days = min(max(older_than_days, _SHORTEST_KEPT_DAYS), _LONGEST_KEPT_DAYS)
            oldest_kept = date.today() - timedelta(kept_days)
            if self._pruned_to is None and (days := clubs.forget_moves(db, str(oldest_kept))):
                self._sizes.moves_forgotten(days)
                return True
            self._pruned_to = tables.forget_actions(db, after=self._pruned_to or 0)
            self._measure_the_file()
            return self._pruned_to is not None
        return True

    def close(self) -> None:
        self.wipe()
        self.sync(checkpoint=False)  # closing does not, while another program reads the file
        with self._in_use:
            self._db.close()
        if self._folder_lock:
            self._folder_lock.release()

    def _if_sound(self, room: StoredRoom | tables.DamagedRoom) -> StoredRoom | None:
        if isinstance(room, StoredRoom):
            return room
        _log.warning("Room %s: damaged, and set aside in the database", room.name)
        self.add(room.change)
        return None

    def _take_the_connection(self) -> None:
        if self._wiping:
            self._db.interrupt()
        if not self._in_use.acquire(self._waits):
            raise BusyError("Cannot save to {path}: the disk does not answer.", path=self.path)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self._take_the_connection()
        try:
            with self._db as db:
                db.execute("BEGIN IMMEDIATE")
                yield db
        except sqlite3.Error as error:
            raise not_saved(self.path, error) from None
        finally:
            self._in_use.release()

    @contextmanager
    def _explained(self, template: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, EightOffError) as error:
            cause = error.strerror if isinstance(error, OSError) else error.__cause__ or error
            raise StorageError(template, path=self.path, cause=cause) from None


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """No server can start there meanwhile. Raises `InUseError` if one is running."""
    lock = _claim(folder)
    try:
        yield
    finally:
        lock.release()


def _claim(folder: Path) -> FileLock:
    lock = FileLock(folder / LOCK_FILE)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        taken = "Another server is using {folder}. Stop it, or choose another with --data."
        if OF_A_WINDOW in note_in(folder, ADDRESS_FILE):
            taken = (
                "The server that Eight Off's window started is using {folder}. It stops by itself "
                "once its rooms are closed and the window has left its clubs. Wait for that, or "
                "choose another folder with --data."
            )
        raise InUseError(taken, folder=folder) from None
    except OSError as error:
        raise cannot_use(folder / FILE_NAME, error) from None
    return lock
