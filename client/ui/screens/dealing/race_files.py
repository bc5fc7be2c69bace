"""What the window does with race files: opens one, and saves one where the player can find it."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from eightoff.client.storage.library import save_copy
from eightoff.client.ui.toolkit.dialogs import Message, Saved
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.formats.racefiles import read_race
from eightoff.shared.race.recording import Recording
from eightoff.shared.system.folders import documents_folder

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

T = TypeVar("T")


def open_race(app: "App", path: Path, then: Callable[[Recording], object]) -> None:
    check_then(app, read_race, path, then)


def check_then(
    app: "App", check: Callable[[T], Recording], source: T, then: Callable[[Recording], object]
) -> None:
    """Checking a large race takes a while, so the solver's process does it."""
    front = app.front

    def checked(read: Future[Recording]) -> None:
        if app.front is not front:
            return
        if (error := read.exception()) is None:
            then(read.result())
        else:
            text = explain(error) if isinstance(error, EightOffError) else str(error)
            app.open(Message(app, tr("That race file cannot be opened"), text))

    app.solver.submit(check, source, then=checked)


def choose_race(app: "App", then: Callable[[Recording], object]) -> None:
    app.open(OpenFile(app, tr("Open a race file"), lambda path: open_race(app, path, then)))


def save_race(app: "App", recording: Recording) -> None:
    try:
        path = save_copy(recording, documents_folder())
    except EightOffError as error:
        app.open(Message(app, tr("Save as a file"), explain(error)))
    else:
        text = tr("Send this file to a friend, who can review it and race it: {path}", path=path)
        app.open(Saved(app, tr("Save as a file"), text, path.parent))
