"""Every figure here was worked out from the rule as it is stated, and not by the code."""

import pytest
from msgspec.structs import replace

from eightoff.shared.club.ledger import Evening, LedgerEntry
from eightoff.shared.club.seasons import scores_of, table_of
from tests.shared.club.ledgers import ledger_of, without


def points_for(*places):
    entries = tuple(LedgerEntry(n, "", place, member=n) for n, place in enumerate(places, 1))
    return [score.points for score in scores_of(Evening(entries=entries)).values()]


def table(*results, **options):
    ledger = ledger_of(*results, **options)
    names = {member.id: member.name for member in ledger.members}
    return [(line.place, names[line.member], line.points) for line in table_of(ledger, "Winter")]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1,), [50.0]),
        ((1, 2), [66.7, 33.3]),  # 2/3 and 1/3
        ((1, 2, 3), [75.0, 50.0, 25.0]),
        ((1, 2, 3, 4), [80.0, 60.0, 40.0, 20.0]),
        ((1, 2, 3, 4, 5), [83.3, 66.7, 50.0, 33.3, 16.7]),  # sixths
        ((1, 2, 2, 4), [80.0, 50.0, 50.0, 20.0]),  # (3/5 + 2/5) / 2
        ((1, 1, 1), [50.0, 50.0, 50.0]),
    ],
)
def test_the_points_of_an_evening(places, points):
    assert points_for(*places) == points


def test_a_half_goes_up():
    points = points_for(*range(1, 16))
    assert (points[0], points[2], points[14]) == (93.8, 81.3, 6.3)  # 93.75, 81.25 and 6.25
    assert points_for(1, 1, 3, 4, 5, 6, 7)[:2] == [81.3, 81.3]  # 13/16


def test_points_are_shared_before_they_are_rounded():
    assert points_for(1, 1, *range(3, 16))[0] == 90.6  # 29/32; from 93.8 and 87.5 it would be 90.7


def test_in_the_largest_field_everyone_gets_something_and_nobody_all():
    points = points_for(*range(1, 256))
    assert (points[0], points[127], points[254]) == (99.6, 50.0, 0.4)  # 255/256, 1/2 and 1/256


def test_a_guest_takes_a_place_and_is_not_in_the_table():
    assert table("Gus? Ann Bo") == [(1, "Ann", 50.0), (2, "Bo", 25.0)]


def test_one_who_was_disqualified_or_did_not_race_is_not_a_player():
    assert table("Ed! Ann Bo Cy") == [(1, "Ann", 75.0), (2, "Bo", 50.0), (3, "Cy", 25.0)]
    assert points_for(1, 0, 3, 4) == [75.0, 50.0, 25.0]  # the gap in the places closes


def test_a_season_adds_the_rounded_points():
    assert table(*["Ann Bo"] * 3) == [(1, "Ann", 200.1), (2, "Bo", 99.9)]


@pytest.mark.parametrize(
    ("best", "points", "left_out"),
    [(0, 150.0, set()), (1, 75.0, {2, 3}), (2, 125.0, {2}), (3, 150.0, set()), (9, 150.0, set())],
)
def test_only_the_best_evenings_count(best, points, left_out):
    ledger = ledger_of("Ann A? B?", "A? B? Ann", "A? Ann B?", best=best)
    (line,) = table_of(ledger, "Winter")
    assert (line.points, line.left_out, line.evenings) == (points, left_out, 3)


def test_a_tie_goes_to_the_best_evening():
    # Ann has 75 + 25, and Bo 50 + 50 with the better latest evening.
    assert table("Ann Bo A?", "A? Bo Ann") == [(1, "Ann", 100.0), (2, "Bo", 100.0)]


def test_and_then_to_the_next_best():
    # Ann has 80 + 60 + 20, and Bo 40 + 80 + 40 with the better latest evening.
    evenings = "Ann A? Bo B?", "Bo Ann A? B?", "A? B? Bo Ann"
    assert table(*evenings) == [(1, "Ann", 160.0), (2, "Bo", 160.0)]


def test_an_evening_that_is_left_out_still_breaks_a_tie():
    # Each counts 75, and Ann leaves out 50 where Bo leaves out 25.
    assert table("Ann A? Bo", "Bo Ann A?", best=1) == [(1, "Ann", 75.0), (2, "Bo", 75.0)]


def test_one_more_evening_beats_none():
    evenings = "A? B? Ann", "Ann A? B?", "Bo A? B?"
    assert table(*evenings, best=1) == [(1, "Ann", 75.0), (2, "Bo", 75.0)]


@pytest.mark.parametrize(
    "evenings",
    [
        ("Ann Bo A?", "Bo Ann A?"),
        ("Ann Bo A?", "Bo Ann A?", "Ann=Bo A?"),  # level on the latest, so the one before
        ("Ann Bo A?", "Bo Ann A?", "A? B?"),  # neither was at the latest
        ("Ann A? B?", "Bo A? B?"),  # to be there is to do better
    ],
)
def test_with_the_same_evenings_it_goes_to_the_latest(evenings):
    (first, second) = table(*evenings)
    assert (first[:2], second[:2], first[2]) == ((1, "Bo"), (2, "Ann"), second[2])


def test_otherwise_the_place_is_shared():
    assert table("Ann=Bo Cy") == [(1, "Ann", 62.5), (1, "Bo", 62.5), (3, "Cy", 25.0)]


def test_each_class_has_its_own_places():
    ledger = ledger_of("Ann Bo Cy=Di Ed", classes={"Ann": "A", "Bo": "B", "Cy": "A", "Di": "A"})
    assert [line.class_place for line in table_of(ledger, "Winter")] == [1, 1, 2, 2, None]


def test_another_seasons_evening_gives_nothing():
    ledger = ledger_of("Ann Bo", "Bo Cy")
    evenings = ledger.evenings[0], replace(ledger.evenings[1], season="Spring")
    ledger = replace(ledger, evenings=evenings, seasons={"Winter": 0, "Spring": 0})
    assert [(one.member, one.points) for one in table_of(ledger, "Spring")] == [
        (2, 66.7),
        (3, 33.3),
    ]


def test_removing_a_member_changes_no_figure():
    ledger = ledger_of("Ann Bo Cy", "Cy Ann Bo")
    assert table_of(without(ledger, "Ann"), "Winter") == table_of(ledger, "Winter")


@pytest.mark.parametrize("field", [4, 255])
def test_a_score_knows_that_its_place_was_shared(field):
    places = (1, 2, 2, *range(4, field + 1))
    entries = tuple(LedgerEntry(n, "", place, member=n) for n, place in enumerate(places, 1))
    assert [n for n, score in scores_of(Evening(entries=entries)).items() if score.shared] == [2, 3]
