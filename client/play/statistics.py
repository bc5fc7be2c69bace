"""What a player's results add up to."""

from collections.abc import Sequence
from typing import NamedTuple

from eightoff.client.play.solitaire import GameResult
from eightoff.shared.engine.rules import STANDARD


class Statistics(NamedTuple):
    """The totals that the window shows."""

    played: int
    won: int  # without help, as are all the figures below the next
    won_with_help: int
    streak: int
    best_streak: int
    best_time_ms: int | None  # under the standard rules, as other times do not compare
    best_against_par: int | None
    mean_against_par: float | None


def summarise(results: Sequence[GameResult]) -> Statistics:
    """Oldest first. A win with help neither lengthens a streak nor breaks it."""
    wins = [result for result in results if result.won and not result.helped]
    streak = best_streak = 0
    for result in results:
        streak = streak + (not result.helped) if result.won else 0
        best_streak = max(best_streak, streak)
    against_par = [win.moves - win.par for win in wins if win.par is not None]
    return Statistics(
        played=len(results),
        won=len(wins),
        won_with_help=sum(result.won and result.helped for result in results),
        streak=streak,
        best_streak=best_streak,
        best_time_ms=min((win.time_ms for win in wins if win.rules == STANDARD), default=None),
        best_against_par=min(against_par, default=None),
        mean_against_par=sum(against_par) / len(against_par) if against_par else None,
    )
