import json
import subprocess
import sys

import pytest

from eightoff.client.cli import review_report
from eightoff.shared.api import Handicap, Rules, record_game, solve_shortest
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.race.recording import recording_of
from eightoff.shared.text import isolated
from tests.recordings import LOST_GAMES, OVERRULED, run, winning
from tests.shared.coaching.known_games import WON, WON_DEAL
from tests.support import rows

DANA = "דנה 2"


def test_a_right_to_left_name_is_isolated_for_people_and_bare_for_programs():
    recording = record_game(DANA, deal(1), [(1000, "3D-e")], number=1)
    for text in (review_report.as_text(recording), review_report.summary(recording)):
        assert text.count(isolated(DANA)) == text.count(DANA) > 0
    assert json.loads(review_report.as_json(recording))["name"] == DANA


def test_one_who_was_disqualified_has_no_place_and_the_next_moves_up():
    players = json.loads(review_report.as_json(OVERRULED))["players"]
    assert [(one["name"], one["place"], one["barred"]) for one in players] == [
        ("Bo", 1, None),
        ("Søren", None, "disqualified"),
    ]
    text = review_report.as_text(OVERRULED)
    assert text.index("No. 1, Bo") < text.index("Disqualified, Søren: finished")


def reviewed(number, actions, rules=STANDARD, **options):
    opening = deal(number, rules)
    recording = recording_of(opening, number, [run("Ann", opening, actions, **options)])
    return json.loads(review_report.as_json(recording))


@pytest.mark.parametrize("game", rows("move-costs.jsonl"), ids=lambda game: game["deal"])
def test_the_costs_are_the_reference_ones(game):
    review = reviewed(game["deal"], game["moves"])
    assert (review["costs"], review["par"]) == (game["costs"], game["par"])


def test_the_costs_are_of_the_line_that_stands():
    first, second, *rest = map(str, WON[:30])
    detours = [first, second, "restart", "redo", second, "undo", "redo", *rest, "undo"]
    assert reviewed(WON_DEAL, detours)["costs"] == reviewed(WON_DEAL, WON)["costs"][:29]
    assert reviewed(WON_DEAL, [first, "undo"])["costs"] == []


def test_with_a_handicap_the_costs_add_up_to_the_moves_over_its_par():
    start = deal(2, Rules(6))
    card = start.cells[0]
    review = reviewed(2, [f"{card}-e", f"{card}-a", *winning(start)], handicap=Handicap(6))
    assert review["par"] == solve_shortest(start).par
    assert sum(review["costs"]) == review["moves"] - review["par"] >= 2


def test_a_lost_game_has_no_costs_from_the_move_that_lost():
    game = LOST_GAMES[1]
    review = reviewed(game["deal"], game["moves"])
    assert [cost is None for cost in review["costs"]] == [False] * 18 + [True] * 5
    worst = review["costliest"][0]
    assert (worst["move"], worst["cost"], worst["instead"]) == (19, None, review["instead"])


def test_a_variant_has_no_costs_and_no_accuracy():
    review = reviewed(1, ["3D-e", "2C-f"], Rules(build="alternating"))
    assert (review["costs"], review["accuracy"], review["costliest"]) == ([None, None], None, [])


def test_the_text_has_the_costliest_moves_and_why_the_race_was_lost():
    opening = deal(WON_DEAL)
    best = solve_shortest(opening).moves
    race = recording_of(opening, WON_DEAL, [run("Ann", opening, WON), run("Bo", opening, best)])
    text = review_report.as_text(race)
    for part in (
        "Finished 20.0 s behind Bo: 20.0 s lost to extra moves.",
        "78% good moves: 30 of 38 choices.",
        "Move 27 cost 10 moves: 3S-b",
        "100% good moves",
        "Next time: ",
    ):
        assert part in text
    winner, loser = json.loads(review_report.as_json(race))["players"]
    assert (winner["behind"], loser["behind"]["extra_moves_ms"]) == (None, 20_000)


def test_the_report_loads_nothing_of_the_window():
    script = "import sys, eightoff.client.cli.review_report; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if name.startswith(("pygame", "eightoff.client.ui"))] == []
