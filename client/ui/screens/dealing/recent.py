"""The list of the player's recent races and games."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, SMALL, STRONG
from eightoff.client.ui.screens.dealing.race_files import choose_race, open_race
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.widgets import (
    Button,
    Hotspot,
    Label,
    Panel,
    Scroll,
    Scroller,
    Widget,
)
from eightoff.client.ui.words.language import date_and_time, decimal, ordinal, tr
from eightoff.client.ui.words.race_text import deal_name, name_of
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import format_time

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

_ROW, _ROWS = 50, 8


class RecentRaces(Dialog):
    first_focus = "race 0"

    def __init__(self, app: "App", chosen: Callable[[Recording], object]) -> None:
        super().__init__(app)
        self._chosen = chosen
        self._races = app.profile.library.recent()
        self._scroll = Scroll()

    def build(self, area: Box) -> Iterator[Widget]:
        frame, rows = self.frame(area, tr("Recent races"), 720, _ROW * _ROWS + CONTROL + 28)
        yield from frame
        listing = rows.top(_ROW * _ROWS + 8)
        yield Panel(listing, "well", 9)
        if not self._races:
            text = tr("Each race and game that you finish or give up is kept here.")
            yield Label(listing, text, BODY, "muted", "centre")
        lines, window = Cutter(listing.inset(4)), self._scroll.window(len(self._races), _ROWS)
        yield Scroller(lines.rest, "races", self._scroll, window, len(self._races))
        for index in window:
            path, recording = self._races[index]
            row = lines.top(_ROW)._replace(w=lines.rest.w - 26)
            yield Hotspot(row.inset(0, 2), f"race {index}", partial(self.dropped, path))
            yield from _row(row.inset(12, 4), recording)
        file = Cutter(rows.rest).bottom(CONTROL)._replace(w=220)
        choose = partial(choose_race, self.app, self._chosen)
        yield Button(file, "file", tr("Open a race file"), choose, "folder")
        yield self.close_button(rows)

    def dropped(self, path: Path) -> None:
        open_race(self.app, path, self._chosen)


def _row(box: Box, recording: Recording) -> Iterator[Widget]:
    parts, players = Cutter(box, 12), recording.players
    result, lines = parts.right(220), Cutter(parts.rest)
    yield Label(
        lines.top(23),
        "  ·  ".join(filter(None, (deal_name(recording.deal), recording.title))),
        STRONG,
    )
    others = [name_of(players[index]) for index in recording.ranking if index != recording.owner]
    names = ", ".join(others[:3]) + f" +{len(others) - 3}" * (len(others) > 3)
    when = date_and_time(recording.date)
    yield Label(
        lines.rest,
        "  ·  ".join(
            filter(
                None,
                (when, names or (tr("Your part of a race") if recording.race else tr("Alone"))),
            )
        ),
        SMALL,
        "muted",
    )
    if recording.owner is not None and recording.owner < len(players):
        attempt = players[recording.owner]
        won = attempt.state == "finished"
        text = (
            decimal(format_time(attempt.time_ms, 1))
            if won
            else tr("{count} up", count=attempt.home)
        )
        text = f"{ordinal(attempt.place)}  ·  {text}" if others else text
        yield Label(result, text, STRONG, "good" if won else "muted", "right")
