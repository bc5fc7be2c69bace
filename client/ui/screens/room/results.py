"""The standings of a race: live for someone who is not racing, and then final."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, PAD, TITLE
from eightoff.client.ui.parts.results_table import outcome, results_table
from eightoff.client.ui.parts.standings import connection_notice, entries
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.room import RoomScreen, boards_option
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Widget
from eightoff.client.ui.words.language import ordinal, tr
from eightoff.client.ui.words.race_text import describe_variant, dotted, time_left
from eightoff.shared.protocol.messages import Ready, Rematch, Start
from eightoff.shared.protocol.parts import RaceView
from eightoff.shared.race.standings import format_time
from eightoff.shared.text import listed


class Results(RoomScreen):
    """The results, the chat and the way to a rematch."""

    first_focus = "rematch"

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell, go, visit)
        self._scroll = Scroll()

    @property
    def race(self) -> RaceView:
        assert self.room.race is not None
        return self.room.race

    @property
    def final(self) -> bool:
        return self.room.phase not in ("countdown", "racing")

    @property
    def title(self) -> str:
        everyone = entries(self.session)
        mine = next((entry for entry in everyone if entry.is_me), None)
        if not self.final:
            if self.session.seat and self.session.seat.watcher:
                return tr("A race is on")
            if mine is None:
                return tr("A race is on. You play in the next one.")
            if mine.standing.state == "finished":
                return tr("You finished {place}", place=ordinal(mine.place))
            return tr("The others are still racing")
        return outcome(everyone)

    def build(self, area: Box) -> Iterator[Widget]:
        page = page_of(area)
        yield from self._header(page.top(84))
        footer, below = page.bottom(48), Cutter(page.bottom(150), 12)
        yield from results_table(page.rest, entries(self.session), self._scroll)
        buttons = Cutter(below.right(210), 9)
        yield from self.chat(below.rest)
        yield self.review_button(buttons.top(44), self.race.number)
        if not self.final:
            yield self.watch_button(buttons.top(44))
        if not self.final and self.session.is_host:
            name, text, icon, toggle = boards_option(self.visit)
            yield Button(buttons.top(44), name, text, toggle, icon)
        yield from self._footer(footer)

    def _header(self, box: Box) -> Iterator[Widget]:
        parts, race = Cutter(box.inset(6, 2), PAD), self.race
        if not self.final:
            clock, now_ms = Cutter(parts.right(200)), self.session.clock_ms(self.shell.now)
            yield Label(clock.top(50), format_time(now_ms), TITLE, align="right")
            left, tone = time_left(self.session, self.shell.now)
            yield Label(clock.rest, left, BODY, tone, "right")
        yield Label(parts.top(50, 0), self.title, TITLE)
        facts = dotted(
            tr("Race {number}", number=race.number),
            tr("Deal {number}", number=race.deal) if race.deal else "",
            describe_variant(race.settings.rules),
        )
        yield Label(parts.rest, facts, BODY, "muted")

    def _footer(self, box: Box) -> Iterator[Widget]:
        parts, seat, ask = Cutter(box, 12), self.session.seat, self.visit.ask
        yield self.leave_button(parts.left(130))
        second, main = parts.left(170), parts.right(210)
        if self.final:
            yield Button(second, "lobby", tr("Lobby"), self._to_lobby, "settings")
        elif self.session.is_host:
            yield Button(second, "end", tr("End the race"), self.end_race, "flag")
        asking = [s.name for s in self.room.seats if s.ready and not s.bot]
        seats = (s for s in self.room.seats if self.final or not s.away)
        waiting = [s.name for s in seats if not (s.ready or s.watcher)]
        status = ""
        can_start = self.session.is_host and self.room.phase == "results"
        if not (seat and (seat.ready or seat.watcher)):
            raced = self.session.player in self.session.standings
            text = tr("Rematch") if raced else tr("I am ready")
            rematch = partial(ask, Rematch(self.race.number))
            yield Button(main, "rematch", text, rematch, "restart", "primary")
            status = tr("Ready for more: {names}", names=listed(asking)) if asking else ""
        else:
            if waiting and (self.final or seat.ready):
                status = tr("The next race waits for {names}", names=listed(waiting))
            if can_start:
                yield Button(main, "start", tr("Start now"), partial(ask, Start()), "play")
            elif not seat.watcher:
                yield Button(main, "unready", tr("Not ready after all"), partial(ask, Ready(False)))
        yield Label(parts.rest, status, BODY, "muted", "right")
        yield from connection_notice(self.session, parts.left(190).inset(0, 7))

    def _to_lobby(self) -> None:
        self.visit.lobby_after = self.race.number
