"""Adding entrants or members, by name or from a list."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP
from eightoff.client.ui.parts.list_preview import ListPreview
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.forms import Form, caption, remark
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Grid, Scroll
from eightoff.client.ui.toolkit.widgets import Button, Name, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants.candidates import Candidate
from eightoff.shared.formats.entrants.columns import ColumnChoice, WhichColumnError, no_names
from eightoff.shared.formats.entrants.reading import Choices, Reading, read_list, read_names
from eightoff.shared.formats.entrants.tables import MAX_LIST_SIZE, Sheet, read_sheets
from eightoff.shared.system.files import read_bytes
from eightoff.shared.text import LONGEST_NAME, listed

_CHOICE_ROW = 50


class AddNames(Dialog):
    """Shows every row of a list, ticked or not, before any of it is used."""

    first_focus = "name"

    def __init__(
        self,
        shell: Shell,
        heading: str,
        advice: str,
        add: Callable[[list[str]], bool],
        members: Sequence[str] = (),
        present: Callable[[], Sequence[str]] = tuple,
    ) -> None:
        """`add` says whether the names could be sent. `members` can be taken as the list.

        `present` gives those who are in already, the latest last.
        """
        super().__init__(shell)
        self._present, self._has_added = present, False
        self._heading, self._advice, self._send, self._members = heading, advice, add, members
        self._name, self._column = TextLine(limit=LONGEST_NAME), TextLine(limit=60)
        self._sheets: list[Sheet] | None = None  # none while the members are the list
        self._choices = Choices()
        self._reading = Reading([], [])
        self._problem: InputError | None = None
        self._preview, self._offers_scroll = ListPreview(self.focus, self._reverse), Scroll()

    def update(self) -> None:
        if self._sheets and self._column.text != self._choices.column:
            self._read(Choices(self._column.text))

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, self._heading, 880, ListPreview.HEIGHT + 206)
        bar = Cutter(rows.top(CONTROL), GAP)
        name = bar.left(290)
        paste, file, *members = bar.rest.columns(3 if self._members else 2, GAP)
        yield Field(
            name,
            "name",
            self._name,
            tr("Type a name, then Enter"),
            self._enter,
            take_lines=self._take_text,
        )
        yield Button(paste, "paste", tr("Paste a list"), self._paste, "copy")
        yield Button(file, "open", tr("Open a list"), self._browse, "folder")
        for box in members:
            yield Button(box, "members", tr("All members"), self._take_members, "people")
        yield Panel(well := rows.top(ListPreview.HEIGHT), "well", 9)
        if isinstance(self._problem, WhichColumnError) and not self._reading.rows:
            yield from self._column_choices(well, self._problem.column_choices)
        elif self._reading.rows:
            yield from self._preview.build(well, self._reading.rows)
        else:
            yield from self._those_in(Cutter(well.inset(16, 8)))
        yield remark(rows.top(44), self._advice, self._problem)
        buttons = rows.bottom(CONTROL)
        if self._sheets:
            hint = tr("Found by itself; or type its header or number")
            yield from Form(rows, 200).field("column", tr("Column of names"), self._column, hint)
        count = len(self._names)
        text = tr("Add: {count}", count=count)
        if self._has_added and not count:
            yield self.close_button(Cutter(buttons))
        else:
            yield from self.cancel_or(buttons, "add", text, self._add, enabled=count > 0)

    def _those_in(self, lines: Cutter) -> Iterator[Widget]:
        if names := self._present():
            yield caption(lines.top(28), tr("On the list: {count}", count=len(names)))
            grid = Grid(lines.rest, 30, 270)
            shown = names[-grid.capacity :]
            for cell, name in zip(grid.cells(len(shown)), shown, strict=True):
                yield Name(cell, name, BODY)

    def _column_choices(
        self, box: Box, column_choices: tuple[ColumnChoice, ...]
    ) -> Iterator[Widget]:
        lines = Cutter(box.inset(12, 8))
        yield caption(lines.top(26), tr("Which are the names?"))
        window = yield from self._offers_scroll.over(
            lines.rest, "offers", len(column_choices), _CHOICE_ROW
        )
        lines.right(12)
        for column, names in (column_choices[index] for index in window):
            row = lines.top(CONTROL, _CHOICE_ROW - CONTROL)
            choose = partial(self._column.set, column)
            yield Button(row, f"column {column}", listed(names, "  ·  "), choose, shortcut=column)

    def key(self, key: Key) -> bool:
        if key.ctrl and key.name == "v":
            self._paste()
            return True
        return self._preview.key(key, self._reading.rows)

    def dropped(self, path: Path) -> None:
        self._load(partial(read_bytes, path, MAX_LIST_SIZE))

    def _browse(self) -> None:
        OpenFile(self.shell, tr("Open a list"), self.dropped).open()

    def _paste(self) -> None:
        self._take_text(clipboard.paste())

    def _take_text(self, text: str) -> None:
        # The mark says that it is UTF-8, which in a short text could be taken for something else.
        self._load(partial(text.encode, "utf-8-sig", "replace"))

    def _take_members(self) -> None:
        self._forget_the_list()
        self._read(Choices())

    def _load(self, source: Callable[[], bytes]) -> None:
        self._forget_the_list()
        try:
            self._sheets = read_sheets(source())
        except InputError as error:
            self._reading, self._problem = Reading([], []), error
        else:
            self._read(Choices())

    def _forget_the_list(self) -> None:
        self._sheets = None
        self._column.set("")
        self._preview, self._offers_scroll = ListPreview(self.focus, self._reverse), Scroll()

    def _reverse(self, one: Candidate) -> None:
        choices, reading = self._choices, self._reading
        keep, drop = choices.keep - {one.key}, choices.drop - {one.key}
        if one.entered and one.key not in choices.keep:
            drop |= {one.key}
        elif not one.entered and one.key not in choices.drop:
            keep |= {one.key}
        self._read(replace(choices, keep=keep, drop=drop))
        if not self._reading.rows:  # refused, as a further sheet can be
            self._choices, self._reading = choices, reading

    def _read(self, choices: Choices) -> None:
        self._choices = choices
        try:
            if self._sheets is None:
                self._reading = read_names(self._members, choices)
            else:
                self._reading = read_list(self._sheets, choices)
            self._problem = self._reading.surplus if self._reading.names else no_names()
        except InputError as error:
            self._reading, self._problem = Reading([], []), error

    @property
    def _names(self) -> list[str]:
        return [*self._reading.names, *filter(str.strip, [self._name.text])]

    def _enter(self) -> None:
        """A typed name is added at once, and the next can be typed."""
        if self._reading.rows:
            self._add()
        elif self._names and self._send(self._names):
            self._name.set("")
            self._has_added = True

    def _add(self) -> None:
        if self._send(self._names):
            self.back()
