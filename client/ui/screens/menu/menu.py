"""The first screen."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from math import cos, radians, sin
from pathlib import Path
from typing import TYPE_CHECKING

from eightoff.client.play.solitaire import SavedGame, Solitaire
from eightoff.client.storage.profile import LATEST
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import DISPLAY, GAP, SMALL, Style
from eightoff.client.ui.parts.board import Picture
from eightoff.client.ui.screens.dealing.dealer import Dealing
from eightoff.client.ui.screens.dealing.deals import ChooseDeal
from eightoff.client.ui.screens.dealing.recent import RecentRaces
from eightoff.client.ui.screens.dealing.rivals import ChooseRivals
from eightoff.client.ui.screens.help.rules import RulesPage
from eightoff.client.ui.screens.help.settings import SettingsPage
from eightoff.client.ui.screens.help.statistics import StatisticsPage
from eightoff.client.ui.screens.menu.entering import HostForm, JoinForm, Rejoin
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.screen import Screen
from eightoff.client.ui.toolkit.widgets import Button, Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import deal_name
from eightoff.shared.engine.notation import parse_card
from eightoff.shared.race.standings import format_time

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

_HAND = tuple(map(parse_card, ("AS", "8D", "JC", "KS", "QH")))


class Menu(Screen):
    first_focus = "play"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._ticket = next(iter(app.profile.tickets.unclaimed()), None)
        if self._ticket:
            self.focus.id = "rejoin"

    @cached_property
    def _in_progress(self) -> Solitaire | None:
        # Read late, because the table that is being left has yet to save when this is made.
        return self.app.profile.game_in_progress()

    @cached_property
    def _saved(self) -> list[tuple[int, SavedGame]]:
        return self.app.profile.saved_games() if self._in_progress else []

    @property
    def _dealing(self) -> Dealing:
        return Dealing(self.app, replacing=self._in_progress if len(self._saved) == 1 else None)

    def build(self, area: Box) -> Iterator[Widget]:
        app, saved = self.app, self._in_progress
        halves = Cutter(area.centred(900, 610 if self._ticket else 546), 30)
        rows = Cutter(halves.left(410), GAP + 2)
        yield from _fan(halves.rest)
        yield Label(rows.top(92, 0), tr("Eight Off"), DISPLAY)
        yield Label(rows.top(30, 28), tr("Play alone, or race your friends."), Style(21), "muted")
        text = tr("Carry on: {game}", game=deal_name(saved.number)) if saved else tr("Play offline")
        if len(self._saved) > 1:
            text = tr("Carry on with one of {count} games", count=len(self._saved))
        if ticket := self._ticket:
            rejoin = partial(self._open, partial(Rejoin, app, ticket))
            label = tr("Rejoin room {code}", code=ticket.server.code)
            yield Button(rows.top(54), "rejoin", label, rejoin, "join", "primary")
        yield Button(
            rows.top(54), "play", text, self._play, "play", "normal" if ticket else "primary"
        )
        pages: list[tuple[str, str, str, Callable[[], Screen]]] = [
            ("host", tr("Host a race"), "people", partial(HostForm, app)),
            ("join", tr("Join a race"), "join", partial(JoinForm, app)),
            ("rivals", tr("Race offline"), "bot", partial(ChooseRivals, app)),
            ("recent", tr("Recent races"), "ghost", self._recent),
            ("choose", tr("Choose a deal"), "deal", partial(ChooseDeal, app, self._dealing)),
            ("statistics", tr("Statistics"), "chart", partial(StatisticsPage, app)),
            ("rules", tr("How to play"), "help", partial(RulesPage, app)),
            ("settings", tr("Settings"), "settings", partial(SettingsPage, app)),
        ]
        boxes = [box for height in (54, 46, 46, 46) for box in rows.top(height).columns(2, GAP + 2)]
        for box, (name, text, icon, page) in zip(boxes, pages, strict=True):
            yield Button(box, name, text, partial(self._open, page), icon)
        daily, leave = rows.top(46).columns(2, GAP + 2)
        yield Button(daily, "daily", tr("Deal of the day"), self._dealing.daily, "calendar")
        yield Button(leave, "quit", tr("Quit"), app.quit, "close")
        yield Label(rows.top(30), tr("F1 shows the keys."), SMALL, "muted")

    def _recent(self) -> Screen:
        app = self.app

        def come_back() -> None:
            app.show_menu()
            app.open(self._recent())

        return RecentRaces(app, partial(app.review, way_back=come_back))

    def _open(self, page: Callable[[], Screen]) -> None:
        self.app.open(page())

    def _play(self) -> None:
        if len(games := self.app.profile.saved_games()) > 1:
            options: list[Option] = [
                (
                    f"game {slot}",
                    f"{deal_name(game.number)}  ·  {format_time(game.time_ms)}",
                    "people" if game.rivals else "deal",
                    partial(self._carry_on, slot),
                )
                for slot, game in games
            ]
            self.app.open(OptionList(self.app, tr("Carry on"), options))
        else:
            self._carry_on(LATEST)

    def _carry_on(self, slot: int) -> None:
        if saved := self.app.profile.game_in_progress(slot):
            self.app.play(saved)
        else:
            self._dealing.random(self.app.preferences.rules, self.app.preferences.grade)

    def dropped(self, path: Path) -> None:
        self._dealing.from_file(path, self.app.preferences.rules)

    def back(self) -> None:
        pass


def _fan(box: Box) -> Iterator[Widget]:
    pivot_x, pivot_y, reach = box.centre.x + 14, box.centre.y + 270, 290
    for index, card in enumerate(_HAND):
        degrees = (index - 2) * 13
        x, y = pivot_x + reach * sin(radians(degrees)), pivot_y - reach * cos(radians(degrees))
        yield Picture(Box(x, y, 0, 0).centred(160, 224), card, -degrees)
