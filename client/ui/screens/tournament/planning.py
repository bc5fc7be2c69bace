"""Setting a tournament up: its format, and its list of entrants."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.forms import Form, durations
from eightoff.client.ui.toolkit.widgets import (
    Button,
    Label,
    Panel,
    Paragraph,
    Scroll,
    Scroller,
    Widget,
)
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants import MAX_LIST_SIZE, read_entrants
from eightoff.shared.protocol.messages import Configure, Enter, SetPlan
from eightoff.shared.system.files import read_bytes

if TYPE_CHECKING:
    from eightoff.client.ui.app import App
    from eightoff.client.ui.screens.room.visit import Visit

_NAMES_A_MESSAGE = 20  # stays within a server's limit on size, in any script
_ROW, _ROWS, _ACROSS = 26, 9, 3


def _numbers(*choices: int) -> dict[int, str]:
    return {number: str(number) for number in sorted(set(choices))}


class PlanPage(Dialog):
    first_focus = "title"

    def __init__(self, app: "App", visit: "Visit") -> None:
        super().__init__(app)
        assert visit.session.tournament
        assert visit.session.room
        self._visit, self._plan = visit, visit.session.tournament.plan
        self._settings = visit.session.room.settings
        self._title = TextLine(self._plan.title, limit=60)

    def build(self, area: Box) -> Iterator[Widget]:
        def planning(name: str) -> Callable[[object], None]:
            return lambda value: setattr(self, "_plan", replace(self._plan, **{name: value}))

        def setting(name: str) -> Callable[[object], None]:
            return lambda value: setattr(
                self, "_settings", replace(self._settings, **{name: value})
            )

        plan, settings = self._plan, self._settings
        frame, rows = self.frame(area, tr("Format and races"), 680, 520)
        yield from frame
        form = Form(rows, 200, height=38)
        label, box = form.row(tr("Title"))
        yield label
        yield Field(box, "title", self._title, tr("Tournament"), self._save)
        formats = {"series": tr("Series"), "knockout": tr("Knockout")}
        yield from form.choice("format", tr("Format"), formats, plan.format, planning("format"))
        if plan.format == "series":
            numbers = {
                "rounds": (tr("Rounds"), _numbers(*range(1, 9), 10, 12, plan.rounds)),
                "discards": (tr("Worst rounds left out"), _numbers(*range(min(plan.rounds, 4)))),
            }
        else:
            numbers = {
                "heat_size": (
                    tr("Players in a heat"),
                    _numbers(2, 3, 4, 5, 6, 8, 10, plan.heat_size),
                ),
                "advancing": (
                    tr("Go on from each heat"),
                    _numbers(*range(1, min(plan.heat_size, 6))),
                ),
            }
        for name, (text, options) in numbers.items():
            value = min(getattr(plan, name), max(options))
            yield from form.choice(name, text, options, value, planning(name))
        if plan.format == "knockout":
            seedings = {False: tr("The list's order"), True: tr("Qualifying race")}
            yield from form.choice(
                "seeding", tr("Seeding"), seedings, plan.qualifying, planning("qualifying")
            )
        yield from form.switch(
            "walk_ins", tr("Let people walk in"), plan.walk_ins, planning("walk_ins")
        )
        breaks = durations((0, 1, 2, 5, 10), plan.break_seconds) | {0: tr("By hand")}
        yield from form.choice(
            "break", tr("Next round starts"), breaks, plan.break_seconds, planning("break_seconds")
        )
        yield from form.grade(settings.grade, setting("grade"))
        limits = durations((5, 10, 15, 20, 30), settings.time_limit)
        yield from form.choice(
            "limit", tr("Time limit"), limits, settings.time_limit, setting("time_limit")
        )
        graces = durations((1, 2, 5, 10, 30), settings.grace)
        yield from form.choice(
            "grace", tr("Time to finish"), graces, settings.grace, setting("grace")
        )
        cancel, save = rows.bottom(CONTROL).columns(2, GAP)
        yield Button(cancel, "cancel", tr("Cancel"), self.back)
        yield Button(save, "save", tr("Save"), self._save, kind="primary")

    def _save(self) -> None:
        visit, wanted = self._visit, self._settings
        if visit.ask(SetPlan(replace(self._plan, title=self._title.text))):
            if visit.session.room and wanted != visit.session.room.settings:
                visit.ask(
                    Configure(grade=wanted.grade, time_limit=wanted.time_limit, grace=wanted.grace)
                )
            self.back()


class AddEntrants(Dialog):
    """Shows what was read before any of it is used."""

    first_focus = "name"

    def __init__(self, app: "App", visit: "Visit") -> None:
        super().__init__(app)
        self._visit = visit
        self._name, self._column = TextLine(limit=40), TextLine(limit=60)
        self._data, self._column_tried = b"", ""
        self._names: list[str] = []
        self._problem: InputError | None = None
        self._scroll = Scroll()

    def build(self, area: Box) -> Iterator[Widget]:
        if self._column.text != self._column_tried:
            self._read(lambda: self._data)
        app = self.app
        frame, rows = self.frame(area, tr("Add entrants"), 720, 470)
        yield from frame
        name, paste, file = rows.top(CONTROL).columns(3, GAP)
        yield Field(name, "name", self._name, tr("One name"), self._add)
        pasted = partial(self._read, lambda: clipboard.paste().encode(errors="replace"))
        yield Button(paste, "paste", tr("Paste a list"), pasted, "copy")
        browse = partial(app.open, OpenFile(app, tr("Open a list"), self.dropped))
        yield Button(file, "open", tr("Open a list"), browse, "folder")
        yield from self._preview(rows.top(_ROW * _ROWS + 16))
        if self._problem:
            yield Paragraph(rows.top(62), explain(self._problem), SMALL, "bad")
        else:
            yield Paragraph(
                rows.top(62),
                tr("Text, CSV or Excel. The list's order is the seeding."),
                SMALL,
                "muted",
            )
        cancel, add = rows.bottom(CONTROL).columns(2, GAP)
        if self._data:
            label, box = Form(rows, 200).row(tr("Column of names"))
            yield label
            yield Field(
                box, "column", self._column, tr("Found by itself; or type its header or number")
            )
        count = len(self._names) + bool(self._name.text.strip())
        yield Button(cancel, "cancel", tr("Cancel"), self.back)
        yield Button(
            add,
            "add",
            tr("Add: {count}", count=count),
            self._add,
            kind="primary",
            enabled=count > 0,
        )

    def _preview(self, box: Box) -> Iterator[Widget]:
        yield Panel(box, "well", 9)
        lines, total = Cutter(box.inset(12, 8)), -(-len(self._names) // _ACROSS)
        window = self._scroll.window(total, _ROWS)
        yield Scroller(lines.rest, "names", self._scroll, window, total)
        for line in window:
            numbered = list(enumerate(self._names, start=1))[line * _ACROSS :]
            for cell, (number, name) in zip(
                lines.top(_ROW).columns(_ACROSS, GAP), numbered, strict=False
            ):
                yield Label(cell, f"{number}.  {name}")

    def dropped(self, path: Path) -> None:
        self._read(partial(read_bytes, path, MAX_LIST_SIZE))

    def _read(self, source: Callable[[], bytes]) -> None:
        self._column_tried, self._names, self._problem = self._column.text, [], None
        try:
            self._data = source()
            self._names = read_entrants(self._data, column=self._column.text.strip() or None)
        except InputError as error:
            self._problem = error

    def _add(self) -> None:
        names = [*self._names, *filter(str.strip, [self._name.text])]
        parts = (
            names[first : first + _NAMES_A_MESSAGE]
            for first in range(0, len(names), _NAMES_A_MESSAGE)
        )
        if all(self._visit.ask(Enter(tuple(part))) for part in parts):
            self.back()
