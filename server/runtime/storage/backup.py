"""Copying a server's database to one file, and putting such a file back."""

import os
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from eightoff.server.runtime.storage.dry_run import damaged_records
from eightoff.server.runtime.storage.failures import explained
from eightoff.server.runtime.storage.migrations.versions import MIGRATIONS
from eightoff.server.runtime.storage.reading import (
    format_version,
    open_as,
    reading_access,
    with_companions,
)
from eightoff.server.runtime.storage.store import FILE_NAME, claimed
from eightoff.shared.errors import InputError
from eightoff.shared.system.folders import LOCK_FILE

CANNOT_BACK_UP = "Cannot back up {source} to {target}: {cause}."
CANNOT_RESTORE = "Cannot restore {source} to {target}: {cause}."
ONE_CLUB = "one club"  # a note: this is a backup of that alone
UNFINISHED = ".unfinished-"  # begins the name of a copy that is being made
# How a database begins, and what it has at this place unless a server keeps a log beside it.
_MAGIC, _NO_LOG_AT, _NO_LOG = b"SQLite format 3\0", 18, b"\1\1"


class Restored(NamedTuple):
    """What came of a restore."""

    kept: Path | None  # the database that was there, if there was one
    damaged: set[str]  # records in the backup, without which the server will go on


def back_up(folder: Path, file: Path) -> set[str]:
    """Only reads the database, so a server may be at work in it. Names its damaged records."""
    database = folder / FILE_NAME
    with explained(CANNOT_BACK_UP, source=database, target=file):
        check_replaceable(file, database)
        with checked_copy(database, "mode=ro", file.parent) as (copy, damaged):
            if damaged and _holds_a_backup(file) and (news := damaged - _damaged_in(file)):
                raise InputError(
                    "{record} is damaged, and the earlier backup may have it whole. Keep that "
                    "one under another name",
                    record=min(news),
                )
            copy.replace(file)
            return damaged


def check_replaceable(file: Path, database: Path) -> None:
    """Whether a backup of the database may be written to that file."""
    if not database.exists():
        raise InputError("there is no such database")
    if file.resolve() in with_companions(database.resolve()) or not _may_replace(file):
        raise InputError("that would replace a file that is not a backup")


@contextmanager
def opened_backup(file: Path) -> Iterator[sqlite3.Connection]:
    file = file.resolve(strict=True)
    with closing(open_as(file, reading_access(file))) as source:
        if checked_version(source) > len(MIGRATIONS):
            raise InputError("it was written by a newer eightoff. Update this one")
        # SQLite reads the missing end of a page as zeros, and may find nothing wrong.
        if file.stat().st_size % source.execute("PRAGMA page_size").fetchone()[0]:
            raise InputError("the database is damaged")
        yield source


def restore_from(file: Path, folder: Path) -> Restored:
    with explained(CANNOT_RESTORE, source=file, target=folder):
        with opened_backup(file):
            access = reading_access(file := file.resolve())
        with ExitStack() as held:
            held.enter_context(claimed(folder))
            give_to_owner_of(folder, folder / LOCK_FILE)
            copy, damaged = held.enter_context(checked_copy(file, access, folder))
            give_to_owner_of(folder, copy)
            return Restored(_swap_in(copy, folder / FILE_NAME), damaged)


def place_aside(folder: Path) -> Path:
    """In a new folder, for the file that a restore replaces."""
    name = time.strftime("before-restore-%Y-%m-%d-")
    return Path(tempfile.mkdtemp(prefix=name, dir=folder), FILE_NAME)


def move_aside(folder: Path) -> Path | None:
    """Leaves a stopped server's folder with no database."""
    with claimed(folder):
        return _swap_in(None, folder / FILE_NAME)


def _swap_in(copy: Path | None, database: Path) -> Path | None:
    """The old files are moved as they are, since damage may be the reason for the restore."""
    old, kept = [path for path in with_companions(database) if path.exists()], None
    with ExitStack() as undo:
        if old:
            kept = place_aside(database.parent)
            undo.callback(kept.parent.rmdir)
            for path in old:
                undo.callback(path.rename(kept.with_name(path.name)).rename, path)
        if copy:
            copy.replace(database)
        undo.pop_all()
    return kept


@contextmanager
def checked_copy(database: Path, access: str, folder: Path) -> Iterator[tuple[Path, set[str]]]:
    """A copy in `folder` that a server can start on, and which of its records are damaged.

    It is removed unless it has been renamed.
    """
    handle, name = tempfile.mkstemp(prefix=UNFINISHED, dir=folder)
    os.close(handle)
    copy = Path(name)
    try:
        with closing(open_as(database, access)) as source, closing(sqlite3.connect(copy)) as target:
            # Reading first makes a lock an error, where `backup` would wait for ever.
            source.execute("BEGIN")
            source.execute("SELECT count(*) FROM sqlite_master").fetchall()
            source.backup(target)
            source.rollback()
            target.execute("PRAGMA journal_mode = DELETE")  # one file, also when it is opened
            checked_version(target)
            with target:  # in case a server has been started on a club's backup, as it was
                target.execute("DELETE FROM notes WHERE name = ?", (ONE_CLUB,))
            damaged = damaged_records(target)
        yield copy, damaged
    finally:
        for path in with_companions(copy):
            path.unlink(missing_ok=True)


def checked_version(db: sqlite3.Connection) -> int:
    version = format_version(db)
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise InputError("the database is damaged")
    return version


def _holds_a_backup(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def _damaged_in(backup: Path) -> set[str]:
    with closing(open_as(backup, "immutable=1")) as db:
        return damaged_records(db)


def _may_replace(file: Path) -> bool:
    """An earlier backup may go, but no other file, and no database that a server has used."""
    if not file.is_file():
        return not file.exists()
    with file.open("rb") as opened:
        header = opened.read(100)
    if header.startswith(_MAGIC) and header.startswith(_NO_LOG, _NO_LOG_AT):
        with suppress(InputError), closing(open_as(file, "immutable=1")) as db:
            return bool(checked_version(db))
    return not header


def give_to_owner_of(folder: Path, file: Path) -> None:
    """Root may be restoring for a service that runs as another user."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = folder.stat()
        with suppress(OSError):
            os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
