import json

from eightoff.client.cli import review_report
from eightoff.shared.api import record_game
from eightoff.shared.engine.deals import deal
from eightoff.shared.text import isolated
from tests.recordings import OVERRULED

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
