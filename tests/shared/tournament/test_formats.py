import random
from collections import Counter
from itertools import chain

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from eightoff.shared.race.standings import Standing
from eightoff.shared.tournament.book import Book, Played, results_of
from eightoff.shared.tournament.formats.table import outcome_of
from eightoff.shared.tournament.values import Plan
from tests.tournament_samples import correct, heats_of


def begin(count, **plan):
    return Book(Plan(**plan), tuple((player, f"P{player}") for player in range(1, count + 1)))


def play(book, time_of=lambda player: player):
    """The next race, with each player's time; `None` for a no-show."""
    coming = outcome_of(book).next
    heats = heats_of(coming)
    times = {player: time_of(player) for player in chain(*heats)}
    standings = tuple(Standing(p, 52, 80, t, "finished") for p, t in times.items() if t is not None)
    race = len(book.played) + 1
    played = Played(race, race, coming.number, coming.kind, heats, coming.byes, standings)
    return replace(book, played=(*book.played, played))


def table(book):
    return [(row.player, row.place, row.total) for row in outcome_of(book).standings]


def series(*orders, count=4, **plan):
    book = begin(count, rounds=len(orders), **plan)
    for order in orders:
        book = play(book, {player: time for time, player in enumerate(order)}.get)
    return book


def test_ties_share_points_and_a_no_show_scores_entrants_plus_one():
    book = play(begin(5), {1: 10, 2: 20, 3: 20, 4: 30}.get)
    assert table(book) == [(1, 1, 1), (2, 2, 2.5), (3, 2, 2.5), (4, 4, 4), (5, 5, 6)]


def test_the_worst_rounds_are_discarded():
    book = series([1, 2, 3, 4], [2, 3, 4], [1, 2, 3, 4], discards=1)
    first = outcome_of(book).standings[0]
    assert (first.player, first.points, first.discarded, first.total) == (1, (1, 5, 1), (1,), 2)


def test_a_tie_goes_to_most_firsts_and_then_to_the_last_race():
    assert table(series([1, 2, 3, 4], [3, 2, 1, 4]))[:3] == [(3, 1, 4), (1, 2, 4), (2, 3, 4)]


def test_corrections_move_the_others_along():
    book = series([1, 2, 3, 4])
    assert [p for p, _, _ in table(correct(book, "place", 4, race=1, place=2))] == [1, 4, 2, 3]
    assert table(correct(book, "disqualify", 1)) == [
        (2, 1, 1),
        (3, 2, 2),
        (4, 3, 3),
        (1, None, None),
    ]
    assert table(correct(book, "add", 5, name="Late"))[-1] == (5, 5, 6)
    assert outcome_of(correct(book, "void", race=1)).next.number == 1


def test_heats_of_two_are_a_classic_bracket():
    book = begin(6, format="knockout", heat_size=2)
    first = outcome_of(book).next
    assert (first.byes, heats_of(first)) == ((1, 2), ((3, 6), (4, 5)))
    book = play(book, lambda player: -player)  # upsets do not redraw it
    assert heats_of(outcome_of(book).next) == ((1, 5), (2, 6))


def test_a_qualifying_race_seeds_it():
    book = play(begin(4, format="knockout", heat_size=2, qualifying=True), {3: 1, 1: 2, 4: 3}.get)
    assert heats_of(outcome_of(book).next) == ((3, 2), (1, 4))


def test_a_tie_for_the_last_advancing_place_gets_a_race_off():
    book = play(begin(8, format="knockout"), lambda player: {4: 5}.get(player, player))
    coming = outcome_of(book).next
    assert (coming.kind, heats_of(coming)) == ("race_off", ((4, 5),))
    book = play(book, lambda player: -player)
    assert (outcome_of(book).next.kind, heats_of(outcome_of(book).next)) == (
        "final",
        ((1, 2, 5, 3),),
    )


def test_a_correction_of_who_went_on_sets_later_races_aside_until_it_is_undone():
    book = play(play(begin(4, format="knockout", heat_size=2)))
    assert outcome_of(book).next is None
    corrected = correct(book, "place", 4, race=1, place=1)
    assert heats_of(outcome_of(corrected).next) == ((4, 2),)
    undone = replace(corrected, corrections=(replace(corrected.corrections[0], undone=True),))
    assert outcome_of(undone) == outcome_of(book)


