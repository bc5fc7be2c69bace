"""The deal of the day through the days: what became of each, and the streak.

All of it is read from the results, so there is nothing for a wrong clock to spoil.
"""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from eightoff.client.play.results import GameResult
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.solver.choosing import daily_deal, is_daily_deal

_DAY = timedelta(1)
_SUMMER_TIME = timedelta(hours=1)
State = Literal["to come", "open", "missed", "won"]


class Day(NamedTuple):
    """What became of one day's deal.

    `result` is the best of those that were on time, or else the best of the late ones.
    """

    state: State
    result: GameResult | None = None
    late: bool = False


class Calendar:
    """Every day's deal and the streak, as they stand at one moment."""

    def __init__(self, results: Sequence[GameResult], now: datetime) -> None:
        self.today = now.date()
        self._wins: dict[int, list[GameResult]] = {}
        self._on_time: dict[date, list[GameResult]] = {}
        for win in (result for result in results if result.won and result.rules == STANDARD):
            self._wins.setdefault(win.number, []).append(win)
            if day := on_time_for(win):
                self._on_time.setdefault(day, []).append(win)
        self.first_day = min((result.day for result in results), default=self.today)
        self.streak = self.best_streak = length = 0
        last: date | None = None
        for day in sorted(self._on_time):
            goes_on = last and self._follows(last, day, self._on_time[day][0].began)
            length, last = length + 1 if goes_on else 1, day
            self.best_streak = max(self.best_streak, length)
            # One that seems to lie ahead counts too, since the clock may have been set back.
            if self._follows(day, self.today, now):
                self.streak = max(self.streak, length)

    def day(self, day: date) -> Day:
        if wins := self._on_time.get(day):
            return Day("won", _best(wins))
        if day > self.today:
            return Day("to come")
        if wins := self._wins.get(daily_deal(day)):
            return Day("won", _best(wins), late=True)
        return Day("missed" if self.first_day <= day < self.today else "open")

    def _follows(self, won: date, day: date, moment: datetime | None) -> bool:
        """Whether no day lies between: by the dates, or after a journey in either time zone."""
        began = self._on_time[won][0].began
        if day - won <= _DAY:
            return True
        if not (began and moment):
            return False
        shift = began.replace(tzinfo=moment.tzinfo) - began
        if abs(shift) <= _SUMMER_TIME:  # which is no journey, and skips no date
            return False
        there, here = moment.astimezone(began.tzinfo), began.astimezone(moment.tzinfo)
        return min(there.date() - won, day - here.date()) <= _DAY


def on_time_for(game: GameResult) -> date | None:
    """The day whose deal it was. A game that was dealt on its day may be finished on the next."""
    for day in [game.began.date()] if game.began else [game.day, game.day - _DAY]:
        if is_daily_deal(game.number, day) and game.day - day <= _DAY:
            return day
    return None


def _best(wins: Sequence[GameResult]) -> GameResult:
    """A perfect game; or else the first win, which is the one that compares with others'."""
    return next((win for win in wins if win.perfect), wins[0])
