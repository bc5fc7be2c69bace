"""What can go wrong with the database, and what the host can do about each."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eightoff.shared.errors import EightOffError, InputError

_REMEDIES = {
    sqlite3.SQLITE_FULL: "Make room on the disk",
    sqlite3.SQLITE_BUSY: "Close the program that keeps the file locked",
    sqlite3.SQLITE_LOCKED: "Close the program that keeps the file locked",
    sqlite3.SQLITE_READONLY: "Make the file and its folder writable",
    sqlite3.SQLITE_PERM: "Make the file and its folder writable",
    sqlite3.SQLITE_CANTOPEN: "Check that the folder is there and is writable",
    sqlite3.SQLITE_IOERR: "Check that the disk is connected, sound and not full",
    sqlite3.SQLITE_NOMEM: "Free some memory",
}
_DAMAGED = "The file is damaged. Put a backup in its place with “eightoff-server restore”"


class StorageError(EightOffError):
    """The database cannot be opened, read or written."""


class BusyError(StorageError):
    """Something else is writing to the database. All is as it was, and a later try may do."""


class InUseError(StorageError):
    """A running server has the folder."""


def not_saved(path: str, error: sqlite3.Error) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without the detail
    kind = BusyError if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) else StorageError
    return kind(
        "Cannot save to {path}: {cause}. Nothing unsaved was acknowledged. {remedy}, and start "
        "the server again.",
        path=path,
        cause=error,
        remedy=_REMEDIES.get(code, _DAMAGED),
    )


@contextmanager
def explained(template: str, **paths: Path) -> Iterator[None]:
    """Turns whatever a file or a database can do wrong into that sentence, with its `cause`."""
    try:
        yield
    except (OSError, sqlite3.Error, EightOffError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
        raise InputError(template, cause=cause, **paths) from None


def cannot_use(path: Path, error: OSError) -> StorageError:
    return StorageError("Cannot use {path}: {cause}", path=path, cause=error.strerror)