def evening(book, seed):
    """Yields the book before each race, with ties, no-shows, drop-outs and latecomers between."""
    rng = random.Random(seed)
    for _ in range(60):
        coming = outcome_of(book).next
        if coming is None or sum(map(len, coming.heats)) < 2:
            break
        yield book
        book = play(book, lambda _: None if rng.random() < 0.04 else rng.randrange(30))
        if outcome_of(book).next and len(book.played) < 6:
            for player in book.names():
                if rng.random() < 0.03:
                    book = correct(book, rng.choice(["withdraw", "disqualify"]), player)
            if rng.random() < 0.2:
                book = correct(book, "add", 1000 + len(book.played), name="Late")
    else:
        pytest.fail("it never ends")
    yield book


def check_places(outcome, book):
    assert sorted(row.player for row in outcome.standings) == sorted(book.names())
    places = [row.place for row in outcome.standings if row.place]
    assert all(place in (index, places[index - 2]) for index, place in enumerate(places, start=1))
    assert len(outcome.played) == len(book.played), "a race that was played does not count"


@settings(max_examples=40)
@given(st.integers(2, 200), st.integers(1, 6), st.integers(0, 2), st.integers(0, 10**6))
@example(2, 3, 0, 0)
@example(200, 6, 2, 0)
def test_any_series(count, rounds, discards, seed):
    *_, book = evening(begin(count, rounds=rounds, discards=discards), seed)
    outcome = outcome_of(book)
    check_places(outcome, book)
    totals = [row.total for row in outcome.standings if row.place]
    assert totals == sorted(totals)
    for index, one in enumerate(outcome.played):
        raced = {result.player for result in one.heats[0] if result.place}
        scored = sum(row.points[index] for row in outcome.standings if row.player in raced)
        assert scored == len(raced) * (len(raced) + 1) / 2
    for row in outcome.standings:
        if row.place:
            assert row.total == sum(p for n, p in enumerate(row.points) if n not in row.discarded)


@settings(max_examples=80)
@given(st.randoms(use_true_random=False))
def test_a_series_that_is_corrected_is_as_if_it_had_never_been_scored(rng):
    book = begin(8, rounds=4, discards=1)
    for _ in range(4):
        book = play(book, lambda _: rng.choice([None, 1, 2, 3, 4]))
    for _ in range(12):
        kind = rng.choice(["place", "place", "withdraw", "disqualify", "void", "undo"])
        race, lines = rng.randint(1, 4), list(book.corrections)
        if kind != "undo":
            about = {"race": race, "place": rng.randint(0, 8), "during": rng.choice([0, race])}
            book = correct(book, kind, rng.randint(1, 8), **about)
        elif lines:
            index = rng.randrange(len(lines))
            lines[index] = replace(lines[index], undone=True)
            book = replace(book, corrections=tuple(lines))
        for one in outcome_of(book).played:
            played = book.played[one.race - 1]
            (heat,) = played.heats
            ranks = book.rank(played, heat, book.disqualified)
            assert one.heats == (results_of(book, played, heat, ranks, ()),)


def test_a_correction_leaves_the_other_races_results_as_they_were_worked_out():
    book = play(play(begin(4, rounds=3)))
    before = outcome_of(book).played
    after = outcome_of(correct(book, "place", 4, race=2, place=1)).played
    assert after[0].heats[0] is before[0].heats[0]
    assert after[1].heats[0][0].player == 4


@given(
    st.integers(2, 200),
    st.sampled_from([2, 2, 3, 4, 5, 8]),
    st.integers(1, 4),
    st.booleans(),
    st.integers(0, 10**6),
)
@example(2, 2, 1, False, 0)
@example(200, 2, 1, True, 0)
def test_any_knockout(count, size, advancing, qualifying, seed):
    plan = {"heat_size": size, "advancing": advancing, "qualifying": qualifying}
    byes, out, seen = Counter(), set(), set()
    for book in evening(begin(count, format="knockout", **plan), seed):
        outcome = outcome_of(book)
        check_places(outcome, book)
        now_out = {row.player for row in outcome.standings if row.state != "in"}
        assert out <= now_out
        out, coming = now_out, outcome.next
        if coming is None:
            assert sum(row.state == "in" for row in outcome.standings) <= 1
            assert all(row.place == 1 for row in outcome.standings if row.state == "in")
            break
        field = [*chain(*heats_of(coming)), *coming.byes]
        assert len(field) == len(set(field))
        assert not out & set(field)
        if coming.kind == "round":
            assert {row.player for row in outcome.standings} - out == set(field)
            sizes = list(map(len, coming.heats))
            assert 2 <= min(sizes) >= max(sizes) - 1
            assert max(sizes) <= size
            racing = min((p not in seen, byes[p]) for p in chain(*heats_of(coming)))
            assert all((p not in seen, byes[p]) <= racing for p in coming.byes)  # latecomers last
            byes.update(coming.byes)
        seen.update(field)


