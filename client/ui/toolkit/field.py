"""A text field."""

from collections.abc import Callable
from dataclasses import dataclass, field

from eightoff.client.table.geometry import Box, Point
from eightoff.client.ui.art.theme import BODY, faded
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.widgets import Control, Look


@dataclass
class Field(Control):
    """Shows a line of text, and edits it."""

    line: TextLine = field(compare=False)
    placeholder: str = ""
    submit: Callable[[], object] | None = field(default=None, compare=False)
    drawn_from: tuple[str, int, int] = field(init=False)  # what two frames are compared by

    def __post_init__(self) -> None:
        self.drawn_from = (self.line.text, self.line.caret, self.line.anchor)

    def _x(self, index: int, painter: Painter) -> float:
        """Where a letter starts. Long text slides left to keep the caret in sight."""
        inner, text = self.box.inset(12, 0), self.line.text
        slid = max(painter.text_width(text[: self.line.caret], BODY) - inner.w, 0)
        return inner.x - slid + painter.text_width(text[:index], BODY)

    def draw(self, painter: Painter, look: Look) -> None:
        palette, line = painter.palette, self.line
        painter.box(self.box, palette.well)
        painter.outline(
            self.box, palette.accent if look.focused else palette.line, 1 + look.focused
        )
        inner = self.box.inset(12, (self.box.h - BODY.line) / 2)
        if not line.text:
            painter.text(self.placeholder, inner, BODY, faded(palette.muted, 0.75))
        clip = painter.surface.get_clip()
        painter.surface.set_clip(clip.clip(painter.rect(self.box.inset(8, 2))))
        if look.focused:
            start, end = (self._x(index, painter) for index in line.selection)
            start, end = max(start, self.box.x), min(end, self.box.right)
            colour = faded(palette.accent, 0.35) if end > start else palette.text
            painter.box(Box(start, inner.y, max(end - start, 1.5), inner.h), colour, 0)
        whole = inner._replace(x=self._x(0, painter), w=painter.text_width(line.text, BODY) + 2)
        painter.text(line.text, whole, BODY, self._ink(palette.text))
        painter.surface.set_clip(clip)

    def _index_at(self, point: Point, painter: Painter) -> int:
        indices = range(len(self.line.text) + 1)
        return min(indices, key=lambda index: abs(self._x(index, painter) - point.x))

    def press(self, point: Point, clicks: int, painter: Painter) -> None:
        if clicks > 1:
            self.line.select_all()
        else:
            self.line.go_to(self._index_at(point, painter))

    def drag(self, point: Point, painter: Painter) -> None:
        self.line.go_to(self._index_at(point, painter), select=True)

    def paste(self) -> None:
        self.line.insert(clipboard.paste().strip())

    def key(self, key: Key) -> bool:
        line, word = self.line, key.ctrl or key.alt
        match key:
            case Key("left" | "right"):
                line.step(1 if key.name == "right" else -1, word=word, select=key.shift)
            case Key("home" | "end"):
                line.go_to(len(line.text) if key.name == "end" else 0, select=key.shift)
            case Key("backspace" | "delete"):
                line.erase(1 if key.name == "delete" else -1, word=word)
            case Key("a", ctrl=True):
                line.select_all()
            case Key("c" | "x", ctrl=True):
                if line.selected_text:
                    clipboard.copy(line.selected_text)
                if key.name == "x":
                    line.insert("")
            case Key("v", ctrl=True) | Key("insert", shift=True):
                self.paste()
            case Key("enter") if self.submit:
                self.submit()
            case _:
                # Letters arrive as text input, and must not also act as shortcuts.
                return len(key.name) <= 1 or key.name == "space"
        return True
