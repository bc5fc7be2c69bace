"""The player's totals at a glance: games alone, races, and puzzles."""

from collections.abc import Iterator
from typing import NamedTuple

from eightoff.client.play.statistics import Statistics
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, PAD, STRONG, Style
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.widgets import Label, Panel, Widget
from eightoff.client.ui.words.language import tr, trn
from eightoff.client.ui.words.progress_text import percent, signed
from eightoff.shared.text import format_time


class _Card(NamedTuple):
    heading: str
    figure: str
    meaning: str
    details: dict[str, str]


class PlayerTotals:
    """One large figure for each kind of play, with the rest under it."""

    def __init__(self, profile: Profile) -> None:
        counts = profile.race_counts
        self._friendly, self._tournament = counts.of("friendly"), counts.of("tournament")
        self._daily, self._puzzles = counts.of("daily"), profile.puzzles.solved

    def build(self, box: Box, totals: Statistics) -> Iterator[Widget]:
        left, right = box.columns(2, 2 * GAP)
        rows = Cutter(right, 2 * GAP)
        solved = trn("puzzle solved", "puzzles solved", self._puzzles)
        puzzles = rows.bottom(140)
        yield from _card(left, _games(totals))
        yield from _card(rows.rest, self._races())
        yield from _card(puzzles, _Card(tr("Puzzles"), str(self._puzzles), solved, {}))

    def _races(self) -> _Card:
        """A club's day goes on after the player's race, so only its home knows who won it."""
        friendly, tournament, daily = self._friendly, self._tournament, self._daily
        raced = friendly.raced + tournament.raced + daily.raced
        details = {}
        for name, count in {tr("With friends"): friendly, tr("In tournaments"): tournament}.items():
            won = tr("{won} of {raced} won", won=count.won, raced=count.raced)
            details[name] = won if count.raced else "–"
        finished = tr("{done} of {raced} finished", done=daily.finished, raced=daily.raced)
        details[tr("A club's daily race")] = finished if daily.raced else "–"
        return _Card(tr("Races"), str(raced), tr("in all"), details)


def _games(totals: Statistics) -> _Card:
    won, time, mean = totals.won + totals.won_with_help, totals.best_time_ms, totals.mean_over_par
    games = trn("{count} game", "{count} games", totals.played)
    return _Card(
        heading=tr("On your own"),
        figure=percent(100 * won / totals.played) if totals.played else "–",
        meaning=tr("won, of {games}", games=games) if totals.played else tr("Nothing yet"),
        details={
            tr("Won without help"): str(totals.won),
            tr("Won with help"): str(totals.won_with_help),
            tr("Wins in a row"): str(totals.streak),
            tr("Most wins in a row"): str(totals.best_streak),
            tr("Best time"): "–" if time is None else format_time(time),
            tr("Won in the fewest moves"): str(totals.perfect),
            tr("Extra moves a win"): "–" if mean is None else signed(mean),
        },
    )


def _card(box: Box, card: _Card) -> Iterator[Widget]:
    rows = Cutter(box.inset(PAD, 14), 0)
    yield Panel(box, "control", 12)
    yield caption(rows.top(24), card.heading)
    yield Label(rows.top(58), card.figure, Style(48, "Bold"), "accent")
    yield Label(rows.top(28, 16), card.meaning, BODY, "muted")
    for name, figure in card.details.items():
        yield Panel(rows.top(1), "line", 0)
        line = Cutter(rows.top(45), GAP)
        yield Label(line.right(190 if len(figure) > 8 else 90), figure, STRONG, align="right")
        yield Label(line.rest, name)
