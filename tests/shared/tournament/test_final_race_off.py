"""An exact tie for the last place in the final that ends a series."""

from msgspec.structs import replace

from eightoff.shared.tournament.formats.table import outcome_of
from eightoff.shared.tournament.summary import summary_of
from tests.tournament_samples import begin, correct, play, shown

LEVEL = {1: 10, 2: 20, 3: 20, 4: 20, 5: 30}.get


def tied(finalists=2, time_of=LEVEL):
    return play(begin(5, format="series-final", rounds=1, finalists=finalists), time_of)


def coming(book):
    one = outcome_of(book).next
    return one.kind, one.players


def test_it_is_raced_off_and_the_winner_is_in_the_final():
    book = tied()
    assert (coming(book), summary_of(shown(book)).finalists) == (("race_off", [2, 3, 4]), (1,))
    book = play(book, {2: 30, 3: 20, 4: 10}.get)
    assert coming(book) == ("final", [1, 4])
    over = outcome_of(play(book, {1: 20, 4: 10}.get))
    assert [(row.player, row.place) for row in over.standings] == [
        (4, 1),
        (1, 2),
        (2, 3),
        (3, 3),
        (5, 5),
    ]
    assert [r.player for r in over.played[1].heats[0] if r.advanced] == [4]


def test_a_tie_that_fits_in_the_final_needs_none():
    assert coming(tied(finalists=4)) == ("final", [1, 2, 3, 4])


def test_only_those_who_tie_again_race_again_and_then_the_list_decides():
    book = play(tied(), {2: 30, 3: 10, 4: 10}.get)
    assert coming(book) == ("race_off", [3, 4])
    assert coming(play(book, lambda _: 10)) == ("final", [1, 3])


def test_those_who_never_came_and_those_who_stay_away_are_not_waited_for():
    assert coming(tied(time_of={1: 10}.get)) == ("final", [1, 2])
    assert coming(play(tied(), lambda _: None)) == ("final", [1, 2])


def test_a_withdrawal_can_settle_it_and_a_later_disqualification_changes_no_final():
    assert coming(correct(tied(finalists=3), "withdraw", 2)) == ("final", [1, 3, 4])
    over = play(play(tied(), {2: 30, 3: 20, 4: 10}.get))
    assert outcome_of(correct(correct(over, "rename", 5, name="X"), "withdraw", 4)).next is None
    later = replace(over, corrections=correct(over, "disqualify", 4).corrections)
    assert outcome_of(later).next is None


def test_a_final_that_was_played_by_the_lists_order_still_counts():
    book = tied()
    final = replace(book.played[0], race=2, number=2, kind="final", heats=((1, 2),))
    assert outcome_of(replace(book, played=(*book.played, final))).next is None


def test_players_who_share_devices_race_off_only_if_one_heat_holds_them():
    def all_level(count):
        book = begin(
            count, format="series-final", rounds=1, finalists=2, in_turns=True, heat_size=3
        )
        while outcome_of(book).next.kind == "round":
            book = play(book, lambda _: 10)
        return book

    assert coming(all_level(3)) == ("race_off", [1, 2, 3])
    assert coming(all_level(6)) == ("final", [1, 2])
