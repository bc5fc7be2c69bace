"""The system's own file chooser, in a thread so that the window and its race go on."""

import sys
import threading
from concurrent.futures import Future
from pathlib import Path
from typing import Literal

from eightoff.shared.system.folders import documents_folder

Purpose = Literal["open_file", "save_file", "choose_folder"]

_CANCELLED_ON_MACOS = "(-128)"  # AppleScript's number, after words in the user's language


class NoChooserError(Exception):
    """As on a Linux that has neither zenity nor kdialog."""


def ask(purpose: Purpose, title: str, pattern: str = "", name: str = "") -> Future[Path | None]:
    """`None` if it is cancelled. It fails with `NoChooserError`, or the chooser's own error."""
    answer: Future[Path | None] = Future()
    options = {"filter": pattern} if pattern and purpose == "open_file" else {}
    if name and sys.platform == "win32":  # the others take no suggestion
        options = {"filter": pattern, "default_name": name}

    def show() -> None:
        try:
            answer.set_result(_choose(purpose, title, options))
        except Exception as error:  # each system fails in its own way
            answer.set_exception(error)

    threading.Thread(target=show, name="chooser", daemon=True).start()
    return answer


def _choose(purpose: Purpose, title: str, options: dict[str, str]) -> Path | None:
    try:
        import crossfiledialog  # type: ignore[import-untyped]
    except Exception as error:  # whose class cannot be imported where the import fails
        raise NoChooserError from error
    try:
        chosen = getattr(crossfiledialog, purpose)(title, str(documents_folder()), **options)
    except crossfiledialog.exceptions.FileDialogException as error:
        if str(error).endswith(_CANCELLED_ON_MACOS):
            return None
        raise
    return Path(chosen) if chosen else None
