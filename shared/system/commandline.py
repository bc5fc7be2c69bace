"""What both commands share: how they stop, and how they report bad input."""

import gc
import io
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import click

from eightoff.shared.errors import EightOffError
from eightoff.shared.system.compiled import is_compiled
from eightoff.shared.text import clean

HELP = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


def on_stop_signals(stop: Callable[[], object]) -> None:
    """Ctrl-C, a polite kill, and on Windows Ctrl-Break."""
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: stop())


def run(command: click.Command, name: str) -> NoReturn:
    """Exit with 0 when done, 1 for a negative answer, and 2 with one line for bad input."""
    gc.freeze()  # so that no collection, not even the one at exit, looks through the modules
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe its old code page, and a name may not fit a terminal's either.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        sys.exit(command.main(prog_name=name, standalone_mode=False, windows_expand_args=False))
    except click.UsageError as error:
        command_line = error.ctx.command_path if error.ctx else name
        problem = f"{error.format_message().rstrip('.')} (see `{command_line} --help`)"
    except EightOffError as error:
        problem = str(error)
    except click.Abort:
        sys.exit(130)
    print(f"{name}: {clean(problem)}", file=sys.stderr)
    sys.exit(2)


def _show_version(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        click.echo(f"{context.find_root().info_name}, version {version('eightoff')}")
        if is_compiled():
            click.echo("The solver and the rules are compiled.")
        else:
            click.echo("The solver and the rules run as plain Python, which is slower.")
        context.exit()


version_option = click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether it is compiled.",
)


def example(*lines: str) -> str:
    """The end of a command's help."""
    heading = "Examples" if len(lines) > 1 else "Example"
    return f"\b\n{heading}:" + "".join(f"\n  {line}" for line in lines)


def command(*examples: str) -> Callable[[Callable[..., Any]], click.Command]:
    return click.command(epilog=example(*examples))
