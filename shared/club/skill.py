"""How one race changes what is believed of its players' strength.

It is Weng and Lin's Bradley-Terry update, with each player set against the average of the others.
`docs/technical/ratings.md` says why no ready-made model is used.
"""

from collections import Counter
from collections.abc import Sequence
from math import exp, fsum, sqrt
from typing import NamedTuple

_LUCK = (25 / 6) ** 2  # the variance of one performance
_DRIFT = (25 / 300) ** 2  # added for each race, so that a rating never sets


class Skill(NamedTuple):
    """A strength, and how unsure it is. The defaults are a newcomer's."""

    mean: float = 25
    variance: float = (25 / 3) ** 2


def after_race(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """For two or more players. A lower rank is better, and equal ranks are a tie."""
    rivals, shares = len(skills) - 1, _shares_beaten(ranks)
    # An exact sum is the same in any order.
    means, variances = fsum(s.mean for s in skills), fsum(s.variance for s in skills)
    duels = 2 * rivals / len(skills)  # that the race is worth: one for two players, at most two
    after = []
    for skill, rank in zip(skills, ranks, strict=True):
        variance = skill.variance + _DRIFT
        rivals_mean = (means - skill.mean) / rivals
        rivals_variance = (variances - skill.variance) / rivals + _DRIFT
        spread = sqrt(variance + rivals_variance + 2 * _LUCK)
        expected = 1 / (1 + exp((rivals_mean - skill.mean) / spread))
        mean = skill.mean + duels * variance / spread * (shares[rank] - expected)
        learned = duels * (sqrt(variance) / spread) ** 3 * expected * (1 - expected)
        after.append(Skill(mean, variance * (1 - learned)))
    return after


def _shares_beaten(ranks: Sequence[int]) -> dict[int, float]:
    """For each rank, from 0 to 1. A tie is half a win."""
    shares, behind = {}, len(ranks)
    for rank, sharing in sorted(Counter(ranks).items()):
        behind -= sharing
        shares[rank] = (behind + (sharing - 1) / 2) / (len(ranks) - 1)
    return shares
