"""Reading a server's database without writing to it, so also while the server runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from eightoff.server.core.records import StoredClub
from eightoff.server.runtime.storage import ledger
from eightoff.server.runtime.storage.failures import explained
from eightoff.server.runtime.storage.migrations.versions import MIGRATIONS
from eightoff.server.runtime.storage.store import FILE_NAME
from eightoff.shared.errors import InputError
from eightoff.shared.system.sqlite import migrate

_COMPANIONS = ("-wal", "-shm", "-journal")


def read_club(folder: Path, number: int) -> StoredClub:
    with reading(folder) as db:
        return ledger.read(db, number)


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    database = folder / FILE_NAME
    with explained("Cannot read {path}: {cause}.", path=database):
        if not database.is_file():
            raise InputError("there is no such database")
        with closing(open_as(database, reading_access(database))) as db:
            db.execute("BEGIN")  # all as of one moment
            with up_to_date(db) as current:
                yield current


@contextmanager
def up_to_date(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """A database of an earlier format is brought up to date in a copy, in memory."""
    if format_version(db) == len(MIGRATIONS):
        yield db
        return
    with closing(sqlite3.connect(":memory:")) as copy:
        db.backup(copy)
        migrate(copy, MIGRATIONS)
        yield copy


def reading_access(database: Path) -> str:
    """With `mode=ro`, SQLite makes files beside one that is alone, or fails on a read-only disk."""
    alone = not any(path.exists() for path in with_companions(database)[1:])
    return "immutable=1" if alone else "mode=ro"


def open_as(database: Path, access: str) -> sqlite3.Connection:
    # SQLite takes no host in a URI, so that of a Windows share has to be part of the path.
    path = database.absolute().as_uri().removeprefix("file:")
    uri = f"file:{path}" if path.startswith("///") else f"file://{path}"
    return sqlite3.connect(f"{uri}?{access}", uri=True)


def format_version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    rooms = db.execute("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'rooms'")
    if not rooms.fetchall() or version < 1:
        raise InputError("it is not the database of an eightoff server")
    return version


def with_companions(database: Path) -> list[Path]:
    return [database, *(Path(f"{database}{ending}") for ending in _COMPANIONS)]
