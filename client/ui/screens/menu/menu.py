"""The first screen."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import cos, radians, sin
from pathlib import Path

from eightoff.client.play.solitaire import SavedGame
from eightoff.client.storage.profile import LATEST, Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import DISPLAY, GAP, SMALL, Style
from eightoff.client.ui.parts.board import Picture
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.dealing.deals import ChooseDeal
from eightoff.client.ui.screens.help.rules import RulesPage
from eightoff.client.ui.screens.help.settings import SettingsPage
from eightoff.client.ui.screens.help.statistics import StatisticsPage
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Widget
from eightoff.client.ui.words.language import tr, trn
from eightoff.client.ui.words.race_text import deal_name, dotted
from eightoff.shared.engine.notation import parse_card
from eightoff.shared.race.standings import format_time

_HAND = tuple(map(parse_card, ("AS", "8D", "JC", "KS", "QH")))


class Menu(Screen):
    """Leads to everything else."""

    first_focus = "play"

    def __init__(self, shell: Shell, go: Navigation, profile: Profile, dealer: Dealer) -> None:
        super().__init__(shell)
        self._go, self._profile, self._dealer = go, profile, dealer
        self._ticket = next(iter(profile.tickets.unclaimed()), None)
        self._saved: list[tuple[int, SavedGame]] = []
        self._read = False
        if self._ticket:
            self.focus.id = "rejoin"

    def update(self) -> None:
        if not self._read:  # only now has the table that was left saved its game
            self._read, latest = True, self._profile.game_in_progress()
            self._saved = self._profile.saved_games() if latest else []
            if len(self._saved) == 1:
                self._dealer = replace(self._dealer, replacing=latest)

    def build(self, area: Box) -> Iterator[Widget]:
        shell, go, profile = self.shell, self._go, self._profile
        halves = Cutter(area.centred(900, 610 if self._ticket else 546), 30)
        rows = Cutter(halves.left(410), GAP + 2)
        yield from _fan(halves.rest)
        yield Label(rows.top(92, 0), tr("Eight Off"), DISPLAY)
        yield Label(rows.top(30, 28), tr("Play alone, or race your friends."), Style(21), "muted")
        text, count = tr("Play offline"), len(self._saved)
        if count == 1:
            text = tr("Carry on: {game}", game=deal_name(self._saved[0][1].number))
        elif count:
            text = trn("Carry on with {count} game", "Carry on with one of {count} games", count)
        if ticket := self._ticket:
            rejoin = partial(go.rejoin, ticket)
            label = tr("Rejoin room {code}", code=ticket.server.code)
            yield Button(rows.top(54), "rejoin", label, rejoin, "join", "primary")
        yield Button(
            rows.top(54), "play", text, self._play, "play", "normal" if ticket else "primary"
        )
        pages: list[Option] = [
            ("host", tr("Host a race"), "people", partial(go.open, "host")),
            ("join", tr("Join a race"), "join", partial(go.open, "join")),
            ("rivals", tr("Race offline"), "bot", partial(go.open, "rivals")),
            ("recent", tr("Recent races"), "ghost", partial(go.open, "recent")),
            ("choose", tr("Choose a deal"), "deal", ChooseDeal(shell, profile, self._dealer).open),
            ("statistics", tr("Statistics"), "chart", self._show_statistics),
            ("rules", tr("How to play"), "help", RulesPage(shell).open),
            ("settings", tr("Settings"), "settings", SettingsPage(shell, profile).open),
        ]
        boxes = [box for height in (54, 46, 46, 46) for box in rows.top(height).columns(2, GAP + 2)]
        for box, (name, text, icon, page) in zip(boxes, pages, strict=True):
            yield Button(box, name, text, page, icon)
        daily, leave = rows.top(46).columns(2, GAP + 2)
        yield Button(daily, "daily", tr("Deal of the day"), self._dealer.daily, "calendar")
        yield Button(leave, "quit", tr("Quit"), go.quit, "close")
        yield Label(rows.top(30), tr("F1 shows the keys."), SMALL, "muted")

    def _show_statistics(self) -> None:
        StatisticsPage(self.shell, self._profile.results()).open()

    def _play(self) -> None:
        options: list[Option] = []
        for slot, game in self._profile.saved_games():
            text = dotted(deal_name(game.number), format_time(game.time_ms))
            icon = "people" if game.rivals else "deal"
            options.append((f"game {slot}", text, icon, partial(self._carry_on, slot)))
        if len(options) > 1:
            OptionList(self.shell, tr("Carry on"), options).open()
        else:
            self._carry_on(LATEST)

    def _carry_on(self, slot: int) -> None:
        if saved := self._profile.game_in_progress(slot):
            self._go.play(saved)
        else:
            self._dealer.random(self._profile.preferences.rules, self._profile.preferences.grade)

    def dropped(self, path: Path) -> None:
        self._dealer.from_file(path, self._profile.preferences.rules)


def _fan(box: Box) -> Iterator[Widget]:
    pivot_x, pivot_y, reach = box.centre.x + 14, box.centre.y + 270, 290
    for index, card in enumerate(_HAND):
        degrees = (index - 2) * 13
        x, y = pivot_x + reach * sin(radians(degrees)), pivot_y - reach * cos(radians(degrees))
        yield Picture(Box(x, y, 0, 0).centred(160, 224), card, -degrees)
