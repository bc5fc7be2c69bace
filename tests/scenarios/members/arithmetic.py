"""A club's figures, worked out from the manual's rules with none of the product's code.

A day is a dict of each player's result. A lower result is better, and equal ones are a tie.
"""

from datetime import timedelta
from fractions import Fraction


def place_of(name, results):
    return 1 + sum(other < results[name] for other in results.values())


def points_of(name, day):
    """100 × (players + 1 − place) ÷ (players + 1), to a tenth. A tie shares its places."""
    first, sharing = place_of(name, day), list(day.values()).count(day[name])
    each = [Fraction(100 * (len(day) + 1 - first - n), len(day) + 1) for n in range(sharing)]
    return Fraction(int(10 * sum(each) / sharing + Fraction(1, 2)), 10)


def wins_of(name, days):
    return sum(name in day and len(day) > 1 and place_of(name, day) == 1 for day in days)


def month_of(days):
    """Each player's place, points, days and wins. One day in four is left out."""
    days = [day for day in days if day]
    totals = {}
    for name in {name for day in days for name in day}:
        worst_first = sorted(points_of(name, day) if name in day else 0 for day in days)
        totals[name] = -sum(worst_first[len(days) // 4 :])
    return {
        name: (
            place_of(name, totals),
            float(-total),
            sum(name in d for d in days),
            wins_of(name, days),
        )
        for name, total in totals.items()
    }


def run_up_to(name, by_date, date):
    count = 0
    while name in by_date.get(date - timedelta(count), ()):
        count += 1
    return count


def streak_of(name, by_date, today):
    """It stands for as long as today can still be played."""
    return run_up_to(name, by_date, today) or run_up_to(name, by_date, today - timedelta(1))


def head_to_head(name, other, races):
    """Won, lost and tied."""
    pairs = [(race[name], race[other]) for race in races if name in race and other in race]
    return sum(a < b for a, b in pairs), sum(a > b for a, b in pairs), sum(a == b for a, b in pairs)
