"""The list of all the player's games and races, each with the way to its review and its deal."""

from bisect import insort
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from eightoff.client.play.daily import on_time_for
from eightoff.client.play.results import GameKey, GameResult
from eightoff.client.storage.library import Library, game_key_in
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP, SMALL, STRONG
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.dealing.race_files import Then, choose_race, open_race
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Icon, Label, Panel, Widget
from eightoff.client.ui.words.language import (
    current_language,
    exact_time,
    ordinal,
    say,
    tr,
    trn,
)
from eightoff.client.ui.words.progress_text import against_par, how_it_ended
from eightoff.client.ui.words.race_text import (
    deal_name,
    deal_of,
    describe_variant,
    dotted,
    grade_name,
    name_of,
)
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.race.ranking import BARRED
from eightoff.shared.race.recording import Recording
from eightoff.shared.text import some_of

_ROW, _MOST_NAMES = 56, 3


class _KeptRace(NamedTuple):
    path: Path
    recording: Recording

    @property
    def ended(self) -> datetime:
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromisoformat(self.recording.date).astimezone()
        return datetime(2000, 1, 1).astimezone()


class _RowText(NamedTuple):
    title: str
    about: str
    outcome: str
    detail: str
    won: bool


class GameList:
    """The latest first. One has a review while the library has its file."""

    def __init__(
        self,
        shell: Shell,
        library: Library,
        dealer: Dealer,
        solver: Background,
        review: Then,
        *,
        to_race: bool,
    ) -> None:
        """If the player has come `to_race` an earlier game, one played alone can be raced too."""
        self._to_race = to_race
        self._library, self._dealer, self._review = library, dealer, review
        self._open = partial(open_race, shell, solver)
        self.choose_file = partial(choose_race, shell, solver, dealer.ghosts if to_race else review)
        self._recent, self._best_ms = cache(library.recent), cache(library.best_ms)
        self._results: Sequence[GameResult] | None = None
        self._entries: list[GameResult | _KeptRace] = []  # the oldest first
        self._files: dict[GameKey, _KeptRace] = {}
        self._scroll = Scroll()

    def follow(self, results: Sequence[GameResult]) -> None:
        """A file that is no result's, such as that of a race in a room, gets a row of its own."""
        if results is self._results:
            return
        self._results, self._entries = results, list(results)
        keys, others = {result.key for result in results}, []
        for race in (_KeptRace(*found) for found in reversed(self._recent())):
            if (key := game_key_in(race.recording)) in keys:
                self._files[key] = race
            else:
                others.append(race)
        for race in others:
            insort(self._entries, race, key=self._when)

    def _when(self, entry: GameResult | _KeptRace) -> tuple[date, float]:
        if isinstance(entry, _KeptRace):
            return entry.ended.date(), entry.ended.timestamp()
        moment = race.ended if (race := self._files.get(entry.key)) else entry.began
        return entry.day, moment.timestamp() if moment else 0

    def build(self, box: Box) -> Iterator[Widget]:
        yield Panel(box, "well", 9)
        if not self._entries:
            text = tr("Each race and game that you finish or give up is kept here.")
            yield Label(box, text, tone="muted", align="centre")
        rows = Cutter(box.inset(6))
        for index in (yield from self._scroll.over(rows.rest, "games", len(self._entries), _ROW)):
            parts = Cutter(rows.top(_ROW).inset(14, 4), GAP)
            yield from self._row(parts, index, self._entries[-1 - index])

    def _row(self, parts: Cutter, index: int, entry: GameResult | _KeptRace) -> Iterator[Widget]:
        again_box, review_box = (parts.right(width).inset(0, 5) for width in (200, 135))
        about, icon, outcome = Cutter(parts.left(235)), parts.left(24), Cutter(parts.rest)
        race = entry if isinstance(entry, _KeptRace) else self._files.get(entry.key)
        was_a_race = race is not None and len(race.recording.players) > 1
        path = race.path if race else None
        if isinstance(entry, _KeptRace):
            text = _race_text(entry.recording)
        else:
            text = _race_text(race.recording) if race and was_a_race else _result_text(entry)
            path = path or self._best_file(entry)
            if entry.perfect:
                yield Icon(icon, "star", "accent")
        yield Label(about.top(25), text.title, STRONG)
        # A race has no detail, and its rivals' names need the room.
        second_line = (
            about.rest if text.detail else about.rest._replace(w=outcome.rest.right - about.rest.x)
        )
        yield Label(second_line, text.about, SMALL, "muted")
        yield Label(outcome.top(25), text.outcome, tone="text" if text.won else "muted")
        yield Label(outcome.rest, text.detail, SMALL, "muted")
        if path:
            review = partial(self._open, path, self._review)
            yield Button(review_box, f"review {index}", tr("Review"), review)
        if path and (self._to_race or was_a_race or isinstance(entry, _KeptRace)):
            race_it = partial(self._open, path, self._dealer.ghosts)
            yield Button(again_box, f"again {index}", tr("Race a replay"), race_it)
        elif isinstance(entry, GameResult):
            play = partial(self._dealer.numbered, entry.number, entry.rules)
            yield Button(again_box, f"again {index}", tr("Play again"), play)

    def _best_file(self, result: GameResult) -> Path | None:
        if result.won and self._best_ms(result.number, result.rules) == result.time_ms:
            return self._library.best_path(result.number, result.rules)  # which is kept for good
        return None


def _result_text(result: GameResult) -> _RowText:
    day = current_language().date_and_time(result.day.isoformat())
    kind = ""
    if result.grade:
        kind = grade_name(result.grade)
    elif describe_variant(result.rules):
        kind = tr("Other rules")
    detail = against_par(result)
    if result.accuracy and not detail:
        detail = tr("{percent}% good moves", percent=result.accuracy.percent)
    is_daily = result.rules == STANDARD and on_time_for(result)
    return _RowText(
        title=tr("Deal of the day") if is_daily else deal_name(result.number),
        about=dotted(day, kind, tr("Played before") if result.again else ""),
        outcome=how_it_ended(result),
        detail=detail,
        won=result.won,
    )


def _race_text(recording: Recording) -> _RowText:
    players, owner = recording.players, recording.owner
    others = [name_of(players[index]) for index in recording.ranking if index != owner]
    names = some_of(others, _MOST_NAMES)
    company = names or (tr("Your part of a race") if recording.race else tr("Alone"))
    won, outcome = False, ""
    if (own := recording.own) and own.barred:
        outcome = say(BARRED[own.barred])
    elif own and owner is not None:
        won = own.state == "finished"
        cards_up = trn("{count} card up", "{count} cards up", own.home)
        place = ordinal(recording.places[owner]) if others else ""
        outcome = dotted(place, exact_time(own.time_ms) if won else cards_up)
    return _RowText(
        title=dotted(deal_of(recording), recording.title),
        about=dotted(current_language().date_and_time(recording.date), company),
        outcome=outcome,
        detail="",
        won=won,
    )
