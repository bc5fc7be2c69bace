"""Lists that are longer than their box."""

from collections.abc import Generator
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from eightoff.client.table.geometry import Box, Point
from eightoff.client.ui.art.theme import faded
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.widgets import Control, Look, Widget

_GUTTER, _WIDEST_COLUMN = 14, 640


class Grid(NamedTuple):
    """Room for a list that goes on in the next column, as in a newspaper, before it scrolls."""

    box: Box
    row: float
    narrowest: float  # that a column may be

    @property
    def depth(self) -> int:
        return int(self.box.h / self.row + 1e-9)

    @property
    def capacity(self) -> int:
        return self.depth * max(int(self.box.w / self.narrowest), 1)

    def cells(self, count: int) -> list[Box]:
        """In as few columns as will hold them, and those equally long."""
        across = max(ceil(count / self.depth), 1)
        down = ceil(count / across)
        used = self.box.centred(min(self.box.w, across * _WIDEST_COLUMN), self.box.h)
        columns = used._replace(w=used.w - 10).columns(across, _GUTTER)  # beside the scroll bar
        return [
            columns[index // down]._replace(y=used.y + index % down * self.row, h=self.row)
            for index in range(count)
        ]


@dataclass
class Scroll:
    """How far a list is scrolled; it outlives the widgets that show the list."""

    first: int = 0

    def window(self, total: int, shown: int) -> range:
        first = max(min(self.first, total - shown), 0)
        return range(first, min(first + shown, total))

    def over(self, box: Box, name: str, total: int, row: float) -> Generator[Widget, None, range]:
        """Yields the scroller of a list whose rows are so high, and returns the rows that show."""
        rows = self.window(total, int(box.h / row + 1e-9))
        yield Scroller(box, name, self, rows, total)
        return rows

    def across(
        self, grid: Grid, name: str, total: int
    ) -> Generator[Widget, None, list[tuple[int, Box]]]:
        """Yields the scroller of a list in columns, and returns each line that shows, and where."""
        lines = self.window(total, grid.capacity)
        yield Scroller(grid.box, name, self, lines, total)
        return list(zip(lines, grid.cells(len(lines)), strict=True))

    def reveal(self, index: int, shown: int) -> None:
        self.first = max(min(self.first, index), index - shown + 1)


@dataclass
class Scroller(Control):
    """Lies behind the rows of a list, and scrolls it by wheel, keys or its bar."""

    scroll: Scroll = field(compare=False)
    rows: range
    total: int
    backwards: bool = False  # row 0 is at the bottom, as in a chat

    def __post_init__(self) -> None:
        self.enabled = len(self.rows) < self.total

    def draw(self, painter: Painter, look: Look) -> None:
        if self.enabled:
            box = self.box
            length = max(box.h * len(self.rows) / self.total, 24)
            share = self.rows.start / (self.total - len(self.rows))
            y = box.y + (box.h - length) * (1 - share if self.backwards else share)
            painter.box(Box(box.right - 5, y, 5, length), faded(painter.palette.muted, 0.6), 2.5)
            self._draw_focus(painter, look)

    def by(self, rows_down: int) -> None:
        self._go_to(self.rows.start + (-rows_down if self.backwards else rows_down))

    def _go_to(self, first: int) -> None:
        self.scroll.first = max(min(first, self.total - len(self.rows)), 0)

    def press(self, point: Point, clicks: int, painter: Painter) -> None:
        self.drag(point, painter)

    def drag(self, point: Point, painter: Painter) -> None:
        if point.x > self.box.right - 24:
            share = (point.y - self.box.y) / self.box.h
            middle = self.total * (1 - share if self.backwards else share)
            self._go_to(round(middle - len(self.rows) / 2))

    def key(self, key: Key) -> bool:
        page = len(self.rows)
        step = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key.name, 0)
        self.by(step)
        # At either end an arrow goes on to the next control.
        return self.scroll.first != self.rows.start
