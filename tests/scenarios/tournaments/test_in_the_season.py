"""What an evening's players, and whoever has its code, are told of the season."""

import json

import pytest

from eightoff.server.core.effects import ComputeTally
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.club_messages import CountEvening
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import number_of


def told(player, code="en"):
    return list(map(language(code).say, player.prospects.lines))


@pytest.fixture
def tonight(club):
    """Dagmar, who is not here tonight, leads with 75 points. Ann has 50, and Bo 25."""
    club.evening(["Dagmar", "Ann", "Bo"])
    olga = club.set_up("Ann", "Bo", season="Winter", guests=True)
    return olga, *(club.join(name, olga.code) for name in ("Bo", "Gus", "Ann"))


def test_each_member_is_told_their_new_place_and_never_the_old(club, tonight, monkeypatch):
    olga, bo, gus, ann = tonight
    held, solve = [], club._solve
    with monkeypatch.context() as patch:
        patch.setattr(
            club, "_solve", lambda j: (held.append if type(j) is ComputeTally else solve)(j)
        )
        club.play_round(olga, [bo, gus, ann])
    assert (told(bo), club.secretary.club.tallying) == (["Your standing: 1st"], True)
    solve(*held)
    club.wait()
    assert told(bo)[1:] == ["In the season: 1st of 3, with 100.0 points"]
    assert told(ann, "da")[1:] == ["I sæsonen: nr. 3 af 3, med 75,0 point"]
    assert (told(gus), club.secretary.club.tallying) == (["Your standing: 2nd"], False)
    heard = {line.text for one in bo.heard(messages.Prospects) for line in one.lines[:-1]}
    assert not any("season" in text for text in heard)


def test_the_place_follows_a_correction_and_the_choice_of_season(club, tonight):
    olga, bo, gus, ann = tonight
    club.play_round(olga, [bo, gus, ann])
    olga.ask(messages.Correct(Correction("disqualify", number_of(olga, "Bo"))))
    assert told(ann)[1:] == ["In the season: 1st of 3, with 83.3 points"]
    club.secretary.ask(CountEvening(2, "Spring"))
    assert told(ann)[1:] == ["In the season: 1st of 1, with 33.3 points"]
    club.secretary.ask(CountEvening(2, ""))
    assert told(ann)[1:] == []


def test_the_big_screens_files_have_the_season_but_no_member_who_was_not_there(club, tonight):
    def fetched(name):
        return club.get(f"/{olga.code}/{name}").body.decode()

    olga, *players = tonight
    assert json.loads(fetched("results.json"))["season_table"] is None
    club.play_round(olga, players)
    table = json.loads(fetched("results.json"))["season_table"]
    rows = [(row["place"], row["name"], row["points"]) for row in table["standings"]]
    assert (rows, table["complete"]) == ([(1, "Bo", 100.0), (3, "Ann", 75.0)], False)
    assert "<b>100.0</b>" in fetched("print")
    for name in ("results.json", "print", "standings.csv", "state.json"):
        assert "Dagmar" not in fetched(name)
