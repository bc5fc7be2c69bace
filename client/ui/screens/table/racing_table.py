"""What a table has more in a race, in a room or offline."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Cutter
from eightoff.client.ui.art.theme import GAP
from eightoff.client.ui.parts import banners
from eightoff.client.ui.parts.lanes import lanes
from eightoff.client.ui.parts.standings import RacerLine
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.table.table import BUTTON, TableScreen
from eightoff.client.ui.toolkit.dialogs import Confirm
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.i18n.language import Phrase

_LINGER_SECONDS = 2


class RacingTable(TableScreen):
    """A table with lanes and banners at its side, at which one can give up."""

    def __init__(self, shell: Shell, go: Navigation, profile: Profile) -> None:
        super().__init__(shell, go, profile)
        self.banners = banners.Banners(shell)

    @property
    def lingering(self) -> bool:
        """Whether a race's results should wait a moment for the last cards to land."""
        return self.won and (self.won_at is None or self.shell.now < self.won_at + _LINGER_SECONDS)

    def call_out(self, news: Phrase, colour: int | None) -> None:
        if self.playable and self.profile.preferences.banners:
            self.banners.call_out(news, colour)

    def update(self) -> None:
        self.banners.update()
        super().update()

    def race_panel(
        self,
        rows: Cutter,
        everyone: list[RacerLine],
        give_up: Callable[[], object],
        more: Callable[[Cutter], Iterable[Widget]] = lambda _: (),
    ) -> Iterator[Widget]:
        """All that is under the clock in a race. `more` may cut what it needs from the lanes."""
        yield from self.counters(rows.top(44, 4))
        yield Panel(rows.top(1), "line", 0)
        left, right = rows.bottom(BUTTON).columns(2, GAP)
        buttons = self.move_buttons(rows)
        yield from more(rows)
        yield from self.banners.widgets(rows.bottom(banners.HEIGHT))
        yield from lanes(rows.rest, everyone)
        yield from buttons
        ask = partial(self.ask_to_give_up, give_up)
        yield Button(left, "give up", tr("Give up"), ask, "flag", enabled=self.playable)
        yield Button(right, "menu", tr("Menu"), self.back, "menu")

    @property
    def is_the_one_attempt(self) -> bool:
        """Then a stray Enter must not give it up."""
        return False

    def giving_up_means(self) -> str:
        return tr(
            "You will be ranked by the cards that you have up, and then by who got there first."
        )

    def ask_to_give_up(self, give_up: Callable[[], object]) -> None:
        text = self.giving_up_means()
        heading, destructive = tr("Give up this race?"), self.is_the_one_attempt
        Confirm(self.shell, heading, text, tr("Give up"), give_up, destructive=destructive).open()

    def key(self, key: Key) -> bool:
        if key.name != "r":
            return super().key(key)
        self._ask_to_restart()
        self.focus.id = ""
        return True

    def _ask_to_restart(self) -> None:
        """Since its key lies next to those of the cells."""
        if self.playable and self.undo_allowed and self.game.can_undo:
            text = tr("The cards go back to the start, and the clock runs on.")
            heading = tr("Restart the deal?")
            Confirm(self.shell, heading, text, tr("Restart"), self.restart, destructive=True).open()
        else:
            self.restart()
