import random
from itertools import accumulate, count

import pytest
from msgspec.structs import replace

from eightoff.shared.api import Deficit, Handicap, deal, deficit_of
from eightoff.shared.i18n.language import language
from eightoff.shared.race.deficit import deficit_phrase
from eightoff.shared.race.recording import recording_of
from eightoff.shared.race.standings import gap_between
from tests.recordings import LOST_GAMES, run, winning

LOST = LOST_GAMES[1]  # 23 moves, of which the 19th is fatal
OPENING = deal(LOST["deal"])
WIN = winning(OPENING)
WINNER = run("Bo", OPENING, WIN)


def behind(actions, **options):
    race = recording_of(OPENING, LOST["deal"], [WINNER, run("Ann", OPENING, actions, **options)])
    assert deficit_of(race, 0) is None
    return deficit_of(race, 1)


def said(deficit):
    return language("en").say(deficit_phrase(deficit, "Bo"))


def test_the_same_moves_made_slower_lose_to_pace():
    assert behind(WIN, times=count(1500, 1500)) == Deficit(0, 100, 0, 0, 500 * len(WIN), 0)


def test_a_move_and_its_undo_are_two_extra_moves():
    deficit = behind(["8S-e", "undo", *WIN])
    assert said(deficit) == "Finished 2.0 s behind Bo: 2.0 s lost to extra moves."


def test_one_long_think_is_pace_and_does_not_make_the_extra_moves_dear():
    deficit = behind(["8S-e", "undo", *WIN], times=count(61_000, 1000))
    assert (deficit.extra_moves_ms, deficit.pace_ms) == (2000, 60_000)


def test_a_dead_end_counts_from_the_move_in_to_the_way_out():
    deficit = behind([*LOST["moves"], "restart", *WIN])
    assert (deficit.dead_ends_ms, deficit.total_ms) == (5000, 24_000)
    choices = sum(not move.endswith("up") for move in LOST["moves"][:19])
    assert deficit.extra_moves_ms == 1000 * choices


def test_a_late_start_is_told_apart_and_a_gain_comes_last():
    deficit = behind(WIN, times=count(30_900, 900), handicap=Handicap(delay=30))
    assert (deficit.late_start_ms, deficit.pace_ms) == (30_000, -100 * len(WIN))
    assert said(deficit).endswith(
        f"30.0 s lost to a later start, {len(WIN) / 10} s gained on pace."
    )


def test_one_who_did_not_finish_is_compared_as_far_as_they_came():
    deficit = behind(WIN[:30], times=count(2000, 2000), ending="out_of_time")
    assert (0 < deficit.headway < 100, deficit.total_ms) == (True, deficit.pace_ms)
    assert said(deficit).startswith(f"At {deficit.headway}% of the way, ")


def test_time_does_not_explain_a_lost_game_or_one_that_was_never_begun():
    assert behind(LOST["moves"], times=count(9000, 9000)) is behind([]) is None


def test_a_hair_is_told_to_the_thousandth():
    deficit = behind(WIN, times=count(1020, 1000))
    assert said(deficit) == "Finished 0.02 s behind Bo: 0.02 s lost to pace."


def test_a_player_is_compared_with_the_winner_of_their_own_heat():
    slow, slower = (
        replace(run("Cy", OPENING, WIN, times=count(start, 1000)), heat=1) for start in (5000, 7000)
    )
    race = recording_of(OPENING, LOST["deal"], [WINNER, slow, slower])
    assert (deficit_of(race, 1), deficit_of(race, 2)) == (None, Deficit(1, 100, 0, 0, 2000, 0))


@pytest.mark.parametrize("seed", range(10))
def test_the_parts_add_up_to_the_margin_that_the_results_show(seed):
    rng = random.Random(seed)

    def racer():
        actions = [*LOST["moves"][: rng.randint(1, 23)], "restart", *WIN]
        return run("Cy", OPENING, actions, accumulate(rng.randint(1, 4000) for _ in actions))

    race = recording_of(OPENING, LOST["deal"], [racer(), racer()])
    first, second = race.ranking
    margin = gap_between(race.players[first].standing(0), race.players[second].standing(1))
    deficit = deficit_of(race, second)
    assert deficit.total_ms == margin.ms
    assert all(part % 100 == 0 for part in deficit[2:])
