"""Adding entrants to a tournament, by name or from a list."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.forms import Form, remark
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants import MAX_LIST_SIZE, read_entrants
from eightoff.shared.protocol.messages import Enter
from eightoff.shared.system.files import read_bytes

_NAMES_A_MESSAGE = 20  # stays within a server's limit on size, in any script
_ROW, _ROWS, _ACROSS = 26, 9, 3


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
