"""What both commands share: how they end, and how they report bad input."""

import io
import sys
from typing import NoReturn

import click

from eightoff.shared.errors import EightOffError
from eightoff.shared.text import clean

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
