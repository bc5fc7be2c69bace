"""The news of a race, in its own place beside the table."""

from collections import deque
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import Style, Tone
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Block, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import say
from eightoff.shared.i18n.language import Phrase

HEIGHT = 54
_SHOWN_SECONDS, _MOST_WAITING = 4, 3
_TEXT = Style(16, "Semibold")


class _Line(NamedTuple):
    text: str
    ink: Tone | int


class Banners:
    """Shows them one at a time, each with the colour of whom it is about."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.shown: _Line | None = None
        self._waiting: deque[_Line] = deque(maxlen=_MOST_WAITING)
        self._since = -inf

    def say(self, text: str, ink: Tone | int) -> None:
        self._waiting.append(_Line(text, ink))

    def call_out(self, news: Phrase, colour: int | None) -> None:
        self.say(say(news), "bad" if colour is None else colour)
        self._shell.sounds.play("news")

    def update(self) -> None:
        if self.shown is None or self._shell.now >= self._since + _SHOWN_SECONDS:
            self.shown = self._waiting.popleft() if self._waiting else None
            self._since = self._shell.now

    def widgets(self, box: Box) -> Iterator[Widget]:
        if self.shown:
            parts = Cutter(box.inset(8, 5), 8)
            yield Panel(box, "control", 9)
            yield Block(parts.left(8), self.shown.ink, 4)
            yield Paragraph(parts.rest, self.shown.text, _TEXT, middle=True)
