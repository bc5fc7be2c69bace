"""Dialogs: the frame that they share, and those that serve any screen."""

import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from eightoff.client.table.geometry import Box, Cutter, Point
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, HEADING, STRONG
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.system.background import in_a_thread
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.scrolling import Scroll, Scroller
from eightoff.client.ui.toolkit.widgets import (
    Button,
    ButtonKind,
    Choice,
    Label,
    Panel,
    Paragraph,
    Widget,
)
from eightoff.client.ui.words.language import tr

_PADDING, _HEADER = 28, 48
_MOST_OPTIONS = 11


class Option(NamedTuple):
    """Something to choose, which is shown as a button."""

    id: str
    text: str
    icon: str
    action: Callable[[], object]


class Dialog(Screen):
    """A screen that opens over another."""

    expanded = False  # its rare options are shown

    def frame(self, area: Box, title: str, w: float, h: float) -> Generator[Widget, None, Cutter]:
        """Yields the panel and its title. Returns the room inside, which has the size asked for."""
        box = area.centred(w + 2 * _PADDING, h + 2 * _PADDING + _HEADER)
        rows = Cutter(box.inset(_PADDING), GAP)
        yield from (Panel(box, "dialog", 16), Label(rows.top(32, _HEADER - 32), title, HEADING))
        return rows

    def cancel_or(
        self, box: Box, name: str, text: str, action: Callable[[], object], **more: Any
    ) -> Iterator[Widget]:
        left, right = box.columns(2, GAP)
        yield Button(left, "cancel", tr("Cancel"), self.back)
        yield Button(right, name, text, action, kind="primary", **more)

    def bound(self, name: str) -> tuple[Any, Callable[[Any], None]]:
        """An attribute's value, and the way to change it."""
        return getattr(self, name), partial(setattr, self, name)

    def close_button(self, rows: Cutter, kind: ButtonKind = "primary") -> Button:
        box = Cutter(rows.bottom(CONTROL)).right(160)
        return Button(box, "close", tr("Close"), self.back, kind=kind)

    def more_button(self, box: Box, first: str) -> Button:
        """Shows the rare options, and puts the keyboard on the `first` of them."""

        def expand() -> None:
            self.expanded, self.focus.id = True, first

        return Button(box, "more options", tr("More options"), expand, "settings", "quiet")

    def beside_the_heading(self, rows: Cutter, width: float) -> Box:
        """The rows are as `frame` gave them."""
        return Box(rows.rest.right - width, rows.rest.y - _HEADER - 6, width, CONTROL)

    def tabs(self, rows: Cutter, names: dict[str, str], width: float) -> Choice[str]:
        """For a dialog that has a `tab`."""
        tab, choose_tab = self.bound("tab")
        return Choice(self.beside_the_heading(rows, width), "tab", names, tab, choose_tab)

    def open(self) -> None:
        self.shell.front.interrupt()
        self.shell.dialogs.append(self)
        self.shell.toast("")

    def back(self) -> None:
        if self in self.shell.dialogs:
            self.shell.dialogs.remove(self)

    def then(self, action: Callable[[], object]) -> Callable[[], None]:
        """An action that first closes the dialog."""

        def close_and_act() -> None:
            self.back()
            action()

        return close_and_act


class MessageDialog(Dialog):
    """Says something, and waits to be closed."""

    first_focus = "close"

    def __init__(self, shell: Shell, heading: str, text: str) -> None:
        super().__init__(shell)
        self.heading, self.text = heading, text

    def build(self, area: Box) -> Iterator[Widget]:
        height = self.shell.painter.height_of(self.text, BODY, 460)
        rows = yield from self.frame(area, self.heading, 460, height + 24 + CONTROL)
        yield Paragraph(rows.top(height), self.text)
        yield from self.buttons(rows)

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        yield self.close_button(rows)


class Saved(MessageDialog):
    """Says where files have been put, and offers to show them."""

    def __init__(self, shell: Shell, heading: str, text: str, folder: Path) -> None:
        super().__init__(shell, heading, text)
        self._folder, self._whereabouts = folder, text
        self._opening: Future[int] | None = None

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        box = Cutter(rows.rest).bottom(CONTROL)._replace(w=220)
        yield Button(box, "folder", tr("Open the folder"), self._open_folder, "folder")
        yield self.close_button(rows)

    def _open_folder(self) -> None:
        # Only by waiting is xdg-open's failure heard of, but a Mac would wait for Finder to quit.
        launch = partial(click.launch, str(self._folder), wait=sys.platform != "darwin")
        self._opening = in_a_thread(launch)

    def update(self) -> None:
        if (opening := self._opening) and opening.done():
            self._opening = None
            if opening.exception() or opening.result():
                clipboard.copy(str(self._folder))
                advice = tr(
                    "The folder could not be opened. Its address is copied, so you can paste it "
                    "where you look at your files."
                )
                self.text = f"{self._whereabouts}\n{advice}"


