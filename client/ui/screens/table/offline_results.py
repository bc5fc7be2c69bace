"""The results of an offline race."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, TITLE
from eightoff.client.ui.parts.results_table import outcome_in, results_table
from eightoff.client.ui.parts.standings import recorded_lines
from eightoff.client.ui.parts.story import story_panel
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.rivalry.sending import SendPage, share_button
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_recording, describe_try, dotted
from eightoff.shared.race.challenge import can_challenge
from eightoff.shared.race.review import story_in
from eightoff.shared.race.summing_up import placings_in, recap_of


class OfflineResults(Screen):
    """At once, since it is known how the rivals will end."""

    first_focus = "again"

    def __init__(
        self, shell: Shell, go: Navigation, profile: Profile, dealer: Dealer, solitaire: Solitaire
    ) -> None:
        super().__init__(shell)
        self._go, self._profile, start = go, profile, solitaire.game.start
        self._again = partial(dealer.position, start, solitaire.number, solitaire.rivals)
        self._recording = solitaire.recording(profile.name)
        self._lines = list(recorded_lines(self._recording))
        self._story, self._answer = story_in(self._recording), solitaire.answer(profile.name)
        self._recap = recap_of(placings_in(self._recording), self._story)
        self._scroll = Scroll()

    @property
    def title(self) -> str:
        try_number = self._answer.try_number if self._answer else 0
        return dotted(outcome_in(self._recording), describe_try(try_number))

    def build(self, area: Box) -> Iterator[Widget]:
        page = page_of(area)
        header, footer = Cutter(page.top(84).inset(6, 2)), Cutter(page.bottom(48), 12)
        yield Label(header.top(50), self.title, TITLE)
        yield Label(header.rest, describe_recording(self._recording), BODY, "muted")
        below = page.bottom(220)
        yield from results_table(page.rest, self._lines, self._scroll)
        yield Panel(below)
        yield from story_panel(below.inset(16, 12), self._lines, self._recap, self._story)
        yield Button(footer.left(120), "back", tr("Back"), self.back, "back")
        review = partial(self._go.review, self._recording, partial(self.shell.show, self))
        yield Button(footer.left(150), "review", tr("Review"), review, "chart")
        if answer := self._answer:
            send = SendPage(self.shell, answer).open
            yield Button(
                footer.right(240), "again", tr("Send your answer"), send, "copy", "primary"
            )
            retry = partial(self._go.challenged, answer.as_it_was_sent)
            yield Button(footer.right(180), "same", tr("Try again"), retry, "restart")
            return
        other, choose = footer.right(170), self._go.offline_race
        yield Button(footer.right(210), "same", tr("Same deal again"), self._again, "restart")
        if can_challenge(self._recording):
            yield share_button(
                footer.right(220), self.shell, self._profile, won=lambda: self._recording
            )
        yield Button(other, "again", tr("New race"), choose, "plus", "primary")

    def back(self) -> None:
        self._go.home()
