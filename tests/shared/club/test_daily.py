from eightoff.shared.club.daily import (
    ClubDay,
    DayResult,
    career_of,
    days_after,
    first_result,
    month_table,
    streaks,
)


def day(number, *finishers, month="2027-01", live=()):
    """They finish in this order."""
    results = (DayResult(one, 52, 90, 1000 * at, "finished") for at, one in enumerate(finishers, 1))
    return ClubDay(f"{month}-{number:02}", 1, tuple(results), live)


def written(days):
    """The way to each day, with its attempts begun as a server begins them."""
    pages = {}

    def day_on(date):
        return pages.get(date, ClubDay(date))

    for one in sorted(days, key=lambda one: one.date):
        before = day_on(days_after(one.date, -1))
        pages[one.date] = ClubDay(
            one.date, 1, tuple(first_result(r.member, before) for r in one.results)
        )
    return day_on


def points(days, merged=None):
    return {one.member: one.points for one in month_table(days, merged or {}).scores}


def test_one_who_misses_two_days_in_eight_still_beats_one_who_never_does():
    days = [day(n, 1, 2) for n in range(1, 7)] + [day(7, 2), day(8, 2)]
    assert points(days) == {1: 400.2, 2: 233.2}  # 6 × 66.7, and 2 × 50 + 4 × 33.3
    assert month_table(days, {})[:2] == (8, 6)


def test_a_tie_shares_the_points_and_an_attempt_under_way_has_none():
    results = DayResult(1, 10, 5, 700, "gave_up"), DayResult(2, 10, 9, 700, "out_of_time")
    tied = ClubDay("2027-01-01", 1, (*results, DayResult(3)))
    assert points([tied, ClubDay("2027-01-02", 1, (DayResult(3),))]) == {1: 50, 2: 50}


def test_a_streak_runs_over_a_leap_day_and_waits_for_today():
    february = [day(29, 1, 2, month="2028-02"), day(28, 1, 3, month="2028-02")]
    days = [day(2, 1, 3, month="2028-03"), day(1, 1, 2, month="2028-03"), *february]
    assert streaks(written(days), "2028-03-02", {}) == {1: 4, 2: 2, 3: 1}
    assert streaks(written(days), "2028-03-03", {}) == {1: 4, 3: 1}
    assert streaks(written(days), "2028-03-04", {}) == {}


def test_a_day_on_which_nobody_played_breaks_every_streak():
    assert streaks(written(day(n, 1) for n in (1, 2, 4, 5)), "2027-01-05", {}) == {1: 2}


def test_two_who_are_merged_have_one_streak_and_no_record_against_each_other():
    days = [day(1, 1, 3), day(2, 3, 2, 1, live=({1: 3, 2: 1, 3: 2},)), day(3, 2)]
    career = career_of(1, days, {2: 1})
    assert (career.days, career.wins, career.longest_streak) == (3, 1, 3)
    assert career.against == {3: (2, 1, 0)}


def test_a_day_that_has_been_scored_follows_a_merge_and_its_undoing():
    days, merged = [day(1, 1, 2, 3), day(2, 3, 2)], {}
    apart = month_table(days, merged)
    merged[3] = 1
    assert month_table(days, merged) == month_table([day(1, 1, 2), day(2, 1, 2)], {})
    assert month_table(days, {}) == apart
