"""The list of the player's games, each with the way to its review and to its deal."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from eightoff.client.play.daily import on_time_for
from eightoff.client.play.results import GameKey, GameResult
from eightoff.client.storage.library import Library, game_key_in
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP, SMALL, STRONG
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Icon, Label, Panel, Widget
from eightoff.client.ui.words.language import current_language, tr
from eightoff.client.ui.words.progress_text import against_par, how_it_ended
from eightoff.client.ui.words.race_text import deal_name, describe_variant, dotted, grade_name
from eightoff.shared.engine.rules import STANDARD

_ROW = 56


class GameList:
    """The player's games, the latest first. One has a review while the library has its file."""

    def __init__(self, library: Library, dealer: Dealer, review: Callable[[Path], object]) -> None:
        self._library, self._dealer, self._review = library, dealer, review
        self._files: dict[GameKey, Path] | None = None
        self._best_ms = cache(library.best_ms)
        self._scroll = Scroll()

    def find_files(self) -> None:
        if self._files is None:
            self._files = {
                key: path
                for path, race in reversed(self._library.recent())
                if (key := game_key_in(race))
            }

    def _file_of(self, result: GameResult) -> Path | None:
        kept = (self._files or {}).get(result.key)
        if kept or not result.won or self._best_ms(result.number, result.rules) != result.time_ms:
            return kept
        return self._library.best_path(result.number, result.rules)  # which is kept for good

    def build(self, box: Box, results: Sequence[GameResult]) -> Iterator[Widget]:
        yield Panel(box, "well", 9)
        if not results:
            yield Label(box, tr("Your offline games will show here."), tone="muted", align="centre")
        rows = Cutter(box.inset(6))
        window = yield from self._scroll.over(rows.rest, "games", len(results), _ROW)
        for index in window:
            yield from self._row(
                Cutter(rows.top(_ROW).inset(14, 4), GAP), index, results[-1 - index]
            )

    def _row(self, parts: Cutter, index: int, result: GameResult) -> Iterator[Widget]:
        again, review = (parts.right(width).inset(0, 5) for width in (130, 130))
        about, icon, outcome = Cutter(parts.left(270)), parts.left(24), Cutter(parts.rest)
        day = current_language().date_and_time(result.day.isoformat())
        kind = ""
        if result.grade:
            kind = grade_name(result.grade)
        elif describe_variant(result.rules):
            kind = tr("Variant")
        is_daily = result.rules == STANDARD and on_time_for(result)
        yield Label(
            about.top(25), tr("Deal of the day") if is_daily else deal_name(result.number), STRONG
        )
        known = tr("Played before") if result.again else ""
        yield Label(about.rest, dotted(day, kind, known), SMALL, "muted")
        if result.perfect:
            yield Icon(icon, "star", "accent")
        yield Label(outcome.top(25), how_it_ended(result), tone="text" if result.won else "muted")
        facts = [against_par(result)]
        if result.accuracy and not result.perfect:
            facts.append(tr("{percent}% good moves", percent=result.accuracy.percent))
        yield Label(outcome.rest, dotted(*facts), SMALL, "muted")
        if path := self._file_of(result):
            yield Button(review, f"review {index}", tr("Review"), partial(self._review, path))
        play = partial(self._dealer.numbered, result.number, result.rules)
        yield Button(again, f"again {index}", tr("Play again"), play)
