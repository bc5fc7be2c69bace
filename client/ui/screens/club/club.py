"""A club's screen, which has a tab for each subject."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, HEADING, PAD, TITLE
from eightoff.client.ui.parts.standings import connection_notice
from eightoff.client.ui.screens.club.backups import Backups
from eightoff.client.ui.screens.club.connection import ClubConnection
from eightoff.client.ui.screens.club.evenings import Evenings
from eightoff.client.ui.screens.club.local import LocalClubs
from eightoff.client.ui.screens.club.members import Members
from eightoff.client.ui.screens.club.month import Month
from eightoff.client.ui.screens.club.options import (
    delete_option,
    forget_option,
    invite,
    members_options,
    organisers_options,
)
from eightoff.client.ui.screens.club.seasons import Seasons
from eightoff.client.ui.screens.club.seats import ClubSeats
from eightoff.client.ui.screens.club.today import Today
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.organiser_connection import OrganiserConnection
from eightoff.client.ui.screens.tournament.identity import (
    answers_to,
    question_detail,
    question_text,
)
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import (
    Button,
    ButtonKind,
    Choice,
    Label,
    Panel,
    Paragraph,
    Widget,
)
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import club_name


def _tab_names() -> dict[str, str]:
    return {
        "today": tr("Today"),
        "month": tr("The month"),
        "evenings": tr("Tournaments"),
        "seasons": tr("Seasons"),
        "members": tr("Members"),
    }


class ClubScreen(Screen):
    """The day and the month for every member, and three more tabs for the organiser."""

    first_focus = "tab"

    def __init__(
        self,
        shell: Shell,
        go: Navigation,
        connection: ClubConnection,
        seats: ClubSeats,
        local: LocalClubs,
        tab: str = "",
    ) -> None:
        super().__init__(shell)
        self._go, self.connection, self._seats, self._tab = go, connection, seats, tab
        self.backups = Backups(shell, go, connection, local)
        self._today, self._month = Today(shell, connection, seats), Month(shell, connection)
        self._organiser: OrganiserConnection | None = (
            None  # that the organiser's tabs were made for
        )
        self._tabs: dict[str, Today | Month | Evenings | Seasons | Members] = {}

    @property
    def title(self) -> str:
        club = self.connection.club
        return club_name(club.name) if club.id or club.number or club.own else tr("Club")

    def update(self) -> None:
        shell, connection = self.shell, self.connection
        was_asking = connection.is_open and self._today.asks_who
        connection.update()
        if not connection.is_open:
            return
        if not self._tabs or connection.organiser is not self._organiser:
            self._tabs = {"today": self._today, "month": self._month}
            self._organiser = connection.organiser
            if organiser := connection.organiser:
                self._tabs["evenings"] = Evenings(shell, organiser, self._seats)
                self._tabs["seasons"] = Seasons(shell, organiser, connection)
                self._tabs["members"] = Members(shell, organiser, connection)
        if self._tab not in self._tabs:
            # Whoever only runs tournaments is not asked to say who they are.
            only_runs = (
                connection.organiser
                and connection.organiser.view.evenings
                and not connection.you.member
            )
            self._tab = "evenings" if only_runs else "today"
            self.focus.id = "tab" if only_runs else "name" if self._today.asks_who else "daily"
        elif was_asking and not self._today.asks_who:
            self.focus.id = "tab"  # or a second Enter would start the day's one attempt
        self._seats.update()
        self._today.update()
        if self._tab == "month":
            self._month.update()

    def leave(self) -> None:
        self.connection.close("")

    def back(self) -> None:
        if not self.backups.restoring:
            self._go.menu()

    def dropped(self, path: Path) -> None:
        self.backups.offer(path)

    def build(self, area: Box) -> Iterator[Widget]:
        page, connection = page_of(area), self.connection
        header, footer = Cutter(page.top(52), GAP), page.bottom(48)
        if is_open := connection.is_open and self._tab in self._tabs:
            names = _tab_names()
            tabs = {tab: names[tab] for tab in self._tabs if self._is_of_use(tab)}
            width = 60 + 108 * len(tabs)
            box = header.right(width).centred(width, CONTROL)
            yield Choice(box, "tab", tabs, self._tab, partial(setattr, self, "_tab"))
        fits = self.shell.painter.text_width(self.title, TITLE) < header.rest.w - 12
        yield Label(header.rest.inset(6, 0), self.title, TITLE if fits else HEADING)
        organising = is_open and self._tab not in ("today", "month")
        if organising and connection.organiser and connection.organiser.view.questions:
            yield from self._question(page.top(78), connection.organiser)
        yield Panel(page.rest)
        if is_open:
            yield from self._tabs[self._tab].build(page.rest.inset(PAD, 14))
        else:
            notice = connection.notice or tr("Opening the club…")
            yield Paragraph(page.rest.inset(80), notice, BODY, "muted", "centre", middle=True)
        yield from self._footer(Cutter(footer, 10), is_open=is_open)

    def _is_of_use(self, tab: str) -> bool:
        """A family that holds no tournaments is spared their tabs."""
        view = self.connection.organiser.view if self.connection.organiser else None
        has_evenings = bool(view and (view.evenings or view.seasons))
        return has_evenings or tab == self._tab or tab not in ("evenings", "seasons")

    def _footer(self, parts: Cutter, *, is_open: bool) -> Iterator[Widget]:
        connection, idle = self.connection, not self.backups.restoring
        kind: ButtonKind
        yield Button(parts.left(116), "back", tr("Back"), self.back, "back", enabled=idle)
        if is_open:
            inviting = partial(invite, self.shell, connection)
            alone = len(connection.home.members) < 2
            kind = (
                "primary" if alone and connection.you.member and self._tab == "today" else "normal"
            )
            yield Button(parts.left(210), "invite", tr("The club's link"), inviting, "share", kind)
        if (is_open or connection.failed) and (options := self._options()):
            more = OptionList(self.shell, tr("More"), options)
            yield Button(parts.left(120), "more", tr("More"), more.open, "menu")
        if connection.failed and not connection.is_deleted:
            again = parts.right(200)
            yield Button(again, "again", tr("Try again"), connection.connect, "restart", "primary")
        if is_open and connection.organiser:
            text = tr("Run a tournament")
            kind = "primary" if self._tab in ("evenings", "seasons") else "normal"
            yield Button(parts.right(250), "tournament", text, self._run_tournament, "crown", kind)
        yield from connection_notice(connection.session, parts.left(190).inset(0, 7))

    def _run_tournament(self) -> None:
        self._go.run_tournament(self.connection.club)

    def _options(self) -> list[Option]:
        shell, connection, options = self.shell, self.connection, list[Option]()
        organiser = connection.organiser if connection.is_open else None
        if connection.is_open:
            options += members_options(shell, connection)
        if organiser:
            options += organisers_options(shell, connection, organiser)
        options += self.backups.options()
        if connection.club.server and connection.club.number:
            options.append(forget_option(shell, self._go, connection))
        if organiser:
            options.append(delete_option(shell, organiser))
        return options

    def _question(self, box: Box, organiser: OrganiserConnection) -> Iterator[Widget]:
        """One at a time, until all are answered."""
        question, parts = organiser.view.questions[0], Cutter(box.inset(PAD, 10), 10)
        yield Panel(box, "control")
        for name, text, icon, action in answers_to(question, organiser):
            yield Button(parts.right(200).inset(0, 3), name, text, action, icon)
        yield Label(parts.top(33, 0), question_text(question), HEADING)
        yield Label(parts.rest, question_detail(question, organiser), BODY, "accent")
