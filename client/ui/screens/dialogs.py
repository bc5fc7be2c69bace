"""Dialogs: the frame that they share, and the two simplest."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from eightoff.client.geometry import Box, Cutter, Point
from eightoff.client.language import tr
from eightoff.client.ui.events import Key
from eightoff.client.ui.screen import Screen
from eightoff.client.ui.theme import BODY, CONTROL, GAP, HEADING
from eightoff.client.ui.widgets import Button, Label, Panel, Paragraph, Widget

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

Option = tuple[str, str, str, Callable[[], object]]  # a name, a text, an icon and an action
_PADDING, _HEADER = 28, 48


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


class Confirm(Message):
    first_focus = "yes"

    def __init__(
        self, app: "App", heading: str, text: str, yes: str, action: Callable[[], object]
    ) -> None:
        super().__init__(app, heading, text)
        self._yes, self._action = yes, action

    def buttons(self, rows: Cutter) -> Iterator[Widget]:
        left, right = rows.bottom(CONTROL).columns(2, GAP)
        yield Button(left, "no", tr("Cancel"), self.back)
        yield Button(right, "yes", self._yes, self.then(self._action), kind="primary")


class Options(Dialog):
    """A short menu."""

    def __init__(
        self, app: "App", heading: str, entries: Sequence[Option], also_closed_by: str = ""
    ) -> None:
        super().__init__(app)
        self._heading, self._entries = heading, entries
        self._also_closed_by = also_closed_by
        self.focus.id = entries[0][0]

    def build(self, area: Box) -> Iterator[Widget]:
        frame, rows = self.frame(
            area, self._heading, 340, len(self._entries) * (CONTROL + GAP) - GAP
        )
        yield from frame
        for name, text, icon, action in self._entries:
            yield Button(rows.top(CONTROL), name, text, self.then(action), icon, shortcut=" ")

    def key(self, key: Key) -> bool:
        if closes := bool(key.name) and key.name == self._also_closed_by:
            self.back()
        return closes

    def press(self, point: Point, *, right: bool) -> None:
        self.back()
