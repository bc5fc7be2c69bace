"""The review of a recording: its three pages, and the ways on from them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, SMALL, TITLE
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.dealing.race_files import save_race
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.review.analysis import Analysis
from eightoff.client.ui.screens.review.costliest import Costliest
from eightoff.client.ui.screens.review.overview import Overview
from eightoff.client.ui.screens.review.replay import Replay
from eightoff.client.ui.screens.rivalry.sending import share_button
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import deal_of, describe_recording
from eightoff.shared.coaching.costly_moves import CostlyMove
from eightoff.shared.engine.game import Game
from eightoff.shared.race.challenge import can_challenge

Tab = Literal["moves", "overview", "replay"]


class Review(Screen):
    """Switches between the costliest moves, the overview and the replay."""

    first_focus = "play"  # so that Space and the arrow keys go to the board

    def __init__(
        self,
        shell: Shell,
        go: Navigation,
        profile: Profile,
        dealer: Dealer,
        analysis: Analysis,
        way_back: Callable[[], object],
    ) -> None:
        super().__init__(shell)
        self.analysis, self._profile, self._dealer = analysis, profile, dealer
        self._go = go
        # Under the variants there is seldom a costly move to open on.
        self.tab: Tab = "moves" if analysis.recording.rules.standard_but_for_cells else "overview"
        self.costliest = Costliest(shell, analysis, self._choose, self._try_out)
        self.overview = Overview(analysis, self._show)
        self.replay = Replay(shell, dealer, analysis, self._explain)
        self._way_back = way_back
        race = analysis.recording
        # A daily race is no challenge, which would show its cards to those who have yet to play.
        self._own_win = (
            can_challenge(race)
            and bool(deal_of(race))
            and (race.players[race.owner or 0].name == profile.name or profile.library.has(race))
        )

    @property
    def title(self) -> str:
        return tr("Review")

    @property
    def animating(self) -> bool:
        if self.tab == "moves":
            return self.costliest.animating
        return self.tab == "replay" and self.replay.animating

    def update(self) -> None:
        players = [self.overview.player]
        if self.tab == "moves":
            self.costliest.update()
        elif self.tab == "replay":
            self.replay.update()
            players = self.replay.players
        self.analysis.work_on(players, chart_first=self.tab != "moves")

    def carry_on_from(self, earlier: "Review") -> None:
        """Which was of the same race before it had ended. The reader keeps their place."""
        player, analysis = earlier.overview.player, self.analysis
        if player < len(analysis.recording.players):
            self._choose(player)
            self._switch(earlier.tab)
            if analysis.adopt(earlier.analysis, player) and earlier.costliest.shown:
                self.costliest.show(earlier.costliest.shown)

    def build(self, area: Box) -> Iterator[Widget]:
        shell, recording = self.shell, self.analysis.recording
        page = page_of(area, most=(1600, 1000))
        header, footer = Cutter(page.top(CONTROL).inset(6, 0), 20), Cutter(page.bottom(CONTROL), 12)
        tabs: dict[Tab, str] = {
            "moves": tr("Costly moves"),
            "overview": tr("Overview"),
            "replay": tr("Replay"),
        }
        yield Choice(header.right(350), "tab", tabs, self.tab, self._switch)
        yield Label(header.left(shell.painter.text_width(self.title, TITLE) + 2), self.title, TITLE)
        yield Label(
            header.rest._replace(y=header.rest.y + 5), describe_recording(recording), BODY, "muted"
        )
        pages: dict[Tab, Costliest | Overview | Replay] = {
            "moves": self.costliest,
            "overview": self.overview,
            "replay": self.replay,
        }
        yield from pages[self.tab].build(page.rest)
        yield Button(footer.left(130), "back", tr("Back"), self.back, "back")
        race = partial(self._dealer.ghosts, recording)
        yield Button(footer.right(240), "ghosts", tr("Race a replay"), race, "ghost")
        save = partial(save_race, shell, recording)
        yield Button(footer.right(200), "save", tr("Save as a file"), save, "folder")
        if self.tab != "replay" and self._own_win:
            yield share_button(footer.right(220), shell, self._profile, won=lambda: recording)
        if self.tab == "replay":
            keys = tr("Space plays, the arrow keys step, and with Shift they find a costly move.")
            yield Paragraph(footer.rest, keys, SMALL, "muted", "centre", middle=True)

    def key(self, key: Key) -> bool:
        if self.tab == "moves":
            return self.costliest.key(key)
        return self.tab == "replay" and self.replay.key(key)

    def back(self) -> None:
        self._way_back()

    def _switch(self, tab: Tab) -> None:
        self.tab = tab
        if tab == "replay":
            self.focus.id = "scrubber"
            self.replay.follow(self.overview.player)
        elif tab == "moves":
            self.costliest.follow(self.overview.player)

    def _choose(self, player: int) -> None:
        self.overview.player = player
        self.costliest.follow(player)

    def _explain(self, player: int, costly: CostlyMove) -> None:
        self._choose(player)
        self._switch("moves")
        self.costliest.show(costly)

    def _try_out(self, costly: CostlyMove) -> None:
        """On a board with no number, which the statistics leave out.

        Any cards that must go up first have done so, so that the hint is the move that matters.
        """
        *ups, _ = costly.better_moves
        game = Game.begin(costly.position.play(*ups))
        self._go.play(Solitaire(game, helped=True), hinting=costly.line[len(ups) :])

    def _show(self, time_ms: float, step: int | None) -> None:
        self._switch("replay")
        self.replay.seek(time_ms, step)
