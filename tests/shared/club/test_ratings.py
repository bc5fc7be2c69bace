import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace
from openskill.models import BradleyTerryFull

from eightoff.shared.club.ledger import Finish
from eightoff.shared.club.ratings import (
    NEWCOMER,
    Rating,
    ratings_of,
    seconds_per_point,
    suggested_delays,
)
from eightoff.shared.club.skill import Skill, after_race
from eightoff.shared.club.tally import pack, tally_of, unpack
from eightoff.shared.race.handicaps import MAX_DELAY
from tests.shared.club.ledgers import ledger_of

ANN, BO, CY = 1, 2, 3


def rated(*results, **options):
    return ratings_of(ledger_of(*results, **options).evenings)


def test_duels_are_rated_as_openskill_rates_them():
    rng, model = random.Random(1), BradleyTerryFull()
    evenings = (" ".join(rng.sample("ABCDEFGHIJ", 2)) for _ in range(60))
    ledger = ledger_of("A=B", *evenings, rounds=2)
    skills = {member.id: model.rating() for member in ledger.members}
    for evening in ledger.evenings:
        who = [entry.member for entry in evening.entries]
        for race in evening.contests:
            after = model.rate([[skills[one]] for one in who], ranks=[one.rank for one in race])
            skills |= {one: team[0] for one, team in zip(who, after, strict=True)}
    values = {member: one.value for member, one in ratings_of(ledger.evenings).now.items()}
    assert values == {member: round(40 * skill.mu) for member, skill in skills.items()}


@pytest.mark.parametrize(("races", "provisional"), [(1, True), (9, True), (10, False)])
def test_a_rating_is_provisional_under_ten_races(races, provisional):
    rating = rated(*["Ann Bo"] * races).now[ANN]
    assert (rating.races, rating.provisional) == (races, provisional)


@pytest.mark.parametrize("field", [2, 5, 9, 256])
def test_newcomers_who_tie_stay_where_they_began(field):
    ratings = rated("=".join(f"P{n}" for n in range(field))).now
    assert [*ratings.values()] == [Rating(NEWCOMER, 1)] * field


# How many share each place, from the first.
TIES = st.integers(2, 256).flatmap(
    lambda field: st.lists(st.sampled_from([1, 1, 1, 2, 5]), min_size=field, max_size=field)
)


@given(TIES)
@example([1] * 9)
@example([1] * 256)
@example([5, 1, 1, 1, 1])
def test_among_newcomers_a_better_place_gives_a_better_rating_and_a_tie_the_same(ties):
    places = [place for place, sharing in enumerate(ties) for _ in range(sharing)][:256]
    groups = [[f"P{n}" for n, own in enumerate(places) if own == place] for place in {*places}]
    ratings = rated(" ".join(map("=".join, groups))).now
    values = [ratings[member].value for member in range(1, len(places) + 1)]
    by_place = dict(zip(places, values, strict=True))
    assert values == [by_place[place] for place in places]
    assert [*by_place.values()] == sorted(set(values), reverse=True)


SKILLS = st.builds(Skill, st.floats(0, 50), st.floats(0.5, 70))


@given(st.lists(st.tuples(SKILLS, st.integers(1, 6)), min_size=2, max_size=40), st.randoms())
def test_the_order_of_entry_changes_nothing(field, rng):
    shuffled = rng.sample(field, len(field))
    one, other = (after_race(*zip(*order, strict=True)) for order in (field, shuffled))
    assert dict(zip(field, one, strict=True)) == dict(zip(shuffled, other, strict=True))


@given(SKILLS, st.lists(st.tuples(SKILLS, st.integers(1, 6)), max_size=40), st.integers(1, 5))
def test_of_two_equals_in_any_field_the_better_placed_gains_more(skill, others, place):
    field = [(skill, place), (skill, place), (skill, place + 1), *others]
    first, tied, behind, *_ = after_race(*zip(*field, strict=True))
    assert first == tied
    assert first.mean > behind.mean


def test_correcting_an_old_evening_reaches_the_later_ratings_of_those_who_were_not_there():
    ledger = ledger_of("Ann Bo", "Ann Bo", "Cy Ann")
    first, second, third = ledger.evenings
    turned = replace(second, contests=((Finish(3, 1), Finish(2, 2)),))
    before, after = ratings_of(ledger.evenings), ratings_of((first, turned, third))
    assert after.after[ANN][1] == before.after[ANN][1]
    assert after.after[ANN][2].value < before.after[ANN][2].value
    assert after.now[CY].value < before.now[CY].value  # for having beaten a weaker Ann


def test_a_guest_is_a_newcomer_each_evening_and_keeps_no_rating():
    with_guest, with_newcomers = rated("Ann Gus?", "Ann Gus?"), rated("Ann Bo", "Ann Cy")
    assert with_guest.now == {ANN: with_newcomers.now[ANN]}


def test_one_who_has_not_raced_has_no_rating():
    assert rated("Ann Bo Cy!").now.keys() == {ANN, BO}


@pytest.mark.parametrize("field", [9, 17, 100, 255])
def test_a_large_field_is_rated_all_through(field):
    ratings = rated(" ".join(f"P{n}" for n in range(field)), rounds=5).now
    assert {rating.races for rating in ratings.values()} == {5}
    thirds = [ratings[member].value for member in (1, field // 3, field - field // 3 + 1, field)]
    assert thirds[0] > thirds[1] > NEWCOMER > thirds[2] > thirds[3]


def test_the_ratings_find_who_is_stronger():
    rng, names = random.Random(1), range(40)
    evenings = (sorted(names, key=lambda n: n + rng.gauss(0, 10)) for _ in range(40))
    ledger = ledger_of(*(" ".join(map(str, order)) for order in evenings))
    ratings = ratings_of(ledger.evenings).now
    found = sorted(ledger.members, key=lambda member: -ratings[member.id].value)
    assert sum(abs(int(member.name) - place) for place, member in enumerate(found)) / 40 < 2.5


def test_what_a_point_of_rating_is_worth_in_seconds():
    evenings = ledger_of("Ann Bo Cy").evenings  # who win in one, two and three minutes
    ratings = {ANN: Rating(1200, 9), BO: Rating(1000, 9), CY: Rating(800, 9)}
    assert seconds_per_point(evenings, ratings) == pytest.approx(0.3)
    assert seconds_per_point(evenings, {ANN: ratings[CY], CY: ratings[ANN]}) == 0  # never below
    assert seconds_per_point(evenings, {ANN: ratings[ANN]}) == seconds_per_point((), {}) == 0


@pytest.mark.parametrize(
    ("slope", "time_limit", "delays"),
    [
        (0.3, 1200, [0, 30, 120]),  # 33 seconds is nearest to two steps of 15
        (0.3, 200, [0, 30, 90]),  # half of the race is left
        (0, 1200, [0, 0, 0]),
        (100, 0, [0, MAX_DELAY, MAX_DELAY]),
    ],
)
def test_the_stronger_are_to_start_later(slope, time_limit, delays):
    assert [*suggested_delays({1: 800, 2: 910, 3: 1200}, slope, time_limit).values()] == delays


def test_the_tally_of_a_packed_ledger():
    tally = tally_of(unpack(pack(ledger := ledger_of("Ann Bo", "Ann Bo"))))
    assert [(line.member, line.points) for line in tally.tables["Winter"]] == [
        (1, 133.4),
        (2, 66.6),
    ]
    assert tally.ratings == ratings_of(ledger.evenings).now
    assert tally.seconds_per_point > 0
