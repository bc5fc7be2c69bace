"""The player's offline statistics."""

from collections.abc import Iterator

from eightoff.client.play.solitaire import GameResult
from eightoff.client.play.statistics import summarise
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL, TITLE, Tone
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Block, Icon, Label, Panel, Widget
from eightoff.client.ui.words.language import current_language, tr
from eightoff.shared.race.standings import format_time

_CHARTED = 30


class StatisticsPage(Dialog):
    """The totals, and a chart of the last games."""

    first_focus = "close"

    def __init__(self, shell: Shell, results: list[GameResult]) -> None:
        super().__init__(shell)
        self._totals, self._recent = summarise(results), results[-_CHARTED:]

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Statistics"), 760, 490)
        totals, time = self._totals, self._totals.best_time_ms
        best, mean = totals.best_against_par, totals.mean_against_par
        figures = {
            tr("Played"): str(totals.played),
            tr("Won"): str(totals.won),
            tr("Won with help"): str(totals.won_with_help),
            tr("Best time"): "–" if time is None else format_time(time),
            tr("Streak"): str(totals.streak),
            tr("Best streak"): str(totals.best_streak),
            tr("Best against par"): "–" if best is None else f"{best:+}",
            tr("Average against par"): "–"
            if mean is None
            else current_language().decimal(f"{mean:+.1f}"),
        }
        tiles = [*rows.top(84).columns(4, GAP), *rows.top(84, 16).columns(4, GAP)]
        for (name, figure), tile in zip(figures.items(), tiles, strict=True):
            lines = Cutter(tile.inset(14, 10))
            yield Panel(tile, "control", 9)
            yield caption(lines.top(20), name)
            yield Label(lines.rest, figure, TITLE)
        yield caption(rows.top(20), tr("Moves over par in your last games"))
        footer = Cutter(rows.bottom(CONTROL, 14), 18)
        yield from self._chart(rows.rest)
        yield self.close_button(Cutter(footer.right(160)))
        legend: dict[str, Tone] = {
            tr("Won"): "accent",
            tr("With help"): "muted",
            tr("Not won"): "bad",
        }
        for text, tone in legend.items():
            swatch = footer.left(12, 6).centred(12, 12)
            yield Icon(swatch, "close", tone, 18) if tone == "bad" else Block(swatch, tone)
            yield Label(
                footer.left(self.shell.painter.text_width(text, SMALL) + 2), text, SMALL, "muted"
            )

    def _chart(self, box: Box) -> Iterator[Widget]:
        yield Panel(box, "well", 9)
        if not self._recent:
            yield Label(box, tr("Your offline games will show here."), tone="muted", align="centre")
            return
        plot = Cutter(box.inset(14), GAP)
        axis = plot.left(36)
        over = [r.moves - r.par if r.won and r.par is not None else 0 for r in self._recent]
        top = max(-(-max(over) // 10) * 10, 10)
        for share, value in ((0, top), (1, 0)):
            y = plot.rest.y + share * plot.rest.h
            text = f"+{value}" if value else tr("Par")
            yield Label(Box(axis.x, y - 10, axis.w, 20), text, SMALL, "muted", "right")
            yield Panel(plot.rest._replace(y=y, h=1), "line", 0)
        slots = plot.rest.columns(_CHARTED, 6)
        for result, moves, slot in zip(self._recent, over, slots, strict=False):
            if result.won:
                bar = Cutter(slot).bottom(max(slot.h * moves / top, 4))
                yield Block(bar, "muted" if result.helped else "accent")
            else:
                yield Icon(slot._replace(h=16), "close", "bad", 18)
