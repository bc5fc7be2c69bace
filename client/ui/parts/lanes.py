"""The racers beside the table: bars that are thick enough to read from the corner of the eye."""

from collections.abc import Iterator

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import SMALL, Style, Tone
from eightoff.client.ui.parts.standings import Entry
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.widgets import Bar, Icon, Label, Widget
from eightoff.client.ui.words.language import exact_time, tr

_TEXT, _NOTE_LINE, _LEAST_BAR, _MOST_BAR, _BETWEEN = 22, 15, 10, 30, 5
_NAME, _NOTE = Style(16.5, "Semibold"), Style(13.5)


def nearest(everyone: list[Entry], room: int) -> list[Entry]:
    """The leader, the player and those on either side; then more of the leaders."""
    own = next((index for index, entry in enumerate(everyone) if entry.is_me), 0)
    wanted = dict.fromkeys((own, 0, own - 1, own + 1, *range(room)))
    shown = [index for index in wanted if 0 <= index < len(everyone)][:room]
    return [everyone[index] for index in sorted(shown)]


def lanes(box: Box, everyone: list[Entry]) -> Iterator[Widget]:
    rows = Cutter(box)
    if any(entry.counted is not None for entry in everyone):
        yield caption(rows.top(18), tr("If it ended now"))
    least = _TEXT + _LEAST_BAR + _BETWEEN
    shown = nearest(everyone, max(int(rows.rest.h / least), 1))
    spare = rows.rest.h - least * len(shown)
    notes = _NOTE_LINE * sum(bool(entry.note) for entry in shown)
    with_notes = notes <= spare
    bar = min(_LEAST_BAR + (spare - notes * with_notes) / max(len(shown), 1), _MOST_BAR)
    for entry in shown:
        yield from _text(Cutter(rows.top(_TEXT), 6), entry, len(str(len(everyone))))
        if entry.note and with_notes:
            yield Label(rows.top(_NOTE_LINE)._replace(h=_NOTE_LINE - 4), entry.note, _NOTE, "muted")
        yield Bar(rows.top(bar, _BETWEEN), entry.share, entry.ink)


def _text(parts: Cutter, entry: Entry, digits: int) -> Iterator[Widget]:
    tone: Tone = "accent" if entry.is_me else "text"
    yield Label(parts.left(4 + 8 * digits), str(entry.place), SMALL, "muted")
    if entry.standing.state == "finished":
        yield Label(parts.right(62), exact_time(entry.standing.time_ms), _NAME, "good", "right")
    elif entry.state and entry.counted is None:
        yield Label(parts.right(72), entry.state, SMALL, "bad", "right")
    else:
        yield Label(parts.right(60), entry.figure, _NAME, tone, "right")
    if entry.icon:
        yield Icon(parts.left(16, 4), entry.icon, size=16)
    yield Label(parts.rest, entry.name, _NAME, tone)
