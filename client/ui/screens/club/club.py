"""The club's screen, which starts this computer's server and has a tab for each subject."""

from collections.abc import Iterator
from concurrent.futures import Future
from datetime import date
from functools import partial
from pathlib import Path

from eightoff.client.network import hosting
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, HEADING, PAD, TITLE
from eightoff.client.ui.screens.club.evenings import Evenings
from eightoff.client.ui.screens.club.members import Members
from eightoff.client.ui.screens.club.seasons import Seasons
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.club_link import ClubLink
from eightoff.client.ui.screens.tournament.identity import (
    answers_to,
    question_detail,
    question_text,
)
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Confirm, MessageDialog, Saved
from eightoff.client.ui.toolkit.file_chooser import OpenFile, SaveFile
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.errors import EightOffError


class ClubScreen(Screen):
    """The club's seasons, members and evenings. It can restore one whose server cannot start."""

    first_focus = "tab"

    def __init__(
        self,
        shell: Shell,
        go: Navigation,
        profile: Profile,
        io_worker: Background,
        tab: str = "evenings",
    ) -> None:
        super().__init__(shell)
        self._go, self._profile, self._io_worker = go, profile, io_worker
        self._link: ClubLink | None = None
        self._tabs: dict[str, Evenings | Seasons | Members] = {}
        self._tab, self._notice = tab, ""
        self._restoring = self._left = False
        self._connect()

    @property
    def title(self) -> str:
        return tr("Your club")

    def _connect(self) -> None:
        self._disconnect(tr("Opening the club…"))
        self._io_worker.submit(hosting.ensure_server, then=self._started)

    def _started(self, start: Future[hosting.LocalServer]) -> None:
        if isinstance(error := start.exception(), EightOffError):
            self._notice = explain(error)
        elif not (self._left or self._restoring or self._link):
            shell, server = self.shell, start.result()
            link = self._link = ClubLink(
                shell, self._profile, server.nearby, hosting.owner_key, self._io_worker.wake
            )
            self._tabs = {
                "evenings": Evenings(shell, link, self._go, server, self._profile.name),
                "seasons": Seasons(shell, link, server),
                "members": Members(shell, link, server),
            }

    def _disconnect(self, notice: str) -> None:
        if self._link:
            self._link.close()
        self._link, self._notice = None, notice

    def update(self) -> None:
        if link := self._link:
            link.update()
            if link.session.ending:
                self._disconnect(explain(link.session.ending))
            elif link.session.status == "reconnecting":  # the server has stopped
                self._connect()
            elif isinstance(evenings := self._tabs["evenings"], Evenings):
                evenings.update()

    def leave(self) -> None:
        self._left = True
        self._disconnect("")

    def back(self) -> None:
        if not self._restoring:
            self._go.menu()

    def build(self, area: Box) -> Iterator[Widget]:
        page, idle = page_of(area), not self._restoring
        header, footer = Cutter(page.top(52)), Cutter(page.bottom(48), 10)
        tabs = {"evenings": tr("Tournaments"), "seasons": tr("Seasons"), "members": tr("Members")}
        box = header.right(500).centred(500, CONTROL)
        yield Choice(box, "tab", tabs, self._tab, partial(setattr, self, "_tab"))
        yield Label(header.rest.inset(6, 0), tr("Your club"), TITLE)
        if self._link and self._link.session.club and self._link.view.questions:
            yield from self._question(page.top(78), self._link)
        yield Panel(page.rest)
        if is_open := bool(self._link and self._link.session.club):
            yield from self._tabs[self._tab].build(page.rest.inset(PAD, 14))
        else:
            yield Paragraph(page.rest.inset(80), self._notice, BODY, "muted", "centre", middle=True)
        yield Button(footer.left(116), "back", tr("Back"), self.back, "back", enabled=idle)
        yield Button(
            footer.left(220),
            "backup",
            tr("Save a backup"),
            self._back_up,
            "folder",
            enabled=is_open,
        )
        restore = self._choose_backup
        yield Button(
            footer.left(250), "restore", tr("Restore a backup"), restore, "undo", enabled=idle
        )
        text, run = tr("Run a tournament"), partial(self._go.open, "tournament")
        yield Button(footer.right(250), "tournament", text, run, "crown", "primary", enabled=idle)

    def _question(self, box: Box, link: ClubLink) -> Iterator[Widget]:
        """One at a time, until all are answered."""
        question, parts = link.view.questions[0], Cutter(box.inset(PAD, 10), 10)
        yield Panel(box, "control")
        for name, text, icon, action in answers_to(question, link):
            yield Button(parts.right(200).inset(0, 3), name, text, action, icon)
        yield Label(parts.top(33, 0), question_text(question), HEADING)
        yield Label(parts.rest, question_detail(question, link), BODY, "accent")

    def _back_up(self) -> None:
        def save(file: Path) -> None:
            self._io_worker.submit(partial(hosting.back_up, file), then=partial(saved, file))

        def saved(file: Path, done: Future[None]) -> None:
            if self._succeeded(done):
                text = tr("The whole club is in {path}. It has names, so keep it safe.", path=file)
                Saved(self.shell, tr("Backup"), text, file.parent).open()

        name = tr("Eight Off club") + f" {date.today()}.sqlite3"
        SaveFile(self.shell, tr("Save a backup"), save, name).open()

    def _choose_backup(self) -> None:
        OpenFile(self.shell, tr("Restore a backup"), self.dropped, "*.sqlite3").open()

    def dropped(self, path: Path) -> None:
        text = tr(
            "The club in {name} takes the place of the one on this computer, which is kept aside.",
            name=path.name,
        )
        restore = partial(self._restore, path)
        if not self._restoring:
            Confirm(
                self.shell, tr("Restore a backup"), text, tr("Restore"), restore, grave=True
            ).open()

    def _restore(self, file: Path) -> None:
        def restored(done: Future[None]) -> None:
            self._restoring = False
            if self._succeeded(done):
                self.shell.toast(tr("The club is restored."))
            if not self._left:
                self._connect()

        self._restoring = True
        self._disconnect(tr("Restoring the club. This takes a quarter of a minute."))
        self._io_worker.submit(partial(hosting.restore, file), then=restored)

    def _succeeded(self, done: Future[None]) -> bool:
        try:
            done.result()
        except EightOffError as error:
            MessageDialog(self.shell, tr("Backup"), explain(error)).open()
            return False
        return True
