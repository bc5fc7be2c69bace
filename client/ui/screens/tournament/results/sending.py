"""Sending the evening's result and the season's table, as text or as a file."""

from collections.abc import Callable, Iterator

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, SMALL
from eightoff.client.ui.screens.room.organiser_connection import OrganiserConnection
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.file_chooser import save_as
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import current_language, tr
from eightoff.shared.club.ledger import Member
from eightoff.shared.formats.club import standings
from eightoff.shared.formats.club.results import rows_of
from eightoff.shared.formats.club.standings import EveningResult, SeasonTable
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.club_messages import ClubView, EveningView
from eightoff.shared.text import listed
from eightoff.shared.tournament.summary import final_places, how_it_was_won

_ROW = 26


def _counted(club: ClubView, season: str) -> list[EveningView]:
    return [one for one in club.evenings if one.season == season and one.over]


def table_in(club: ClubView, name: str) -> SeasonTable | None:
    season = next((one for one in club.seasons if one.name == name and one.table), None)
    if season is None:
        return None
    members = {m.id: Member(m.id, m.name, m.class_name, removed=m.removed) for m in club.members}
    return SeasonTable(name, season.best, len(_counted(club, name)), rows_of(season.table, members))


def season_of(visit: Visit) -> str:
    """The one whose table has this evening in it."""
    return evening.season if (evening := visit.evening) and evening.over else ""


def send_the_evening(shell: Shell, visit: Visit) -> None:
    def result() -> EveningResult | None:
        if (tournament := visit.session.tournament) is None:
            return None
        places, rules = final_places(tournament), how_it_was_won(tournament)
        return EveningResult(tournament.plan.title, tournament.date, places, tournament.nth, rules)

    SendStandings(shell, result, visit.club, season_of(visit)).open()


def send_the_season(shell: Shell, link: OrganiserConnection, season: str) -> None:
    def result() -> EveningResult | None:
        latest = next(iter(_counted(link.view, season)), None)
        return (
            EveningResult(latest.title, latest.date, latest.places, latest.nth) if latest else None
        )

    SendStandings(shell, result, link, season).open()


class SendStandings(Dialog):
    """Shows what will be sent. It waits while the server works the season's table out."""

    first_focus = "copy"

    def __init__(
        self,
        shell: Shell,
        result: Callable[[], EveningResult | None],
        link: OrganiserConnection | None,
        season: str,
    ) -> None:
        super().__init__(shell)
        self._result, self._link, self._season = result, link, season
        self._evening: EveningResult | None = None
        self._table: SeasonTable | None = None
        self._text, self._scroll = "", Scroll()
        self.update()

    def update(self) -> None:
        club = self._link.view if self._link and self._season else None
        if not (self._text or (club and club.tallying)):
            self._evening = self._named_after_the_club(self._result())
            self._table = table_in(club, self._season) if club else None
            self._text = standings.as_text(self._evening, self._table, current_language().code)

    def _named_after_the_club(self, evening: EveningResult | None) -> EveningResult | None:
        club = self._link.session.club if self._link else None
        if not (evening and club) or club.name in evening.title:
            return evening
        return evening._replace(title=listed(filter(None, (club.name, evening.title)), " · "))

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Send the standings"), 720, 500)
        buttons, ready = Cutter(rows.bottom(CONTROL), GAP), bool(self._text)
        advice = tr(
            "Paste the text in a mail, or save a file to attach or print. Neither needs this "
            "computer to be on."
        )
        yield Paragraph(rows.bottom(2 * SMALL.line), advice, SMALL, "muted")
        yield from self._preview(rows.rest)
        copy, save = buttons.left(240), buttons.left(240)
        yield Button(
            copy, "copy", tr("Copy the text"), self._copy, "copy", "primary", enabled=ready
        )
        yield Button(save, "file", tr("Save as a file"), self._save, "folder", enabled=ready)
        yield Button(buttons.right(160), "close", tr("Close"), self.back)

    def _preview(self, box: Box) -> Iterator[Widget]:
        yield Panel(box, "control")
        rows, lines = Cutter(box.inset(14, 10)), self._text.splitlines()
        if not lines:
            yield Label(box, tr("Working out the season's table…"), BODY, "muted", "centre")
        window = yield from self._scroll.over(rows.rest, "text", len(lines), _ROW)
        rows.right(10)
        yield from (Label(rows.top(_ROW), lines[index]) for index in window)

    def _copy(self) -> None:
        clipboard.copy(self._text)
        self.shell.toast(tr("The standings are copied. Paste them in a mail."))

    def _save(self) -> None:
        from eightoff.shared.formats.exports import file_stem

        evening = self._evening or EveningResult("", "", ())
        name = file_stem(self._season or evening.title, evening.date, evening.nth) + ".html"
        saved = Phrase("The standings are in {path}, which any browser shows and prints.")
        save_as(self.shell, tr("Send the standings"), name, self._sheet, saved)

    def _sheet(self) -> bytes:
        from eightoff.shared.formats.printout import as_sheet

        return as_sheet(self._evening, self._table, current_language().code)
