"""The rows of an entrant list, each with a tick that the organiser can change."""

from collections.abc import Callable, Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, SMALL
from eightoff.client.ui.toolkit.focus import Focus
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Choice, Hotspot, Icon, Label, Panel, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.race_text import dotted
from eightoff.shared.formats.entrants.candidates import Candidate
from eightoff.shared.formats.entrants.reading import COMMAS
from eightoff.shared.text import excerpt, isolated

_ROW, _ROWS_SHOWN, _TOP = 30, 10, 36


class ListPreview:
    """Remembers how far it is scrolled, and which rows it shows."""

    HEIGHT = _TOP + _ROWS_SHOWN * _ROW + 18

    def __init__(self, focus: Focus, reverse: Callable[[Candidate], None]) -> None:
        self._focus, self._reverse = focus, reverse
        self._scroll = Scroll()
        self._only_remarked = False

    def build(self, box: Box, rows: list[Candidate]) -> Iterator[Widget]:
        if not rows:
            return
        lines = Cutter(box.inset(12, 7))
        yield from self._summary(Cutter(lines.top(_TOP, 4), GAP), rows)
        shown = self._shown(rows)
        window = yield from self._scroll.over(lines.rest, "rows", len(shown), _ROW)
        lines.right(24)  # where a click is for the scroll bar
        for index in window:
            yield from self._row(lines.top(_ROW), shown[index])

    def key(self, key: Key, rows: list[Candidate]) -> bool:
        """The arrows go through all the rows, and Tab only through those in sight."""
        ids = [_id_of(one) for one in self._shown(rows)]
        if self._focus.id not in ids:
            return False
        at = ids.index(self._focus.id)
        steps = {"up": -1, "down": 1, "pageup": -_ROWS_SHOWN, "pagedown": _ROWS_SHOWN}
        steps |= {"home": -len(ids), "end": len(ids)}
        target = min(max(at + steps.get(key.name, 0), 0), len(ids) - 1)
        self._focus.id = ids[target]
        self._scroll.reveal(target, _ROWS_SHOWN)
        return target != at

    def _shown(self, rows: list[Candidate]) -> list[Candidate]:
        return [one for one in rows if one.left_out or one.doubt] if self._only_remarked else rows

    def _show_only_remarked(self, only: bool) -> None:
        self._only_remarked, self._scroll.first = only, 0

    def _summary(self, parts: Cutter, rows: list[Candidate]) -> Iterator[Widget]:
        if len(rows) > _ROWS_SHOWN:
            options = {False: tr("All rows"), True: tr("Left out, or to check")}
            box = parts.right(360)
            yield Choice(box, "which rows", options, self._only_remarked, self._show_only_remarked)
        left_out = sum(not _is_ticked(one) for one in rows)
        doubted = sum(one.entered and bool(one.left_out or one.doubt) for one in rows)
        counts = dotted(
            tr("Left out: {count}", count=left_out), tr("To check: {count}", count=doubted)
        )
        yield caption(parts.rest, counts if left_out or doubted else "")

    def _row(self, box: Box, one: Candidate) -> Iterator[Widget]:
        yield Hotspot(box.inset(0, 2), _id_of(one), partial(self._reverse, one))
        parts, ticked = Cutter(box.inset(6, 0), GAP), _is_ticked(one)
        yield Panel(tick := parts.left(22).centred(20, 20), "line", 5)
        if ticked:
            yield Icon(tick, "check", "good", 18)
        yield Label(parts.left(40), str(one.row or ""), SMALL, "muted", "right")
        name = isolated(excerpt(one.name, 60))
        yield Label(parts.left(350), name, BODY, "text" if ticked else "muted")
        if reason := one.left_out or one.doubt:
            why = say(reason.phrase.with_values(detail=isolated(reason.detail)))
            yield Label(parts.rest, why, SMALL, "accent" if ticked else "muted")


def _id_of(one: Candidate) -> str:
    return f"row {one.key}"


def _is_ticked(one: Candidate) -> bool:
    """The tick at “Surname first” says that such names are turned round."""
    return not one.entered if one.key == COMMAS else one.entered
