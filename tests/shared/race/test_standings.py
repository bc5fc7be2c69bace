import pytest

from eightoff.shared.race.standings import Standing, decimals_to_tell_apart, gap_between, places
from eightoff.shared.text import format_time


def test_cards_then_time_and_equal_results_share_a_place():
    standings = [
        Standing(1, home=30, time_ms=10),
        Standing(2, home=52, moves=90, time_ms=9000),
        Standing(3, home=52, moves=80, time_ms=9000),
        Standing(4, home=52, time_ms=8999),
        Standing(5, home=30, time_ms=9, state="gave_up"),
    ]
    assert list(places(standings).items()) == [(4, 1), (2, 2), (3, 2), (5, 4), (1, 5)]


@pytest.mark.parametrize(
    ("ms", "decimals", "text"),
    [(-5, 0, "0:00"), (59_999, 0, "0:59"), (187_049, 1, "3:07.0"), (3_787_005, 3, "1:03:07.005")],
)
def test_times(ms, decimals, text):
    assert format_time(ms, decimals) == text


@pytest.mark.parametrize(("other", "decimals"), [(9000, 1), (9100, 1), (9010, 2), (9001, 3)])
def test_different_places_never_show_the_same_time(other, decimals):
    assert decimals_to_tell_apart([Standing(1, 52, 0, 9000), Standing(2, 52, 0, other)]) == decimals


def test_times_need_no_more_digits_where_the_cards_decide():
    assert decimals_to_tell_apart([Standing(1, 52, 0, 9000), Standing(2, 30, 0, 9001)]) == 1


@pytest.mark.parametrize(
    ("first", "second", "margin"),
    [(29_100, 73_399, 44_200), (29_199, 73_300, 44_200), (95, 130, 35)],
)
def test_a_margin_agrees_with_the_times_that_are_shown(first, second, margin):
    assert gap_between(Standing(1, 52, 0, first), Standing(2, 52, 0, second)) == (margin, 0)
