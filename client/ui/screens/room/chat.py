"""A room's chat, and its ready-made phrases."""

from collections.abc import Iterator, Sequence
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP, Style
from eightoff.client.ui.parts.standings import dot
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll, Scroller
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import as_read, phrases
from eightoff.shared.protocol.messages import Said
from eightoff.shared.text import clean

_CHAT, _SPEAKER, _PHRASE = Style(16.5), Style(16.5, "Semibold"), Style(14)
_DOT = 20  # the room that a speaker's colour takes before the name
_PHRASE_KEYS = "iojk"  # they lie on the keyboard as their buttons do beside the table


def phrase_buttons(boxes: Sequence[Box], visit: Visit) -> Iterator[Widget]:
    for box, key, (sent, shown) in zip(boxes, _PHRASE_KEYS, phrases().items(), strict=True):
        yield Button(box, f"phrase {key}", shown, partial(visit.say, sent), style=_PHRASE)


def say_by_key(key: Key, visit: Visit) -> bool:
    """Says whether it was a phrase's key."""
    sent = dict(zip(_PHRASE_KEYS, phrases(), strict=True)).get(key.name)
    if sent and not (key.ctrl or key.alt):
        visit.say(sent)
        return True
    return False


class Chat:
    """The panel with what has been said, and the ways to say more."""

    def __init__(self, shell: Shell, visit: Visit) -> None:
        self._shell, self._visit, self._scroll = shell, visit, Scroll()

    def build(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        rows = Cutter(box.inset(12), 6)
        entry, ready_made = rows.bottom(36), rows.bottom(28)
        painter, inner = self._shell.painter, rows.rest
        colours = {seat.player: seat.colour for seat in self._visit.session.seats}
        lines: list[tuple[Said | None, float, str]] = []
        for said in self._visit.session.chat:
            indent = min(_DOT + painter.text_width(said.name, _SPEAKER) + 2, inner.w / 3)
            for number, line in enumerate(
                painter.wrap(as_read(said), _CHAT, inner.w - indent - 22)
            ):
                lines.append((None if number else said, indent, line))
        pitch = painter.shown(_CHAT).line
        window = self._scroll.window(len(lines), int(inner.h / pitch))
        yield Scroller(inner, "history", self._scroll, window, len(lines), backwards=True)
        history = Cutter(inner)
        for index in window:
            begun, indent, line = lines[-1 - index]
            parts = Cutter(history.bottom(pitch), GAP)
            speaker = Cutter(parts.left(indent))
            if begun:
                if begun.player in colours:
                    yield dot(speaker.left(14, _DOT - 14), colours[begun.player])
                yield Label(speaker.rest, begun.name, _SPEAKER)
            yield Label(parts.rest, line, _CHAT)
        yield from phrase_buttons(ready_made.columns(len(_PHRASE_KEYS), 6), self._visit)
        yield Field(entry, "chat", self._visit.draft, tr("Say something…"), self._say)

    def _say(self) -> None:
        draft = self._visit.draft
        if clean(draft.text):
            self._visit.say(draft.text)
            draft.set("")
            self._scroll.first = 0
