"""The lobby: who is here, how the race is set, and the start."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, PAD, SMALL, STRONG, TITLE, Tone
from eightoff.client.ui.parts.standings import connection_notice, icon_of, named
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.handicaps import HandicapsPage
from eightoff.client.ui.screens.room.room import RoomScreen, offer_bots
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Confirm
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form, caption, durations, page_of
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Icon, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import explain, tr, trn
from eightoff.client.ui.words.race_text import describe_handicap
from eightoff.shared.engine.deals import parse_deal_number
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.messages import Configure, Ready, Rematch, Remove, SetWatcher, Start
from eightoff.shared.protocol.parts import SeatView
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.handicaps import strictest

_ROW = 38
_TYPING_PAUSE = 0.5


class Lobby(RoomScreen):
    """The room before a race."""

    first_focus = "start"

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell, go, visit)
        self._players = Scroll()
        self._deal = visit.chosen_deal
        if self.room.deal_check == "random":
            self._deal.set("")
        self._deal_sent = self._deal_seen = self._deal.text
        self._deal_typed_at = 0.0
        self._deal_problem: InputError | None = None

    @property
    def title(self) -> str:
        return tr("Lobby {invite}", invite=self.visit.invites[0])

    def update(self) -> None:
        if self._deal.text != self._deal_seen:
            self._deal_seen, self._deal_typed_at = self._deal.text, self.shell.now
        elif self.shell.now > self._deal_typed_at + _TYPING_PAUSE:
            self._send_deal()

    def build(self, area: Box) -> Iterator[Widget]:
        page = page_of(area)
        yield from self._invite(page.top(116))
        footer = page.bottom(48)
        left = Cutter(page.left(page.rest.w * 0.44), 12)
        yield from self._seats(left.top(left.rest.h * 0.6))
        yield from self.chat(left.rest)
        yield from self._settings(page.rest)
        yield from self._footer(footer)

    def _invite(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        parts = Cutter(box.inset(8), PAD)
        code = Cutter(parts.left(190).inset(12, 16))
        yield caption(code.top(20), tr("Room code"))
        yield Label(code.rest, self.session.code, TITLE, "accent")
        yield from self.link_and_qr_code(parts, parts.rest.w - parts.rest.h - 14)

    def _seats(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        rows, seats = Cutter(box.inset(14)), self.room.seats
        header = Cutter(rows.top(32, 6))
        if self.session.is_host:
            bot, handicaps = header.right(136, 6), header.right(112, 6)
            page = HandicapsPage(self.shell, self.visit)
            yield Button(handicaps, "handicaps", tr("Handicaps"), page.open)
            yield Button(
                bot, "bot", tr("Add a bot"), partial(offer_bots, self.shell, self.visit), "plus"
            )
        yield caption(
            header.rest.inset(6, 0), tr("Players: {count}", count=sum(not s.watcher for s in seats))
        )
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
        if self.room.race and not seat.watcher:
            score = trn("{count} pt", "{count} pt", seat.score)
            yield Label(parts.right(60), score, SMALL, "muted", "right")
        if is_host and not seat.bot:
            yield Icon(parts.left(20, 6), "crown", "accent")
        elif not seat.bot:
            parts.left(20, 6)
        handicap = describe_handicap(seat.handicap, self.room.settings.rules)
        yield from named(
            parts.rest, seat.name, icon_of(seat.bot), handicap, "accent" if is_me else "text"
        )

    def _state(self, seat: SeatView) -> tuple[str, Tone]:
        if seat.away:
            return tr("Away"), "bad"
        if seat.watcher:
            return tr("Watching"), "muted"
        if seat.ready:
            return tr("Ready"), "good"
        return (tr("Hosting") if seat.player == self.room.host else tr("Not ready")), "muted"

    def _settings(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        rows = Cutter(box.inset(PAD, 14), 6)
        settings, is_host, setting = self.room.settings, self.session.is_host, self._setting
        yield caption(
            rows.top(32, 2), tr("The race") if is_host else tr("The race, as the host set it")
        )
        form = Form(rows, 140, enabled=is_host, height=min((rows.rest.h - 66) / 9 - 6, 40))
        label, control = form.row(tr("Deal"))
        yield label
        if is_host:
            placeholder = tr("Random, or type a number")
            yield Field(control, "deal", self._deal, placeholder, self._send_deal)
        else:
            random = self.room.deal_check == "random"
            yield Label(control, tr("Random") if random else tr("Chosen by the host"), STRONG)
        note, tone = self._deal_note()
        yield Paragraph(form.note(40), note, SMALL, tone)
        yield from form.grade(settings.grade, setting("grade"))
        yield from form.variant(settings.rules, setting("rules"))
        yield from form.switch("undo", tr("Undo"), settings.undo, setting("undo"))
        yield from form.watchers(settings.open_boards, setting("open_boards"))
        limit, grace = settings.time_limit, settings.grace
        limits = durations((0, 5, 10, 20, 30), limit) | {0: tr("None")}
        yield from form.choice("limit", tr("Time limit"), limits, limit, setting("time_limit"))
        graces = durations((1, 2, 5, 10, 30), settings.grace)
        yield from form.choice("grace", tr("Time to finish"), graces, grace, setting("grace"))
        note = tr("How long the others may play on after the first one finishes.")
        yield Label(rows.top(20), note, SMALL, "muted", "right")

    def _setting(self, name: str) -> Callable[[Any], object]:
        return lambda value: self.visit.ask(Configure(**{name: value}))

    def _deal_note(self) -> tuple[str, Tone]:
        if self._deal_problem:
            return explain(self._deal_problem), "bad"
        cells = strictest(self.room.settings.rules, (s.handicap for s in self.room.seats)).cells
        if cells < self.room.settings.rules.cells and self.room.deal_check in ("lost", "unknown"):
            return explain(RefusedError("handicap_not_winnable", cells=cells)), "bad"
        notes: dict[str, tuple[str, Tone]] = {
            "random": (tr("It is proved winnable, and secret until the start."), "muted"),
            "checking": (tr("Checking whether it can be won…"), "muted"),
            "winnable": (tr("This deal can be won."), "good"),
            "lost": (tr("This deal cannot be won. The most cards up will win the race."), "bad"),
            "unknown": (tr("The solver could not tell whether this deal can be won."), "bad"),
        }
        return notes[self.room.deal_check]

    def _footer(self, box: Box) -> Iterator[Widget]:
        parts, seat = Cutter(box, 12), self.session.seat
        yield self.leave_button(parts.left(140))
        main = parts.right(240)
        watcher = bool(seat and seat.watcher)
        text, icon = (tr("I race too"), "play") if watcher else (tr("I only watch"), "eye")
        yield Button(
            parts.left(180), "sit out", text, partial(self.visit.ask, SetWatcher(not watcher)), icon
        )
        if self.room.phase == "dealing":
            status = tr("Finding a deal…")
        elif not self.session.is_host:
            status = tr("The host starts the race.")
        else:
            waiting = sum(not (s.ready or s.watcher or s is seat) for s in self.room.seats)
            status = tr("Not ready yet: {count}", count=waiting) if waiting else ""
        if self.session.status == "reconnecting":
            yield from connection_notice(self.session, parts.left(190).inset(0, 7))
        else:
            yield Label(parts.rest, status, BODY, "muted", "right")
        if self.session.is_host:
            yield Button(main, "start", tr("Start the race"), self._start, "play", "primary")
        elif watcher:
            return
        elif seat and seat.ready:
            unready = partial(self.visit.ask, Ready(False))
            yield Button(main, "start", tr("Not ready after all"), unready)
        else:
            ready = Rematch(self.room.race.number) if self.room.race else Ready()
            action = partial(self.visit.ask, ready)
            yield Button(main, "start", tr("I am ready"), action, "check", "primary")

    def _send_deal(self) -> bool:
        """Says whether the server now has what is typed."""
        text = self._deal.text
        try:
            number = parse_deal_number(text) if text.strip() else None
        except InputError as error:
            self._deal_problem = error
            return False
        self._deal_problem = None
        if text != self._deal_sent and self.session.request(Configure(deal=number)):
            self._deal_sent = text
        return text == self._deal_sent

    def _start(self) -> None:
        if self._send_deal() and self.room.phase != "dealing":
            self.visit.ask(Start())

    def _remove(self, seat: SeatView) -> None:
        remove = partial(self.visit.ask, Remove(seat.player))
        if seat.bot:
            remove()
        else:
            text = tr("{name} will have to leave the room.", name=seat.name)
            Confirm(self.shell, tr("Remove this player?"), text, tr("Remove"), remove).open()
