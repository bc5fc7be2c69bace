"""Opening a database file, and bringing its format up to date."""

import sqlite3
from collections.abc import Callable, Sequence

from eightoff.shared.errors import EightOffError

# The steps that make one format version from the one before: statements, or functions.
Migration = Sequence[str | Callable[[sqlite3.Connection], None]]


def open_database(
    path: str, migrations: Sequence[Migration], wait: float = 2
) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=wait, check_same_thread=False)
    try:
        connection.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten
        migrate(connection, migrations)
        # A commit then does not wait for the disk, yet survives a kill.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
    except BaseException:
        connection.close()
        raise
    return connection


def migrate(connection: sqlite3.Connection, migrations: Sequence[Migration]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")  # another process may be starting too
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(migrations):
            raise EightOffError("it was written by a newer eightoff. Update this one.")
        for number, steps in enumerate(migrations[version:], start=version + 1):
            for step in steps:
                if isinstance(step, str):
                    connection.execute(step)
                else:
                    step(connection)
            connection.execute(f"PRAGMA user_version = {number}")


def empty_the_log(connection: sqlite3.Connection) -> bool:
    """It has earlier copies of what was changed. False if another program's reading prevents it."""
    busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
