"""Moving to another computer: saving the player's file, and adding one to what is here."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from eightoff.client.moving import player_file
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, STRONG
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Confirm, Dialog, MessageDialog, Saved
from eightoff.client.ui.toolkit.file_chooser import OpenFile, SaveFile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.formats.racefiles import SUFFIX

T = TypeVar("T")


def _heading() -> str:
    return tr("Move to another computer")


class MovingPage(Dialog):
    """Both ends of the move."""

    first_focus = "save"

    def __init__(self, shell: Shell, io_worker: Background, refresh: Callable[[], object]) -> None:
        """`refresh` has the window read the profile again, and show the menu."""
        super().__init__(shell)
        self._io_worker, self._refresh = io_worker, refresh

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, _heading(), 680, 290)
        yield self.close_button(rows, "normal")
        about = tr("One file takes your games, statistics, rivals and clubs with you.")
        yield Paragraph(rows.top(40), about)
        old, new = (Cutter(box, 6) for box in rows.top(180).columns(2, 28))
        yield Label(old.top(28), tr("On the old computer"), STRONG, "accent")
        yield Button(old.bottom(CONTROL), "save", tr("Save the file"), self._choose_place, "share")
        private = tr("Keep the file private. Whoever has it can act as you in your clubs.")
        yield Paragraph(old.rest, private, BODY, "muted")
        yield Label(new.top(28), tr("On the new computer"), STRONG, "accent")
        yield Button(new.bottom(CONTROL), "open", tr("Open the file"), self._choose_file, "folder")
        adding = tr("Your games are added to any that are there already. Nothing is lost.")
        yield Paragraph(new.rest, adding, BODY, "muted")

    def dropped(self, path: Path) -> None:
        """Asks first, since someone else's games could not be taken out again."""

        def ask(contents: player_file.PlayerFileContents) -> None:
            text = tr(
                "The file has the games, races and clubs of {name}. They are added to those on "
                "this computer, and cannot be taken out again.",
                name=contents.name,
            )
            add = partial(self._work, partial(player_file.add_player_file, path), self._added)
            Confirm(self.shell, tr("Are these your games?"), text, tr("Add them"), add).open()

        self._work(partial(player_file.glance_at_player_file, path), ask)

    def _choose_file(self) -> None:
        OpenFile(self.shell, tr("Open the file"), self.dropped, f"*{SUFFIX}").open()

    def _choose_place(self) -> None:
        name = tr("My games") + f" {date.today()}{SUFFIX}"
        SaveFile(self.shell, tr("Save the file"), self._save, name).open()

    def _save(self, path: Path) -> None:
        def saved(_: object) -> None:
            text = tr(
                "Take this file to the new computer, and open it there. Keep it private: {path}",
                path=path,
            )
            self.back()
            Saved(self.shell, _heading(), text, path.parent).open()

        self._work(partial(player_file.save_player_file, path), saved)

    def _added(self, arrival: player_file.Arrival) -> None:
        said = [tr("All that the file has is now here.")]
        if arrival.clubs_added:
            said.append(
                tr(
                    "Your club is now on both computers, each with its own scores. To go on with "
                    "it here, send its members the new link, and delete it on the old computer."
                )
            )
        if arrival.clubs_left:
            said.append(
                tr(
                    "A club that this computer keeps already is not changed. To replace it, "
                    "restore a backup of it."
                )
            )
        self._refresh()
        MessageDialog(self.shell, _heading(), " ".join(said)).open()

    def _work(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        def done(answer: Future[T]) -> None:
            waiting.close()
            try:
                result = answer.result()
            except EightOffError as error:
                MessageDialog(self.shell, tr("That did not work"), say(error)).open()
            else:
                then(result)

        (waiting := _Working(self.shell, _heading(), tr("One moment…"))).open()
        self._io_worker.submit(work, then=done)


class _Working(MessageDialog):
    """Keeps the player from beginning a game while the saved ones are being merged."""

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        return iter(())

    def back(self) -> None:
        """Escape does not close it."""

    def close(self) -> None:
        super().back()
