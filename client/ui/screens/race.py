"""The table during a race."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from eightoff.client.geometry import Box, Cutter
from eightoff.client.language import explain, tr
from eightoff.client.ui import tournament_text
from eightoff.client.ui.forms import describe_variant
from eightoff.client.ui.organiser import Organiser
from eightoff.client.ui.screens.dialogs import Confirm, Option, Options
from eightoff.client.ui.screens.keys import KeysPage
from eightoff.client.ui.screens.room import ask_to_end_race, connection_notice
from eightoff.client.ui.screens.settings import SettingsPage
from eightoff.client.ui.screens.table import BUTTON, TableScreen
from eightoff.client.ui.standings import beside_the_board, entries
from eightoff.client.ui.theme import BODY, DISPLAY, GAP, HEADING, SMALL, TITLE
from eightoff.client.ui.widgets import Button, Label, Panel, Paragraph, Widget
from eightoff.shared.deals import deal
from eightoff.shared.game import Action, Command, Game
from eightoff.shared.protocol import Direct, RaceView
from eightoff.shared.refusals import RefusedError
from eightoff.shared.standings import format_time

if TYPE_CHECKING:
    from eightoff.client.ui.app import App
    from eightoff.client.ui.visit import Visit

_LINGER_SECONDS = 2
_HURRY_MS = 30_000


class RaceTable(TableScreen):
    def __init__(self, app: "App", visit: "Visit") -> None:
        self.visit, self.session = visit, visit.session
        self._number = self.race.number
        # Lays out the empty slots until the real cards come; its own cards are never shown.
        self._stand_in = Game.begin(deal(1, self.race.settings.rules))
        self._count = 0
        self._announced = self.session.tournament.announcement if self.session.tournament else ""
        self._last_said = self.session.chat[-1] if self.session.chat else None
        super().__init__(app)
        app.painter.prepare_cards(self.gestures.layout.cards)

    @property
    def race(self) -> RaceView:
        assert self.session.race is not None
        return self.session.race

    @property
    def outdated(self) -> bool:
        return self.race.number != self._number

    @property
    def lingering(self) -> bool:
        """Whether the results should wait a moment for the last cards to land."""
        if self.outdated or not self.position.won:
            return False
        return self.won_at is None or self.app.now < self.won_at + _LINGER_SECONDS

    @property
    def game(self) -> Game:
        return self.session.game or self._stand_in

    @property
    def playable(self) -> bool:
        return self.session.can_play

    @property
    def undo_allowed(self) -> bool:
        return self.race.settings.undo

    @property
    def cards_hidden(self) -> bool:
        return self.session.game is None

    @property
    def title(self) -> str:
        if (tournament := self.session.tournament) and tournament.status == "running":
            return tournament_text.headline(tournament)
        return tr("Get ready") if self.cards_hidden else tr("Deal {number}", number=self.race.deal)

    def take(self, action: Action) -> bool:
        if isinstance(action, Command) and not self.undo_allowed:
            self.app.toast(explain(RefusedError("undo_not_allowed")))
        return self.session.act(action, self.app.now)

    def update(self) -> None:
        count = (
            max(ceil(-self.session.clock_ms(self.app.now) / 1000), 1) if self.cards_hidden else 0
        )
        if count != self._count:
            self._count = count
            self.app.sounds.play("tick" if count else "go")
            self.animator.jump(self._lay_out())
        if self.session.chat and (said := self.session.chat[-1]) != self._last_said:
            self._last_said = said
            self.app.toast(f"{said.name}: {said.text}")
        announcement = self.session.tournament.announcement if self.session.tournament else ""
        if announcement != self._announced:
            self._announced = announcement
            self.app.toast(announcement)
        super().update()

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        race, now_ms = self.race, self.session.clock_ms(self.app.now)
        mine = self.session.standings.get(self.session.player or 0)
        yield Label(rows.top(20, 0), self.title, SMALL, "muted")
        clock = Cutter(rows.top(44, 4))
        if race.ends_at_ms is not None:
            left_ms = race.ends_at_ms - max(now_ms, 0)
            left = tr("{time} left", time=format_time(left_ms + 999))
            yield Label(
                clock.right(96), left, SMALL, "bad" if left_ms < _HURRY_MS else "muted", "right"
            )
        shown_ms = mine.time_ms if mine and mine.state == "finished" else now_ms
        yield Label(clock.rest, format_time(shown_ms), TITLE)
        yield from self.counters(rows.top(48))
        yield Panel(rows.top(1), "line", 0)
        give_up, menu = rows.bottom(BUTTON).columns(2, GAP)
        buttons = self.move_buttons(rows)
        yield from beside_the_board(rows.rest, entries(self.session))
        yield from buttons
        yield Button(
            give_up, "give up", tr("Give up"), self._give_up, "flag", enabled=self.playable
        )
        yield Button(menu, "menu", tr("Menu"), self.back, "menu")

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        yield from connection_notice(self.visit, Box(box.right - 190, box.bottom - 36, 190, 34))
        if self.cards_hidden:
            settings = self.race.settings
            notes: tuple[str, ...] = (
                describe_variant(settings.rules),
                "" if settings.undo else tr("no undo"),
            )
            if tournament := self.session.tournament:
                notes += tuple(tournament_text.own_prospects(tournament, self.session.player))
            note = ", ".join(filter(None, notes))
            panel = box.centred(340, 230 if note else 180)
            rows = Cutter(panel.inset(20))
            yield Panel(panel, "dialog", 16)
            yield Label(rows.top(36), tr("Get ready"), HEADING, align="centre")
            yield Label(rows.top(100), str(self._count), DISPLAY, "accent", "centre")
            yield Paragraph(rows.rest, note, BODY, "muted", "centre")

    def back(self) -> None:
        app = self.app
        options: list[Option] = [("resume", tr("Back to the race"), "play", lambda: None)]
        if self.undo_allowed:
            options.append(("restart", tr("Restart the deal"), "restart", self.restart))
        options += [
            ("settings", tr("Settings"), "settings", lambda: app.open(SettingsPage(app))),
            ("keys", tr("Keys"), "keys", lambda: app.open(KeysPage(app))),
            ("give up", tr("Give up"), "flag", self._give_up),
            ("leave", tr("Leave the room"), "back", self._leave),
        ]
        if self.session.is_host and self.session.tournament:
            options += [
                ("extend", tr("2 min more"), "plus", partial(self.visit.ask, Direct("extend"))),
                ("organise", tr("Organise"), "settings", Organiser(app, self.visit).menu),
            ]
        if self.session.is_host:
            options.append(
                ("end", tr("End the race"), "flag", partial(ask_to_end_race, app, self.visit))
            )
        app.open(Options(app, tr("The clock is running"), options))

    def _give_up(self) -> None:
        text = tr("You will be ranked by the cards that you have up.")
        give_up = partial(self.session.give_up, self.app.now)
        self.app.open(Confirm(self.app, tr("Give up this race?"), text, tr("Give up"), give_up))

    def _leave(self) -> None:
        text = tr("You give up this race, and the others play on without you.")
        self.app.open(
            Confirm(self.app, tr("Leave the room?"), text, tr("Leave"), self.app.show_menu)
        )
