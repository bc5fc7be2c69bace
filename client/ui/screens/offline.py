"""The table for playing alone."""

import random
from collections.abc import Iterator
from typing import TYPE_CHECKING

from eightoff.client.editing import TextLine
from eightoff.client.geometry import Box, Cutter
from eightoff.client.language import explain, tr
from eightoff.client.solitaire import Solitaire
from eightoff.client.ui.field import Field
from eightoff.client.ui.screens.dialogs import Dialog
from eightoff.client.ui.screens.table import BUTTON, TableScreen
from eightoff.client.ui.theme import CONTROL, SMALL, TITLE
from eightoff.client.ui.widgets import Button, Label, Paragraph, Widget
from eightoff.shared.deals import deal, parse_deal_number
from eightoff.shared.errors import InputError
from eightoff.shared.game import Action, Game
from eightoff.shared.rules import STANDARD, Rules
from eightoff.shared.solver.choosing import candidates, first_winnable
from eightoff.shared.standings import format_time

if TYPE_CHECKING:
    from eightoff.client.ui.app import App


def play_deal(app: "App", number: int | None = None, rules: Rules = STANDARD) -> None:
    number = number or first_winnable(candidates(random.randrange), rules) or 1
    app.show(OfflineTable(app, Solitaire(Game(deal(number, rules)), number)))


class ChooseDeal(Dialog):
    first_focus = "number"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._number = TextLine(limit=24)
        self._problem = ""

    def build(self, area: Box) -> Iterator[Widget]:
        frame, rows = self.frame(area, tr("Choose a deal"), 420, 160)
        yield from frame
        yield Field(rows.top(CONTROL), "number", self._number, "617", self._play)
        yield Button(rows.bottom(CONTROL), "play", tr("Play"), self._play, kind="primary")
        yield Paragraph(rows.rest, self._problem, tone="bad")

    def _play(self) -> None:
        try:
            play_deal(self.app, parse_deal_number(self._number.text))
        except InputError as error:
            self._problem = explain(error)


class OfflineTable(TableScreen):
    def __init__(self, app: "App", solitaire: Solitaire) -> None:
        self.solitaire = solitaire
        super().__init__(app)

    @property
    def game(self) -> Game:
        return self.solitaire.game

    @property
    def playable(self) -> bool:
        return not self.position.won

    @property
    def title(self) -> str:
        number = self.solitaire.number
        return tr("Deal {number}", number=number) if number else tr("Your own board")

    def take(self, action: Action) -> bool:
        return self.solitaire.act(action)

    def update(self) -> None:
        self.solitaire.tick(self.app.now, running=not self.app.dialogs)
        super().update()

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        app, rules = self.app, self.position.rules
        yield Label(rows.top(20, 0), self.title, SMALL, "muted")
        yield Label(rows.top(44, 4), format_time(round(self.solitaire.seconds * 1000)), TITLE)
        yield from self.counters(rows.top(48))
        yield Button(rows.bottom(BUTTON), "menu", tr("Menu"), self.back, "menu")
        yield Button(
            rows.bottom(BUTTON), "choose", tr("Choose a deal"), lambda: app.open(ChooseDeal(app))
        )
        yield Button(
            rows.bottom(BUTTON), "new", tr("New deal"), lambda: play_deal(app, None, rules)
        )
        yield Button(rows.bottom(BUTTON), "restart", tr("Restart"), self.restart, "restart")
        yield from self.move_buttons(rows)

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        if self.position.won:
            yield Label(box, tr("You won!"), TITLE, "accent", "centre")
