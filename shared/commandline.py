"""What both commands share: how they end, and how they report bad input."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

import click

from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.text import clean, decode

T = TypeVar("T")
HELP = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


def run(command: click.Command, name: str) -> NoReturn:
    """Exit with 0 when done, 1 for a negative answer, and 2 with one line for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may not fit the console's encoding
    try:
        sys.exit(command.main(prog_name=name, standalone_mode=False))
    except click.UsageError as error:
        command_line = error.ctx.command_path if error.ctx else name
        problem = f"{error.format_message().rstrip('.')} (see `{command_line} --help`)"
    except EightOffError as error:
        problem = str(error)
    except click.Abort:
        sys.exit(130)
    print(f"{name}: {clean(problem)}", file=sys.stderr)
    sys.exit(2)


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
        raise InputError("{path} is too large: the limit is {kb} KB.", path=path, kb=limit // 1024)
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
