"""A season's table and its settings, and the link to the club's pages."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, HEADING, PAD, SMALL, STRONG
from eightoff.client.ui.parts.qr_code import QrCode
from eightoff.client.ui.parts.standings import named
from eightoff.client.ui.screens.club.connection import ClubConnection
from eightoff.client.ui.screens.links import open_in_browser
from eightoff.client.ui.screens.room.organiser_connection import OrganiserConnection
from eightoff.client.ui.screens.tournament.results.sending import send_the_season, table_in
from eightoff.client.ui.toolkit.dialogs import Dialog, Option, OptionList
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.forms import Form, caption, remark
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import current_language, ordinal, say, tr, trn
from eightoff.shared.club.ledger import LONGEST_SEASON
from eightoff.shared.club.seasons import SCORING
from eightoff.shared.errors import InputError
from eightoff.shared.formats.club.columns import pick, season_columns
from eightoff.shared.formats.club.results import SeasonRow
from eightoff.shared.protocol.club_messages import SeasonView, SetSeason

_ROW = 38


def _boxes(row: Box, figures: int) -> tuple[Box, Box, list[Box]]:
    """For the place, the name, and the figures from the right."""
    parts = Cutter(row._replace(w=row.w - 14), 12)
    from_the_right = [parts.right(76) for _ in range(figures)]
    return parts.left(36), parts.rest, from_the_right


class Seasons:
    """A season's table, beginning with the latest season."""

    def __init__(
        self, shell: Shell, organiser: OrganiserConnection, connection: ClubConnection
    ) -> None:
        self._shell, self._organiser, self._connection = shell, organiser, connection
        self._chosen, self._scroll = 0, Scroll()

    def build(self, box: Box) -> Iterator[Widget]:
        seasons, parts = self._organiser.view.seasons, Cutter(box, PAD)
        if not seasons:
            text = tr("There is no season yet. Choose a tournament, and count it towards one.")
            yield Paragraph(box.inset(160, 0), text, BODY, "muted", "centre", middle=True)
            return
        side, season = Cutter(parts.right(250), GAP), seasons[min(self._chosen, len(seasons) - 1)]
        yield from self._table(Cutter(parts.rest), season)
        send = partial(send_the_season, self._shell, self._organiser, season.name)
        text = tr("Send the standings")
        yield Button(side.top(CONTROL), "send", text, send, "copy", enabled=bool(season.table))
        yield from self._pages(side)

    def _table(self, rows: Cutter, season: SeasonView) -> Iterator[Widget]:
        bar = Cutter(rows.top(CONTROL, 0), GAP)
        change = _SeasonPage(self._shell, self._organiser, season).open
        yield Button(bar.right(170), "change", tr("Settings"), change, "settings")
        if len(self._organiser.view.seasons) > 1:
            yield Button(bar.right(180), "others", tr("Other seasons"), self._choose, "calendar")
        yield Label(bar.rest, season.name, HEADING)
        best = trn("The best evening counts.", "The best {count} evenings count.", season.best)
        rule = best if season.best else tr("Every evening counts.")
        yield Label(rows.top(24), rule, SMALL, "muted")
        headings = rows.top(28)
        if not season.table:
            text = tr("The table comes when the season's first tournament is over.")
            yield Label(rows.rest, text, tone="muted", align="centre")
        window = yield from self._scroll.over(rows.rest, "table", len(season.table), _ROW)
        table = table_in(self._organiser.view, season.name)
        shown = table.rows[window.start : window.stop] if table else []
        yield from self._columns(headings, rows, shown)

    def _columns(self, headings: Box, rows: Cutter, shown: list[SeasonRow]) -> Iterator[Widget]:
        words = current_language()
        columns = season_columns(shown, words)
        places, names, classes, in_class = pick(columns, "place", "name", "class", "class_place")
        figures = pick(columns, "total", "figure")
        _, name_box, boxes = _boxes(headings, len(figures))
        yield caption(name_box, say(names.heading))
        for box, column in zip(boxes, figures, strict=True):
            yield caption(box, say(column.brief), "right")
        for at in range(len(shown)):
            place_box, name_box, boxes = _boxes(rows.top(_ROW), len(figures))
            note = ""
            if class_place := in_class.cells[at].value:
                note = f"{classes.text(at, words)} {ordinal(int(class_place))}"
            yield Label(place_box, places.text(at, words), STRONG, align="right")
            yield from named(name_box, names.text(at, words), "", note)
            for box, column in zip(boxes, figures, strict=True):
                if column.role == "total":
                    yield Label(box, column.text(at, words), STRONG, align="right")
                else:
                    yield Label(box, column.text(at, words), tone="muted", align="right")

    def _pages(self, rows: Cutter) -> Iterator[Widget]:
        url = self._connection.url + self._organiser.view.link
        text = tr(
            "The season's pages, for the projector, phones and print. Whoever has the link sees "
            "the names, and can join."
        )
        text = f"{text} {self._connection.warning}".strip()
        show = partial(open_in_browser, self._shell, url)
        page = rows.bottom(CONTROL)
        text_height = self._shell.painter.height_of(text, SMALL, rows.rest.w)
        side = min(rows.rest.h - text_height - GAP - 10, 200)
        yield QrCode(rows.top(side + 10).centred(side, side), url)
        yield Paragraph(rows.rest, text, SMALL, "muted")
        yield Button(page, "pages", tr("Open the pages"), show, "chart")

    def _choose(self) -> None:
        options = [
            Option(
                f"season {index}", season.name, "calendar", partial(setattr, self, "_chosen", index)
            )
            for index, season in enumerate(self._organiser.view.seasons)
        ]
        OptionList(self._shell, tr("Seasons"), options).open()


class _SeasonPage(Dialog):
    first_focus = "best"

    def __init__(self, shell: Shell, organiser: OrganiserConnection, season: SeasonView) -> None:
        super().__init__(shell)
        self._organiser, self._season = organiser, season.name
        self._name = TextLine(season.name, LONGEST_SEASON)
        self._best = TextLine(str(season.best or ""), 3)
        self._best.select_all()
        self._problem: InputError | None = None

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, self._season, 620, 240)
        form = Form(rows, 240)
        yield from form.field("name", tr("Name"), self._name, submit=self._save)
        yield from form.field(
            "best", tr("Best evenings that count"), self._best, tr("All"), self._save
        )
        buttons = rows.bottom(CONTROL)
        yield remark(rows.rest, say(SCORING), self._problem)
        yield from self.cancel_or(buttons, "save", tr("Save"), self._save)

    def _save(self) -> None:
        if not (best := self._best.text.strip() or "0").isdecimal():
            self._problem = InputError("Type how many evenings count, or nothing for all of them.")
        elif self._organiser.ask(SetSeason(self._season, self._name.text, int(best))):
            self.back()
