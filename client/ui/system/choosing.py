"""The system's own file chooser, in a thread so that the window and its race go on."""

import sys
import threading
from concurrent.futures import Future
from pathlib import Path
from typing import Literal

from eightoff.shared.system.folders import documents_folder

Purpose = Literal["open_file", "save_file", "choose_folder"]


def ask(purpose: Purpose, title: str, pattern: str = "", name: str = "") -> Future[Path | None]:
    """`None` if it is cancelled. It fails on a Linux that has neither zenity nor kdialog."""
    answer: Future[Path | None] = Future()
    options = {"filter": pattern} if pattern and purpose == "open_file" else {}
    if name and sys.platform == "win32":  # the others take no suggestion
        options = {"filter": pattern, "default_name": name}

    def show() -> None:
        try:
            import crossfiledialog  # type: ignore[import-untyped]

            chosen = getattr(crossfiledialog, purpose)(title, str(documents_folder()), **options)
            answer.set_result(Path(chosen) if chosen else None)
        except Exception as error:  # each system fails in its own way
            answer.set_exception(error)

    threading.Thread(target=show, name="chooser", daemon=True).start()
    return answer
