"""Taking over the folder in which, up to 0.2.0, the window's server had its data."""

import tempfile
from pathlib import Path

from filelock import FileLock

from eightoff.server.runtime.storage.backup import explained
from eightoff.server.runtime.storage.failures import InUseError
from eightoff.server.runtime.storage.reading import with_companions
from eightoff.server.runtime.storage.store import FILE_NAME, claim
from eightoff.shared.errors import InputError


def take_over(old: Path, folder: Path) -> str:
    """Says what was done, unless another process has just done it."""
    with explained("Cannot move {source} to {target}: {cause}.", old, folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "moving.lock"):
            if not (old / FILE_NAME).exists() or (folder / FILE_NAME).exists():
                return ""
            try:
                claim(old).release()
            except InUseError:
                raise InputError(
                    "an earlier Eight Off still has a server there. Close its rooms and its window"
                ) from None
            # The database goes last, so that a move that is cut short is carried on.
            for path in filter(Path.exists, reversed(with_companions(old / FILE_NAME))):
                path.rename(folder / path.name)
            _put_aside(old, folder)
            return f"The window's rooms and club have moved from {old} to {folder}."


def _put_aside(old: Path, folder: Path) -> Path:
    return old.rename(Path(tempfile.mkdtemp(prefix="before-upgrade-", dir=folder), old.name))
