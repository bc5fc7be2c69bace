"""What the window does with race files: opens one, and saves one where the player can find it."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Message, Saved
from eightoff.client.ui.toolkit.file_chooser import OpenFile, SaveFile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.formats.racefiles import SUFFIX, format_race
from eightoff.shared.race.recording import Recording
from eightoff.shared.system.files import read_race, write_file

Then = Callable[[Recording], object]


def open_race(shell: Shell, solver: Background, path: Path, then: Then) -> None:
    check_then(shell, solver, partial(read_race, path), then)


def check_then(
    shell: Shell, solver: Background, check: Callable[[], Recording], then: Then
) -> None:
    """Checking a large race takes a while, so the solver's process does it."""
    front = shell.front

    def checked(read: Future[Recording]) -> None:
        if shell.front is not front:
            return
        if (error := read.exception()) is None:
            then(read.result())
        else:
            text = explain(error) if isinstance(error, EightOffError) else str(error)
            Message(shell, tr("That race file cannot be opened"), text).open()

    solver.submit(check, then=checked)


def choose_race(shell: Shell, solver: Background, then: Then) -> None:
    chosen = partial(open_race, shell, solver, then=then)
    OpenFile(shell, tr("Open a race file"), chosen, f"*{SUFFIX}").open()


def save_race(shell: Shell, recording: Recording) -> None:
    name = f"race-on-deal-{recording.deal}" if recording.deal else "game"
    SaveFile(shell, tr("Save as a file"), partial(_write, shell, recording), name + SUFFIX).open()


def _write(shell: Shell, recording: Recording, path: Path) -> None:
    try:
        write_file(path, format_race(recording).encode())
    except EightOffError as error:
        Message(shell, tr("Save as a file"), explain(error)).open()
    else:
        text = tr("Send this file to a friend, who can review it and race it: {path}", path=path)
        Saved(shell, tr("Save as a file"), text, path.parent).open()
