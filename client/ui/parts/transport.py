"""The buttons and keys that play, pause and step, wherever moves are shown."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.table.playback import Playback
from eightoff.client.ui.art.theme import GAP
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.widgets import Button, Widget

WIDTH = 164


class Transport(NamedTuple):
    """The controls of something that plays."""

    playing: bool
    toggle: Callable[[], object]
    step_by: Callable[[int], object]

    @staticmethod
    def of(playback: Playback, now: float) -> "Transport":
        return Transport(playback.playing, partial(playback.toggle, now), playback.step_by)

    def buttons(self, box: Box) -> Iterator[Widget]:
        parts, width = Cutter(box, GAP), box.w / 4
        earlier, later = parts.left(width), parts.right(width)
        icon = "pause" if self.playing else "play"
        yield Button(earlier, "earlier", "", partial(self.step_by, -1), "back")
        yield Button(parts.rest, "play", "", self.toggle, icon, "primary")
        yield Button(later, "later", "", partial(self.step_by, 1), "next")

    def key(self, key: Key) -> bool:
        match key.name:
            case "space":
                self.toggle()
            case "left" | "right":
                self.step_by(-1 if key.name == "left" else 1)
            case _:
                return False
        return True
