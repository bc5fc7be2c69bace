from statistics import mean

import pytest

from eightoff.shared.api import Handicap, Rules, course_of, deal, headway, parse_move, solve
from eightoff.shared.race.recording import recording_of
from eightoff.shared.race.review import story_in
from eightoff.shared.race.standings import Standing
from eightoff.shared.race.story import Lead, Track, leads_of, story_of
from eightoff.shared.race.summing_up import Placing, recap_of
from tests.recordings import LOST_GAMES, run, winning
from tests.shared.race.headway_errors import FIRST_DEAL, VARIANTS, errors


def test_it_is_within_ten_points_of_the_work_done_on_deals_that_it_was_not_tuned_on():
    openings = [deal(FIRST_DEAL + n) for n in range(8)]
    assert mean(off for one in openings for off in errors(one, solve(one, short=True).moves)) < 7


@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.parametrize("handicap", [Handicap(), Handicap(cells=6)])
def test_it_runs_from_0_to_100_and_only_a_win_is_100(rules, handicap):
    position = opening = handicap.opening(deal(2, rules))
    figures = [headway(opening, opening)]
    for move in solve(opening).moves:
        figures.append(headway(opening, position := position.play(move)))
    assert (figures[0], min(figures), max(figures[:-1]), figures[-1]) == (0, 0, 99, 100)


def test_moving_a_card_back_and_forth_earns_nothing():
    opening = deal(1)
    there = opening.play(parse_move("3D-e"))
    back = there.play(parse_move("3D-f"), parse_move("3D-e"))
    assert headway(opening, back) == headway(opening, there) > 0


def test_the_move_that_loses_a_game_does_not_show():
    steps = []
    for game in LOST_GAMES:
        position = opening = deal(game["deal"])
        for move in map(parse_move, game["moves"]):
            before, position = position, position.play(move)
            if solve(position).verdict == "lost":
                steps.append(headway(opening, position) - headway(opening, before))
                break
    assert len(steps) == len(LOST_GAMES)
    assert mean(steps) > 0


def test_a_lead_changes_hands_only_when_it_is_clear_or_at_the_finish():
    ann, bo = Track([1, 3, 5, 8], [10, 20, 99, 100]), Track([2, 4, 6, 7], [14, 30, 98, 100])
    assert leads_of([ann, bo]) == (Lead(1, 0), Lead(4, 1), Lead(5, 0), Lead(7, 1))


@pytest.mark.parametrize(
    ("winner", "turn_ms"),
    [
        (Track([1, 4], [50, 100]), 0),
        (Track([3, 4], [60, 100]), 3),
        (Track([1, 4], [29, 100]), 4),
        (Track([3], [10]), None),
    ],
)
def test_the_turning_point_is_when_the_winner_passed_for_good(winner, turn_ms):
    assert story_of({7: winner, 2: Track([2], [30])}).turn_ms == turn_ms


def test_the_course_is_by_cards_unless_headway_is_asked_for():
    opening, moves = deal(617, Rules()), winning(deal(617))
    race = recording_of(opening, 617, [run("Ann", opening, moves), run("Bo", opening, moves[:9])])
    assert course_of(race).progress[0][-1] == (1000 * len(moves), 52)
    assert course_of(race, "headway").progress[0][-1] == (1000 * len(moves), 100)
    story = story_in(race)
    assert (story.length_ms, [player for player, _ in story.lines]) == (1000 * len(moves), [0, 1])
    assert story_in(recording_of(opening, 617, race.players[:1])) is None


def test_a_race_that_nobody_finished_is_not_explained_by_the_chart():
    story = story_of({0: Track([1, 20], [5, 16]), 1: Track([2], [4])})
    placings = [
        Placing(1, "Karen", Standing(0, home=1, moves=3, time_ms=20, state="gave_up")),
        Placing(2, "Mia", Standing(1, home=0, moves=4, time_ms=0, state="gave_up")),
    ]
    assert story.turn_ms == 0
    assert recap_of(placings, story).turning_point.text.startswith("Nobody finished")
