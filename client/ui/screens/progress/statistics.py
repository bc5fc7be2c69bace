"""The player's games and statistics: whether they are getting better, and at what."""

from collections.abc import Callable, Iterator, Sequence

from eightoff.client.play.results import GameResult
from eightoff.client.play.statistics import (
    Medians,
    by_grade,
    by_week,
    comparable,
    medians_of,
    summarise,
)
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, SMALL, STRONG
from eightoff.client.ui.screens.progress.accuracies import Accuracies
from eightoff.client.ui.screens.progress.games import GameList
from eightoff.client.ui.screens.progress.pars import Pars
from eightoff.client.ui.screens.progress.totals import PlayerTotals
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import (
    Block,
    Button,
    Label,
    Panel,
    Paragraph,
    Widget,
)
from eightoff.client.ui.words.language import tr, trn
from eightoff.client.ui.words.progress_text import percent, signed
from eightoff.client.ui.words.race_text import dotted, grade_name
from eightoff.shared.text import format_time

_WEEKS, _LATEST, _GAMES_A_PAR = 8, 10, 200
_TITLE_WIDTH = 160


def _time(milliseconds: float) -> str:
    return format_time(round(milliseconds))


class StatisticsPage(Dialog):
    """The totals, the list of games, the weeks and the grades."""

    first_focus = "tab"

    def __init__(
        self,
        shell: Shell,
        profile: Profile,
        pars: Pars,
        accuracies: Accuracies,
        games: GameList,
        tab: str,
    ) -> None:
        super().__init__(shell)
        self._history, self._pars, self._games = profile.history, pars, games
        self._overview = PlayerTotals(profile)
        self._accuracies, self._unpriced = accuracies, profile.history.unpriced()
        self.tab = tab
        self._read()
        self._unchecked = self._results.copy()

    @property
    def _answers(self) -> int:
        return self._pars.learnt + self._accuracies.learnt

    def _read(self) -> None:
        self._learnt, self._results = self._answers, self._history.results()
        self._totals, wins = summarise(self._results), comparable(self._results)
        self._weeks, self._grades = by_week(wins, _WEEKS), by_grade(wins)
        self._trend = _trend(wins)

    def update(self) -> None:
        self._pars.catch_up(self._unchecked)
        self._accuracies.catch_up(self._unpriced)
        # Adding up a long history anew for each answer would take time in the square of its length.
        left = max(len(self._unchecked), len(self._unpriced))
        if self._answers - self._learnt > left // _GAMES_A_PAR:
            self._read()
        if self.tab == "games":
            self._games.follow(self._results)

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Your games"), 900, 580)
        tabs = {
            "overview": tr("Statistics"),
            "games": tr("All games"),
            "weeks": tr("By week"),
            "grades": tr("By difficulty"),
        }
        yield self.tabs(rows, tabs, 620)
        footer = Cutter(rows.bottom(CONTROL, 12), 18)
        close = self.close_button(Cutter(footer.right(160)))
        if self.tab == "overview":
            yield from self._overview.build(rows.rest, self._totals)
        elif self.tab == "games":
            yield from self._games.build(rows.rest)
            choose = self._games.choose_file
            yield Button(footer.left(240), "file", tr("Open a race file"), choose, "folder")
        else:
            yield from self._charts(rows)
            note = tr(
                "Each bar shows a typical win. Wins with help, with other rules or on a deal that "
                "you had played before are left out."
            )
            yield Paragraph(footer.rest, note, SMALL, "muted", middle=True)
        yield close

    def _charts(self, rows: Cutter) -> Iterator[Widget]:
        forms = {grade_name(grade): form for grade, form in self._grades.items()}
        if self.tab == "weeks":
            forms = {
                tr("{day}/{month}", day=d.day, month=d.month): f for d, f in self._weeks.items()
            }
            yield Label(rows.top(28), self._trend)
        else:
            counts = (
                f"{name}: " + trn("{count} win", "{count} wins", form.wins)
                for name, form in forms.items()
            )
            yield Label(rows.top(28), dotted(*counts))
        yield Panel(rows.rest, "well", 9)
        lines = Cutter(rows.rest.inset(14, 8))
        slots = _WEEKS if self.tab == "weeks" else len(forms)
        axis = Cutter(lines.bottom(22))
        axis.left(_TITLE_WIDTH)
        for name, slot in zip(forms, axis.rest.columns(slots), strict=False):
            yield Label(slot, name, SMALL, "muted", "centre")
        height, shown = lines.rest.h / 3, forms.values()
        charts: list[tuple[str, list[float | None], Callable[[float], str]]] = [
            (tr("Good moves"), [form.accuracy for form in shown], percent),
            (tr("Extra moves"), [form.over_par for form in shown], signed),
            (tr("Time"), [form.time_ms for form in shown], _time),
        ]
        for title, values, in_words in charts:
            yield from _bars(lines.top(height), title, values, in_words, slots)


def _trend(wins: list[GameResult]) -> str:
    def said(form: Medians) -> str:
        figures = [_time(form.time_ms or 0)]
        if form.over_par is not None:
            figures.append(tr("{over} moves", over=signed(form.over_par)))
        if form.accuracy is not None:
            figures.append(percent(form.accuracy))
        return ", ".join(figures)

    if (count := min(len(wins) // 2, _LATEST)) < 2:
        return tr("After a few wins, this shows whether you are getting better.")
    latest, before = said(medians_of(wins[-count:])), said(medians_of(wins[-2 * count : -count]))
    return tr(
        "Your last {count} wins: {latest}. The {count} before: {before}.",
        count=count,
        latest=latest,
        before=before,
    )


def _bars(
    box: Box,
    title: str,
    values: Sequence[float | None],
    in_words: Callable[[float], str],
    slots: int,
) -> Iterator[Widget]:
    """Each has its figure on top, so they need no axis."""
    row = Cutter(box.inset(0, 3))
    yield Panel(row.bottom(1), "line", 0)
    yield caption(Cutter(row.left(_TITLE_WIDTH)).bottom(30), title)
    if all(value is None for value in values):
        yield Label(Cutter(row.rest).bottom(30), tr("Nothing yet"), tone="muted", align="centre")
        return
    top = max(value or 0 for value in values) or 1
    for value, slot in zip(values, row.rest.columns(slots), strict=False):
        parts = Cutter(slot)
        if value is not None:
            bar = parts.bottom(max((parts.rest.h - 24) * value / top, 3))
            yield Block(bar.centred(min(0.62 * bar.w, 70), bar.h), "accent")
        text, style = "–" if value is None else in_words(value), SMALL if slots > 4 else STRONG
        yield Label(parts.bottom(24), text, style, align="centre")