class Confirm(MessageDialog):
    """Asks before it acts."""

    first_focus = "yes"

    def __init__(
        self,
        shell: Shell,
        heading: str,
        text: str,
        yes: str,
        action: Callable[[], object],
        *,
        destructive: bool = False,
    ) -> None:
        """If it is `destructive`, a stray Enter says no."""
        super().__init__(shell, heading, text)
        self._yes, self._action = yes, action
        if destructive:
            self.focus.id = "cancel"

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        return self.cancel_or(rows.bottom(CONTROL), "yes", self._yes, self.then(self._action))


class TwoWayQuestion(MessageDialog):
    """Asks a question with two answers. A stray Enter gives the first, and Escape neither."""

    def __init__(self, shell: Shell, heading: str, text: str, one: Option, other: Option) -> None:
        super().__init__(shell, heading, text)
        self._answers, self.focus.id = (one, other), one.id

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        boxes = rows.bottom(CONTROL).columns(2, GAP)
        for box, (name, text, icon, action) in zip(boxes, self._answers, strict=True):
            yield Button(box, name, text, self.then(action), icon)


class OptionList(Dialog):
    """A short menu."""

    def __init__(
        self, shell: Shell, heading: str, entries: Sequence[Option], also_closed_by: str = ""
    ) -> None:
        super().__init__(shell)
        self._heading, self._entries = heading, entries
        self._also_closed_by = also_closed_by
        self._scroll = Scroll()
        self.focus.id = entries[0].id

    def _frame(self, area: Box) -> Generator[Widget, None, Cutter]:
        widest = max(self.shell.painter.text_width(entry.text, STRONG) for entry in self._entries)
        height = min(len(self._entries), _MOST_OPTIONS) * (CONTROL + GAP) - GAP
        return self.frame(area, self._heading, min(max(widest + 80, 360), 640), height)

    def build(self, area: Box) -> Iterator[Widget]:
        entries, rows = self._entries, (yield from self._frame(area))
        corner = Box(rows.rest.right + _PADDING - 46, rows.rest.y - _PADDING - _HEADER + 10, 36, 36)
        yield Button(corner, "dismiss", "", self.back, "close", "quiet")
        list_box = rows.rest._replace(w=rows.rest.w + 14)
        window = self._scroll.window(len(entries), _MOST_OPTIONS)
        yield Scroller(list_box, "options", self._scroll, window, len(entries))
        for name, text, icon, action in (entries[index] for index in window):
            yield Button(rows.top(CONTROL), name, text, self.then(action), icon, align="left")

    def key(self, key: Key) -> bool:
        names = [entry.id for entry in self._entries]
        if key.name in ("up", "down") and self.focus.id in names:
            index = names.index(self.focus.id) + (1 if key.name == "down" else -1)
            index = min(max(index, 0), len(names) - 1)
            self.focus.id = names[index]
            self._scroll.reveal(index, _MOST_OPTIONS)
        elif key.name and key.name == self._also_closed_by:
            self.back()
        else:
            return False
        return True

    def press(self, point: Point, *, right: bool) -> None:
        if not next(self._frame(self.shell.painter.area)).box.holds(point):
            self.back()


class Prompt(Dialog):
    """Asks for a line of text."""

    first_focus = "text"

    def __init__(
        self,
        shell: Shell,
        heading: str,
        text: str,
        limit: int,
        done: Callable[[str], object],
        yes: str = "",
    ) -> None:
        super().__init__(shell)
        self._heading, self._line, self._yes = heading, TextLine(text, limit), yes or tr("Save")
        self._line.select_all()
        self._submit = self.then(lambda: done(self._line.text))

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, self._heading, 560, 2 * CONTROL + 20)
        yield Field(rows.top(CONTROL), "text", self._line, submit=self._submit)
        yield from self.cancel_or(rows.bottom(CONTROL), "save", self._yes, self._submit)
