"""Choosing whom to race offline: bots, or the ghosts of a recording."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from eightoff.client.bots.opponents import ghosts
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import CONTROL, SMALL, Tone
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import exact_time, say, tr
from eightoff.client.ui.words.race_text import describe_variant, level_names, level_time
from eightoff.shared.engine.deals import deal, parse_deal_number
from eightoff.shared.errors import InputError
from eightoff.shared.race.recording import Recording
from eightoff.shared.solver.solving import solve

_GLANCE = 300  # positions: as many as the solver may try between two keys


class OfflineRaceForm(Dialog):
    """Sets up an offline race."""

    first_focus = "race"

    def __init__(
        self, shell: Shell, profile: Profile, dealer: Dealer, open_games: Callable[[], object]
    ) -> None:
        super().__init__(shell)
        self._profile, self._dealer, self._open_games = profile, dealer, open_games
        self._count, self._level = profile.preferences.bots, profile.preferences.level
        self._typed, self._read = TextLine(limit=24), ""
        self._number: int | None = None
        self._best: Recording | None = None
        self._problem: InputError | None = None
        self._lost = False

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Race the computer"), 600, 312)
        form = Form(rows, 130, height=40)
        counts = {count: str(count) for count in range(6)}
        yield from form.choice("count", tr("Opponents"), counts, *self.bound("_count"))
        yield from form.choice("level", tr("Level"), level_names(), *self.bound("_level"))
        yield Label(form.note(22), level_time(self._level).capitalize(), SMALL, "muted")
        yield from form.deal(self._typed, self._race)
        note, tone = self._note()
        yield Paragraph(form.note(40), note, SMALL, tone)
        box, text = rows.top(CONTROL, 22), tr("Start the race")
        yield from self.cancel_or(box, "race", text, self._race, icon="play", enabled=self._ready)
        earlier = tr("Race an earlier game instead")
        yield Button(rows.top(CONTROL), "earlier", earlier, self._open_games, "ghost", "quiet")

    @property
    def _ready(self) -> bool:
        return not self._problem and bool(self._count or self._best)

    def _note(self) -> tuple[str, Tone]:
        if self._problem:
            return say(self._problem), "bad"
        if self._best:
            time = exact_time(self._best.players[0].time_ms)
            return tr("You also race a replay of your best time, {time}.", time=time), "good"
        if self._lost:
            return tr("This deal cannot be won. The most cards up will win the race."), "bad"
        if not self._count:
            return tr("Choose some opponents, or type a deal that you have won."), "bad"
        if variant := describe_variant(self._profile.preferences.rules):
            return tr("With the rules that you last chose: {rules}.", rules=variant), "muted"
        return tr("Type a deal that you have won, to race a replay of your best time."), "muted"

    def update(self) -> None:
        if self._typed.text != self._read:
            self._read, self._number, self._best, self._problem = self._typed.text, None, None, None
            self._lost, rules = False, self._profile.preferences.rules
            try:
                if self._read.strip():
                    self._number = parse_deal_number(self._read)
                    self._best = self._profile.library.best(self._number, rules)
                    self._lost = solve(deal(self._number, rules), budget=_GLANCE).verdict == "lost"
            except InputError as error:
                self._problem = error

    def _race(self) -> None:
        rules = self._profile.preferences.rules
        if not self._ready:
            return
        self._profile.prefer(bots=self._count, level=self._level)
        dealer = replace(self._dealer, bots=[self._level] * self._count)
        if self._number:
            best = ghosts(self._best) if self._best else ()
            dealer.position(deal(self._number, rules), self._number, best)
        else:
            dealer.random(rules, self._profile.preferences.grade)
