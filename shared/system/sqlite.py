"""Opening a database file, and bringing its format up to date."""

import sqlite3
from collections.abc import Sequence

from eightoff.shared.errors import EightOffError


def open_database(
    path: str, migrations: Sequence[Sequence[str]], wait: float = 2
) -> sqlite3.Connection:
    """`migrations` has the statements that make each format version from the one before."""
    connection = sqlite3.connect(path, timeout=wait, check_same_thread=False)
    try:
        migrate(connection, migrations)
        # A commit then does not wait for the disk, yet survives a kill.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
    except BaseException:
        connection.close()
        raise
    return connection


def migrate(connection: sqlite3.Connection, migrations: Sequence[Sequence[str]]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")  # another process may be starting too
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(migrations):
            raise EightOffError("it was written by a newer eightoff. Update this one.")
        for number, statements in enumerate(migrations[version:], start=version + 1):
            for statement in statements:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
