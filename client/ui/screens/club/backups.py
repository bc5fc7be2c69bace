"""Saving a club in a file, and bringing it back from one."""

from concurrent.futures import Future
from datetime import date
from functools import partial
from pathlib import Path

from eightoff.client.network import hosting
from eightoff.client.ui.screens.club.line import ClubLine
from eightoff.client.ui.screens.club.local import LocalClubs
from eightoff.client.ui.toolkit.dialogs import Confirm, MessageDialog, Option, Saved
from eightoff.client.ui.toolkit.file_chooser import OpenFile, SaveFile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.errors import EightOffError


class Backups:
    """It can restore a club whose server cannot start."""

    def __init__(self, shell: Shell, line: ClubLine, local: LocalClubs) -> None:
        self._shell, self._line, self._local = shell, line, local
        self.restoring = False

    def options(self) -> list[Option]:
        save: Option = ("backup", tr("Save a backup"), "folder", self._save)
        restore: Option = ("restore", tr("Restore a backup"), "undo", self.choose)
        if self._line.club.server:
            return []
        return [save, restore] if self._line.is_open else [restore]

    def choose(self) -> None:
        OpenFile(self._shell, tr("Restore a backup"), self.offer, "*.sqlite3").open()

    def offer(self, path: Path) -> None:
        text = tr(
            "The club in {name} takes the place of the one on this computer, which is kept aside.",
            name=path.name,
        )
        restore, heading = partial(self._restore, path), tr("Restore a backup")
        if not (self.restoring or self._line.club.server):
            Confirm(self._shell, heading, text, tr("Restore"), restore, grave=True).open()

    def _save(self) -> None:
        def save(file: Path) -> None:
            self._line.io_worker.submit(partial(hosting.back_up, file), then=partial(saved, file))

        def saved(file: Path, done: Future[None]) -> None:
            if self._succeeded(done):
                text = tr("The whole club is in {path}. It has names, so keep it safe.", path=file)
                Saved(self._shell, tr("Backup"), text, file.parent).open()

        name = tr("Eight Off club") + f" {date.today()}.sqlite3"
        SaveFile(self._shell, tr("Save a backup"), save, name).open()

    def _restore(self, file: Path) -> None:
        def restored(done: Future[None]) -> None:
            self.restoring = self._local.paused = False
            if self._succeeded(done):
                self._shell.toast(tr("The club is restored."))
                self._local.list_again()
            if self._shell.screen is screen:
                self._line.connect()

        screen, self.restoring, self._local.paused = self._shell.screen, True, True
        self._line.close(tr("Restoring the club. This takes a quarter of a minute."))
        self._line.io_worker.submit(partial(hosting.restore, file), then=restored)

    def _succeeded(self, done: Future[None]) -> bool:
        try:
            done.result()
        except EightOffError as error:
            MessageDialog(self._shell, tr("Backup"), explain(error)).open()
            return False
        return True
