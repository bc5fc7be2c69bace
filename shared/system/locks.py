"""A claim on a file that ends with the process, however that ends, on every system."""

import sqlite3
from pathlib import Path


def try_lock(path: Path) -> sqlite3.Connection | None:
    """`None` if it is held elsewhere; otherwise close the result to let go."""
    lock = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        return None
    return lock
