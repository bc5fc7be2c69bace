from datetime import date

from eightoff.client.play.results import GameResult
from eightoff.client.play.statistics import by_grade, by_week, comparable, summarise
from eightoff.shared.api import Rules


def result(won=True, seconds=100, moves=90, day=1, number=1, helped=False, cells=8, **more):
    return GameResult(
        day=date(2027, 1, day),
        number=number,
        rules=Rules(cells),
        won=won,
        helped=helped,
        time_ms=seconds * 1000,
        moves=moves,
        **{"par": 75, "proved": True} | more,
    )


def test_the_totals():
    results = [
        result(),
        result(helped=True, seconds=5, moves=75),
        result(seconds=80, moves=80),
        result(False),
        result(seconds=20, moves=85, cells=7),
    ]
    assert summarise(results) == (5, 3, 1, 1, 2, 80_000, 0, 10)


def test_a_deal_that_was_played_before_sets_no_record_and_leaves_the_streak():
    totals = summarise([result(), result(seconds=9, again=True), result(False, again=True)])
    assert (totals.won, totals.streak, totals.best_time_ms) == (2, 1, 100_000)


def test_a_deal_is_perfect_once_and_only_against_a_proved_par():
    results = [
        result(moves=75),
        result(moves=75, again=True),
        result(moves=75, number=2, proved=False),
    ]
    assert summarise(results).perfect == 1


def test_only_a_proved_par_counts_towards_the_moves_over_par():
    results = [result(moves=80), result(moves=70, number=2, proved=False)]
    assert summarise(results).mean_over_par == 5


def test_weeks_begin_on_monday_and_show_medians():
    wins = comparable(
        [
            result(day=3, seconds=300, grade="hard"),
            *(
                result(day=day, seconds=s, moves=m, grade="easy")
                for day, s, m in [(4, 100, 76), (5, 9000, 99), (10, 120, 78)]
            ),
            result(day=5, seconds=1, helped=True),
        ]
    )
    weeks = {date(2026, 12, 28): (1, 300_000, 15, None), date(2027, 1, 4): (3, 120_000, 3, None)}
    assert by_week(wins, 8) == weeks
    assert list(by_week(wins, 1)) == [date(2027, 1, 4)]
    assert [form.wins for form in by_grade(wins).values()] == [3, 0, 1, 0]
