"""Reading what is left in a damaged database."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

_Row = tuple[object, ...]
_FAILURES = (sqlite3.Error, UnicodeDecodeError)  # an error's message may quote the damage


def text_or_bytes(data: bytes) -> str | bytes:
    """A `text_factory`. With the usual one, a text that is not UTF-8 ends the whole query."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def salvage(damaged: Path, new: sqlite3.Connection) -> int:
    """Copies the rows that can be read into the tables of the same names, and counts them."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    copied = 0
    with closing(sqlite3.connect(damaged)) as old, new:
        old.text_factory = text_or_bytes
        with suppress(*_FAILURES):
            old.execute("PRAGMA writable_schema = ON")  # a damaged definition then stops no other
        for (table,) in new.execute(query).fetchall():
            # From both ends, since a scan stops at the damage.
            rows = _scan(old, table, "ASC") + _scan(old, table, "DESC")[::-1]
            for _, *values in dict.fromkeys(rows):
                blanks = ", ".join("?" for _ in values)
                with suppress(sqlite3.Error):
                    new.execute(f"INSERT INTO {table} VALUES ({blanks})", values)
                    copied += 1
    return copied


def _scan(db: sqlite3.Connection, table: str, order: str) -> list[_Row]:
    query = f"SELECT rowid, * FROM {table} NOT INDEXED ORDER BY rowid {order}"
    rows: list[_Row] = []
    try:
        rows.extend(db.execute(query))
    except _FAILURES:
        with suppress(*_FAILURES):  # a cursor reads ahead, and drops the last good row
            rows.extend(db.execute(f"{query} LIMIT 1 OFFSET {len(rows)}"))
    return rows
