"""Setting a tournament up: its format, and its list of entrants."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.forms import Form, durations, remark
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants import MAX_LIST_SIZE, read_entrants
from eightoff.shared.protocol.messages import Configure, Enter, SetPlan
from eightoff.shared.system.files import read_bytes
from eightoff.shared.tournament.formats.table import FORMATS, format_of

_NAMES_A_MESSAGE = 20  # stays within a server's limit on size, in any script
_ROW, _ROWS, _ACROSS = 26, 9, 3


class PlanPage(Dialog):
    """Edits a copy of the plan, until it is saved."""

    first_focus = "title"

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell)
        assert visit.session.tournament
        assert visit.session.room
        self._visit, self._plan = visit, visit.session.tournament.plan
        self._settings = visit.session.room.settings
        self._title = TextLine(self._plan.title, limit=60)

    def build(self, area: Box) -> Iterator[Widget]:
        def planning(name: str) -> Callable[[object], None]:
            return lambda value: setattr(self, "_plan", replace(self._plan, **{name: value}))

        def setting(name: str) -> Callable[[object], None]:
            return lambda to: setattr(self, "_settings", replace(self._settings, **{name: to}))

        plan, settings = self._plan, self._settings
        limit, grace = settings.time_limit, settings.grace
        rows = yield from self.frame(area, tr("Format and races"), 680, 520)
        form = Form(rows, 200, height=38)
        yield from form.field("title", tr("Title"), self._title, tr("Tournament"), self._save)
        formats = {name: explain(kind.name) for name, kind in FORMATS.items()}
        yield from form.choice("format", tr("Format"), formats, plan.format, planning("format"))
        for name, text, choices, _ in format_of(plan).settings(plan):
            options = {value: explain(words) for value, words in choices.items()}
            value = min(getattr(plan, name), max(options))
            yield from form.choice(name, explain(text), options, value, planning(name))
        yield from form.switch(
            "walk_ins", tr("Let people walk in"), plan.walk_ins, planning("walk_ins")
        )
        breaks = durations((0, 1, 2, 5, 10), plan.break_seconds) | {0: tr("By hand")}
        yield from form.choice(
            "break", tr("Next round starts"), breaks, plan.break_seconds, planning("break_seconds")
        )
        yield from form.grade(settings.grade, setting("grade"))
        limits = durations((5, 10, 15, 20, 30), limit)
        yield from form.choice("limit", tr("Time limit"), limits, limit, setting("time_limit"))
        graces = durations((1, 2, 5, 10, 30), grace)
        yield from form.choice("grace", tr("Time to finish"), graces, grace, setting("grace"))
        yield from self.cancel_or(rows.bottom(CONTROL), "save", tr("Save"), self._save)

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

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell)
        self._visit = visit
        self._name, self._column = TextLine(limit=40), TextLine(limit=60)
        self._data, self._column_tried = b"", ""
        self._names: list[str] = []
        self._problem: InputError | None = None
        self._scroll = Scroll()

    def update(self) -> None:
        if self._column.text != self._column_tried:
            self._read(lambda: self._data)

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Add entrants"), 720, 470)
        name, paste, file = rows.top(CONTROL).columns(3, GAP)
        yield Field(name, "name", self._name, tr("One name"), self._add)
        pasted = partial(self._read, lambda: clipboard.paste().encode(errors="replace"))
        yield Button(paste, "paste", tr("Paste a list"), pasted, "copy")
        yield Button(file, "open", tr("Open a list"), self._browse, "folder")
        yield from self._preview(rows.top(_ROW * _ROWS + 16))
        advice = tr("Text, CSV or Excel. The list's order is the seeding.")
        yield remark(rows.top(62), advice, self._problem)
        buttons = rows.bottom(CONTROL)
        if self._data:
            hint = tr("Found by itself; or type its header or number")
            yield from Form(rows, 200).field("column", tr("Column of names"), self._column, hint)
        count = len(self._names) + bool(self._name.text.strip())
        text = tr("Add: {count}", count=count)
        yield from self.cancel_or(buttons, "add", text, self._add, enabled=count > 0)

    def _preview(self, box: Box) -> Iterator[Widget]:
        yield Panel(box, "well", 9)
        lines, total = Cutter(box.inset(12, 8)), -(-len(self._names) // _ACROSS)
        window = yield from self._scroll.over(lines.rest, "names", total, _ROW)
        for line in window:
            numbered = list(enumerate(self._names, start=1))[line * _ACROSS :]
            for cell, (number, name) in zip(
                lines.top(_ROW).columns(_ACROSS, GAP), numbered, strict=False
            ):
                yield Label(cell, f"{number}.  {name}")

    def _browse(self) -> None:
        OpenFile(self.shell, tr("Open a list"), self.dropped).open()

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
        parts = (names[at : at + _NAMES_A_MESSAGE] for at in range(0, len(names), _NAMES_A_MESSAGE))
        if all(self._visit.ask(Enter(tuple(part))) for part in parts):
            self.back()
