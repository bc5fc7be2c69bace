"""The page with the player's rivals and challenges."""

from collections.abc import Iterator

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP
from eightoff.client.ui.screens.rivalry.challenges import ChallengeList
from eightoff.client.ui.screens.rivalry.friends import FriendList
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Widget
from eightoff.client.ui.words.language import tr


class RivalsPage(Dialog):
    """Opens on the challenges if one is waiting, or if there are no rivals yet."""

    first_focus = "close"

    def __init__(self, shell: Shell, friends: FriendList, challenges: ChallengeList) -> None:
        super().__init__(shell)
        self._friends, self._challenges = friends, challenges
        waiting = any(listing.state == "waiting" for listing in challenges.listed)
        self.tab = "challenges" if waiting or not friends.all else "rivals"
        self._covered = False

    def update(self) -> None:
        covered = self.shell.front is not self
        if self._covered and not covered:  # by a challenge or an answer that may have been new
            self._challenges.read()
            self._friends.read(self._friends.chosen_name)
        self._covered = covered

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Rivals and challenges"), 860, 500)
        yield self.tabs(rows, {"rivals": tr("Rivals"), "challenges": tr("Challenges")}, 320)
        footer = Cutter(rows.bottom(CONTROL, 14), GAP)
        close = self.close_button(Cutter(footer.right(160)))
        part = self._friends if self.tab == "rivals" else self._challenges
        yield from part.build(rows.rest, footer)
        yield close

    def key(self, key: Key) -> bool:
        if used := key == Key("v", ctrl=True):
            self._challenges.paste()
        return used
