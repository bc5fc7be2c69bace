"""Choosing whom to race offline: bots, or the ghosts of a recording."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from eightoff.client.bots.rivals import ghosts
from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL, Tone
from eightoff.client.ui.screens.dealing.dealer import Dealing
from eightoff.client.ui.screens.dealing.race_files import choose_race
from eightoff.client.ui.screens.dealing.recent import RecentRaces
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form, caption
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import decimal, explain, tr
from eightoff.client.ui.words.race_text import describe_variant, level_names, level_time
from eightoff.shared.engine.deals import deal, parse_deal_number
from eightoff.shared.errors import InputError
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import format_time
from eightoff.shared.solver.solving import solve

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

_GLANCE = 300  # positions: as many as the solver may try between two keys


class ChooseRivals(Dialog):
    first_focus = "race"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._count, self._level = app.preferences.bots, app.preferences.level
        self._typed, self._read = TextLine(limit=24), ""
        self._number: int | None = None
        self._best: Recording | None = None
        self._problem: InputError | None = None
        self._lost = False

    def build(self, area: Box) -> Iterator[Widget]:
        app = self.app
        self._read_number()
        frame, rows = self.frame(area, tr("Race offline"), 600, 364)
        yield from frame
        form = Form(rows, 110, height=40)
        counts = {count: str(count) for count in range(6)}
        yield from form.choice(
            "count", tr("Bots"), counts, self._count, partial(setattr, self, "_count")
        )
        yield from form.choice(
            "level", tr("Level"), level_names(), self._level, partial(setattr, self, "_level")
        )
        yield Label(form.note(22), level_time(self._level).capitalize(), SMALL, "muted")
        label, box = form.row(tr("Deal"))
        yield label
        yield Field(box, "number", self._typed, tr("Random, or type a number"), self._race)
        note, tone = self._note()
        yield Paragraph(form.note(40), note, SMALL, tone)
        cancel, race = rows.top(CONTROL, 22).columns(2, GAP)
        yield Button(cancel, "cancel", tr("Cancel"), self.back)
        yield Button(
            race, "race", tr("Start the race"), self._race, "play", "primary", enabled=self._ready
        )
        yield caption(rows.top(22, 6), tr("Or race the ghosts of"))
        recent, file = rows.top(CONTROL).columns(2, GAP)
        race_ghosts = Dealing(app).ghosts
        yield Button(
            recent,
            "recent",
            tr("A recent race"),
            lambda: app.open(RecentRaces(app, race_ghosts)),
            "ghost",
        )
        yield Button(
            file, "file", tr("A race file"), partial(choose_race, app, race_ghosts), "folder"
        )

    @property
    def _ready(self) -> bool:
        return not self._problem and bool(self._count or self._best)

    def _note(self) -> tuple[str, Tone]:
        if self._problem:
            return explain(self._problem), "bad"
        if self._best:
            time = decimal(format_time(self._best.players[0].time_ms, 1))
            return tr("You also race the ghost of your best time, {time}.", time=time), "good"
        if self._lost:
            return tr("This deal cannot be won. The most cards up will win the race."), "bad"
        if not self._count:
            return tr("Choose some bots, or type a deal that you have won."), "bad"
        if variant := describe_variant(self.app.preferences.rules):
            return tr("With the rules that you last chose: {rules}.", rules=variant), "muted"
        return tr("Type a deal that you have won, to race the ghost of your best time."), "muted"

    def _read_number(self) -> None:
        if self._typed.text != self._read:
            self._read, self._number, self._best, self._problem = self._typed.text, None, None, None
            self._lost, rules = False, self.app.preferences.rules
            try:
                if self._read.strip():
                    self._number = parse_deal_number(self._read)
                    self._best = self.app.profile.library.best(self._number, rules)
                    self._lost = solve(deal(self._number, rules), budget=_GLANCE).verdict == "lost"
            except InputError as error:
                self._problem = error

    def _race(self) -> None:
        app, rules = self.app, self.app.preferences.rules
        if not self._ready:
            return
        app.profile.prefer(bots=self._count, level=self._level)
        dealing = Dealing(app, bots=[self._level] * self._count)
        if self._number:
            dealing.position(
                deal(self._number, rules), self._number, ghosts(self._best) if self._best else ()
            )
        else:
            dealing.random(rules, app.preferences.grade)
