"""What the screens of a room share: the way out, the invite, the chat and the host's tools."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP, STRONG, Style
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.inviting import (
    ElsewherePage,
    InvitePage,
    copy_link,
    small_qr_code,
    who_can_use_the_link,
)
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.room.watching import Watching
from eightoff.client.ui.toolkit.dialogs import Confirm, Option, OptionList
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.scrolling import Scroll, Scroller
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import level_names, level_time
from eightoff.shared.protocol.messages import Configure, EndRace, RoomView, Say
from eightoff.shared.text import clean

_WIDE_BUTTON = 270
_CHAT, _SPEAKER = Style(16.5), Style(16.5, "Semibold")


def ask_to_end_race(shell: Shell, visit: Visit) -> None:
    session = visit.session

    def still_on() -> bool:
        return session.room is not None and session.room.phase == "racing"

    text = tr("Those who are still racing will be ranked by the cards that they have up.")
    end = partial(visit.ask, EndRace(session.race_number))
    Confirm(
        shell, tr("End the race now?"), text, tr("End the race"), end, only_while=still_on
    ).open()


def ask_to_leave(shell: Shell, go: Navigation, visit: Visit, text: str) -> None:
    if visit.ticket.hosted:
        text += " " + tr("The room runs on this computer, so leave it on while they play.")
    Confirm(shell, tr("Leave the room?"), text, tr("Leave"), go.menu).open()


def offer_bots(shell: Shell, visit: Visit) -> None:
    options: list[Option] = [
        (level, f"{name}: {level_time(level)}", "bot", partial(visit.add_bots, 1, level))
        for level, name in level_names().items()
    ]
    OptionList(shell, tr("Add a bot"), options).open()


def boards_option(visit: Visit) -> Option:
    """The host's switch for those who are not in the race."""
    room = visit.session.room
    is_open = room is not None and room.settings.open_boards
    text = tr("Close the boards") if is_open else tr("Open the boards")
    toggle = partial(visit.ask, Configure(open_boards=not is_open))
    return "boards", text, "lock" if is_open else "eye", toggle


class RoomScreen(Screen):
    """The base of a room's screens, other than its table."""

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell)
        self.go, self.visit, self.session = go, visit, visit.session
        self._chat_scroll = Scroll()

    @property
    def room(self) -> RoomView:
        assert self.session.room is not None  # a visit shows no screen before it has one
        return self.session.room

    def back(self) -> None:
        own, others = self.session.seat, [s for s in self.room.seats if s is not self.session.seat]
        onlooker = own and own.watcher and not self.visit.ticket.hosted
        if onlooker or all(seat.bot for seat in others):
            self.go.menu()
        elif own and own.score:
            self.ask_to_leave(tr("The others play on without you, and you lose your score."))
        else:
            self.ask_to_leave(tr("The others play on without you."))

    def ask_to_leave(self, text: str) -> None:
        ask_to_leave(self.shell, self.go, self.visit, text)

    def end_race(self) -> None:
        ask_to_end_race(self.shell, self.visit)

    def leave_button(self, box: Box) -> Button:
        return Button(box, "leave", tr("Leave"), self.back, "back")

    def watch_button(self, box: Box) -> Button:
        can_watch = self.session.can_watch
        closed = self.room.phase == "racing" and not can_watch
        text = tr("Boards are closed") if closed else tr("Watch the boards")
        return Button(box, "watch", text, self._watch, "eye", enabled=can_watch)

    def _watch(self) -> None:
        self.shell.show(Watching(self.shell, self.go, self.session))

    def review_button(self, box: Box, number: int) -> Button:
        race = self.session.race
        running = race and race.number == number and self.room.phase in ("countdown", "racing")
        enabled = not running or bool(race and race.deal and self.session.can_watch)
        review = partial(self.visit.files.review, number)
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
        if visit.can_open_up and buttons.rest.w >= _WIDE_BUTTON:
            text, page = tr("Invite friends elsewhere"), ElsewherePage(shell, visit)
            yield Button(buttons.right(_WIDE_BUTTON), "elsewhere", text, page.open, "join")

    def chat(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        rows = Cutter(box.inset(14), GAP)
        entry = rows.bottom(38)
        painter, inner = self.shell.painter, rows.rest
        lines: list[tuple[str, float, str]] = []
        for said in self.session.chat:
            indent = min(painter.text_width(said.name, _SPEAKER) + 2, inner.w / 3)
            for number, line in enumerate(painter.wrap(said.text, _CHAT, inner.w - indent - 22)):
                lines.append(("" if number else said.name, indent, line))
        window = self._chat_scroll.window(len(lines), int(inner.h / _CHAT.line))
        yield Scroller(inner, "history", self._chat_scroll, window, len(lines), backwards=True)
        history = Cutter(inner)
        for index in window:
            name, indent, line = lines[-1 - index]
            parts = Cutter(history.bottom(_CHAT.line), GAP)
            yield Label(parts.left(indent), name, _SPEAKER, "accent")
            yield Label(parts.rest, line, _CHAT)
        yield Field(entry, "chat", self.visit.draft, tr("Say something…"), self._say)

    def _say(self) -> None:
        draft = self.visit.draft
        if clean(draft.text) and self.visit.ask(Say(draft.text)):
            draft.set("")
            self._chat_scroll.first = 0
