from datetime import date, datetime, timedelta

import pytest
from msgspec.structs import replace

from eightoff.client.play.daily import Calendar
from eightoff.client.play.results import GameResult
from eightoff.shared.api import Rules
from eightoff.shared.solver.choosing import daily_deal, is_daily_deal


def win(began, ended=None, of=None, **more):
    began = datetime.fromisoformat(f"2026-12-{began}")
    number = daily_deal(date(2026, 12, of) if of else began.date())
    day = date(2026, 12, ended) if ended else began.date()
    return replace(GameResult(day, number, Rules(), True, False, 1000, 80, began=began), **more)


def at(moment, *wins):
    return Calendar(wins, datetime.fromisoformat(f"2026-12-{moment}"))


THREE = [win(f"{day}T20:00+01:00") for day in (10, 11, 12)]


@pytest.mark.parametrize(
    ("now", "streak"),
    [
        ("12T21:00+01:00", 3),
        ("13T23:59+01:00", 3),
        ("14T00:01+01:00", 0),
        ("11T09:00+01:00", 3),  # the clock has been set back
        ("01T09:00+01:00", 3),
        ("14T08:00+13:00", 3),  # it is still the 13th at home
        ("14T20:00+13:00", 3),  # the last win fell on the 13th here
        ("15T08:00+13:00", 0),
    ],
)
def test_the_streak_lasts_until_a_whole_day_is_missed(now, streak):
    calendar = at(now, *THREE)
    assert (calendar.streak, calendar.best_streak) == (streak, 3)


def test_a_game_that_goes_on_past_midnight_counts_for_its_own_day():
    calendar = at("14T00:20+01:00", *THREE, win("13T23:55+01:00", ended=14))
    assert (calendar.streak, calendar.day(date(2026, 12, 14)).state) == (4, "open")
    assert at("15T12:00+01:00", *THREE, win("13T23:55+01:00", ended=15)).streak == 0


def test_a_date_that_a_flight_skipped_breaks_nothing():
    flight = win("12T20:00-08:00"), win("14T09:00+13:00"), win("15T09:00+13:00")
    assert at("15T10:00+13:00", *flight).streak == 3
    assert at("15T10:00+01:00", THREE[-1], win("14T09:00+01:00")).streak == 1


@pytest.mark.parametrize(
    ("before", "after", "streak"),
    [
        ("03-27T23:55+01:00", "03-29T12:00+02:00", 1),
        ("03-27T12:00+01:00", "03-29T00:05+02:00", 1),
        ("10-30T23:55+02:00", "11-01T00:05+01:00", 1),
        ("03-27T00:05+01:00", "03-28T23:55+02:00", 2),
        ("10-30T00:05+02:00", "10-31T23:55+01:00", 2),
    ],
)
def test_summer_time_neither_excuses_a_day_nor_costs_one(before, after, streak):
    moments = [datetime.fromisoformat(f"2027-{moment}") for moment in (before, after)]
    wins = [
        replace(THREE[0], day=began.date(), number=daily_deal(began.date()), began=began)
        for began in moments
    ]
    assert Calendar(wins, moments[1]).streak == streak
    assert Calendar(wins[:1], moments[1]).streak == streak - 1


def test_a_clock_that_was_wrong_for_a_while_loses_nothing():
    calendar = at("13T21:00+01:00", *THREE, win("28T20:00+01:00"), win("13T20:00+01:00"))
    assert calendar.streak == 4


def test_each_day_is_won_missed_perfect_or_late():
    perfect = win("11T21:00+01:00", par=80, proved=True)
    others = win("14T20:00+01:00", won=False), win("15T20:00+01:00", rules=Rules(7))
    calendar = at("16T12:00+01:00", *THREE, perfect, win("14T08:00+01:00", of=13), *others)
    days = [calendar.day(date(2026, 12, number)) for number in range(9, 18)]
    assert [day.state for day in days] == ["open", *["won"] * 4, *["missed"] * 2, "open", "to come"]
    assert [(day.result.perfect, day.late) for day in days[1:5]] == [
        (False, False),
        (True, False),
        (False, False),
        (False, True),
    ]
    assert (calendar.streak, calendar.best_streak) == (0, 3)


def test_results_of_the_first_release_fill_the_calendar():
    old = [replace(one, began=None) for one in (*THREE, win("13T23:55+01:00", ended=14))]
    assert at("14T12:00+01:00", *old).streak == 4


def test_a_days_deal_is_recognised_also_where_the_first_choice_was_lost():
    for day in (date(2026, 1, 1) + timedelta(n) for n in range(1500)):
        assert is_daily_deal(daily_deal(day), day)
        assert not is_daily_deal(daily_deal(day), day + timedelta(1))
