"""Taking over the folder in which, up to 0.2.0, the window's server had its data."""

import tempfile
from pathlib import Path

from filelock import FileLock

from eightoff.server.runtime.admin.club_backups import restore_club, stops_a_server
from eightoff.server.runtime.admin.copying import copy_of
from eightoff.server.runtime.admin.listing import clubs_in
from eightoff.server.runtime.storage.failures import InUseError, explained
from eightoff.server.runtime.storage.reading import reading, with_companions
from eightoff.server.runtime.storage.store import FILE_NAME, claimed
from eightoff.shared.errors import InputError


def migrate_old_folder(old: Path, folder: Path) -> str:
    """Says what was done, unless another process has just done it."""
    with explained("Cannot move {source} to {target}: {cause}.", source=old, target=folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "moving.lock"):
            if not (old / FILE_NAME).exists():
                return ""
            try:
                with claimed(old):
                    pass
            except InUseError:
                raise InputError(
                    "an earlier Eight Off still has a server there. Close its rooms and its window"
                ) from None
            if (folder / FILE_NAME).exists():
                return _merge(old, folder)
            # The database goes last, so that a move that is cut short is carried on.
            for path in filter(Path.exists, reversed(with_companions(old / FILE_NAME))):
                path.rename(folder / path.name)
            _put_aside(old, folder)
            return f"The window's rooms and club have moved from {old} to {folder}."


def _merge(old: Path, folder: Path) -> str:
    """Two databases cannot be made one, so only the club comes along."""
    if stops_a_server(folder):  # which is to be restored first
        return ""
    old_is_later = _written_at(old) > _written_at(folder)
    try:
        with reading(old) as db:
            copies = [copy_of(db, record.number) for record in clubs_in(db)]
    except InputError:
        return f"The window's old folder is damaged. It is kept as {_put_aside(old, folder)}"
    with reading(folder) as db:
        there = {record.id for record in clubs_in(db)}
    for copy in copies:
        if old_is_later or copy.record.id not in there:  # one may be from the other's backup
            restore_club(folder, copy)
    kept = _put_aside(old, folder)
    return f"The window now has its clubs in {folder} too. Its old folder is kept as {kept}"


def _written_at(folder: Path) -> float:
    return (folder / FILE_NAME).stat().st_mtime


def _put_aside(old: Path, folder: Path) -> Path:
    return old.rename(Path(tempfile.mkdtemp(prefix="before-upgrade-", dir=folder), old.name))
