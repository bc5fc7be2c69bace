import json

from eightoff.client.cli import review_report
from eightoff.shared.api import record_game
from eightoff.shared.engine.deals import deal
from eightoff.shared.text import isolated

DANA = "דנה 2"


def test_a_right_to_left_name_is_isolated_for_people_and_bare_for_programs():
    recording = record_game(DANA, deal(1), [(1000, "3D-e")], number=1)
    for text in (review_report.as_text(recording), review_report.summary(recording)):
        assert text.count(isolated(DANA)) == text.count(DANA) > 0
    assert json.loads(review_report.as_json(recording))["name"] == DANA
