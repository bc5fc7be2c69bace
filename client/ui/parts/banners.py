"""The news of a race, in its own place beside the table. The seat's `banners.js` follows it."""

from collections import deque
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import Style, Tone
from eightoff.client.ui.parts.standings import Entry
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Block, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import ordinal, tr
from eightoff.shared.race.standings import LAST_MINUTE_MS
from eightoff.shared.race.story import CLEAR_LEAD

HEIGHT = 54
_SHOWN_SECONDS, _MOST_WAITING = 4, 3
_QUIET_SECONDS = 25  # after any banner, before one about the lead
_UNDER_WAY, _NEARLY_DONE = 20, 85
_PLACES_TOLD = 3
_TEXT = Style(16, "Semibold")


class Banner(NamedTuple):
    """A line, and the colour of whom it is about."""

    text: str
    ink: Tone | int


class Banners:
    """Picks the few things that matter out of the standings, and shows them one at a time."""

    def __init__(self, shell: Shell) -> None:
        self.shown: Banner | None = None
        self._shell = shell
        self._waiting: deque[Banner] = deque(maxlen=_MOST_WAITING)
        self._since = self._called_at = -inf
        self._told: set[object] | None = None  # none until the race has first been seen
        self._leader: int | None = None

    def say(self, banner: Banner) -> None:
        self._waiting.append(banner)

    def follow(self, everyone: list[Entry], left_ms: int | None, *, wanted: bool) -> None:
        now, facts = self._shell.now, dict(self._facts(everyone, left_ms))
        news = [facts[key] for key in facts if self._told is not None and key not in self._told]
        self._told = (self._told or set()) | set(facts)
        if not news and now >= self._called_at + _QUIET_SECONDS:
            news += self._change_of_lead(everyone)
        if news and wanted:
            self._waiting += news
            self._called_at = now
            self._shell.sounds.play("news")
        if self.shown is None or now >= self._since + _SHOWN_SECONDS:
            self.shown, self._since = self._waiting.popleft() if self._waiting else None, now

    def _facts(self, everyone: list[Entry], left_ms: int | None) -> Iterator[tuple[object, Banner]]:
        """Each is told once, when it first holds."""
        done = [entry for entry in everyone if entry.standing.state == "finished"]
        for entry in done[:_PLACES_TOLD]:
            if not entry.is_me:
                text = tr(
                    "{name} has finished {place}", name=entry.name, place=ordinal(entry.place)
                )
                yield entry.player, Banner(text, entry.colour)
        rivals = (e for e in everyone if not e.is_me and e.standing.state == "racing")
        if not done and (
            close := next((e for e in rivals if (e.headway or 0) >= _NEARLY_DONE), None)
        ):
            yield "nearly", Banner(tr("{name} is nearly done", name=close.name), close.colour)
        if left_ms is not None and left_ms <= LAST_MINUTE_MS:
            yield "minute", Banner(tr("A minute left. Cards up decide."), "bad")

    def _change_of_lead(self, everyone: list[Entry]) -> list[Banner]:
        if len(everyone) < 2 or everyone[0].standing.state != "racing":
            return []
        first, best = everyone[0], everyone[0].headway or 0
        holder = next((entry for entry in everyone if entry.player == self._leader), everyone[1])
        if best < _UNDER_WAY or best - (holder.headway or 0) < CLEAR_LEAD:
            return []
        had_one, self._leader = self._leader is not None, first.player
        text = (
            tr("You take the lead") if first.is_me else tr("{name} takes the lead", name=first.name)
        )
        return [Banner(text, first.colour)] * had_one

    def widgets(self, box: Box) -> Iterator[Widget]:
        if self.shown:
            parts = Cutter(box.inset(8, 5), 8)
            yield Panel(box, "control", 9)
            yield Block(parts.left(8), self.shown.ink, 4)
            yield Paragraph(parts.rest, self.shown.text, _TEXT, middle=True)
