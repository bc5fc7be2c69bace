"""The deal of the day: a month of them, and what can be done with one."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from eightoff.client.play.daily import Calendar, Day
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, HEADING, SMALL, STRONG, Tone
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.progress.pars import Pars
from eightoff.client.ui.screens.rivalry.sending import share_button
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption, figure_tile
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import (
    Button,
    Hotspot,
    Icon,
    Label,
    Panel,
    Paragraph,
    Widget,
)
from eightoff.client.ui.words import progress_text as words
from eightoff.client.ui.words.language import tr
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.race.recording import Recording
from eightoff.shared.solver.choosing import daily_deal

_EARLIEST = date(2000, 1, 1)
_ARROWS = {"left": -1, "right": 1, "up": -7, "down": 7}


def mark_of(day: Day) -> tuple[str, Tone]:
    """An icon, and its tone."""
    if day.result is None:
        icon = "close" if day.state == "missed" else ""
        return icon, "muted"
    if day.result.perfect:
        return "star", "muted" if day.late else "accent"
    return ("undo", "muted") if day.late else ("check", "good")


class CalendarPage(Dialog):
    """The deal of the day, a month at a time. It opens on today, so that Enter plays it."""

    first_focus = "play"

    def __init__(
        self, shell: Shell, profile: Profile, dealer: Dealer, pars: Pars, day: date | None = None
    ) -> None:
        super().__init__(shell)
        self._profile, self._dealer, self._pars = profile, dealer, pars
        self._seen = profile.now().date(), pars.learnt
        self._calendar = Calendar(profile.history.results(), profile.now())
        self._choose(day or self._calendar.today)
        if self._calendar.day(self._day).result:
            self.focus.id = "share"

    def _choose(self, day: date) -> None:
        self._day, number = max(day, _EARLIEST), daily_deal(max(day, _EARLIEST))
        self._begun = begun[1] if (begun := self._profile.begun_on(number)) else None
        self._best: Recording | None = self._profile.library.best(number, STANDARD)

    def update(self) -> None:
        now, history = self._profile.now(), self._profile.history
        if self._seen != (seen := (now.date(), self._pars.learnt)):
            self._seen, self._calendar = seen, Calendar(history.results(), now)
        days = map(self._calendar.day, (*self._days, self._day))
        self._pars.catch_up([day.result for day in days if day.result])

    @property
    def _days(self) -> list[date]:
        _, length = monthrange(self._day.year, self._day.month)
        return [self._day.replace(day=number) for number in range(1, length + 1)]

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Deal of the day"), 880, 500)
        parts = Cutter(rows.rest, 28)
        yield from self._details(Cutter(parts.right(300), GAP))
        yield from self._month(Cutter(parts.rest, 4))

    def _month(self, rows: Cutter) -> Iterator[Widget]:
        header, days, today = Cutter(rows.top(CONTROL)), self._days, self._calendar.today
        before, after = (
            partial(self._choose, day) for day in (days[0] - timedelta(1), days[-1] + timedelta(1))
        )
        yield Button(header.left(CONTROL), "earlier", "", before, "back", "quiet")
        yield Button(
            header.right(CONTROL), "later", "", after, "next", "quiet", enabled=days[-1] < today
        )
        yield Label(header.rest, words.month_name(self._day), HEADING, align="centre")
        for name, box in zip(words.weekdays(), rows.top(24).columns(7, 4), strict=True):
            yield caption(box, name, "centre")
        yield from _legend(rows.bottom(26))
        cells = [box for _ in range(6) for box in rows.top(62).columns(7, 4)]
        for day, box in zip(days, cells[days[0].weekday() :], strict=False):
            state, lines = self._calendar.day(day), Cutter(box.inset(4))
            if state.state != "to come":
                yield Panel(box, "control" if day == self._day else "well", 8)
                yield Hotspot(box, f"day {day.day}", partial(self._choose, day))
            tone: Tone = "accent" if day == today else "muted" if day > today else "text"
            style = STRONG if day in (today, self._day) else BODY
            yield Label(lines.top(28), str(day.day), style, tone, "centre")
            icon, icon_tone = mark_of(state)
            if icon:
                yield Icon(lines.rest, icon, icon_tone, size=22 if state.result else 14)

    def _details(self, rows: Cutter) -> Iterator[Widget]:
        calendar, day = self._calendar, self._calendar.day(self._day)
        figures = {tr("Days in a row"): calendar.streak, tr("Your record"): calendar.best_streak}
        for (name, figure), tile in zip(
            figures.items(), rows.top(84, 20).columns(2, GAP), strict=True
        ):
            yield from figure_tile(tile, name, str(figure))
        yield Label(rows.top(30, 4), words.day_name(self._day), HEADING)
        yield self.close_button(rows, "normal")
        if day.result:
            best, lines = self._best, words.day_for_a_chat(calendar, self._day)
            won = (lambda: best) if best else None
            share = share_button(rows.bottom(CONTROL), self.shell, self._profile, lines, won)
            yield replace(share, kind="primary")
        if day.state != "to come":
            text = tr("Carry on") if self._begun else tr("Play again") if day.result else tr("Play")
            play = partial(self._dealer.daily, self._day)
            yield Button(
                rows.bottom(CONTROL),
                "play",
                text,
                play,
                "play",
                "normal" if day.result else "primary",
            )
        yield Paragraph(rows.rest, self._about(day), BODY, "text" if day.result else "muted")

    def _about(self, day: Day) -> str:
        if day.result:
            facts = [words.how_it_ended(day.result), words.against_par(day.result)]
            if day.late:
                facts.append(tr("Played late"))
            return " ".join(f"{fact}." for fact in facts if fact)
        began = self._begun and self._begun.began
        if began and began.date() == self._day == self._calendar.today - timedelta(1):
            return tr("You began it in time. Win it today, and it still counts for the streak.")
        if self._day < self._calendar.today:
            return tr(
                "You can still play it. It is then marked as late, and adds nothing to the streak."
            )
        if day.state == "to come":
            return ""
        return tr("Everyone gets the same deal today. Win one each day to keep a streak.")

    def key(self, key: Key) -> bool:
        if step := _ARROWS.get(key.name):
            self._choose(min(self._day + timedelta(step), max(self._day, self._calendar.today)))
        return bool(step)


def _legend(box: Box) -> Iterator[Widget]:
    marks: list[tuple[str, Tone, str]] = [
        ("check", "good", tr("Won")),
        ("star", "accent", tr("Perfect")),
        ("undo", "muted", tr("Played late")),
        ("close", "muted", tr("Missed")),
    ]
    for (icon, tone, text), cell in zip(marks, box.columns(4), strict=True):
        parts = Cutter(cell, 4)
        yield from (Icon(parts.left(20), icon, tone, 16), Label(parts.rest, text, SMALL, "muted"))
