"""What the screens of a room share: the way out, the invite, watching and the host's tools."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP, STRONG
from eightoff.client.ui.screens.links import copy_link
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.rivalry.sending import share_button
from eightoff.client.ui.screens.room.ending import EndingPage
from eightoff.client.ui.screens.room.inviting import (
    InvitePage,
    small_qr_code,
    who_can_use_the_link,
)
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.room.watching import Watching
from eightoff.client.ui.screens.table.warm_up import WarmUpTable
from eightoff.client.ui.toolkit.dialogs import Confirm, Option, OptionList
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.race_text import level_names, level_time
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.messages import Configure, RoomView
from eightoff.shared.race.recording import Recording


def ask_to_leave(shell: Shell, go: Navigation, visit: Visit, text: str) -> None:
    if visit.ticket.hosted:
        text += " " + tr("The room runs on this computer, so keep it on while they play.")
    Confirm(shell, tr("Leave the room?"), text, tr("Leave"), go.leave_room).open()


def choose_bot(shell: Shell, visit: Visit) -> None:
    options = [
        Option(level, f"{name}: {level_time(level)}", "bot", partial(visit.add_bots, 1, level))
        for level, name in level_names().items()
    ]
    OptionList(shell, tr("Add a bot"), options).open()


def boards_option(visit: Visit) -> Option:
    """The host's switch for those who are not in the race."""
    room = visit.session.room
    is_open = room is not None and room.settings.open_boards
    text = tr("Hide the cards from watchers") if is_open else tr("Show the cards to watchers")
    toggle = partial(visit.ask, Configure(open_boards=not is_open))
    return Option("boards", text, "lock" if is_open else "eye", toggle)


class RoomScreen(Screen):
    """The base of a room's screens, other than its table."""

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell)
        self.go, self.visit, self.session = go, visit, visit.session

    @property
    def room(self) -> RoomView:
        assert self.session.room is not None  # a visit shows no screen before it has one
        return self.session.room

    def back(self) -> None:
        own, others = self.session.seat, [s for s in self.room.seats if s is not self.session.seat]
        onlooker = own and own.watcher and not self.visit.ticket.hosted
        if onlooker or all(seat.bot for seat in others):
            self.go.leave_room()
        elif own and own.score and not (self.room.match and self.room.match.winner):
            self.ask_to_leave(tr("The others play on without you, and you lose your score."))
        else:
            self.ask_to_leave(tr("The others play on without you."))

    def ask_to_leave(self, text: str) -> None:
        ask_to_leave(self.shell, self.go, self.visit, text)

    def end_race(self) -> None:
        EndingPage(self.shell, self.visit).open()

    def leave_button(self, box: Box) -> Button:
        return Button(box, "leave", tr("Leave"), self.back, "back")

    def warm_up_button(self, box: Box) -> Button:
        return Button(box, "warm up", tr("Warm up"), self._warm_up, "deal")

    def _warm_up(self) -> None:
        shell, visit = self.shell, self.visit
        shell.show(WarmUpTable(shell, self.go, visit.profile, self.session, visit.ask))

    def share_button(
        self, box: Box, results: Sequence[Phrase], won: Recording | None = None
    ) -> Button:
        lines = [say(line) for line in results]
        return share_button(
            box, self.shell, self.visit.profile, lines, (lambda: won) if won else None
        )

    def watch_button(self, box: Box, *players: int) -> Button:
        """It begins with `players`, or else with everyone."""
        can_watch = self.session.can_watch
        closed = self.room.phase == "racing" and not can_watch
        text = tr("Watchers see no cards") if closed else tr("Watch the race")
        return Button(box, "watch", text, partial(self._watch, players), "eye", enabled=can_watch)

    def _watch(self, players: Sequence[int]) -> None:
        self._look(lambda: self.shell.show(Watching(self.shell, self.go, self.session, players)))

    def _look(self, at_the_cards: Callable[[], object]) -> None:
        if self.session.can_play_on:
            text = tr("Once you have seen the others' cards, you cannot play on in this race.")
            Confirm(self.shell, tr("Look at their cards?"), text, tr("Look"), at_the_cards).open()
        else:
            at_the_cards()

    def play_on_button(self, box: Box) -> Button:
        return Button(
            box,
            "play on",
            tr("Play on after all"),
            lambda: self.session.play_on(self.shell.now),
            "undo",
        )

    def review_button(self, box: Box, number: int) -> Button:
        race = self.session.race
        running = race and race.number == number and self.session.race_is_on
        enabled = not running or bool(race and race.deal and self.session.can_watch)
        review = partial(self._look, partial(self.visit.files.review, number))
        return Button(box, "review", tr("Review"), review, "chart", enabled=enabled)

    def link_and_qr_code(self, parts: Cutter, width: float) -> Iterator[Widget]:
        """Cut from the right of a header."""
        shell, visit = self.shell, self.visit
        corner, rows = parts.right(parts.rest.h, 14), Cutter(parts.right(width))
        buttons = Cutter(rows.bottom(38), GAP)
        yield caption(rows.top(22), who_can_use_the_link(visit), "right")
        yield Label(rows.top(30), visit.invites[0].link, STRONG, "accent", "right")
        invite, copy = buttons.right(120), buttons.right(150)
        yield Button(
            copy, "copy", tr("Copy link"), partial(copy_link, shell, visit.invites[0]), "copy"
        )
        yield Button(invite, "invite", tr("Invite"), InvitePage(shell, visit).open, "people")
        yield from small_qr_code(corner, shell, visit)
