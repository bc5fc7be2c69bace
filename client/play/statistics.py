"""What a player's results add up to."""

from collections.abc import Sequence
from datetime import date, timedelta
from statistics import fmean, median
from typing import NamedTuple

from eightoff.client.play.results import GameResult
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.solver.grades import GRADES, Grade


class Statistics(NamedTuple):
    """The totals that the window shows."""

    played: int
    won: int  # without help
    won_with_help: int
    streak: int
    best_streak: int
    best_time_ms: int | None  # under the standard rules, as other times do not compare
    perfect: int  # deals, so that playing one again adds nothing
    mean_over_par: float | None


class Medians(NamedTuple):
    """How some wins went, as medians, which one long break does not upset."""

    wins: int
    time_ms: float | None
    over_par: float | None
    accuracy: float | None  # in percent


def summarise(results: Sequence[GameResult]) -> Statistics:
    """Oldest first. A win with help, or any game on a known deal, leaves the streak as it was."""
    streak = best_streak = 0
    for result in results:
        if result.counts:
            streak += 1
        elif not (result.won or result.again):
            streak = 0
        best_streak = max(best_streak, streak)
    over_par = [r.over_par for r in results if r.counts and r.over_par is not None]
    return Statistics(
        played=len(results),
        won=sum(result.won and not result.helped for result in results),
        won_with_help=sum(result.won and result.helped for result in results),
        streak=streak,
        best_streak=best_streak,
        best_time_ms=min((win.time_ms for win in comparable(results)), default=None),
        perfect=len({(result.number, result.rules) for result in results if result.perfect}),
        mean_over_par=fmean(over_par) if over_par else None,
    )


def comparable(results: Sequence[GameResult]) -> list[GameResult]:
    return [result for result in results if result.counts and result.rules == STANDARD]


def medians_of(wins: Sequence[GameResult]) -> Medians:
    over_par = [win.over_par for win in wins if win.over_par is not None]
    accuracies = [win.accuracy.percent for win in wins if win.accuracy]
    return Medians(
        wins=len(wins),
        time_ms=median(win.time_ms for win in wins) if wins else None,
        over_par=median(over_par) if over_par else None,
        accuracy=median(accuracies) if accuracies else None,
    )


def by_week(wins: Sequence[GameResult], weeks: int) -> dict[date, Medians]:
    """The last weeks that had a win, by their Mondays."""
    grouped: dict[date, list[GameResult]] = {}
    for win in wins:
        grouped.setdefault(win.day - timedelta(win.day.weekday()), []).append(win)
    return {monday: medians_of(grouped[monday]) for monday in sorted(grouped)[-weeks:]}


def by_grade(wins: Sequence[GameResult]) -> dict[Grade, Medians]:
    return {grade: medians_of([win for win in wins if win.grade == grade]) for grade in GRADES}
