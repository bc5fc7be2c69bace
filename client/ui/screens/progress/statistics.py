"""The player's offline statistics: whether they are getting better, and at what."""

from collections.abc import Callable, Iterator, Mapping

from eightoff.client.play.results import GameResult
from eightoff.client.play.statistics import (
    Medians,
    by_grade,
    by_week,
    comparable,
    form_of,
    summarise,
)
from eightoff.client.storage.history import History
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, SMALL, STRONG
from eightoff.client.ui.screens.progress.games import GameList
from eightoff.client.ui.screens.progress.pars import Pars
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption, figure_tile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Block, Choice, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import tr, trn
from eightoff.client.ui.words.progress_text import signed
from eightoff.client.ui.words.race_text import dotted, grade_name
from eightoff.shared.race.standings import format_time

_WEEKS, _LATEST, _GAMES_A_PAR = 8, 10, 200


def _time(milliseconds: float) -> str:
    return format_time(round(milliseconds))


class StatisticsPage(Dialog):
    """The totals and the weeks, the grades, and the list of games."""

    first_focus = "tab"

    def __init__(self, shell: Shell, history: History, pars: Pars, games: GameList) -> None:
        super().__init__(shell)
        self._history, self._pars, self._games = history, pars, games
        self.tab = "weeks"
        self._read()
        self._unchecked = self._results.copy()

    def _read(self) -> None:
        self._learnt, self._results = self._pars.learnt, self._history.results()
        self._totals, wins = summarise(self._results), comparable(self._results)
        self._weeks, self._grades = by_week(wins, _WEEKS), by_grade(wins)
        self._trend = _trend(wins)

    def update(self) -> None:
        self._pars.catch_up(self._unchecked)
        # Adding up a long history anew for each par would take time in the square of its length.
        if self._pars.learnt - self._learnt > len(self._unchecked) // _GAMES_A_PAR:
            self._read()
        if self.tab == "games":
            self._games.find_files()

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Statistics"), 900, 580)
        tabs = {"weeks": tr("By week"), "grades": tr("By grade"), "games": tr("Games")}
        beside_the_heading = Box(rows.rest.right - 440, rows.rest.y - 54, 440, CONTROL)
        tab, choose_tab = self.bound("tab")
        yield Choice(beside_the_heading, "tab", tabs, tab, choose_tab)
        footer = Cutter(rows.bottom(CONTROL, 12), 18)
        if self.tab == "games":
            yield from self._games.build(rows.rest, self._results)
        else:
            yield from self._tiles(rows)
            yield from self._charts(rows)
            note = tr(
                "The charts show the median of your wins without help, on new deals with the "
                "standard rules."
            )
            yield Paragraph(footer.rest._replace(w=700), note, SMALL, "muted", middle=True)
        yield self.close_button(Cutter(footer.rest))

    def _tiles(self, rows: Cutter) -> Iterator[Widget]:
        totals, time, mean = self._totals, self._totals.best_time_ms, self._totals.mean_over_par
        figures = {
            tr("Played"): totals.played,
            tr("Won"): totals.won,
            tr("Won with help"): totals.won_with_help,
            tr("Perfect games"): totals.perfect,
            tr("Wins in a row"): totals.streak,
            tr("Most so far"): totals.best_streak,
            tr("Best time"): "–" if time is None else format_time(time),
            tr("Average over par"): "–" if mean is None else signed(mean),
        }
        tiles = [*rows.top(80).columns(4, GAP), *rows.top(80, 12).columns(4, GAP)]
        for (name, figure), tile in zip(figures.items(), tiles, strict=True):
            yield from figure_tile(tile, name, str(figure))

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
        left, right = rows.rest.columns(2, GAP)
        slots = _WEEKS if self.tab == "weeks" else len(forms)
        yield from _bars(left, tr("Time"), {k: f.time_ms for k, f in forms.items()}, _time, slots)
        over_par = {name: form.over_par for name, form in forms.items()}
        yield from _bars(right, tr("Moves over par"), over_par, signed, slots)


def _trend(wins: list[GameResult]) -> str:
    def said(form: Medians) -> str:
        time = _time(form.time_ms or 0)
        if form.over_par is None:
            return time
        return tr("{time}, par {over}", time=time, over=signed(form.over_par))

    if (count := min(len(wins) // 2, _LATEST)) < 2:
        return tr("After a few wins, this shows whether you are getting better.")
    latest, before = said(form_of(wins[-count:])), said(form_of(wins[-2 * count : -count]))
    return tr(
        "Your last {count} wins: {latest}. The {count} before: {before}.",
        count=count,
        latest=latest,
        before=before,
    )


def _bars(
    box: Box,
    title: str,
    values: Mapping[str, float | None],
    say: Callable[[float], str],
    slots: int,
) -> Iterator[Widget]:
    """Each has its figure on top, so they need no axis."""
    yield Panel(box, "well", 9)
    rows = Cutter(box.inset(12, 10))
    yield caption(rows.top(22, 4), title)
    if all(value is None for value in values.values()):
        yield Label(rows.rest, tr("Nothing yet"), BODY, "muted", "centre")
        return
    top = max(value or 0 for value in values.values()) or 1
    for (name, value), slot in zip(values.items(), rows.rest.columns(slots), strict=False):
        parts = Cutter(slot)
        yield Label(parts.bottom(22, 4), name, SMALL, "muted", "centre")
        if value is not None:
            bar = parts.bottom(max((parts.rest.h - 26) * value / top, 3), 2)
            yield Block(bar.centred(0.62 * bar.w, bar.h), "accent")
        text, style = "–" if value is None else say(value), SMALL if slots > 4 else STRONG
        yield Label(parts.bottom(24), text, style, align="centre")
