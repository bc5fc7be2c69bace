"""The player's database file, which may be damaged, locked, read-only or from a later version."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from eightoff.shared.errors import EightOffError
from eightoff.shared.system.salvage import salvage, text_or_bytes
from eightoff.shared.system.sqlite import open_database

FILE_NAME = "profile.sqlite3"
# One for each format version. A released entry never changes: add another.
_MIGRATIONS = (
    (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL,"
        " begun INTEGER NOT NULL, damaged INTEGER NOT NULL DEFAULT 0)",
        "CREATE TABLE results (id INTEGER PRIMARY KEY, result TEXT NOT NULL)",
        "CREATE TABLE helped (deal INTEGER PRIMARY KEY)",
    ),
    (
        "CREATE TABLE races (key TEXT PRIMARY KEY, file BLOB)",
        "CREATE TABLE meetings (friend TEXT NOT NULL, race TEXT NOT NULL, name TEXT NOT NULL,"
        " date TEXT, deal INTEGER, outcome INTEGER, gap_ms INTEGER, gap_cards INTEGER,"
        " PRIMARY KEY (race, name))",
        "CREATE INDEX meetings_by_friend ON meetings (friend)",
        "CREATE TABLE aliases (name TEXT PRIMARY KEY, friend TEXT NOT NULL)",
        "CREATE TABLE challenges (id TEXT PRIMARY KEY, own INTEGER NOT NULL DEFAULT 0,"
        " tries INTEGER NOT NULL DEFAULT 0, answer TEXT)",
        "CREATE TABLE chores (name TEXT PRIMARY KEY)",
        "INSERT INTO chores VALUES ('fill meetings')",
    ),
    (
        "CREATE TABLE pars (deal INTEGER, rules TEXT, par TEXT NOT NULL,"
        " PRIMARY KEY (deal, rules))",
        "CREATE TABLE puzzles (id INTEGER PRIMARY KEY, puzzle TEXT NOT NULL UNIQUE,"
        " solved INTEGER NOT NULL DEFAULT 0, missed_at INTEGER)",
        "CREATE TABLE puzzle_tries (id INTEGER PRIMARY KEY)",
        "CREATE TABLE examined (race TEXT PRIMARY KEY)",
    ),
    (
        "CREATE TABLE seen (cards TEXT PRIMARY KEY)",
        "INSERT INTO chores VALUES ('fill seen')",
    ),
    ("CREATE TABLE clubs (id INTEGER PRIMARY KEY AUTOINCREMENT, club TEXT NOT NULL)",),
    (
        "CREATE TABLE raced (key TEXT PRIMARY KEY, kind TEXT NOT NULL, date TEXT NOT NULL,"
        " finished INTEGER NOT NULL, won INTEGER NOT NULL)",
        "CREATE TABLE listed_challenges (key TEXT PRIMARY KEY, listing TEXT NOT NULL)",
        "INSERT INTO chores VALUES ('fill raced')",
    ),
)
VERSION = len(_MIGRATIONS)
_PARTS = ("", "-wal", "-shm")  # of a database, after its name
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
# What reading a damaged row can raise.
UNREADABLE = (EightOffError, RecursionError, TypeError, ValueError)


class Database:
    """The profile's file.

    Never stops play. If it cannot be opened, one in memory stands in. `problems` tells of that,
    and of the first in each run of changes that could not be stored.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.problems: list[EightOffError] = []
        self.failure: object = None  # why nothing can be saved
        self._in_memory = False
        self._old_file: Path | None = None
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = self._open_or_replace()
            _keep_private(self.path)
        except (OSError, sqlite3.Error, EightOffError) as error:
            self._complain(error)
            self._connection, self._in_memory = _open(":memory:"), True

    @property
    def failing(self) -> bool:
        return self.failure is not None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. If it fails, the rest of the block is skipped."""
        try:
            changes = self._connection.total_changes
            with self._connection:
                yield self._connection
            if self._connection.total_changes > changes and not self._in_memory:
                self.failure = None
        except sqlite3.Error as error:
            self._complain(error)

    def keep_a_copy(self) -> Path:
        """Of the file as it was found. Raises `sqlite3.Error` if none can be made."""
        if self._old_file is None:
            path = self._path_aside()
            with closing(sqlite3.connect(path)) as copy:
                self._connection.backup(copy)
            _keep_private(path)
            self._old_file = path
        return self._old_file

    def close(self) -> None:
        self._connection.close()

    def _open_or_replace(self) -> sqlite3.Connection:
        try:
            return _open(str(self.path))
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # which may quote the damage
            if not getattr(error, "sqlite_errorname", _DAMAGE[0]).startswith(_DAMAGE):
                raise
        aside = self._old_file = self._path_aside()
        for suffix in _PARTS:
            if (part := Path(f"{self.path}{suffix}")).exists():
                part.rename(f"{aside}{suffix}")
        connection = _open(str(self.path))
        if salvage(aside, connection):
            with connection:  # or rivals who were forgotten would come back from the race files
                connection.execute(
                    "DELETE FROM chores WHERE name = 'fill meetings'"
                    " AND EXISTS (SELECT 1 FROM races)"
                )
            problem = EightOffError(
                "Your saved data was damaged. All that could be read is still here, but something "
                "may be missing. The old file is kept as {path}.",
                path=aside,
            )
        else:
            problem = EightOffError(
                "Your saved games and settings were damaged, so you start afresh. The old file "
                "is kept as {path}.",
                path=aside,
            )
        self.problems.append(problem)
        return connection

    def _path_aside(self) -> Path:
        return self.path.with_name(f"profile-damaged-{time.time_ns()}.sqlite3")

    def _complain(self, error: Exception) -> None:
        if not self.failing:
            self.failure = error.strerror if isinstance(error, OSError) else error
            self.problems.append(
                EightOffError(
                    "You can play, but nothing can be saved in {path}: {cause}",
                    path=self.path,
                    cause=self.failure,
                )
            )


def _keep_private(file: Path) -> None:
    """It has the keys to the player's clubs."""
    for part in (Path(f"{file}{suffix}") for suffix in _PARTS):
        with suppress(OSError):  # some drives have no permissions
            part.chmod(part.stat().st_mode & 0o700)


def _open(path: str) -> sqlite3.Connection:
    with closing(sqlite3.connect(path, timeout=2)) as reader:
        reader.text_factory = text_or_bytes
        reader.execute("BEGIN")  # another window may be upgrading it
        if reader.execute("PRAGMA integrity_check").fetchone() != ("ok",) or _lacks_a_table(reader):
            raise sqlite3.DatabaseError("damaged")
    connection = open_database(path, _MIGRATIONS)
    connection.text_factory = text_or_bytes
    return connection


def _lacks_a_table(db: sqlite3.Connection) -> bool:
    """SQLite's own check passes a table whose name or columns have changed."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        return False
    made = {step for steps in _MIGRATIONS[:version] for step in steps if step.startswith("CREATE")}
    return not made <= {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
