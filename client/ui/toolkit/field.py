"""A text field."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from eightoff.client.table.geometry import Box, Point
from eightoff.client.ui.art.direction import reads_right_to_left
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
    # Takes a paste of several lines, which would otherwise run together.
    take_lines: Callable[[str], object] | None = field(default=None, compare=False, kw_only=True)
    # Sees any paste first, and says whether it has used it.
    take_paste: Callable[[str], bool] | None = field(default=None, compare=False, kw_only=True)
    drawn_from: tuple[str, str, int, int] = field(init=False)  # what two frames are compared by

    def __post_init__(self) -> None:
        self.drawn_from = (self.line.text, self.line.composing, self.line.caret, self.line.anchor)

    @property
    def _inner(self) -> Box:
        return self.box.inset(12, (self.box.h - BODY.line) / 2)

    def _left(self, painter: Painter) -> float:
        """Where the text starts. Long text slides left to keep the caret in sight."""
        return self._inner.x - max(painter.caret(*self.line.shown, BODY) - self._inner.w, 0)

    def _boxes(self, start: int, end: int, painter: Painter) -> Iterator[Box]:
        """Of those letters, as far as they are inside the field."""
        origin = self._left(painter)
        for left, right in painter.spans(self.line.shown[0], start, end, BODY):
            left, right = max(origin + left, self.box.x), min(origin + right, self.box.right)
            if left < right:
                yield self._inner._replace(x=left, w=right - left)

    def _caret(self, painter: Painter) -> Box:
        x = self._left(painter) + painter.caret(*self.line.shown, BODY)
        return self._inner._replace(x=x, w=1.5)

    def _composed(self, painter: Painter) -> Iterator[Box]:
        start = self.line.selection[0]
        return self._boxes(start, start + len(self.line.composing), painter)

    def typing_place(self, painter: Painter) -> Box:
        """What an input method's candidates should be next to, and not cover."""
        place = next(self._composed(painter), self._caret(painter))
        return place._replace(y=self.box.y, h=self.box.h)

    def draw(self, painter: Painter, look: Look) -> None:
        palette, line, (text, _) = painter.palette, self.line, self.line.shown
        painter.box(self.box, palette.well)
        if look.focused:
            painter.outline(self.box, palette.accent, 2)
        else:
            painter.outline(self.box, palette.line, 1)
        if not text:
            painter.text(self.placeholder, self._inner, BODY, faded(palette.muted, 0.75))
        clip = painter.surface.get_clip()
        painter.surface.set_clip(clip.clip(painter.rect(self.box.inset(8, 2))))
        if look.focused and line.selected_text and not line.composing:
            for box in self._boxes(*line.selection, painter):
                painter.box(box, faded(palette.accent, 0.35), 0)
        elif look.focused:
            painter.box(self._caret(painter), palette.text, 0)
            for box in self._composed(painter):
                painter.box(box._replace(y=box.bottom - 1.5, h=1.5), palette.accent, 0)
        whole = self._inner._replace(x=self._left(painter), w=painter.text_width(text, BODY) + 2)
        painter.text(text, whole, BODY, self._ink(palette.text))
        painter.surface.set_clip(clip)

    def _index_at(self, point: Point, painter: Painter) -> int:
        text, x = self.line.text, point.x - self._left(painter)
        return min(range(len(text) + 1), key=lambda at: abs(painter.caret(text, at, BODY) - x))

    def press(self, point: Point, clicks: int, painter: Painter) -> None:
        if clicks > 1:
            self.line.select_all()
        else:
            self.line.go_to(self._index_at(point, painter))

    def drag(self, point: Point, painter: Painter) -> None:
        self.line.go_to(self._index_at(point, painter), select=True)

    def paste(self) -> None:
        text = clipboard.paste()
        if self.take_paste and self.take_paste(text):
            return
        if self.take_lines and len(text.strip().splitlines()) > 1:
            self.take_lines(text)
        else:
            self.line.insert(text.strip())

    def key(self, key: Key) -> bool:
        line, word = self.line, key.ctrl or key.alt
        match key:
            case Key("left" | "right"):
                onward = "left" if reads_right_to_left(line.text) else "right"
                line.step(1 if key.name == onward else -1, word=word, select=key.shift)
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
