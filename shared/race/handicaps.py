"""What a stronger player gives away, so that a race on one deal is close."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from eightoff.shared.engine.rules import MAX_CELLS, MIN_CELLS, Position, Rules
from eightoff.shared.i18n.language import Phrase, counted
from eightoff.shared.text import format_time

MAX_DELAY = 600
DELAY_STEP = 15  # seconds, of a start that is suggested


class Handicap(Struct, frozen=True, omit_defaults=True):
    """Fewer cells, a later start, or both."""

    cells: Annotated[int, Meta(ge=MIN_CELLS, le=MAX_CELLS)] = MAX_CELLS  # at most so many
    delay: Annotated[int, Meta(ge=0, le=MAX_DELAY)] = 0  # seconds after the start signal

    def rules(self, rules: Rules) -> Rules:
        """This player's, in a race under `rules`."""
        return replace(rules, cells=self.cells) if self.cells < rules.cells else rules

    def opening(self, position: Position) -> Position:
        """Without the cells that are given away, which a deal leaves empty."""
        rules = self.rules(position.rules)
        if rules == position.rules:
            return position
        return position._replace(cells=position.cells[: rules.cells], rules=rules)

    def in_words(self, rules: Rules) -> list[Phrase]:
        """What it gives away in a race under `rules`."""
        parts = [_cells(self.cells)] if self.cells < rules.cells else []
        if self.delay:
            parts.append(Phrase("starts {time} late", {"time": format_time(1000 * self.delay)}))
        return parts


NO_HANDICAP = Handicap()


def variant_in_words(rules: Rules) -> list[Phrase]:
    """How the rules differ from the standard ones."""
    parts = [_cells(rules.cells)] if rules.cells < MAX_CELLS else []
    if rules.empty == "any":
        parts.append(Phrase("any card in an empty column"))
    if rules.build == "alternating":
        parts.append(Phrase("alternating colours"))
    return parts


def _cells(count: int) -> Phrase:
    return counted("{count} cell", "{count} cells", count)


def longest_suggested_delay(time_limit: int) -> int:
    """It leaves at least half of the race's time."""
    return min(time_limit // 2 or MAX_DELAY, MAX_DELAY)


def strictest(rules: Rules, handicaps: Iterable[Handicap]) -> Rules:
    """A further cell never takes a move away, so a win under these rules is one for everyone."""
    return min(handicaps, key=lambda handicap: handicap.cells, default=NO_HANDICAP).rules(rules)
