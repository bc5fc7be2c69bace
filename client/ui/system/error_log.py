"""The file in which unexpected errors are written down, to be sent to whoever can mend them."""

import faulthandler
import platform
import shutil
import sys
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from eightoff.shared.system.folders import data_folder

NAME = "errors.log"
_MOST_BYTES = 1 << 20


def write(error: BaseException) -> Path | None:
    """Says where, unless nothing can be written anywhere."""
    from importlib.metadata import version

    traceback.print_exception(error)
    about = f"eightoff {version('eightoff')}, Python {platform.python_version()} on {sys.platform}"
    trace = "".join(traceback.format_exception(error))
    for path in (data_folder() / NAME, Path(tempfile.gettempdir(), f"eightoff-{NAME}")):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > _MOST_BYTES:
                # Copied, since Windows cannot rename it while it is held open for crashes.
                shutil.copyfile(path, path.with_suffix(".old.log"))
                path.write_bytes(b"")
            with path.open("a", encoding="utf-8", errors="replace") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {about}\n{trace}\n")
            return path
    return None


def include_crashes() -> None:
    """Those inside a library, after which no Python runs."""
    with suppress(OSError):
        faulthandler.enable((data_folder() / NAME).open("a"))
