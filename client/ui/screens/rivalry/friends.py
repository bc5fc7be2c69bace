"""The friends whom the player has raced, and how it stands with each."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.play.rivalry import Meeting, Rivalry
from eightoff.client.storage.rivals import Rivals
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, HEADING, SMALL, STRONG, Tone
from eightoff.client.ui.screens.dealing.race_files import Then, check_then
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Confirm, Option, OptionList
from eightoff.client.ui.toolkit.forms import figure_tile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Hotspot, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import current_language, tr, trn
from eightoff.client.ui.words.race_text import describe_gap
from eightoff.shared.formats.racefiles import parse_packed

_ROW = 40


class FriendList:
    """A list of them, and the chosen one's figures and races."""

    def __init__(self, shell: Shell, rivals: Rivals, solver: Background, review: Then) -> None:
        self._shell = shell
        self._rivals, self._solver, self._review = rivals, solver, review
        self._friends, self._races = Scroll(), Scroll()
        self.read()

    def read(self, chosen: str = "") -> None:
        self.all = self._rivals.all()
        self._choose(next((n for n, one in enumerate(self.all) if one.name == chosen), 0))

    @property
    def chosen_name(self) -> str:
        return self.all[self._chosen].name if self.all else ""

    def _choose(self, index: int) -> None:
        self._chosen, self._races.first = index, 0

    def build(self, box: Box, footer: Cutter) -> Iterator[Widget]:
        rows = Cutter(box, GAP)
        if not self.all:
            text = tr(
                "Race a friend or answer a challenge, and your score against each shows here. "
                "A club's daily races are scored in the club."
            )
            yield from (
                Panel(box, "well", 9),
                Paragraph(box.centred(560, 120), text, BODY, "muted", "centre", middle=True),
            )
            return
        yield from self._list(rows.left(270, 20))
        yield from self._rivalry(rows, self.all[self._chosen])
        footer.left(282)
        several = len(self.all) > 1
        yield Button(
            footer.left(220), "merge", tr("Same person as…"), self._choose_double, enabled=several
        )
        yield Button(footer.left(130), "forget", tr("Forget"), self._ask_to_forget)

    def _list(self, box: Box) -> Iterator[Widget]:
        yield Panel(box, "well", 9)
        rows = Cutter(box.inset(4))
        for index in (yield from self._friends.over(rows.rest, "friends", len(self.all), _ROW)):
            row, rivalry = rows.top(_ROW)._replace(w=rows.rest.w - 8), self.all[index]
            if index == self._chosen:
                yield Panel(row, "control", 8)
            yield Hotspot(row, f"friend {index}", partial(self._choose, index))
            parts = Cutter(row.inset(10, 0), GAP)
            yield Label(parts.right(70), f"{rivalry.wins}–{rivalry.losses}", align="right")
            yield Label(parts.rest, rivalry.name, STRONG)

    def _rivalry(self, rows: Cutter, rivalry: Rivalry) -> Iterator[Widget]:
        best, run = rivalry.best_margin, rivalry.run
        of_late = (
            trn("Won {count}", "Won {count}", run)
            if run > 0
            else trn("Lost {count}", "Lost {count}", -run)
        )
        figures = {
            tr("Won – lost"): f"{rivalry.wins} – {rivalry.losses}",
            tr("In a row"): of_late if run else "–",
            tr("Biggest win"): describe_gap(best) if best else "–",
        }
        for (name, figure), tile in zip(
            figures.items(), rows.top(74, 12).columns(3, GAP), strict=True
        ):
            yield from figure_tile(tile, name, figure, HEADING)
        meetings = rivalry.meetings
        for index in (yield from self._races.over(rows.rest, "races", len(meetings), _ROW)):
            row = rows.top(_ROW, 0)._replace(w=rows.rest.w - 10)
            yield Hotspot(row, f"race {index}", partial(self._open, meetings[index]))
            parts, (text, tone) = Cutter(row.inset(10, 0), GAP), _told(meetings[index])
            when = current_language().date_and_time(meetings[index].date)
            yield Label(parts.right(240), text, STRONG, tone, "right")
            yield Label(parts.rest, when, SMALL, "muted")

    def _open(self, meeting: Meeting) -> None:
        if file := self._rivals.race_file(meeting.race):
            check_then(self._shell, self._solver, partial(parse_packed, file), self._review)
        else:
            self._shell.toast(tr("That race was too large to keep."))

    def _choose_double(self) -> None:
        name = self.chosen_name

        def merge(into: str) -> None:
            self._rivals.merge(name, into)
            self.read(into)

        def ask(into: str) -> None:
            text = tr(
                "All races against {name} will count as against {other}.", name=name, other=into
            )
            Confirm(
                self._shell, tr("Merge these two?"), text, tr("Merge"), partial(merge, into)
            ).open()

        options = [
            Option(f"into {index}", other.name, "people", partial(ask, other.name))
            for index, other in enumerate(self.all)
            if index != self._chosen
        ]
        OptionList(self._shell, tr("Who is {name}?", name=name), options).open()

    def _ask_to_forget(self) -> None:
        name = self.chosen_name

        def forget() -> None:
            self._rivals.forget(name)
            self.read()

        text = tr("Your wins and losses against {name} are deleted for good.", name=name)
        Confirm(
            self._shell, tr("Forget this rival?"), text, tr("Forget"), forget, destructive=True
        ).open()


def _told(meeting: Meeting) -> tuple[str, Tone]:
    margin = describe_gap(meeting.gap)
    if meeting.outcome > 0:
        return tr("Won by {margin}", margin=margin), "good"
    if meeting.outcome < 0:
        return tr("Lost by {margin}", margin=margin), "bad"
    return tr("A draw"), "muted"
