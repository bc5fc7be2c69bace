"""Where the parts of a member's rating chart lie."""

from collections.abc import Sequence
from typing import NamedTuple

from eightoff.shared.club.ratings import NEWCOMER

WIDTH, HEIGHT = 360, 170
LEFT, _RIGHT, _TOP, _BOTTOM = 38, 352, 10, 146  # of the plot; the labels stand outside it
_STEPS = (25, 50, 100, 200, 500, 1000, 5000)
_MOST_STEPS = 4


class RatingChart(NamedTuple):
    """A rating's course, in a picture of `WIDTH` by `HEIGHT`."""

    points: list[tuple[float, float]]  # where every newcomer begins, and then each value
    levels: dict[int, float]  # round ratings, and the height of each one's line


def chart_of(ratings: Sequence[int]) -> RatingChart:
    """Evenings are evenly spaced, so that a summer's break takes no room."""
    values = [NEWCOMER, *ratings]
    step = next((one for one in _STEPS if max(values) - min(values) <= one * _MOST_STEPS), 10**4)
    low, high = min(values) // step * step, (max(values) // step + 1) * step

    def y(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    pitch = (_RIGHT - LEFT) / len(ratings)
    points = [(round(LEFT + pitch * at, 1), y(value)) for at, value in enumerate(values)]
    return RatingChart(points, {level: y(level) for level in range(low, high + 1, step)})
