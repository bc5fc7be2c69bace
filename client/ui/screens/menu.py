"""The first screen."""

from collections.abc import Iterator
from math import cos, radians, sin

from eightoff.client.geometry import Box, Cutter
from eightoff.client.language import tr
from eightoff.client.ui.board import Picture
from eightoff.client.ui.screen import Screen
from eightoff.client.ui.screens.entering import HostForm, JoinForm
from eightoff.client.ui.screens.offline import play_deal
from eightoff.client.ui.screens.settings import SettingsPage
from eightoff.client.ui.theme import DISPLAY, GAP, SMALL, Style
from eightoff.client.ui.widgets import Button, Label, Widget
from eightoff.shared.notation import parse_card

_HAND = tuple(map(parse_card, ("AD", "JC", "QH", "KS", "8H")))


class Menu(Screen):
    first_focus = "play"

    def build(self, area: Box) -> Iterator[Widget]:
        app = self.app
        halves = Cutter(area.centred(900, 560), 30)
        rows = Cutter(halves.left(400), GAP + 2)
        yield from _fan(halves.rest)
        yield Label(rows.top(92, 0), tr("Eight Off"), DISPLAY)
        yield Label(rows.top(30, 26), tr("Play alone, or race your friends."), Style(21), "muted")
        yield Button(
            rows.top(54), "play", tr("Play offline"), lambda: play_deal(app), "play", "primary"
        )
        host, join = rows.top(54).columns(2, GAP + 2)
        yield Button(host, "host", tr("Host a race"), lambda: app.open(HostForm(app)), "people")
        yield Button(join, "join", tr("Join a race"), lambda: app.open(JoinForm(app)), "join")
        settings, leave = rows.top(46).columns(2, GAP + 2)
        yield Button(
            settings, "settings", tr("Settings"), lambda: app.open(SettingsPage(app)), "settings"
        )
        yield Button(leave, "quit", tr("Quit"), app.quit, "close")
        yield Label(rows.top(30), tr("F1 shows the keys."), SMALL, "muted")

    def back(self) -> None:
        pass


def _fan(box: Box) -> Iterator[Widget]:
    pivot_x, pivot_y, reach = box.centre.x + 14, box.centre.y + 270, 290
    for index, card in enumerate(_HAND):
        degrees = (index - 2) * 13
        x, y = pivot_x + reach * sin(radians(degrees)), pivot_y - reach * cos(radians(degrees))
        yield Picture(Box(x, y, 0, 0).centred(160, 224), card, -degrees)
