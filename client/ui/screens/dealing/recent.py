"""The list of the player's recent races and games."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from eightoff.client.storage.library import Library, own_attempt
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, SMALL, STRONG
from eightoff.client.ui.screens.dealing.race_files import Then, choose_race, open_race
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Hotspot, Label, Panel, Widget
from eightoff.client.ui.words.language import (
    current_language,
    exact_time,
    explain,
    ordinal,
    tr,
    trn,
)
from eightoff.client.ui.words.race_text import deal_of, dotted, name_of
from eightoff.shared.race.ranking import BARRED
from eightoff.shared.race.recording import Recording
from eightoff.shared.text import listed

_ROW, _ROWS = 50, 8


class RecentRaces(Dialog):
    """Lets the player choose a race that was kept."""

    first_focus = "race 0"

    def __init__(self, shell: Shell, library: Library, solver: Background, chosen: Then) -> None:
        super().__init__(shell)
        self._solver, self._chosen = solver, chosen
        self._races = library.recent()
        self._scroll = Scroll()

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Recent races"), 720, _ROW * _ROWS + CONTROL + 28)
        listing = rows.top(_ROW * _ROWS + 8)
        yield Panel(listing, "well", 9)
        if not self._races:
            text = tr("Each race and game that you finish or give up is kept here.")
            yield Label(listing, text, BODY, "muted", "centre")
        lines = Cutter(listing.inset(4))
        window = yield from self._scroll.over(lines.rest, "races", len(self._races), _ROW)
        for index in window:
            path, recording = self._races[index]
            row = lines.top(_ROW)._replace(w=lines.rest.w - 26)
            yield Hotspot(row.inset(0, 2), f"race {index}", partial(self.dropped, path))
            yield from _row(row.inset(12, 4), recording)
        file = Cutter(rows.rest).bottom(CONTROL)._replace(w=220)
        choose = partial(choose_race, self.shell, self._solver, self._chosen)
        yield Button(file, "file", tr("Open a race file"), choose, "folder")
        yield self.close_button(rows)

    def dropped(self, path: Path) -> None:
        open_race(self.shell, self._solver, path, self._chosen)


def _row(box: Box, recording: Recording) -> Iterator[Widget]:
    parts, players = Cutter(box, 12), recording.players
    result, lines = parts.right(220), Cutter(parts.rest)
    yield Label(lines.top(23), dotted(deal_of(recording), recording.title), STRONG)
    others = [name_of(players[index]) for index in recording.ranking if index != recording.owner]
    names = listed(others[:3])
    if len(others) > 3:
        names += f" +{len(others) - 3}"
    when = current_language().date_and_time(recording.date)
    company = names or (tr("Your part of a race") if recording.race else tr("Alone"))
    yield Label(lines.rest, dotted(when, company), SMALL, "muted")
    if attempt := own_attempt(recording):
        won = attempt.state == "finished"
        text = (
            exact_time(attempt.time_ms)
            if won
            else trn("{count} card up", "{count} cards up", attempt.home)
        )
        if attempt.barred:
            won, text = False, explain(BARRED[attempt.barred])
        elif others and recording.owner is not None:
            text = dotted(ordinal(recording.places[recording.owner]), text)
        yield Label(result, text, STRONG, "good" if won else "muted", "right")
