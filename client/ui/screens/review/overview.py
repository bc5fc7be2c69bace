"""A review's overview: the chart, the players, and the findings on one of them."""

from collections.abc import Callable, Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, SMALL, STRONG, Tone
from eightoff.client.ui.parts.standings import named, recorded_lines
from eightoff.client.ui.parts.timeline import HeadwayChart
from eightoff.client.ui.screens.review.analysis import Analysis
from eightoff.client.ui.toolkit.forms import Form, caption
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Hotspot, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import exact_time, say, tr
from eightoff.client.ui.words.move_text import describe_move
from eightoff.client.ui.words.progress_text import describe_par
from eightoff.client.ui.words.race_text import dotted, name_of
from eightoff.shared.race.review import Findings
from eightoff.shared.text import format_time

_ROW, _FINDINGS_HEIGHT = 40, 284


class Overview:
    """Shows where one player's game was won or lost."""

    def __init__(self, analysis: Analysis, show: Callable[[float, int | None], object]) -> None:
        """`show` opens the replay at a time, and perhaps after so many of the player's actions."""
        recording = analysis.recording
        self._analysis, self._show = analysis, show
        self._ranking = tuple(recording.ranking)
        self._colours = tuple(map(recording.colour_of, range(len(recording.players))))
        self._lines = list(recorded_lines(recording))
        self.player = analysis.first_player
        self._scroll = Scroll(self._ranking.index(self.player) - 2)

    def build(self, box: Box) -> Iterator[Widget]:
        rows = Cutter(box, 12)
        below = Cutter(rows.bottom(_FINDINGS_HEIGHT), 12)
        yield from self._chart(rows.rest)
        yield from self._players(below.left(below.rest.w * 0.37))
        yield from self._findings(below.rest)

    def _chart(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        analysis, rows = self._analysis, Cutter(box.inset(14, 10))
        header, course = rows.top(22).inset(6, 0), analysis.course
        yield caption(header, tr("How much of the deal was done"))
        if course is None:
            return
        lost = analysis.lost_spans(self.player)
        name = name_of(analysis.recording.players[self.player])
        notes = []
        if lost:
            notes.append(tr("Red: {name} could not win", name=name))
        if course.leads:
            notes.append(tr("Lead changes: {count}", count=len(course.leads) - 1))
        yield Label(header, dotted(*notes), SMALL, "muted", "right")
        yield HeadwayChart(
            rows.rest,
            "chart",
            length_ms=analysis.recording.length_ms,
            lost=lost,
            seek=lambda time_ms: self._show(time_ms, None),
            course=course,
            colours=self._colours,
            chosen=self.player,
        )

    def _players(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        rows = Cutter(box.inset(10))
        window = yield from self._scroll.over(rows.rest, "players", len(self._ranking), _ROW)
        for rank in window:
            row, entry, player = rows.top(_ROW), self._lines[rank], self._ranking[rank]
            row = row._replace(w=row.w - 8)
            if player == self.player:
                yield Panel(row, "control", 8)
            yield Hotspot(row, f"player {player}", partial(setattr, self, "player", player))
            parts = Cutter(row.inset(8, 0), 6)
            yield Label(parts.left(26), str(entry.place or ""), STRONG, "muted", "centre")
            if entry.barred:
                yield Label(parts.right(100), entry.remark, SMALL, "muted", "right")
            else:
                yield Label(parts.right(88), entry.finish() or entry.cards_up, SMALL, align="right")
            yield from named(parts.rest, entry.name, entry.icon, entry.note, colour=entry.colour)

    def _findings(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        rows, found = Cutter(box.inset(20, 14), GAP), self._analysis.findings.get(self.player)
        yield caption(rows.top(22, 4), name_of(self._analysis.recording.players[self.player]))
        if found is None:
            yield Label(rows.top(28), tr("Thinking…"), BODY, "muted")
            return
        verdict = Cutter(rows.top(4 * BODY.line), 12)
        if found.fatal:
            yield self._jump(
                verdict.right(96)._replace(h=38), "fatal", tr("Show"), found.fatal.step
            )
        text, tone = self._verdict(found)
        debrief = self._analysis.debriefs.get(self.player)
        if debrief and not self._analysis.recording.rules.standard_but_for_cells:
            text += f" {say(debrief.summary)}"
        yield Paragraph(verdict.rest, text, BODY, tone)
        form = Form(rows, 132, height=36)
        label, value = form.row(tr("Moves"))
        yield from (label, Label(value, self._against_par(), STRONG))
        yield from self._dead_ends(*form.row(tr("In dead ends")), found)
        label, value = form.row(tr("Longest thinks"))
        yield label
        thinks = [think for think in found.thinks if think.length_ms >= 1000]
        if not thinks:
            yield Label(value, "–", STRONG)
        for cell, think in zip(value.columns(3, GAP), thinks, strict=False):
            text = f"{format_time(think.length_ms)}  ·  " + tr("move {count}", count=think.move)
            yield self._jump(cell, f"think {think.step}", text, think.step)

    def _verdict(self, found: Findings) -> tuple[str, Tone]:
        attempt, end = self._analysis.recording.players[self.player], found.verdicts[-1]
        if fatal := found.fatal:
            return tr(
                "No win was left after move {number}, {move}.",
                number=fatal.number,
                move=describe_move(fatal.move),
            ), "bad"
        if behind := self._analysis.why_behind(self.player):
            return behind, "text"
        if attempt.state == "finished":
            if found.dead_ends:
                return tr("Finished, after backing out of a dead end."), "good"
            return tr("Finished, and never in a dead end."), "good"
        if found.verdicts[0] == "lost":
            return tr("The game could not be won, even from the start."), "text"
        if end == "winnable":
            return tr("The game could still be won from where it stopped."), "text"
        return tr("It is unknown where the game was lost, or whether it was."), "muted"

    def _against_par(self) -> str:
        moves = self._analysis.recording.players[self.player].moves
        return dotted(str(moves), describe_par(self._analysis.par(self.player)))

    def _dead_ends(self, label: Label, box: Box, found: Findings) -> Iterator[Widget]:
        yield label
        if not found.dead_ends:
            since = found.fatal and tr("From move {number} to the end", number=found.fatal.number)
            yield Label(
                box, since or (tr("Never") if found.verdicts[-1] == "winnable" else "–"), STRONG
            )
            return
        parts = Cutter(box, GAP)
        longest = max(found.dead_ends, key=lambda end: end.left_ms - end.entered_ms)
        yield self._jump(
            parts.right(box.columns(3, GAP)[0].w), "dead end", tr("Show"), longest.step
        )
        time = exact_time(found.dead_end_ms)
        text = tr("{time}, backed out {count}×", time=time, count=len(found.dead_ends))
        yield Label(parts.rest, text, STRONG)

    def _jump(self, box: Box, name: str, text: str, step: int) -> Button:
        def show() -> None:
            self._show(self._analysis.moments(self.player)[step].time_ms, step)

        return Button(box, name, text, show)
