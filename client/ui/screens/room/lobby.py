"""The lobby: the invite, who is here, and the start."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, PAD, SMALL, Tone
from eightoff.client.ui.parts import scoreboard
from eightoff.client.ui.parts.standings import connection_notice, icon_of, named
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.next_race import step_to_the_next_race
from eightoff.client.ui.screens.room.chat import Chat
from eightoff.client.ui.screens.room.inviting import invitation
from eightoff.client.ui.screens.room.room import RoomScreen, choose_bot
from eightoff.client.ui.screens.room.setup import RaceSetup
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Confirm
from eightoff.client.ui.toolkit.forms import caption, page_of
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import (
    Button,
    ButtonKind,
    Icon,
    Label,
    Panel,
    Paragraph,
    Widget,
)
from eightoff.client.ui.words.language import say, tr, trn
from eightoff.client.ui.words.race_text import describe_handicap, dotted, head_to_head
from eightoff.shared.protocol.messages import Remove, SetWatcher, Start
from eightoff.shared.protocol.parts import SeatView

_ROW = 42


class Lobby(RoomScreen):
    """The room before a race."""

    first_focus = "start"

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell, go, visit)
        self._players, self._chat = Scroll(), Chat(shell, visit)

    @property
    def title(self) -> str:
        return tr("Lobby {invite}", invite=self.visit.invites[0])

    def build(self, area: Box) -> Iterator[Widget]:
        page = page_of(area)
        footer = page.bottom(52)
        yield from invitation(page.left(400), self.shell, self.visit)
        chat, settings = page.bottom(page.rest.h * 0.3), page.bottom(72)
        yield from self._seats(page.rest)
        yield from self._summary(settings)
        yield from self._chat.build(chat)
        yield from self._footer(footer)

    def _seats(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        rows, seats = Cutter(box.inset(14)), self.room.seats
        header = Cutter(rows.top(32, 6))
        if self.session.is_host:
            bot = header.right(150, 6)
            yield Button(
                bot, "bot", tr("Add a bot"), partial(choose_bot, self.shell, self.visit), "plus"
            )
        yield self.warm_up_button(header.right(130, 6))
        yield caption(
            header.rest.inset(6, 0), tr("Players: {count}", count=sum(not s.watcher for s in seats))
        )
        if self.room.match and self.room.match.wins:
            yield from scoreboard.scoreboard(rows.bottom(scoreboard.HEIGHT), self.session)
        elif len(seats) == 1:
            yield Label(rows.rest, tr("Friends show here as they join."), BODY, "muted", "centre")
        window = yield from self._players.over(rows.rest, "players", len(seats), _ROW)
        for index in window:
            yield from self._seat(rows.top(_ROW).inset(6, 1), seats[index])

    def _seat(self, box: Box, seat: SeatView) -> Iterator[Widget]:
        parts, is_me = Cutter(box, GAP), seat.player == self.session.player
        is_host = seat.player == self.room.host
        if self.session.is_host:
            cross = parts.right(32)
            if not is_me:
                remove = partial(self._remove, seat)
                yield Button(cross, f"remove {seat.player}", "", remove, "close", "quiet")
        state, tone = self._state(seat)
        yield Label(parts.right(92), state, SMALL, tone, "right")
        if self.room.race and not (seat.watcher or self.room.match):
            score = trn("{count} pt", "{count} pt", seat.score)
            yield Label(parts.right(60), score, SMALL, "muted", "right")
        if is_host and not seat.bot:
            yield Icon(parts.right(20, 6), "crown", "accent")
        rivalry = self.visit.rivalries.get(seat.name)
        handicap = describe_handicap(seat.handicap, self.room.settings.rules)
        note = dotted(head_to_head(rivalry) if rivalry else "", handicap)
        tone = "accent" if is_me else "text"
        yield from named(parts.rest, seat.name, icon_of(seat.bot), note, tone, seat.colour)

    def _state(self, seat: SeatView) -> tuple[str, Tone]:
        if seat.away:
            return tr("Not connected"), "bad"
        if seat.watcher:
            return tr("Watching"), "muted"
        if seat.ready:
            return tr("Ready"), "good"
        return (tr("Hosting") if seat.player == self.room.host else tr("Not ready")), "muted"

    def _summary(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        parts = Cutter(box.inset(PAD, 8), GAP)
        text = tr("Change") if self.session.is_host else tr("Show")
        yield Button(parts.right(120).centred(120, 38), "setup", text, self._set_up, "settings")
        setup = self.session.friendly.setup
        if setup.deal_in_doubt:
            yield Paragraph(parts.rest, say(setup.deal_note), SMALL, "bad", middle=True)
        else:
            yield Paragraph(parts.rest, dotted(*map(say, setup.summary)), SMALL, middle=True)

    def _set_up(self) -> None:
        RaceSetup(self.shell, self.visit).open()

    def _footer(self, box: Box) -> Iterator[Widget]:
        parts, seat = Cutter(box, 12), self.session.seat
        yield self.leave_button(parts.left(140))
        main = parts.right(240)
        watcher = bool(seat and seat.watcher)
        text, icon = (tr("I race too"), "play") if watcher else (tr("I only watch"), "eye")
        yield Button(
            parts.left(180), "sit out", text, partial(self.visit.ask, SetWatcher(not watcher)), icon
        )
        if self.session.status == "reconnecting":
            yield from connection_notice(self.session, parts.left(190).inset(0, 7))
        else:
            yield Label(parts.rest, say(self.session.friendly.waiting), BODY, "muted", "right")
        if self.session.is_host:
            # For one who is alone, the invite is the thing to press.
            kind: ButtonKind = "primary" if self.room.seats[1:] else "normal"
            yield Button(main, "start", tr("Start the race"), self._start, "play", kind)
        elif step := step_to_the_next_race(self.session, self.visit.ask):
            kind = "normal" if step.id == "unready" else "primary"
            yield Button(main, "start", step.text, step.action, step.icon, kind)

    def _start(self) -> None:
        if self.room.phase != "dealing":
            self.visit.ask(Start())

    def _remove(self, seat: SeatView) -> None:
        remove = partial(self.visit.ask, Remove(seat.player))
        if seat.bot:
            remove()
        else:
            text = tr("{name} will have to leave the room.", name=seat.name)
            Confirm(self.shell, tr("Remove this player?"), text, tr("Remove"), remove).open()
