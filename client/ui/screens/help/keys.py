"""The page that F1 shows."""

import sys
from collections.abc import Iterator

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CAPTION, Style
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.widgets import Label, Panel, Widget
from eightoff.client.ui.words.language import tr

_CTRL, _FULL_SCREEN = ("Cmd", "Alt+Enter") if sys.platform == "darwin" else ("Ctrl", "F11")
_TEXT = Style(16.5)


def _columns() -> tuple[dict[str, dict[str, str]], ...]:
    moving = {
        "1–8,  A–H": tr("Pick up or put down: column, cell"),
        tr("Same key"): tr("Make the obvious move"),
        tr("Space"): tr("Put the card in a free cell"),
        "U": tr("Send it up; or all that can go"),
        tr("Arrows"): tr("Move the cursor"),
        "Enter": tr("Pick up or put down at the cursor"),
        "Z,  Y": tr("Undo, redo"),
        "R": tr("Restart the deal"),
    }
    mouse = {
        tr("Click"): tr("Pick up or put down; or drag"),
        tr("Double click"): tr("Send the card up"),
        tr("Right click"): tr("Make the obvious move"),
    }
    offline = {
        "T": tr("Hint; again to make the move"),
        "W": tr("Undo the mistake that lost the game"),
        "N,  O": tr("New game, choose a deal"),
        "P": tr("Pause"),
        f"{_CTRL}+C,  V,  O": tr("Copy, paste or open a board"),
    }
    anywhere = {
        "Esc": tr("Put the card back; menu"),
        "Tab": tr("Next button"),
        "I,  O,  J,  K": tr("In a race: say a phrase"),
        "M": tr("Sound on or off, at the table"),
        _FULL_SCREEN: tr("Full screen"),
        f"{_CTRL}+Q": tr("Quit"),
    }
    return (
        {tr("Moving cards"): moving, tr("Mouse"): mouse},
        {tr("On your own"): offline, tr("General"): anywhere},
    )


class KeysPage(Dialog):
    """Lists the keys and the clicks."""

    first_focus = "close"

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Keys"), 860, 490)
        yield self.close_button(rows)
        for groups, box in zip(_columns(), rows.rest.columns(2, 28), strict=True):
            lines = Cutter(box, 5)
            for heading, keys in groups.items():
                yield caption(lines.top(20), heading)
                for key, effect in keys.items():
                    parts = Cutter(lines.top(28), 12)
                    cap = parts.left(118)
                    yield Panel(cap, "control", 6)
                    yield Label(cap.inset(4, 0), key, CAPTION, align="centre")
                    yield Label(parts.rest, effect, _TEXT)
                lines.top(8)

    def key(self, key: Key) -> bool:
        if key.name == "f1":
            self.back()
        return key.name == "f1"
