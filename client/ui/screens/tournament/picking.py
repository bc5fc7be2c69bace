"""Choosing one among many people, and a class or a season among those that there are."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP
from eightoff.client.ui.screens.room.club_link import ClubLink
from eightoff.client.ui.toolkit.dialogs import Dialog, Option, OptionList, Prompt
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Hotspot, Name, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.protocol.club_messages import CountEvening, EveningView
from eightoff.shared.text import name_key, spelling_key

Picked = Callable[[str], object]


def matches(search: TextLine, *texts: str) -> bool:
    """However it is spelled: "aase" finds Åse."""
    keys = (name_key, spelling_key)
    return any(key(search.text) in key(text) for key in keys for text in texts)


class PickPerson(Dialog):
    """A list that narrows as one types."""

    first_focus = "search"

    def __init__(
        self, shell: Shell, heading: str, advice: str, names: dict[int, str],
        picked: Callable[[int], object],
    ) -> None:  # fmt: skip
        super().__init__(shell)
        self._heading, self._advice, self._picked = heading, advice, picked
        self._names = sorted(names.items(), key=lambda pair: name_key(pair[1]))
        self._search, self._scroll = TextLine(limit=40), Scroll()

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, self._heading, 560, 470)
        yield Paragraph(rows.top(2 * BODY.line), self._advice, BODY, "muted")
        yield Field(rows.top(CONTROL), "search", self._search, tr("Search"))
        yield self.close_button(rows, "normal")
        found = [pair for pair in self._names if matches(self._search, pair[1])]
        window = yield from self._scroll.over(rows.rest, "people", len(found), CONTROL)
        rows.right(2 * GAP)
        for number, name in (found[index] for index in window):
            row = rows.top(CONTROL, 0)
            yield Hotspot(row, f"person {number}", self.then(partial(self._picked, number)))
            yield Name(row.inset(12, 0), name)


def pick_class(shell: Shell, known: Iterable[str], current: str, picked: Picked) -> None:
    new = Prompt(shell, tr("A new class, such as Beginners"), "", 20, picked)
    options = _choices(sorted({*known} - {""}, key=name_key), tr("No class"), current, picked)
    OptionList(shell, tr("Class"), [*options, ("new", tr("New class"), "plus", new.open)]).open()


def pick_season(shell: Shell, club: ClubLink, evening: EveningView) -> None:
    def count(season: str) -> None:
        club.ask(CountEvening(evening.number, season))

    new = Prompt(shell, tr("The new season's name"), evening.date[:4], 60, count)
    if not (seasons := [season.name for season in club.view.seasons]):
        new.open()
        return
    options = _choices(seasons, tr("No season"), evening.season, count)
    options.append(("new", tr("New season"), "plus", new.open))
    OptionList(shell, tr("Count towards a season"), options).open()


def _choices(names: Iterable[str], none: str, current: str, picked: Picked) -> list[Option]:
    return [
        (
            f"pick {name}",
            name or none,
            "check" if name == current else "next",
            partial(picked, name),
        )
        for name in (*names, "")
    ]
