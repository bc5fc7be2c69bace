"""Arrangements of widgets that several screens use."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CAPTION, CONTROL, GAP, PAD
from eightoff.client.ui.toolkit.painter import Align
from eightoff.client.ui.toolkit.widgets import Choice, Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import grade_name
from eightoff.shared.engine.moves import MAX_CELLS
from eightoff.shared.engine.rules import MIN_CELLS, Rules
from eightoff.shared.race.standings import format_time
from eightoff.shared.solver.grades import GRADES, Grade

T = TypeVar("T")


def caption(box: Box, text: str, align: Align = "left") -> Label:
    # In small capitals a single space is too narrow to part the words.
    return Label(box, text.upper().replace(" ", "  "), CAPTION, "muted", align)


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
        self, name: str, label: str, options: dict[T, str], value: T, change: Callable[[T], object]
    ) -> Iterator[Widget]:
        text, box = self.row(label)
        yield text
        yield Choice(box, name, options, value, change, enabled=self._enabled)

    def switch(
        self, name: str, label: str, value: bool, change: Callable[[bool], object]
    ) -> Iterator[Widget]:
        return self.choice(name, label, {False: tr("Off"), True: tr("On")}, value, change)

    def watchers(self, open_boards: bool, change: Callable[[bool], object]) -> Iterator[Widget]:
        options = {True: tr("The boards"), False: tr("Only progress")}
        return self.choice("watchers", tr("Watchers see"), options, open_boards, change)

    def grade(
        self, value: Grade | None, change: Callable[[Grade | None], object]
    ) -> Iterator[Widget]:
        options = {grade: grade_name(grade) for grade in (None, *GRADES)}
        return self.choice("grade", tr("Grade"), options, value, change)

    def variant(self, rules: Rules, change: Callable[[Rules], object]) -> Iterator[Widget]:
        def vary(option: str, value: object) -> None:
            change(replace(rules, **{option: value}))  # type: ignore[arg-type]

        cells = {count: str(count) for count in range(MIN_CELLS, MAX_CELLS + 1)}
        empty = {"kings": tr("Kings only"), "any": tr("Any card")}
        build = {"suit": tr("By suit"), "alternating": tr("Alternating colours")}
        yield from self.choice("cells", tr("Cells"), cells, rules.cells, partial(vary, "cells"))
        yield from self.choice(
            "empty", tr("Empty column"), empty, rules.empty, partial(vary, "empty")
        )
        yield from self.choice("build", tr("Building"), build, rules.build, partial(vary, "build"))


def durations(minutes: tuple[int, ...], current: int) -> dict[int, str]:
    seconds = sorted({*(60 * count for count in minutes), current})
    return {s: format_time(1000 * s) if s % 60 else tr("{n} min", n=s // 60) for s in seconds}
