"""Adding entrants or members, by name or from a list."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL, Tone
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.forms import Form, caption, remark
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants.columns import Offer, WhichColumnError, no_names
from eightoff.shared.formats.entrants.reading import (
    COMMAS,
    MAX_LIST_SIZE,
    Choices,
    Reading,
    Remark,
    read_list,
)
from eightoff.shared.system.files import read_bytes
from eightoff.shared.text import isolated, listed

_NAME_ROW, _REMARK_ROW, _OFFER_ROW = 26, 52, 50
_LISTS_HEIGHT, _REMARKS_WIDTH = 6 * _REMARK_ROW + 42, 530


class AddNames(Dialog):
    """Shows what was read, and what was left out, before any of it is used."""

    first_focus = "name"

    def __init__(
        self, shell: Shell, heading: str, advice: str, add: Callable[[list[str]], bool],
        members: Sequence[str] = (),
    ) -> None:  # fmt: skip
        """`add` says whether the names could be sent. `members` can be taken as the list."""
        super().__init__(shell)
        self._heading, self._advice, self._send, self._members = heading, advice, add, members
        self._name, self._column = TextLine(limit=40), TextLine(limit=60)
        self._data, self._choices = b"", Choices()
        self._reading = Reading([], [])
        self._problem: InputError | None = None
        self._names_scroll, self._remarks_scroll = Scroll(), Scroll()

    def update(self) -> None:
        if self._data and self._column.text != self._choices.column:
            self._read(Choices(self._column.text))

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, self._heading, 880, _LISTS_HEIGHT + 206)
        name, paste, file, *members = rows.top(CONTROL).columns(3 + bool(self._members), GAP)
        yield Field(name, "name", self._name, tr("One name"), self._add)
        pasted = partial(self._load, lambda: clipboard.paste().encode(errors="replace"))
        yield Button(paste, "paste", tr("Paste a list"), pasted, "copy")
        yield Button(file, "open", tr("Open a list"), self._browse, "folder")
        for box in members:
            yield Button(box, "members", tr("All members"), self._take_members, "people")
        yield from self._lists(rows.top(_LISTS_HEIGHT))
        yield remark(rows.top(44), self._advice, self._problem)
        buttons = rows.bottom(CONTROL)
        if self._data:
            hint = tr("Found by itself; or type its header or number")
            yield from Form(rows, 200).field("column", tr("Column of names"), self._column, hint)
        count = len(self._reading.names) + bool(self._name.text.strip())
        text = tr("Add: {count}", count=count)
        yield from self.cancel_or(buttons, "add", text, self._add, enabled=count > 0)

    def _lists(self, box: Box) -> Iterator[Widget]:
        if isinstance(self._problem, WhichColumnError):
            yield from self._offers(box, self._problem.offers)
        elif self._reading.remarks:
            parts = Cutter(box, GAP)
            remarks = parts.right(_REMARKS_WIDTH)
            yield from self._names(parts.rest, across=1)
            yield from self._remarks(remarks)
        else:
            yield from self._names(box, across=3)

    def _offers(self, box: Box, offers: tuple[Offer, ...]) -> Iterator[Widget]:
        lines = Cutter(box.inset(12, 8))
        yield from (Panel(box, "well", 9), caption(lines.top(26), tr("Which are the names?")))
        window = yield from self._names_scroll.over(lines.rest, "offers", len(offers), _OFFER_ROW)
        lines.right(12)
        for column, names in (offers[index] for index in window):
            row, choose = (
                lines.top(CONTROL, _OFFER_ROW - CONTROL),
                partial(self._column.set, column),
            )
            yield Button(row, f"column {column}", listed(names, "  ·  "), choose, shortcut=column)

    def _names(self, box: Box, across: int) -> Iterator[Widget]:
        yield Panel(box, "well", 9)
        names = self._reading.names
        lines, total = Cutter(box.inset(12, 8)), -(-len(names) // across)
        window = yield from self._names_scroll.over(lines.rest, "names", total, _NAME_ROW)
        for line in window:
            cells = lines.top(_NAME_ROW).columns(across, GAP)
            for cell, index in zip(cells, range(line * across, len(names)), strict=False):
                yield Label(cell, f"{index + 1}.  {isolated(names[index])}")

    def _remarks(self, box: Box) -> Iterator[Widget]:
        remarks, lines = self._reading.remarks, Cutter(box.inset(12, 8))
        title = tr("Left out, or to check: {count}", count=len(remarks))
        yield from (Panel(box, "well", 9), caption(lines.top(26), title))
        scroll = self._remarks_scroll
        window = yield from scroll.over(lines.rest, "remarks", len(remarks), _REMARK_ROW)
        lines.right(24)  # where a click is for the scroll bar
        for index in window:
            yield from self._remark(lines.top(_REMARK_ROW), remarks[index])

    def _remark(self, box: Box, said: Remark) -> Iterator[Widget]:
        parts = Cutter(box.inset(0, 4), GAP)
        if said.key:
            button, reverse = parts.right(116).inset(0, 4), partial(self._reverse, said)
            yield Button(button, f"row {said.key}", _way_back(said), reverse)
        why = tr(said.reason.phrase.text, detail=said.reason.detail)
        if said.row:
            why = tr("Row {row} · {reason}", row=said.row, reason=why)
        left_out = said.outcome == "left out"
        tone: Tone = "muted" if left_out else "accent"
        yield Label(parts.top(24, 0), said.text, tone="muted" if left_out else "text")
        yield Label(parts.rest, why, SMALL, tone)

    def _take_members(self) -> None:
        self._data, self._reading, self._problem = b"", Reading([*self._members], []), None

    def _browse(self) -> None:
        OpenFile(self.shell, tr("Open a list"), self.dropped).open()

    def dropped(self, path: Path) -> None:
        self._load(partial(read_bytes, path, MAX_LIST_SIZE))

    def _load(self, source: Callable[[], bytes]) -> None:
        """What was chosen for the last list does not hold for this one."""
        self._column.set("")
        self._names_scroll.first = self._remarks_scroll.first = 0
        try:
            self._data = source()
        except InputError as error:
            self._data, self._reading, self._problem = b"", Reading([], []), error
        else:
            self._read(Choices())

    def _reverse(self, said: Remark) -> None:
        choices, reading, key = self._choices, self._reading, {said.key}
        if said.key in choices.keep | choices.drop:
            self._read(replace(choices, keep=choices.keep - key, drop=choices.drop - key))
        elif said.outcome == "entered":
            self._read(replace(choices, drop=choices.drop | key))
        else:
            self._read(replace(choices, keep=choices.keep | key))
        if self._problem and not self._reading.remarks:  # refused, as one name too many is
            self._choices, self._reading = choices, reading

    def _read(self, choices: Choices) -> None:
        self._choices = choices
        try:
            self._reading = read_list(self._data, choices)
            self._problem = None if self._reading.names else no_names()
        except InputError as error:
            self._reading, self._problem = Reading([], []), error

    def _add(self) -> None:
        names = [*self._reading.names, *filter(str.strip, [self._name.text])]
        if self._send(names):
            self.back()


def _way_back(said: Remark) -> str:
    if said.key == COMMAS:
        return tr("As written") if said.outcome == "turned" else tr("Turn round")
    return tr("Put back") if said.outcome == "left out" else tr("Leave out")
