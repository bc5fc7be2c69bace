"""A folder of dated backups, which is kept within a number, a size and the disk."""

import shutil
import time
from pathlib import Path

from filelock import FileLock

from eightoff.server.core.limits import MEGABYTE
from eightoff.server.runtime.storage.backup import (
    CANNOT_BACK_UP,
    UNFINISHED,
    checked_copy,
)
from eightoff.server.runtime.storage.failures import explained
from eightoff.server.runtime.storage.reading import with_companions
from eightoff.server.runtime.storage.store import FILE_NAME
from eightoff.shared.errors import InputError

MOST_BYTES = 4000 * MEGABYTE
LEFT_FREE = 300 * MEGABYTE  # more than a server leaves, so that a backup does not fill it
_NAMES = "eightoff-????-??-??-??????*.sqlite3"
_DAMAGED = "-damaged"


def back_up_among(folder: Path, backups: Path, keep: int) -> tuple[Path, set[str]]:
    """Gives the new backup and its damaged records. The latest whole one is never deleted."""
    database = folder / FILE_NAME
    with explained(CANNOT_BACK_UP, source=database, target=backups):
        if not database.exists():
            raise InputError("there is no such database")
        backups.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(backups / ".lock"):
            for left_by_a_crash in backups.glob(f"{UNFINISHED}*"):
                left_by_a_crash.unlink()
            _make_room(backups, _size_of(with_companions(database)) + LEFT_FREE)
            file = backups / time.strftime("eightoff-%Y-%m-%d-%H%M%S.sqlite3", time.gmtime())
            with checked_copy(database, "mode=ro", backups) as (copy, damaged):
                file = copy.replace(file.with_stem(file.stem + _DAMAGED) if damaged else file)
            for old in _dispensable(backups):
                held = list(backups.glob(_NAMES))
                if old != file and (len(held) > keep or _size_of(held) > MOST_BYTES):
                    old.unlink()
            return file, damaged


def _make_room(backups: Path, needed: int) -> None:
    """Deletes nothing unless that makes enough."""
    dispensable = _dispensable(backups)
    if (short := needed - shutil.disk_usage(backups).free - _size_of(dispensable)) > 0:
        raise InputError("the disk needs {count} MB more free space", count=short // MEGABYTE + 1)
    for old in dispensable:
        if shutil.disk_usage(backups).free < needed:
            old.unlink()


def _dispensable(backups: Path) -> list[Path]:
    """The oldest first, without the latest and the latest that has no damage."""
    held = sorted(backups.glob(_NAMES))
    whole = [file for file in held if not file.stem.endswith(_DAMAGED)]
    return [file for file in held[:-1] if file not in whole[-1:]]


def _size_of(files: list[Path]) -> int:
    return sum(file.stat().st_size for file in files if file.exists())