def undo_all(book):
    return replace(book, corrections=tuple(replace(c, undone=True) for c in book.corrections))


def test_a_corrected_place_never_jumps_over_a_tie():
    book = correct(play(begin(4), {1: 1, 2: 5, 3: 5, 4: 9}.get), "place", 4, race=1, place=3)
    assert table(book) == [(1, 1, 1), (2, 2, 2.5), (3, 2, 2.5), (4, 4, 4)]


def test_undoing_a_void_does_not_lengthen_a_series():
    book = play(correct(series([1, 2, 3, 4]), "void", race=1))
    assert [one.race for one in outcome_of(undo_all(book)).played] == [1]


def test_race_offs_come_to_an_end():
    book = begin(2, format="knockout")
    for _ in range(3):
        book = play(book, lambda _: 7)
    assert (outcome_of(book).next, table(book)) == (None, [(1, 1, None), (2, 2, None)])


def test_someone_who_withdraws_after_a_bye_has_still_come_further_than_the_losers():
    book = correct(play(begin(6, format="knockout", heat_size=2)), "withdraw", 1)
    assert [player for player, _, _ in table(play(play(book)))] == [2, 3, 4, 1, 5, 6]


def test_undoing_a_withdrawal_lets_nobody_skip_rounds():
    book = play(correct(begin(9, format="knockout", heat_size=2), "withdraw", 9))
    assert (len(outcome_of(book).played), outcome_of(undo_all(book)).played) == (1, ())


def rows(book):
    return {row.player: row for row in outcome_of(book).standings}


def test_a_corrected_place_holds_for_its_own_race_only():
    book = correct(series([1, 2, 3, 4], [1, 2, 3, 4]), "place", 4, race=1, place=1)
    marked = [[r.player for r in one.heats[0] if r.corrected] for one in outcome_of(book).played]
    assert (rows(book)[4].points, marked) == ((1, 4), [[4], []])


def test_place_0_makes_a_no_show():
    assert table(correct(series([1, 2, 3, 4]), "place", 1, race=1, place=0))[-1] == (1, 4, 5)


def test_a_new_name_does_not_bring_back_someone_whose_entry_was_undone():
    book = undo_all(correct(series([1, 2, 3, 4]), "add", 5, name="Late"))
    assert 5 not in rows(correct(book, "rename", 5, name="Later"))


def test_someone_who_withdraws_from_a_series_keeps_their_place():
    row = rows(correct(series([1, 2, 3, 4]), "withdraw", 1))[1]
    assert (row.state, row.place) == ("withdrawn", 1)


def test_the_only_round_so_far_is_never_discarded():
    assert table(play(begin(2, discards=1))) == [(1, 1, 1), (2, 2, 2)]


def test_a_better_discard_does_not_break_a_tie():
    book = series([2, 3, 4, 1], [3, 1, 2, 4], [1, 2, 4, 3], discards=1)
    assert table(book)[:2] == [(1, 1, 3), (2, 2, 3)]


def test_nobody_gets_a_second_bye_before_the_others_have_had_one():
    book = correct(play(begin(3, format="knockout", heat_size=2)), "add", 4, name="Late")
    assert (book.played[0].byes, outcome_of(book).next.byes) == ((1,), (2,))


def test_a_disqualification_makes_way_for_the_next_best_only_until_the_next_race():
    book = play(begin(4, format="knockout", heat_size=2))
    assert heats_of(outcome_of(correct(book, "disqualify", 1)).next) == ((4, 2),)
    late = correct(play(book), "disqualify", 1)
    assert outcome_of(late).next is None
    assert [(p, place) for p, place, _ in table(late)] == [(2, 1), (3, 2), (4, 2), (1, None)]


def tied_for_second(*players):
    """In the first of two heats: 1, 4, 5, 8 and 2, 3, 6, 7."""
    return play(begin(8, format="knockout"), lambda player: 4 if player in players else player)


def test_the_loser_of_a_race_off_ranks_with_the_third_of_another_heat():
    after = rows(play(tied_for_second(4, 5)))
    assert after[5].place == after[6].place == 5


def test_withdrawing_from_a_race_off_is_losing_it():
    book = correct(tied_for_second(4, 5), "withdraw", 4)
    assert heats_of(outcome_of(book).next) == ((1, 2, 5, 3),)
    assert rows(book)[4].place == rows(book)[6].place == 5


def test_a_race_off_is_held_again_when_a_correction_changes_who_tied():
    book = correct(play(tied_for_second(4, 5, 8)), "place", 8, race=1, place=4)
    assert heats_of(outcome_of(book).next) == ((4, 5),)
