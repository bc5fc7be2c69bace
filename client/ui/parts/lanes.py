"""The racers beside the table: bars that are thick enough to read from the corner of the eye."""

from collections.abc import Iterator

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import SMALL, Style, Tone
from eightoff.client.ui.parts.standings import RacerLine
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.widgets import Bar, Icon, Label, Widget
from eightoff.client.ui.words.language import tr

_TEXT, _NOTE_LINE, _LEAST_BAR, _MOST_BAR, _BETWEEN = 22, 15, 10, 30, 5
_NAME, _NOTE = Style(16.5, "Semibold"), Style(13.5)


def nearest(everyone: list[RacerLine], room: int) -> list[RacerLine]:
    """The leader, the player and those on either side; then more of the leaders."""
    own = next((index for index, line in enumerate(everyone) if line.is_me), 0)
    wanted = dict.fromkeys((own, 0, own - 1, own + 1, *range(room)))
    shown = [index for index in wanted if 0 <= index < len(everyone)][:room]
    return [everyone[index] for index in sorted(shown)]


def lanes(box: Box, everyone: list[RacerLine]) -> Iterator[Widget]:
    rows = Cutter(box)
    if any(line.headway is None for line in everyone):
        yield caption(rows.top(18), tr("If it ended now"))
    least = _TEXT + _LEAST_BAR + _BETWEEN
    shown = nearest(everyone, max(int(rows.rest.h / least), 1))
    spare = rows.rest.h - least * len(shown)
    notes = _NOTE_LINE * sum(1 for line in shown if line.note)
    if with_notes := notes <= spare:
        spare -= notes
    height = min(_LEAST_BAR + spare / max(len(shown), 1), _MOST_BAR)
    digits = max((len(str(line.place)) for line in everyone if line.place), default=0)
    for line in shown:
        yield from _text(Cutter(rows.top(_TEXT), 6), line, digits)
        if line.note and with_notes:
            yield Label(rows.top(_NOTE_LINE)._replace(h=_NOTE_LINE - 4), line.note, _NOTE, "muted")
        bar = Cutter(rows.top(height, _BETWEEN), 4)
        if line.remark:  # which has taken the figure's place
            yield Label(bar.right(76).centred(76, 17), line.cards_up, _NOTE, "muted", "right")
        yield Bar(bar.rest, line.share, line.ink)


def _text(parts: Cutter, line: RacerLine, digits: int) -> Iterator[Widget]:
    tone: Tone = "accent" if line.is_me else "text"
    if digits:
        yield Label(parts.left(4 + 8 * digits), str(line.place or ""), SMALL, "muted")
    if finish := line.finish():
        yield Label(parts.right(62), finish, _NAME, "good", "right")
    elif line.remark:
        yield Label(parts.right(92), line.remark, SMALL, "bad", "right")
    else:
        width = 96 if line.headway is None else 76
        yield Label(parts.right(width), line.figure, _NAME, tone, "right")
    if line.icon:
        yield Icon(parts.left(16, 4), line.icon, size=16)
    yield Label(parts.rest, line.name, _NAME, tone)
