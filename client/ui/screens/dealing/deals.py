"""Choosing what to play offline."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.forms import Form, remark
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.engine.deals import parse_deal_number
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.protocol.race_settings import GRADE
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.solver.choosing import UNWINNABLE
from eightoff.shared.solver.grades import CELLS_NEEDED, grade_fits


class ChooseDeal(Dialog):
    """Asks for a number or a grade. Other rules and boards are a step further in."""

    first_focus = "number"

    def __init__(self, shell: Shell, profile: Profile, dealer: Dealer) -> None:
        super().__init__(shell)
        self._profile, self._dealer = profile, dealer
        self._number = TextLine(limit=24)
        self._rules, self._grade = profile.preferences.rules, profile.preferences.grade
        self._problem: EightOffError | None = None
        self.expanded = self._rules != STANDARD

    def build(self, area: Box) -> Iterator[Widget]:
        height = 388 if self.expanded else 244
        rows = yield from self.frame(area, tr("Choose a deal"), 640, height)
        form = Form(rows, 160, height=40)
        yield from form.deal(self._number, self._play)
        yield from form.setting(GRADE, *self.bound("_grade"))
        if self.expanded:
            yield from form.variant(*self.bound("_rules"))
        yield remark(rows.top(40, 4), tr("A random deal can always be won."), self._problem)
        box = rows.top(CONTROL, 16)
        yield from self.cancel_or(box, "play", tr("Play"), self._play, icon="play")
        yield from self._other_ways(Cutter(rows.top(CONTROL), GAP))

    def _other_ways(self, parts: Cutter) -> Iterator[Widget]:
        dealer, text = self._dealer, tr("Deals that cannot be won")
        unwinnable = UnwinnableDeals(self.shell, dealer).open
        yield Button(parts.left(290), "unwinnable", text, unwinnable, "warning", "quiet")
        if not self.expanded:
            yield self.more_button(parts.rest, "cells")
            return
        file, paste = parts.rest.columns(2, GAP)
        browse = partial(dealer.open_board, self._rules)
        pasted = partial(dealer.pasted, self._rules)
        yield Button(file, "open", tr("Open a board"), browse, "folder", "quiet")
        yield Button(paste, "paste", tr("Paste a board"), pasted, "copy", "quiet")

    def _play(self) -> None:
        rules, grade = self._rules, self._grade
        self._problem = None
        if self._number.text.strip():
            try:
                self._dealer.numbered(parse_deal_number(self._number.text), rules)
            except InputError as error:
                self._problem = error
        elif grade and not grade_fits(grade, rules):
            self._problem = RefusedError("grade_needs_cells", cells=CELLS_NEEDED[grade])
        else:
            self._dealer.random(rules, grade)
        if self._problem is None:
            self._profile.prefer(rules=rules, grade=grade)


class UnwinnableDeals(Dialog):
    """Offers the deals that are known to be lost."""

    first_focus = str(UNWINNABLE[0])
    _ACROSS = 9

    def __init__(self, shell: Shell, dealer: Dealer) -> None:
        super().__init__(shell)
        self._dealer = dealer

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Deals that cannot be won"), 740, 350)
        text = tr("Of the first 32,000 deals, only these have no solution. How far can you get?")
        yield Label(rows.top(32), text, tone="muted")
        for first in range(0, len(UNWINNABLE), self._ACROSS):
            boxes = rows.top(CONTROL).columns(self._ACROSS, GAP)
            for box, number in zip(boxes, UNWINNABLE[first:], strict=False):
                play = partial(self._dealer.numbered, number, STANDARD)
                yield Button(box, str(number), str(number), play)
        yield self.close_button(rows)
