"""Finding one among many people."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Hotspot, Name, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.text import LONGEST_NAME, begins, clean, name_key, spelling_key


def matches(search: TextLine, *texts: str) -> bool:
    """However it is spelled: "aase" finds Åse."""
    keys = (name_key, spelling_key)
    return any(key(search.text) in key(text) for key in keys for text in texts)


class NewName(NamedTuple):
    """Lets a name be given that is not in the list: what is typed, or else the usual one."""

    take: Callable[[str], object]
    usual: str = ""


class PickPerson(Dialog):
    """A list that narrows as one types."""

    first_focus = "search"

    def __init__(
        self,
        shell: Shell,
        heading: str,
        advice: str,
        names: dict[int, str],
        picked: Callable[[int], object],
        new: NewName | None = None,
    ) -> None:
        super().__init__(shell)
        self._heading, self._advice, self._picked = heading, advice, picked
        self._new = new
        self._names = sorted(names.items(), key=lambda pair: name_key(pair[1]))
        if new and new.usual:  # those like it first, or its owner may miss being on the list
            self._names.sort(key=lambda pair: not begins(new.usual, pair[1]))
        self._search, self._scroll = TextLine(limit=LONGEST_NAME), Scroll()

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, self._heading, 560, 470)
        yield Paragraph(rows.top(2 * BODY.line), self._advice, BODY, "muted")
        found = [pair for pair in self._names if matches(self._search, pair[1])]
        only = self.then(partial(self._picked, found[0][0])) if len(found) == 1 else None
        submit = only if clean(self._search.text) else None
        yield Field(rows.top(CONTROL), "search", self._search, tr("Search"), submit)
        buttons = Cutter(rows.bottom(CONTROL), GAP)
        yield Button(buttons.right(130), "close", tr("Close"), self.back)
        typed = clean(self._search.text) or (self._new.usual if self._new else "")
        if self._new and typed and all(name_key(typed) != name_key(one) for _, one in self._names):
            text, take = tr("Not on the list: {name}", name=typed), partial(self._new.take, typed)
            yield Button(buttons.rest, "new", text, self.then(take), "plus")
        window = yield from self._scroll.over(rows.rest, "people", len(found), CONTROL)
        rows.right(2 * GAP)
        for number, name in (found[index] for index in window):
            row = rows.top(CONTROL, 0)
            yield Hotspot(row, f"person {number}", self.then(partial(self._picked, number)))
            yield Name(row.inset(12, 0), name)


def pick_name(shell: Shell, heading: str, advice: str, names: Sequence[str], new: NewName) -> None:
    """A name is taken in the same way, whether it is picked or typed."""
    choices = dict(enumerate(names))
    PickPerson(shell, heading, advice, choices, lambda at: new.take(choices[at]), new).open()
