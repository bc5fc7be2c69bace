"""Choosing a file, since pygame has no dialog of the system's to offer."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.system.folders import documents_folder

_ROW, _ROWS, _MOST_ENTRIES = 34, 10, 5000


class OpenFile(Dialog):
    """Lists a folder, to choose a file in it."""

    first_focus = "path"

    def __init__(self, shell: Shell, heading: str, chosen: Callable[[Path], object]) -> None:
        super().__init__(shell)
        self._heading, self._chosen = heading, chosen
        self._path = TextLine(limit=1000)
        self._entries: list[tuple[bool, str]] = []  # whether it is a file, and its name
        self._scroll = Scroll()
        self._problem = ""
        self._folder = Path.home()
        self._enter(documents_folder() if os.path.isdir(documents_folder()) else self._folder)  # noqa: PTH112

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, self._heading, 640, _ROW * _ROWS + 2 * CONTROL + 28)
        top = Cutter(rows.top(CONTROL), GAP)
        yield Button(
            top.left(CONTROL), "parent", "", lambda: self._enter(self._folder.parent), "back"
        )
        yield Field(top.rest, "path", self._path, submit=self._open_typed)
        listing = rows.top(_ROW * _ROWS + 8)
        yield Panel(listing, "well", 9)
        if not self._entries:
            yield Label(listing, tr("This folder is empty."), tone="muted", align="centre")
        lines = Cutter(listing.inset(4))
        window = yield from self._scroll.over(lines.rest, "entries", len(self._entries), _ROW)
        for index in window:
            is_file, name = self._entries[index]
            box, open_it = lines.top(_ROW), partial(self._open, self._folder / name)
            icon = "deal" if is_file else "folder"
            yield Button(
                box._replace(w=box.w - 26), f"entry {index}", name, open_it, icon, "quiet", " "
            )
        footer = Cutter(rows.bottom(CONTROL), GAP)
        yield Button(footer.right(130), "open", tr("Open"), self._open_typed, kind="primary")
        yield Button(footer.right(130), "cancel", tr("Cancel"), self.back)
        note = self._problem or tr("Or drop the file on the window.")
        yield Label(footer.rest, note, SMALL, "bad" if self._problem else "muted")

    def key(self, key: Key) -> bool:
        """Up and down walk the whole list, and scroll it along."""
        kind, _, at = self.focus.id.partition(" ")
        if key.name not in ("up", "down") or kind not in ("entry", "path"):
            return False
        index = int(at or -1) + (1 if key.name == "down" else -1)
        if index < len(self._entries):
            self.focus.id = f"entry {index}" if index >= 0 else "path"
            self._scroll.reveal(index, _ROWS)
        return index < len(self._entries)

    def dropped(self, path: Path) -> None:
        self._open(path)

    def _open_typed(self) -> None:
        self._open(self._folder / os.path.expanduser(self._path.text.strip(" \"'")))  # noqa: PTH111

    def _open(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path's, this one never raises
            self._enter(path)
        else:
            self.back()
            self._chosen(path)

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                shown = (entry for entry in found if not entry.name.startswith("."))
                entries = [(not e.is_dir(), e.name) for e in islice(shown, _MOST_ENTRIES)]
        except OSError:
            self._problem = tr("That folder cannot be opened.")
            return
        self._entries = sorted(entries, key=lambda entry: (entry[0], entry[1].casefold()))
        self._folder, self._problem, self._scroll.first = folder, "", 0
        self._path.set(str(folder).rstrip(os.sep) + os.sep)
        self.focus.id = "path"
