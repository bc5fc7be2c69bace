"""What every screen and dialog has in common."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from eightoff.client.table.geometry import Box, Point
from eightoff.client.ui.toolkit.focus import Focus
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.widgets import Widget

if TYPE_CHECKING:
    from eightoff.client.ui.app import App


class Screen:
    """Gets the events that none of its controls took."""

    first_focus = ""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus(self.first_focus)

    def build(self, area: Box) -> Iterable[Widget]:
        raise NotImplementedError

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
        self.app.go_home()

    def leave(self) -> None:
        """Another screen takes over, or the window closes."""
