"""Dialogs: the frame that they share, and those that serve any screen."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from eightoff.client.table.geometry import Box, Cutter, Point
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, HEADING, STRONG
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen
from eightoff.client.ui.toolkit.widgets import (
    Button,
    Label,
    Panel,
    Paragraph,
    Scroll,
    Scroller,
    Widget,
)
from eightoff.client.ui.words.language import tr

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

Option = tuple[str, str, str, Callable[[], object]]  # a name, a text, an icon and an action
_PADDING, _HEADER = 28, 48
_MOST_OPTIONS = 11


class Dialog(Screen):
    def frame(
        self, area: Box, title: str, width: float, height: float
    ) -> tuple[list[Widget], Cutter]:
        """The panel with its title, and the room inside it, which has the size asked for."""
        box = area.centred(width + 2 * _PADDING, height + 2 * _PADDING + _HEADER)
        rows = Cutter(box.inset(_PADDING), GAP)
        return [Panel(box, "dialog", 16), Label(rows.top(32, _HEADER - 32), title, HEADING)], rows

    def close_button(self, rows: Cutter) -> Button:
        box = Cutter(rows.bottom(CONTROL)).right(160)
        return Button(box, "close", tr("Close"), self.back, kind="primary")

    def back(self) -> None:
        if self in self.app.dialogs:
            self.app.dialogs.remove(self)

    def then(self, action: Callable[[], object]) -> Callable[[], None]:
        """An action that first closes the dialog."""

        def close_and_act() -> None:
            self.back()
            action()

        return close_and_act


class Message(Dialog):
    first_focus = "close"

    def __init__(self, app: "App", heading: str, text: str) -> None:
        super().__init__(app)
        self.heading, self.text = heading, text

    def build(self, area: Box) -> Iterator[Widget]:
        height = len(self.app.painter.wrap(self.text, BODY, 460)) * BODY.line
        frame, rows = self.frame(area, self.heading, 460, height + 24 + CONTROL)
        yield from frame
        yield Paragraph(rows.top(height), self.text)
        yield from self.buttons(rows)

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        yield self.close_button(rows)


class Saved(Message):
    """Says where files have been put, and offers to show them."""

    def __init__(self, app: "App", heading: str, text: str, folder: Path) -> None:
        super().__init__(app, heading, text)
        self._folder = folder

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        box = Cutter(rows.rest).bottom(CONTROL)._replace(w=220)
        # In a thread, since some systems wait for the file manager.
        show = partial(
            self.app.errands.submit, click.launch, str(self._folder), then=Future.exception
        )
        yield Button(box, "folder", tr("Open the folder"), show, "folder")
        yield self.close_button(rows)


class Confirm(Message):
    first_focus = "yes"

    def __init__(
        self,
        app: "App",
        heading: str,
        text: str,
        yes: str,
        action: Callable[[], object],
        *,
        grave: bool = False,
        only_while: Callable[[], object] = lambda: True,
    ) -> None:
        """If it is `grave`, a stray Enter says no."""
        super().__init__(app, heading, text)
        self._yes, self._action, self._only_while = yes, action, only_while
        if grave:
            self.focus.id = "no"

    def update(self) -> None:
        if not self._only_while():
            self.back()

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        left, right = rows.bottom(CONTROL).columns(2, GAP)
        yield Button(left, "no", tr("Cancel"), self.back)
        yield Button(right, "yes", self._yes, self.then(self._action), kind="primary")


class OptionList(Dialog):
    """A short menu."""

    def __init__(
        self, app: "App", heading: str, entries: Sequence[Option], also_closed_by: str = ""
    ) -> None:
        super().__init__(app)
        self._heading, self._entries = heading, entries
        self._also_closed_by = also_closed_by
        self._scroll, self._panel = Scroll(), Box(0, 0, 0, 0)
        self.focus.id = entries[0][0]

    def build(self, area: Box) -> Iterator[Widget]:
        entries, painter = self._entries, self.app.painter
        window = self._scroll.window(len(entries), _MOST_OPTIONS)
        widest = max(painter.text_width(text, STRONG) for _, text, _, _ in entries) + 80
        height = len(window) * (CONTROL + GAP) - GAP
        frame, rows = self.frame(area, self._heading, min(max(widest, 360), 640), height)
        yield from frame
        self._panel = frame[0].box
        corner = Box(self._panel.right - 46, self._panel.y + 10, 36, 36)
        yield Button(corner, "dismiss", "", self.back, "close", "quiet")
        list_box = rows.rest._replace(w=rows.rest.w + 14)
        yield Scroller(list_box, "options", self._scroll, window, len(entries))
        for name, text, icon, action in (entries[index] for index in window):
            yield Button(rows.top(CONTROL), name, text, self.then(action), icon, shortcut=" ")

    def key(self, key: Key) -> bool:
        names = [name for name, *_ in self._entries]
        if key.name in ("up", "down") and self.focus.id in names:
            index = names.index(self.focus.id) + (1 if key.name == "down" else -1)
            index = min(max(index, 0), len(names) - 1)
            self.focus.id = names[index]
            self._scroll.first = max(min(self._scroll.first, index), index - _MOST_OPTIONS + 1)
        elif key.name and key.name == self._also_closed_by:
            self.back()
        else:
            return False
        return True

    def press(self, point: Point, *, right: bool) -> None:
        if not self._panel.holds(point):
            self.back()


class Prompt(Dialog):
    first_focus = "text"

    def __init__(
        self,
        app: "App",
        heading: str,
        text: str,
        limit: int,
        done: Callable[[str], object],
        yes: str = "",
    ) -> None:
        super().__init__(app)
        self._heading, self._line, self._yes = heading, TextLine(text, limit), yes or tr("Save")
        self._line.select_all()
        self._submit = self.then(lambda: done(self._line.text))

    def build(self, area: Box) -> Iterator[Widget]:
        frame, rows = self.frame(area, self._heading, 560, 2 * CONTROL + 20)
        yield from frame
        yield Field(rows.top(CONTROL), "text", self._line, submit=self._submit)
        cancel, save = rows.bottom(CONTROL).columns(2, GAP)
        yield Button(cancel, "cancel", tr("Cancel"), self.back)
        yield Button(save, "save", self._yes, self._submit, kind="primary")
