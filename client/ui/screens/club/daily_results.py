"""The day's standings, after one's attempt at a club's daily race."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, TITLE
from eightoff.client.ui.parts.results_table import results_table
from eightoff.client.ui.parts.standings import connection_notice, live_lines
from eightoff.client.ui.parts.story import story_panel
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.room import RoomScreen
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.progress_text import day_name
from eightoff.client.ui.words.race_text import dotted


class DailyResults(RoomScreen):
    """It also shows for the moment that it may take to deal."""

    first_focus = "review"

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell, go, visit)
        self._scroll = Scroll()

    @property
    def title(self) -> str:
        return say(self.session.friendly.title) if self.room.race else tr("Get ready")

    def build(self, area: Box) -> Iterator[Widget]:
        page, race = page_of(area), self.room.race
        header, footer = Cutter(page.top(84).inset(6, 2)), Cutter(page.bottom(48), 12)
        yield Label(header.top(50), self.title, TITLE)
        day = day_name(date.fromisoformat(self.room.daily))
        yield Label(header.rest, dotted(tr("The daily race"), day), BODY, "muted")
        yield Button(footer.left(240), "leave", tr("Back to the club"), self.back, "back")
        if race is None:
            return
        everyone = live_lines(self.session)
        if race.recap and race.story:
            yield Panel(story := page.bottom(200))
            yield from story_panel(story.inset(16, 12), everyone, race.recap, race.story)
        yield from results_table(page.rest, everyone, self._scroll)
        review = partial(self.visit.files.review, race.number)
        yield Button(
            footer.right(250), "review", tr("Learn from your game"), review, "chart", "primary"
        )
        if lines := self.session.friendly.for_chat:
            yield self.share_button(footer.right(220), lines)
        yield from connection_notice(self.session, footer.left(190).inset(0, 7))

    def back(self) -> None:
        self.go.leave_room()
