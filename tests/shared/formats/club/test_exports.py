import json
import re

import pytest

from eightoff.shared.formats.club.chart import HEIGHT, WIDTH, chart_of
from eightoff.shared.formats.club.exports import as_file
from eightoff.shared.formats.club.results import ClubResults
from tests.shared.club.ledgers import ledger_of, without

LEDGER = ledger_of("Åse Bo <i>Cy</i>", "Bo Gus? Åse", "Bo Åse", best=2, classes={"Åse": "+60"})


def exported(name, code="en", ledger=LEDGER):
    return as_file(name, ClubResults(ledger).season("Winter"), "2026-02-01", code).decode()


def test_the_csv_is_for_excel_and_names_the_season_and_the_date():
    header, _, second, third = (line.split(";") for line in exported("a.csv", "da").splitlines())
    assert header[:3] == ["\ufeffPlacering", "Navn", "Point"]
    assert header[-3:] == ["#1 2026-01-01 Friday", "#2 2026-01-08 Friday", "#3 2026-01-15 Friday"]
    assert second[:6] == ["2", "Åse", "108,3", "3", "'+60", "1"]
    assert second[7:] == ["Foreløbig rating", "Winter", "2026-02-01", "#2", "75", "25", "33,3"]
    assert third[-4:] == ["", "25", "", ""]


def test_the_json_has_each_members_figures():
    document = json.loads(exported("A.JSON"))
    assert (document["season"], document["date"], document["best"]) == ("Winter", "2026-02-01", 2)
    bo = document["standings"][0]
    assert (bo["name"], bo["place"], bo["points"], bo["evenings"]) == ("Bo", 1, 141.7, 3)
    assert bo["rating"] > 1000
    first = {"evening": 1, "place": 2, "players": 3, "points": 50.0, "counted": False}
    assert bo["results"][0] == first


def test_one_who_has_raced_only_alone_has_a_newcomers_rating():
    (ann,) = json.loads(exported("a.json", ledger=ledger_of("Ann")))["standings"]
    assert (ann["rating"], ann["provisional"]) == (1000, True)


def test_the_page_for_print_needs_no_other_file_and_keeps_names_as_text():
    page = exported("a.html", "da")
    assert "<title>Winter 2026-02-01</title>" in page
    assert "(<s>25,0</s>)" in page
    assert "&lt;i&gt;Cy" in page
    assert not re.search(r"<script|<link|<i>|href=|src=|url\(", page)


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.html"])
def test_a_removed_member_is_nameless_and_no_figure_changes(name):
    before, after = exported(name), exported(name, ledger=without(LEDGER, "Åse"))
    assert after.replace('"removed": true', '"removed": false') == before.replace("Åse", "N.N.")


@pytest.mark.parametrize("ratings", [[1000], [1100, 900, 1001], [-900, 4000], range(600, 1000)])
def test_a_chart_holds_every_rating_between_a_few_lines(ratings):
    points, levels = chart_of(ratings)
    assert 2 <= len(levels) <= 7
    top, bottom = min(levels.values()), max(levels.values())
    assert all(0 < x < WIDTH and 0 < top <= y <= bottom < HEIGHT for x, y in points)
    by_height = sorted(zip(points[1:], ratings, strict=True), key=lambda one: -one[0][1])
    assert [rating for _, rating in by_height] == sorted(ratings)
