"""What every screen and dialog has in common, and the shell that holds them."""

from collections.abc import Iterable
from pathlib import Path

from eightoff.client.table.geometry import Box, Point
from eightoff.client.ui.art.theme import BODY
from eightoff.client.ui.system.sounds import Sounds
from eightoff.client.ui.toolkit.focus import Focus
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.widgets import Control, Panel, Paragraph, Widget


class Screen:
    """Gets the events that none of its controls took."""

    first_focus = ""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.focus = Focus(self.first_focus)

    def build(self, area: Box) -> Iterable[Widget]:
        """The screen as it is now. It changes nothing: that is for `update` and the input."""
        return ()

    @property
    def title(self) -> str:
        """What the window's title bar adds to the game's name."""
        return ""

    @property
    def animating(self) -> bool:
        return False

    def update(self) -> None:
        """Called before every frame, even when the window is minimised or under a dialog."""

    def key(self, key: Key) -> bool:
        return False

    def press(self, point: Point, *, right: bool) -> None:
        pass

    def move_pointer(self, point: Point | None) -> None:
        """`None` when the pointer has left, or is over something else."""

    def release(self, point: Point) -> None:
        pass

    def dropped(self, path: Path) -> None:
        """A file was dropped on the window."""

    def interrupt(self) -> None:
        """The window lost the focus or changed size, or a dialog opened."""

    def back(self) -> None:
        """Escape was pressed."""

    def leave(self) -> None:
        """Another screen takes over, or the window closes."""


class Shell:
    """What a screen gets of the window: the time, text measures, sound, and the other screens."""

    def __init__(self, painter: Painter, sounds: Sounds, now: float = 0) -> None:
        self.painter, self.sounds, self.now = painter, sounds, now
        self.reduced_motion = self.minimised = False
        self.by_keyboard = False  # the focus is shown only to someone who uses it
        self.screen = Screen(self)
        self.dialogs: list[Screen] = []
        self.unseen: list[Screen] = []  # dialogs that were closed, but still wait for an answer
        self.widgets: list[Widget] = []
        self.controls: list[Control] = []  # of whatever is in front
        self._toast = ("", 0.0)

    @property
    def front(self) -> Screen:
        return self.dialogs[-1] if self.dialogs else self.screen

    def show(self, screen: Screen) -> None:
        for leaving in (self.screen, *self.dialogs):
            leaving.leave()
        self.screen = screen
        self.dialogs.clear()

    def close(self, dialog: Screen) -> None:
        """And lets it end whatever it has begun."""
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)
        dialog.leave()

    def toast(self, text: str) -> None:
        """A line that shows for a moment, and is in nobody's way."""
        self._toast = (text, self.now + 2.5 + len(text) / 25)

    def update(self) -> None:
        screen = None
        while screen is not self.screen:  # one screen's update may bring up another
            (screen := self.screen).update()
        for dialog in (*self.dialogs, *self.unseen):
            dialog.update()

    def build(self) -> None:
        area = self.painter.area
        front = self.widgets = list(self.screen.build(area))
        if self.dialogs:
            front = list(self.dialogs[-1].build(area))
            self.widgets = [*self.widgets, Panel(area, "veil", 0), *front]
        self.controls = [w for w in front if isinstance(w, Control) and w.enabled]
        text, until = self._toast
        if text and self.now < until:
            lines = self.painter.wrap(text, BODY, 620)
            width = max(self.painter.text_width(line, BODY) for line in lines) + 4
            height = self.painter.height_of(text, BODY, 620)
            box = Box((area.w - width) / 2, area.bottom - 88 - height, width, height)
            self.widgets += [Panel(box.inset(-20, -11), "dialog"), Paragraph(box, text)]
