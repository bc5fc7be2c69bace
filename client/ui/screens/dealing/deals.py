"""Choosing what to play offline."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL
from eightoff.client.ui.screens.dealing.dealer import Dealing
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.forms import Form, caption
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.engine.deals import parse_deal_number
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.solver.choosing import UNWINNABLE
from eightoff.shared.solver.grades import CELLS_NEEDED, grade_fits

if TYPE_CHECKING:
    from eightoff.client.ui.app import App


def open_board(dealing: Dealing, rules: Rules) -> None:
    app = dealing.app
    app.open(OpenFile(app, tr("Open a board"), partial(dealing.from_file, rules=rules)))


class ChooseDeal(Dialog):
    first_focus = "number"

    def __init__(self, app: "App", dealing: Dealing) -> None:
        super().__init__(app)
        self._dealing = dealing
        self._number = TextLine(limit=24)
        self._rules, self._grade = app.preferences.rules, app.preferences.grade
        self._problem: EightOffError | None = None

    def build(self, area: Box) -> Iterator[Widget]:
        app, dealing = self.app, self._dealing
        frame, rows = self.frame(area, tr("Choose a deal"), 600, 468)
        yield from frame
        form = Form(rows, 140, height=40)
        label, box = form.row(tr("Deal"))
        yield label
        yield Field(box, "number", self._number, tr("Random, or type a number"), self._play)
        yield from form.grade(self._grade, partial(setattr, self, "_grade"))
        yield from form.variant(self._rules, partial(setattr, self, "_rules"))
        if self._problem:
            yield Paragraph(rows.top(40, 4), explain(self._problem), SMALL, "bad")
        else:
            note = tr(
                "A random deal can always be won. The harder its grade, the more cells it needs."
            )
            yield Paragraph(rows.top(40, 4), note, SMALL, "muted")
        cancel, play = rows.top(CONTROL, 22).columns(2, GAP)
        yield Button(cancel, "cancel", tr("Cancel"), self.back)
        yield Button(play, "play", tr("Play"), self._play, "play", "primary")
        yield caption(rows.top(22, 6), tr("Or"))
        daily, lost = rows.top(CONTROL).columns(2, GAP)
        file, paste = rows.top(CONTROL).columns(2, GAP)
        yield Button(daily, "daily", tr("Deal of the day"), dealing.daily, "calendar")
        unwinnable = partial(app.open, UnwinnableDeals(app, dealing))
        yield Button(lost, "unwinnable", tr("Deals that cannot be won"), unwinnable, "warning")
        yield Button(
            file, "open", tr("Open a board"), partial(open_board, dealing, self._rules), "folder"
        )
        pasted = partial(dealing.pasted, self._rules)
        yield Button(paste, "paste", tr("Paste a board"), pasted, "copy")

    def _play(self) -> None:
        rules, grade = self._rules, self._grade
        self._problem = None
        if self._number.text.strip():
            try:
                self._dealing.numbered(parse_deal_number(self._number.text), rules)
            except InputError as error:
                self._problem = error
        elif grade and not grade_fits(grade, rules):
            self._problem = RefusedError("grade_needs_cells", cells=CELLS_NEEDED[grade])
        else:
            self._dealing.random(rules, grade)
        if self._problem is None:
            self.app.prefer(rules=rules, grade=grade)


class UnwinnableDeals(Dialog):
    first_focus = str(UNWINNABLE[0])
    _ACROSS = 9

    def __init__(self, app: "App", dealing: Dealing) -> None:
        super().__init__(app)
        self._dealing = dealing

    def build(self, area: Box) -> Iterator[Widget]:
        frame, rows = self.frame(area, tr("Deals that cannot be won"), 740, 350)
        yield from frame
        text = tr("Of the first 32,000 deals, only these have no solution. How far can you get?")
        yield Label(rows.top(32), text, tone="muted")
        for first in range(0, len(UNWINNABLE), self._ACROSS):
            boxes = rows.top(CONTROL).columns(self._ACROSS, GAP)
            for box, number in zip(boxes, UNWINNABLE[first:], strict=False):
                play = partial(self._dealing.numbered, number, STANDARD)
                yield Button(box, str(number), str(number), play)
        yield self.close_button(rows)
