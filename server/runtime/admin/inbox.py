"""How a command has something written in a server's folder, whether or not a server runs there.

A second writer could lose a running server's commits. So the command leaves its request in the
folder, where only the server's owner can, and the server leaves its answer beside it.
"""

import secrets
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from eightoff.server.runtime.storage.backup import give_to_owner_of
from eightoff.server.runtime.storage.failures import InUseError, StorageError, cannot_use
from eightoff.server.runtime.storage.store import FILE_NAME, Store
from eightoff.shared.system.folders import LOCK_FILE

_INBOX, _STARTUP_LOCK_FILE = "inbox", "startup.lock"
_ASKED, _TAKEN, _ANSWERED = ".asked", ".taken", ".answered"
_LOOK_SECONDS = 0.1
_PATIENCE_SECONDS = 60


@contextmanager
def startup_lock(folder: Path) -> Iterator[None]:
    """A server that starts waits for this, and does not take a command for another server."""
    lock = FileLock(folder / _STARTUP_LOCK_FILE)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        raise cannot_use(folder / FILE_NAME, error) from None
    try:
        yield
    finally:
        for name in (_STARTUP_LOCK_FILE, LOCK_FILE, FILE_NAME):
            give_to_owner_of(folder, folder / name)
        lock.release()


def ask(folder: Path, request: bytes, carry_out: Callable[[Store], bytes]) -> bytes:
    """The server's answer; or with none running, that of `carry_out`. It is done once at most."""
    request_file = folder / _INBOX / secrets.token_hex(8)
    asked, answered = request_file.with_suffix(_ASKED), request_file.with_suffix(_ANSWERED)
    posted, deadline = False, time.monotonic() + _PATIENCE_SECONDS
    try:
        while not answered.exists():
            with (
                suppress(InUseError),
                startup_lock(folder),
                closing(Store(folder, fsync=True)) as store,
            ):
                if not posted or asked.exists():
                    asked.unlink(missing_ok=True)
                    return carry_out(store)
                deadline = 0  # the server has stopped, perhaps just after answering
            if not posted:
                posted = True
                _post(folder, asked, request)
            elif time.monotonic() > deadline and not answered.exists():
                raise StorageError(
                    "The server in {folder} did not answer. If it is an earlier version, stop it.",
                    folder=folder,
                )
            time.sleep(_LOOK_SECONDS)
        return answered.read_bytes()
    except OSError as error:
        raise cannot_use(folder, error) from None
    finally:
        for left in request_file.parent.glob(f"{request_file.name}*"):
            with suppress(OSError):
                left.unlink()


def _post(folder: Path, file: Path, content: bytes) -> None:
    file.parent.mkdir(mode=0o700, exist_ok=True)
    give_to_owner_of(folder, file.parent)
    with (draft := file.with_suffix(".draft")).open("xb") as opened:
        opened.write(content)
    give_to_owner_of(folder, draft)
    draft.replace(file)


async def answer_requests(folder: Path, carry_out: Callable[[bytes], Awaitable[bytes]]) -> None:
    """Those that are waiting, but none that a command which was killed has left long ago."""
    with suppress(OSError):  # there is no inbox yet, or a request has been taken back
        for file in list((folder / _INBOX).iterdir()):
            if time.time() - file.stat().st_mtime > 2 * _PATIENCE_SECONDS:
                file.unlink()
            elif file.suffix == _ASKED:
                request = (taken := file.replace(file.with_suffix(_TAKEN))).read_bytes()
                taken.unlink()
                _post(folder, file.with_suffix(_ANSWERED), await carry_out(request))
