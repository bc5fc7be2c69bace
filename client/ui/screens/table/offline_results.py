"""The results of an offline race."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, TITLE
from eightoff.client.ui.parts.results_table import outcome, results_table
from eightoff.client.ui.parts.standings import recorded_entries
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_recording


class OfflineResults(Screen):
    """At once, since it is known how the rivals will end."""

    first_focus = "again"

    def __init__(
        self, shell: Shell, go: Navigation, dealer: Dealer, solitaire: Solitaire, name: str
    ) -> None:
        super().__init__(shell)
        self._go, start = go, solitaire.game.start
        self._again = partial(dealer.position, start, solitaire.number, solitaire.rivals)
        self._recording = solitaire.recording(name)
        self._entries = list(recorded_entries(self._recording))
        self._scroll = Scroll()

    @property
    def title(self) -> str:
        return outcome(self._entries)

    def build(self, area: Box) -> Iterator[Widget]:
        page = page_of(area)
        header, footer = Cutter(page.top(84).inset(6, 2)), Cutter(page.bottom(48), 12)
        yield Label(header.top(50), self.title, TITLE)
        yield Label(header.rest, describe_recording(self._recording), BODY, "muted")
        yield from results_table(page.rest, self._entries, self._scroll)
        yield Button(footer.left(130), "back", tr("Back"), self.back, "back")
        review = partial(self._go.review, self._recording, partial(self.shell.show, self))
        yield Button(footer.left(170), "review", tr("Review"), review, "chart")
        other, choose = footer.right(200), partial(self._go.open, "rivals")
        yield Button(footer.right(220), "same", tr("Same deal again"), self._again, "restart")
        yield Button(other, "again", tr("New race"), choose, "plus", "primary")

    def back(self) -> None:
        self._go.home()
