"""The results of an offline race."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, TITLE
from eightoff.client.ui.parts.results_table import outcome, results_table
from eightoff.client.ui.parts.standings import recorded_entries
from eightoff.client.ui.screens.dealing.dealer import Dealing
from eightoff.client.ui.screens.dealing.rivals import ChooseRivals
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.screen import Screen
from eightoff.client.ui.toolkit.widgets import Button, Label, Scroll, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_recording

if TYPE_CHECKING:
    from eightoff.client.ui.app import App


class OfflineResults(Screen):
    """At once, since it is known how the rivals will end."""

    first_focus = "again"

    def __init__(self, app: "App", solitaire: Solitaire) -> None:
        super().__init__(app)
        self._solitaire = solitaire
        self._recording = solitaire.recording(app.profile.name)
        self._entries = recorded_entries(self._recording)
        self._scroll = Scroll()

    @property
    def title(self) -> str:
        return outcome(self._entries)

    def build(self, area: Box) -> Iterator[Widget]:
        app, page, solitaire = self.app, page_of(area), self._solitaire
        header, footer = Cutter(page.top(84).inset(6, 2)), Cutter(page.bottom(48), 12)
        yield Label(header.top(50), self.title, TITLE)
        yield Label(header.rest, describe_recording(self._recording), BODY, "muted")
        yield from results_table(page.rest, self._entries, self._scroll)
        yield Button(footer.left(130), "back", tr("Back"), self.back, "back")
        review = partial(app.review, self._recording, partial(app.show, self))
        yield Button(footer.left(170), "review", tr("Review"), review, "chart")
        again = partial(
            Dealing(app).position, solitaire.game.start, solitaire.number, solitaire.rivals
        )
        other = footer.right(200)
        yield Button(footer.right(220), "same", tr("Same deal again"), again, "restart")
        yield Button(
            other, "again", tr("New race"), lambda: app.open(ChooseRivals(app)), "plus", "primary"
        )
