"""What the lessons end with: the two settings that save clicks."""

from collections.abc import Callable, Iterator

from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, SMALL
from eightoff.client.ui.screens.help.settings import setting_switch
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Paragraph, Widget
from eightoff.client.ui.words.language import tr


class ShortcutsOffer(Dialog):
    """Explains one-click moves and automatic play. Each stays as it is until it is switched."""

    first_focus = "play"

    def __init__(self, shell: Shell, profile: Profile, play: Callable[[], object]) -> None:
        super().__init__(shell)
        self._profile, self._play = profile, play

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Would you like fewer clicks?"), 620, 250)
        form, profile = Form(rows, 400), self._profile
        yield from setting_switch(form, profile, "one_click")
        text = tr("The card goes up if it can, or else to a column, or else to a cell.")
        yield Paragraph(rows.top(BODY.line, 18), text, BODY, "muted")
        yield from setting_switch(form, profile, "automatic_play")
        text = tr("After each move, the cards that can go up do so by themselves.")
        yield Paragraph(rows.top(BODY.line), text, BODY, "muted")
        footer = Cutter(rows.bottom(CONTROL), 16)
        button, play = footer.right(260), self.then(self._play)
        text = tr("You can change both in Settings.")
        yield Paragraph(footer.rest, text, SMALL, "muted", middle=True)
        yield Button(button, "play", tr("Play a real game"), play, "next", "primary")
