"""What the window does with race files: opens one, and saves one where the player can find it."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TypeVar

from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import MessageDialog
from eightoff.client.ui.toolkit.file_chooser import OpenFile, save_as
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.formats.racefiles import SUFFIX, format_race
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.recording import Recording
from eightoff.shared.system.race_reading import read_race

T = TypeVar("T")
Then = Callable[[Recording], object]


def open_race(shell: Shell, solver: Background, path: Path, then: Then) -> None:
    check_then(shell, solver, partial(read_race, path), then)


def check_then(
    shell: Shell, solver: Background, check: Callable[[], T], then: Callable[[T], object]
) -> None:
    """Checking a large race takes a while, so the solver's process does it."""
    front = shell.front

    def checked(read: Future[T]) -> None:
        if shell.front is not front:
            return
        if (error := read.exception()) is None:
            then(read.result())
        else:
            text = say(error) if isinstance(error, EightOffError) else str(error)
            MessageDialog(shell, tr("That race file cannot be opened"), text).open()

    solver.submit(check, then=checked)


def choose_race(shell: Shell, solver: Background, then: Then) -> None:
    chosen = partial(open_race, shell, solver, then=then)
    OpenFile(shell, tr("Open a race file"), chosen, f"*{SUFFIX}").open()


def save_race(shell: Shell, recording: Recording) -> None:
    name = f"race-on-deal-{recording.deal}" if recording.deal else "game"
    advice = Phrase("Send this file to a friend, who can review it and race it: {path}")
    save_to_send(shell, name, partial(format_race, recording), advice)


def save_to_send(shell: Shell, name: str, text: Callable[[], str], advice: Phrase) -> None:
    save_as(shell, tr("Save as a file"), name + SUFFIX, lambda: text().encode(), advice)
