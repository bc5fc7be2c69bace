"""Reading and writing the user's files, with errors that name the file and the cause."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from eightoff.shared.errors import InputError
from eightoff.shared.text import decode

T = TypeVar("T")


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    """A file, or standard input for `-`. No more than the limit is ever read."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise InputError("Cannot read {path}: {cause}.", path=path, cause=error.strerror) from None
    if len(data) > limit:
        size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise InputError("{path} is too large: the limit is {size}.", path=path, size=size)
    return data


def parse_file(path: str | os.PathLike[str], limit: int, parse: Callable[[str], T]) -> T:
    """Parse a text file, and name it in any error."""
    text = decode(read_bytes(path, limit))
    try:
        return parse(text)
    except InputError as error:
        if path == "-":
            raise
        raise InputError("{path}: {problem}", path=path, problem=error) from None


def write_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Whole or not at all, so that a power cut or a full disk leaves the old file as it was."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.touch(0o600 if private else 0o666)
        with unfinished.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(unfinished, path)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise InputError("Cannot write {path}: {cause}.", path=path, cause=error.strerror) from None


def _replace(new: Path, old: Path) -> None:
    # Windows refuses while another program reads the old file, as a virus scanner briefly does.
    for _ in range(5):
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(0.05)
    new.replace(old)
