"""Points and rectangles, in the window's own units instead of pixels."""

from typing import NamedTuple


class Point(NamedTuple):
    """A place on the screen."""

    x: float
    y: float


class Box(NamedTuple):
    """A rectangle, from its top left corner."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return Point(self.x + self.w / 2, self.y + self.h / 2)

    def holds(self, point: Point) -> bool:
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        w = min(self.right, other.right) - max(self.x, other.x)
        h = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(w, 0) * max(h, 0)

    def union(self, other: "Box") -> "Box":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def inset(self, x: float, y: float | None = None) -> "Box":
        y = x if y is None else y
        return Box(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def centred(self, w: float, h: float) -> "Box":
        return self.inset((self.w - w) / 2, (self.h - h) / 2)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / count
        return [Box(self.x + index * (w + gap), self.y, w, self.h) for index in range(count)]


class Cutter:
    """Lays things out by cutting strips off a box, with a gap after each."""

    def __init__(self, box: Box, gap: float = 0) -> None:
        self.rest = box
        self._gap = gap

    def top(self, h: float, gap: float | None = None) -> Box:
        box, used = self.rest, h + (self._gap if gap is None else gap)
        self.rest = Box(box.x, box.y + used, box.w, box.h - used)
        return box._replace(h=h)

    def bottom(self, h: float, gap: float | None = None) -> Box:
        box = self.rest
        self.rest = box._replace(h=box.h - h - (self._gap if gap is None else gap))
        return Box(box.x, box.bottom - h, box.w, h)

    def left(self, w: float, gap: float | None = None) -> Box:
        box, used = self.rest, w + (self._gap if gap is None else gap)
        self.rest = Box(box.x + used, box.y, box.w - used, box.h)
        return box._replace(w=w)

    def right(self, w: float, gap: float | None = None) -> Box:
        box = self.rest
        self.rest = box._replace(w=box.w - w - (self._gap if gap is None else gap))
        return Box(box.right - w, box.y, w, box.h)
