"""Saving a club in a file, and bringing it back from one."""

import re
from concurrent.futures import Future
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from eightoff.client.network import club_backups, hosting
from eightoff.client.network.invites import Invite
from eightoff.client.ui.screens.club.connection import ClubConnection
from eightoff.client.ui.screens.club.local import LocalClubs, as_known
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.toolkit.dialogs import Confirm, MessageDialog, Option, Saved
from eightoff.client.ui.toolkit.file_chooser import OpenFile, SaveFile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.race_text import club_name
from eightoff.shared.errors import EightOffError

T = TypeVar("T")


class Backups:
    """This computer's clubs go by the command, which can restore one whose server cannot start."""

    def __init__(
        self, shell: Shell, go: Navigation, connection: ClubConnection, local: LocalClubs
    ) -> None:
        self._shell, self._go, self._connection, self._local = shell, go, connection, local
        self.restoring = False

    @property
    def _can_save(self) -> bool:
        return self._connection.is_open and self._connection.organiser is not None

    @property
    def _can_restore(self) -> bool:
        return not self.restoring and (self._can_save or not self._connection.club.server)

    @property
    def _elsewhere(self) -> Invite | None:
        return (
            self._connection.server.nearby
            if self._connection.server and self._connection.club.server
            else None
        )

    def options(self) -> list[Option]:
        options: list[Option] = []
        if self._can_save:
            options.append(Option("backup", tr("Save a backup"), "folder", self._save))
        if self._can_restore:
            options.append(Option("restore", tr("Restore a backup"), "undo", self.choose))
        return options

    def choose(self) -> None:
        OpenFile(self._shell, tr("Restore a backup"), self.offer, "*.sqlite3").open()

    def offer(self, path: Path) -> None:
        text = tr(
            "The club in {name} is put on this computer. If it is here already, it goes back to "
            "how it was then, but for today's race, and a copy is kept aside. Other clubs stay as "
            "they are.",
            name=path.name,
        )
        if self._elsewhere:
            text = tr(
                "The club in {name} takes the place of {club} on the server. A copy of {club} is "
                "first saved on this computer. The members' link becomes that of the backup.",
                name=path.name,
                club=club_name(self._connection.club.name),
            )
        restore, heading = partial(self._restore, path), tr("Restore a backup")
        if self._can_restore:
            Confirm(self._shell, heading, text, tr("Restore"), restore, destructive=True).open()

    def _save(self) -> None:
        def save(file: Path) -> None:
            work = partial(hosting.back_up, club.id, file)
            if server := self._elsewhere:
                work = partial(club_backups.save, server, club.organiser_key, file)
            self._connection.io_worker.submit(work, then=partial(saved, file))

        def saved(file: Path, done: Future[None]) -> None:
            if self._succeeded(done):
                text = tr("The whole club is in {path}. It has names, so keep it safe.", path=file)
                Saved(self._shell, tr("Backup"), text, file.parent).open()

        club = self._connection.club
        called = " ".join(re.findall(r"\w+", club.name)) or tr("Eight Off club")
        SaveFile(self._shell, tr("Save a backup"), save, f"{called} {date.today()}.sqlite3").open()

    def _restore(self, file: Path) -> None:
        def restored_here(done: Future[hosting.LocalClub]) -> None:
            if ended(done):
                self._shell.toast(tr("The club is restored."))
                self._local.list_again()
                if self._shell.screen is screen:
                    self._go.club(as_known(done.result()))

        def restored_elsewhere(done: Future[Path]) -> None:
            if ended(done):
                kept = done.result()
                text = tr("The club is restored. The one that it replaced is in {path}.", path=kept)
                Saved(self._shell, tr("Backup"), text, kept.parent).open()

        def ended(done: Future[T]) -> bool:
            self.restoring = False
            if self._shell.screen is screen:
                connection.connect()
            return self._succeeded(done)

        screen, connection, self.restoring = self._shell.screen, self._connection, True
        connection.close(tr("Restoring the club…"))
        if server := self._elsewhere:
            work = partial(club_backups.restore, server, connection.club.organiser_key, file)
            connection.io_worker.submit(work, then=restored_elsewhere)
        else:
            connection.io_worker.submit(partial(hosting.restore, file), then=restored_here)

    def _succeeded(self, done: Future[T]) -> bool:
        try:
            done.result()
        except EightOffError as error:
            MessageDialog(self._shell, tr("Backup"), say(error)).open()
            return False
        return True
