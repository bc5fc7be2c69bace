"""The review of a recording: an overview and a replay, and the ways on from them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, SMALL, TITLE
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.dealing.race_files import save_race
from eightoff.client.ui.screens.review.analysis import Analysis
from eightoff.client.ui.screens.review.overview import Overview
from eightoff.client.ui.screens.review.replay import Replay
from eightoff.client.ui.screens.rivalry.sending import challenge_button
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_recording
from eightoff.shared.race.challenge import can_challenge

Tab = Literal["overview", "replay"]


class Review(Screen):
    """Switches between the overview and the replay."""

    first_focus = "tab"

    def __init__(
        self,
        shell: Shell,
        profile: Profile,
        dealer: Dealer,
        analysis: Analysis,
        way_back: Callable[[], object],
    ) -> None:
        super().__init__(shell)
        self.analysis, self._profile, self._dealer = analysis, profile, dealer
        self.tab: Tab = "overview"
        self.overview = Overview(analysis, self._show)
        self.replay = Replay(shell, dealer, analysis)
        self._way_back = way_back
        race = analysis.recording
        self._own_win = can_challenge(race) and (
            race.players[race.owner or 0].name == profile.name or profile.library.has(race)
        )

    @property
    def title(self) -> str:
        return tr("Review")

    @property
    def animating(self) -> bool:
        return self.tab == "replay" and self.replay.animating

    def update(self) -> None:
        if self.tab == "replay":
            self.replay.update()
        self.analysis.work_on(
            self.replay.players if self.tab == "replay" else [self.overview.player]
        )

    def build(self, area: Box) -> Iterator[Widget]:
        shell, recording = self.shell, self.analysis.recording
        page = page_of(area, most=(1600, 1000))
        header, footer = Cutter(page.top(CONTROL).inset(6, 0), 20), Cutter(page.bottom(CONTROL), 12)
        tabs: dict[Tab, str] = {"overview": tr("Overview"), "replay": tr("Replay")}
        yield Choice(header.right(250), "tab", tabs, self.tab, self._switch)
        yield Label(header.left(shell.painter.text_width(self.title, TITLE) + 2), self.title, TITLE)
        yield Label(
            header.rest._replace(y=header.rest.y + 5), describe_recording(recording), BODY, "muted"
        )
        yield from (self.replay if self.tab == "replay" else self.overview).build(page.rest)
        yield Button(footer.left(130), "back", tr("Back"), self.back, "back")
        race = partial(self._dealer.ghosts, recording)
        yield Button(footer.right(240), "ghosts", tr("Race it again"), race, "ghost", "primary")
        save = partial(save_race, shell, recording)
        yield Button(footer.right(200), "save", tr("Save as a file"), save, "folder")
        if self.tab == "overview" and self._own_win:
            yield challenge_button(footer.right(220), shell, self._profile, lambda: recording)
        if self.tab == "replay":
            yield Label(
                footer.rest, tr("Space plays; the arrow keys step."), SMALL, "muted", "centre"
            )

    def key(self, key: Key) -> bool:
        return self.tab == "replay" and self.replay.key(key)

    def back(self) -> None:
        self._way_back()

    def _switch(self, tab: Tab) -> None:
        self.tab = tab
        if tab == "replay":
            self.focus.id = "scrubber"
            self.replay.follow(self.overview.player)

    def _show(self, time_ms: float, step: int | None) -> None:
        self._switch("replay")
        self.replay.seek(time_ms, step)
