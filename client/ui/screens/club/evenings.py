"""The club's tournaments, each of which can be opened again."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, STRONG
from eightoff.client.ui.screens.club.seats import ClubSeats
from eightoff.client.ui.screens.room.organiser_connection import OrganiserConnection
from eightoff.client.ui.screens.tournament.grouping import pick_season, season_option
from eightoff.client.ui.toolkit.dialogs import Confirm, Option, OptionList
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Hotspot, Icon, Label, Name, Paragraph, Widget
from eightoff.client.ui.words.language import current_language, tr
from eightoff.client.ui.words.race_text import dotted
from eightoff.shared.protocol.club_messages import DeleteEvening, EveningView
from eightoff.shared.text import listed

_ROW = 44


def _cells(row: Box) -> tuple[Box, ...]:
    parts = Cutter(row.inset(10, 0), 2 * GAP)
    icon, winner, players, season = (parts.right(width) for width in (24, 200, 80, 170))
    return parts.left(124), parts.rest, season, players, winner, icon


def _day_of(evening: EveningView) -> str:
    return current_language().evening_date(evening.date, evening.nth)


class Evenings:
    """The club's tournaments, the latest first."""

    def __init__(self, shell: Shell, organiser: OrganiserConnection, seats: ClubSeats) -> None:
        self._shell, self._organiser, self._seats = shell, organiser, seats
        self._scroll = Scroll()

    def build(self, box: Box) -> Iterator[Widget]:
        evenings, rows = self._organiser.view.evenings, Cutter(box)
        if not evenings:
            text = tr(
                "The club's tournaments are kept here. Count them towards a season, and the club "
                "gets a table and ratings."
            )
            yield Paragraph(box.inset(160, 0), text, BODY, "muted", "centre", middle=True)
            return
        headings = tr("Date"), tr("Title"), tr("Season"), tr("Players"), tr("Winner")
        header = rows.top(30)
        yield from map(caption, _cells(header._replace(w=header.w - 10)), headings)
        window = yield from self._scroll.over(rows.rest, "evenings", len(evenings), _ROW)
        rows.right(10)
        for evening in (evenings[index] for index in window):
            row = rows.top(_ROW)
            date, title, season, players, winner, icon = _cells(row)
            yield Hotspot(row, f"evening {evening.number}", partial(self._menu, evening))
            yield Label(date, _day_of(evening), tone="muted")
            yield Label(title, evening.title or tr("Tournament"), STRONG)
            yield Label(season, evening.season or "–", tone="text" if evening.season else "muted")
            yield Label(players, str(evening.players or ""))
            if evening.winners or not evening.code:
                yield Name(winner, listed(evening.winners), BODY)
            else:
                yield Label(winner, tr("Under way"), tone="accent")
            yield Icon(icon, "menu")

    def _menu(self, evening: EveningView) -> None:
        shell, organiser = self._shell, self._organiser
        heading = dotted(evening.title or tr("Tournament"), _day_of(evening))
        text = tr("Its results and races are gone for good, also from the season and the ratings.")
        delete = partial(organiser.ask, DeleteEvening(evening.number))
        ask_first = Confirm(shell, heading, text, tr("Delete"), delete, destructive=True)
        reopen = partial(self._seats.open_evening, evening.number)
        season = partial(pick_season, shell, organiser, evening)
        options = [
            Option("open", tr("Open, to see, correct or export"), "join", reopen),
            season_option(evening, season),
            Option("delete", tr("Delete"), "close", ask_first.open),
        ]
        OptionList(shell, heading, options).open()
