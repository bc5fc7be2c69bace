"""Asks the host whether to end a race, and first shows the order that would count."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from math import inf

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, SMALL, STRONG
from eightoff.client.ui.parts.standings import RacerLine, named, previewed_lines
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import dotted
from eightoff.client.ui.words.tournament_text import end_text
from eightoff.shared.protocol.messages import EndRace, PreviewEnd

_ROW, _MOST_ROWS = 30, 11
_ASK_SECONDS = 1  # since the others play on meanwhile


class EndingPage(Dialog):
    """Goes away by itself if the race does."""

    first_focus = "cancel"

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell)
        self._visit, self._session, self._race = visit, visit.session, visit.session.race_number
        self._scroll, self._ask_at = Scroll(), -inf
        self._session.end_preview = None

    def update(self) -> None:
        room = self._session.room
        if not (room and room.phase == "racing" and self._session.race_number == self._race):
            self.back()
        elif self.shell.now >= self._ask_at:
            self._ask_at = self.shell.now + _ASK_SECONDS
            self._session.request(PreviewEnd(self._race))

    def build(self, area: Box) -> Iterator[Widget]:
        racers = self._session.racers
        heats = len({racer.heat for racer in racers})
        height = _ROW * min(len(racers) + (heats if heats > 1 else 0), _MOST_ROWS) + 12
        rows = yield from self.frame(area, tr("End it now?"), 540, height + CONTROL + 110)
        text = tr(
            "What can go straight up is sent there. Then the most cards up wins, and among equals "
            "whoever got there first."
        )
        yield Paragraph(rows.top(2 * SMALL.line + 4), text, SMALL, "muted")
        yield caption(rows.top(20, 2), tr("If it ended now"))
        yield from self._order(rows.top(height), in_heats=heats > 1)
        end = self.then(partial(self._visit.ask, EndRace(self._race)))
        yes = end_text(self._session.tournament)
        yield from self.cancel_or(rows.bottom(CONTROL), "yes", yes, end)

    def _order(self, box: Box, *, in_heats: bool) -> Iterator[Widget]:
        yield Panel(box, "well", 9)
        if (preview := self._session.end_preview) is None:
            return
        lines: list[str | RacerLine] = []
        for heat, racers in groupby(previewed_lines(self._session, preview), lambda one: one.heat):
            if in_heats:
                lines.append(tr("Heat {number}", number=heat + 1))
            lines += racers
        rows = Cutter(box.inset(6))
        window = yield from self._scroll.over(rows.rest, "order", len(lines), _ROW)
        for line in (lines[index] for index in window):
            parts = Cutter(rows.top(_ROW).inset(10, 0), GAP)
            if isinstance(line, str):
                yield caption(parts.rest, line)
                continue
            result = line.finish() or dotted(line.remark, line.cards_up)
            yield Label(parts.left(30), str(line.place or ""), STRONG, align="right")
            yield Label(parts.right(220), result, BODY, align="right")
            yield from named(parts.rest, line.name, line.icon, colour=line.colour)
