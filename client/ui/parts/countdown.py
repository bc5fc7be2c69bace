"""The last seconds before a race's cards are shown."""

from collections.abc import Iterable, Iterator
from math import ceil

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, DISPLAY, HEADING
from eightoff.client.ui.system.sounds import Sounds
from eightoff.client.ui.toolkit.widgets import Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.protocol.messages import COUNTDOWN_SECONDS


class Countdown:
    """Counts aloud and on the screen."""

    def __init__(self, sounds: Sounds) -> None:
        self._sounds = sounds
        self._count = 0

    def follow(self, seconds_left: float | None) -> bool:
        """`None` once the race is on. Says whether the count has changed."""
        count = 0 if seconds_left is None else max(ceil(seconds_left), 1)
        changed, self._count = count != self._count, count
        if changed and count <= COUNTDOWN_SECONDS:
            self._sounds.play("tick" if count else "go")
        return changed

    def panel(self, board: Box, notes: Iterable[str]) -> Iterator[Widget]:
        note = ", ".join(filter(None, notes))
        panel = board.centred(380, 250 if note else 180)
        rows = Cutter(panel.inset(20))
        yield Panel(panel, "dialog", 16)
        yield Label(rows.top(36), tr("Get ready"), HEADING, align="centre")
        yield Label(rows.top(100), str(self._count), DISPLAY, "accent", "centre")
        yield Paragraph(rows.rest, note, BODY, "muted", "centre")
