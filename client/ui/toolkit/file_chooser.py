"""What the window shows while the system's file chooser is open."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path

from eightoff.client.table.geometry import Cutter
from eightoff.client.ui.art.theme import CONTROL
from eightoff.client.ui.system import choosing
from eightoff.client.ui.toolkit.dialogs import MessageDialog, Saved
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.system.files import write_file
from eightoff.shared.system.folders import documents_folder
from eightoff.shared.text import excerpt

Chosen = Callable[[Path], object]


class _Choosing(MessageDialog):
    """Waits for the chooser's answer, even when it has been closed, since the chooser has not."""

    first_focus = "cancel"
    saves = True

    def __init__(
        self, shell: Shell, heading: str, chosen: Chosen, purpose: choosing.Purpose, *details: str
    ) -> None:
        super().__init__(shell, heading, tr("Choose in the window that has opened."))
        self._chosen = chosen
        self._ask = partial(choosing.ask, purpose, heading, *details)
        self._answer: Future[Path | None] = Future()

    def open(self) -> None:
        self._answer = self._ask()
        super().open()

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        row = Cutter(rows.bottom(CONTROL))
        if self.saves and self._answer.done():  # and is still open, so the chooser has failed
            text = tr("Save in your documents folder")
            yield Button(row.left(288), "documents", text, self.without_a_chooser, "folder")
        yield Button(row.right(160), "cancel", tr("Cancel"), self.back)

    def update(self) -> None:
        if not self._answer.done():
            return
        error = self._answer.exception()
        if self in self.shell.unseen:
            self.shell.unseen.remove(self)
            super().open()
        if error is None:
            self.finish(self._answer.result())
        elif isinstance(error, choosing.NoChooserError):
            self.without_a_chooser()
        else:
            self.text = tr("The file chooser failed: {cause}", cause=excerpt(str(error), 200))
            if not self.saves:
                self.text += "\n" + tr("You can drop the file on this window instead.")

    def back(self) -> None:
        self.shell.close(self)

    def leave(self) -> None:
        if not self._answer.done() and self not in self.shell.unseen:
            self.shell.unseen.append(self)

    def without_a_chooser(self) -> None:
        raise NotImplementedError

    def finish(self, path: Path | None) -> None:
        super().back()
        if path:
            self._chosen(path)


class OpenFile(_Choosing):
    """Asks for a file, which may also be dropped on the window."""

    saves = False

    def __init__(self, shell: Shell, heading: str, chosen: Chosen, pattern: str = "") -> None:
        super().__init__(shell, heading, chosen, "open_file", pattern)

    def without_a_chooser(self) -> None:
        self.text = tr(
            "This computer has no file chooser. Drop the file on this window, or install zenity."
        )

    def dropped(self, path: Path) -> None:
        self.finish(path)


class SaveFile(_Choosing):
    """Asks where a file is to go. It replaces only one that the chooser has asked about."""

    def __init__(self, shell: Shell, heading: str, chosen: Chosen, name: str) -> None:
        self._name, self._suffix = name, Path(name).suffix
        super().__init__(shell, heading, chosen, "save_file", f"*{self._suffix}", name)

    def without_a_chooser(self) -> None:
        super().finish(unused(documents_folder() / self._name))

    def finish(self, path: Path | None) -> None:
        if path and path.suffix.lower() != self._suffix:
            path = unused(path.with_name(path.name + self._suffix))
        super().finish(path)


class ChooseFolder(_Choosing):
    """Asks for the folder in which to save something."""

    def __init__(self, shell: Shell, heading: str, chosen: Chosen) -> None:
        super().__init__(shell, heading, chosen, "choose_folder")

    def without_a_chooser(self) -> None:
        self.finish(documents_folder())


def save_as(
    shell: Shell, heading: str, name: str, content: Callable[[], bytes], saved: Phrase
) -> None:
    """Asks where, writes the file, and says how that went. `saved` has a blank for the `path`."""

    def write(path: Path) -> None:
        try:
            write_file(path, content())
        except EightOffError as error:
            MessageDialog(shell, heading, say(error)).open()
        else:
            Saved(shell, heading, say(saved.with_values(path=str(path))), path.parent).open()

    SaveFile(shell, heading, write, name).open()


def unused(wish: Path) -> Path:
    ending = "" if wish.is_dir() else wish.suffix
    stem = wish.name.removesuffix(ending)
    paths = (wish.with_name(f"{stem}-no-{n}{ending}") if n > 1 else wish for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))
