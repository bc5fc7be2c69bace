"""The month's table of the daily races, the earlier winners, and each member's head-to-head."""

from collections.abc import Iterator
from datetime import date

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, HEADING, PAD, SMALL, STRONG, Tone
from eightoff.client.ui.parts.standings import named
from eightoff.client.ui.screens.club.connection import ClubConnection
from eightoff.client.ui.screens.tournament.picking import PickPerson
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption, figure_tile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import (
    Button,
    Hotspot,
    Label,
    Name,
    Panel,
    Paragraph,
    Widget,
)
from eightoff.client.ui.words.language import current_language, say, tr
from eightoff.client.ui.words.progress_text import month_name
from eightoff.shared.protocol.home_messages import AskHistory, MonthView
from eightoff.shared.text import listed

_ROW, _WINNER_ROW = 38, 48


def _name_of(month: MonthView) -> str:
    name = month_name(date.fromisoformat(f"{month.month}-01"))
    return name[:1].upper() + name[1:]


def _cells(row: Box, figures: int) -> tuple[Box, list[Box]]:
    """For the name, and the figures from the left."""
    parts = Cutter(row._replace(w=row.w - 10).inset(10, 0), GAP)
    from_the_right = [parts.right(80) for _ in range(figures)]
    return parts.rest, from_the_right[::-1]


class Month:
    """The table leads, and the earlier winners stand beside it."""

    def __init__(self, shell: Shell, connection: ClubConnection) -> None:
        self._shell, self._connection = shell, connection
        self._scroll, self._earlier = Scroll(), Scroll()
        self._asked_in: object = None

    def update(self) -> None:
        session = self._connection.session
        now = session, self._connection.home.month.month
        if now != self._asked_in and session.request(AskHistory()):
            self._asked_in = now

    def build(self, box: Box) -> Iterator[Widget]:
        parts = Cutter(box, 2 * PAD)
        side = parts.right(240)
        yield from self._table(Cutter(parts.rest), self._connection.home.month)
        yield Panel(Box(side.x - PAD, box.y, 1, box.h), "line", 0)
        yield from self._winners(Cutter(side))

    def _table(self, rows: Cutter, month: MonthView) -> Iterator[Widget]:
        yield Label(rows.top(CONTROL), _name_of(month), HEADING)
        yield Paragraph(rows.top(2 * SMALL.line + 6), say(month.rule), SMALL, "muted")
        if not month.table:
            text = tr("The table comes when someone has played this month.")
            yield Label(rows.rest, text, tone="muted", align="centre")
            return
        headings = tr("Days"), tr("Wins"), tr("Streak"), tr("Points")
        for cell, heading in zip(_cells(rows.top(28), 4)[1], headings, strict=True):
            yield caption(cell, heading, "right")
        for index in (yield from self._scroll.over(rows.rest, "month", len(month.table), _ROW)):
            line, row = month.table[index], rows.top(_ROW)
            tone: Tone = "accent" if line.member == self._connection.you.member else "text"
            spot = row._replace(w=row.w - 10).inset(0, 1)
            if tone == "accent":
                yield Panel(spot, "control", 8)
            yield Hotspot(spot, f"line {line.member}", self._page(line.member).open)
            name, (*others, points) = _cells(row, 4)
            yield Label(
                (parts := Cutter(name, 12)).left(36), str(line.place), STRONG, tone, "right"
            )
            yield Name(parts.rest, line.name, tone=tone)
            for cell, figure in zip(others, (line.days, line.wins, line.streak), strict=True):
                yield Label(cell, str(figure or "–"), tone="muted", align="right")
            total = current_language().decimal(f"{line.points:.1f}")
            yield Label(points, total, STRONG, tone, "right")

    def _winners(self, rows: Cutter) -> Iterator[Widget]:
        history, members = self._connection.session.history, dict(self._connection.home.members)
        pick = PickPerson(
            self._shell,
            tr("Head to head"),
            tr("See who has beaten whom."),
            members,
            lambda member: self._page(member).open(),
        )
        box = rows.bottom(CONTROL, GAP)
        yield Button(box, "pick", tr("Head to head"), pick.open, "people", enabled=bool(members))
        yield caption(rows.top(CONTROL), tr("Earlier winners"))
        this_month = self._connection.home.month.month
        months = [one for one in (history.months if history else ()) if one.month != this_month]
        if history and not months:
            text = tr("The first comes when a month is over.")
            yield Paragraph(rows.rest, text, BODY, "muted")
        for index in (yield from self._earlier.over(rows.rest, "months", len(months), _WINNER_ROW)):
            winners = listed(line.name for line in months[index].table if line.place == 1)
            yield from named(rows.top(_WINNER_ROW), winners, "crown", _name_of(months[index]))

    def _page(self, member: int) -> "_HeadToHeadPage":
        return _HeadToHeadPage(self._shell, self._connection, member)


class _HeadToHeadPage(Dialog):
    first_focus = "close"

    def __init__(self, shell: Shell, connection: ClubConnection, member: int) -> None:
        super().__init__(shell)
        self._connection, self._member, self._scroll = connection, member, Scroll()

    def open(self) -> None:
        if self._connection.ask(AskHistory(self._member)):
            super().open()

    def build(self, area: Box) -> Iterator[Widget]:
        told = self._connection.session.history
        record = told if told and told.member == self._member else None
        rows = yield from self.frame(area, record.name if record else "", 680, 450)
        yield self.close_button(rows)
        if record is None:
            return
        figures = {
            tr("Days played"): record.days,
            tr("Days won"): record.wins,
            tr("In a row"): record.streak,
            tr("Most days in a row"): record.longest_streak,
        }
        for box, (name, figure) in zip(rows.top(84).columns(4, GAP), figures.items(), strict=True):
            yield from figure_tile(box, name, str(figure))
        if not record.against:
            text = tr("{name} has not raced against anyone yet.", name=record.name)
            yield Label(rows.rest, text, tone="muted", align="centre")
            return
        name_box, cells = _cells(rows.top(28, 0), 3)
        yield caption(name_box, tr("Against, in daily and live races"))
        for cell, heading in zip(cells, (tr("Won"), tr("Lost"), tr("Tied")), strict=True):
            yield caption(cell, heading, "right")
        for index in (yield from self._scroll.over(rows.rest, "others", len(record.against), _ROW)):
            other, (name_box, cells) = record.against[index], _cells(rows.top(_ROW, 0), 3)
            yield Name(name_box, other.name)
            for cell, figure in zip(cells, (other.won, other.lost, other.tied), strict=True):
                yield Label(cell, str(figure), align="right")
