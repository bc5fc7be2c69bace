"""The system's own file chooser, in a thread so that the window and its race go on."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Literal

from eightoff.client.ui.system.background import in_a_thread
from eightoff.shared.system.folders import documents_folder

Purpose = Literal["open_file", "save_file", "choose_folder"]

_CANCELLED_ON_MACOS = "(-128)"  # AppleScript's number, after words in the user's language
_NO_DISPLAY = re.compile(r"(open|connect to) display", re.IGNORECASE)


class NoChooserError(Exception):
    """As on a Linux that has neither zenity nor kdialog."""


def ask(purpose: Purpose, title: str, pattern: str = "", name: str = "") -> Future[Path | None]:
    """`None` if it is cancelled. It fails with `NoChooserError`, or the chooser's own error."""
    choose = _by_the_library if sys.platform in ("win32", "darwin") else _by_a_program
    return in_a_thread(partial(choose, purpose, title, pattern, name))


def _by_the_library(purpose: Purpose, title: str, pattern: str, name: str) -> Path | None:
    import crossfiledialog  # type: ignore[import-untyped]

    options = {"filter": pattern} if pattern and purpose == "open_file" else {}
    if name and sys.platform == "win32":  # on a Mac it takes no suggestion
        options = {"filter": pattern, "default_name": name}
    try:
        chosen = getattr(crossfiledialog, purpose)(title, str(documents_folder()), **options)
    except crossfiledialog.exceptions.FileDialogException as error:
        if str(error).endswith(_CANCELLED_ON_MACOS):
            return None
        raise
    return Path(chosen) if chosen else None


def _by_a_program(purpose: Purpose, title: str, pattern: str, name: str) -> Path | None:
    """The library would take a program's failure for a cancel, and can suggest no name."""
    command = _command(purpose, title, pattern, f"{documents_folder()}/{name}")
    ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    chosen, said = os.fsdecode(ran.stdout).rstrip("\n"), ran.stderr.decode(errors="replace")
    if ran.returncode == 0:
        return Path(chosen) if chosen else None
    # Both exit with 1 when they are cancelled, as does zenity when it cannot show itself.
    if ran.returncode == 1 and not _NO_DISPLAY.search(said):
        return None
    raise OSError(said.strip().rpartition("\n")[2] or f"{command[0]}: {ran.returncode}")


def _command(purpose: Purpose, title: str, pattern: str, start: str) -> list[str]:
    if shutil.which("zenity"):
        flags = {
            "open_file": [f"--file-filter={pattern or '*'}"],
            "save_file": ["--save", "--confirm-overwrite"],
            "choose_folder": ["--directory"],
        }
        return [
            "zenity",
            "--file-selection",
            f"--title={title}",
            f"--filename={start}",
            *flags[purpose],
        ]
    if shutil.which("kdialog"):
        flags = {
            "open_file": ["--getopenfilename", start, pattern or "*"],
            "save_file": ["--getsavefilename", start],
            "choose_folder": ["--getexistingdirectory", start],
        }
        return ["kdialog", "--title", title, *flags[purpose]]
    raise NoChooserError
