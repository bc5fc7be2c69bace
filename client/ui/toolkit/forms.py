"""Arrangements of widgets that several screens use."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CAPTION, CONTROL, GAP, PAD, SMALL, TITLE, Style
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.painter import Align
from eightoff.client.ui.toolkit.widgets import Choice, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol.race_settings import DEAL, VARIANT, RaceSetting

T = TypeVar("T")
Submit = Callable[[], object] | None
Change = Callable[[T], object]


def caption(box: Box, text: str, align: Align = "left") -> Label:
    # In small capitals a single space is too narrow to part the words.
    return Label(box, text.upper().replace(" ", "  "), CAPTION, "muted", align)


def figure_tile(box: Box, name: str, figure: str, style: Style = TITLE) -> Iterator[Widget]:
    lines = Cutter(box.inset(14, 8))
    yield from (
        Panel(box, "control", 9),
        caption(lines.top(22), name),
        Label(lines.rest, figure, style),
    )


def page_of(area: Box, most: tuple[float, float] = (1120, 800)) -> Cutter:
    """Where a screen lays out its panels: in the middle, once the window is large."""
    box = area.inset(PAD)
    return Cutter(box.centred(min(box.w, most[0]), min(box.h, most[1])), 12)


class Form:
    """Rows with a label on the left and a control on the right."""

    def __init__(
        self, rows: Cutter, label_width: float, *, enabled: bool = True, height: float = CONTROL
    ) -> None:
        self.rows = rows
        self._label_width = label_width
        self._enabled = enabled
        self._height = height

    def row(self, label: str) -> tuple[Label, Box]:
        parts = Cutter(self.rows.top(self._height), GAP)
        return Label(parts.left(self._label_width), label), parts.rest

    def note(self, height: float) -> Box:
        """For a remark under the last control."""
        parts = Cutter(self.rows.top(height, 2), GAP)
        parts.left(self._label_width)
        return parts.rest

    def choice(
        self, name: str, label: str, options: dict[T, str], value: T, change: Change[T]
    ) -> Iterator[Widget]:
        text, box = self.row(label)
        yield text
        yield Choice(box, name, options, value, change, enabled=self._enabled)

    def field(
        self, name: str, label: str, line: TextLine, hint: str = "", submit: Submit = None
    ) -> tuple[Widget, Widget]:
        text, box = self.row(label)
        return text, Field(box, name, line, hint, submit)

    def deal(self, line: TextLine, submit: Submit) -> tuple[Widget, Widget]:
        return self.field("number", say(DEAL.label), line, say(DEAL.note), submit)

    def switch(self, name: str, label: str, value: bool, change: Change[bool]) -> Iterator[Widget]:
        return self.choice(name, label, {False: tr("Off"), True: tr("On")}, value, change)

    def setting(self, setting: RaceSetting, value: T, change: Change[T]) -> Iterator[Widget]:
        options = {choice: say(text) for choice, text in setting.choices_with(value).items()}
        yield from self.choice(setting.name, say(setting.label), options, value, change)
        if setting.note:
            yield Label(self.rows.top(20), say(setting.note), SMALL, "muted", "right")

    def variant(self, rules: Rules, change: Change[Rules]) -> Iterator[Widget]:
        def vary(name: str, value: Any) -> None:
            change(replace(rules, **{name: value}))

        for setting in VARIANT:
            name = setting.name
            yield from self.setting(setting, getattr(rules, name), partial(vary, name))


def remark(box: Box, advice: str, problem: EightOffError | None, style: Style = SMALL) -> Paragraph:
    """Under a form: what is wrong, or else what is good to know."""
    text = say(problem) if problem else advice
    return Paragraph(box, text, style, "bad" if problem else "muted")
