import csv
import io
import json
import re

import pytest
from msgspec.structs import replace

from eightoff.shared.formats.exports import as_csv, as_json
from eightoff.shared.formats.printout import as_html
from eightoff.shared.tournament.values import Correction, Result
from tests.tournament_samples import knockout, name, series, with_row

CORRECTIONS = (
    Correction("add", 5, name="<b>Late</b>"),
    Correction("withdraw", 1, after=1, undone=True),
    Correction("disqualify", 2, after=1),
    Correction("rename", 3, name="{who}", after=1),
    Correction("void", race=2, after=2),
    Correction("place", 1, race=1, place=3, after=2),
    Correction("place", 4, race=1, after=2),
    Correction("finish", after=3),
)


def table(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_csv_is_as_excel_expects_it_in_each_language():
    scores = {"points": (1, 2.5, 10), "discarded": (2,), "total": 3.5}
    tournament = with_row(series(5), 0, name="Åse; Kjær", **scores)
    assert as_csv(tournament).startswith(
        "\ufeffPlace,Name,Round 1,Round 2,Round 3,"
        "Discarded points,Discarded rounds,Total,Status,Tournament,Date\r\n"
        "1,Åse; Kjær,1,2.5,10,10,R3,3.5,,Friday night Eight Off,\r\n".encode()
    )
    danish = table(as_csv(tournament, "da"), ";")
    assert danish[0][:3] == ["Placering", "Navn", "Runde 1"]
    assert danish[1][:9] == ["1", "Åse; Kjær", "1", "2,5", "10", "10", "R3", "3,5", ""]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", " =1"])
def test_a_name_is_never_a_formula(text):
    assert table(as_csv(with_row(series(2), 0, name=text)))[1][1] == "'" + text


@pytest.mark.parametrize(
    "tournament", [series(60), series(3, 0, "check_in"), knockout(33), knockout(33, 99)]
)
def test_the_exports_agree_on_every_place(tournament):
    tournament = with_row(tournament, -1, place=None, state="disqualified", points=(), discarded=())
    expected = [[str(row.place or ""), row.name] for row in tournament.standings]
    header, *rows = table(as_csv(tournament))
    assert [row[:2] for row in rows] == expected
    assert {len(row) for row in rows} == {len(header)}
    lines = json.loads(as_json(tournament))["standings"]
    assert [[str(line["place"] or ""), line["name"]] for line in lines] == expected
    printed = re.findall(r'data-place="(\d*)".*?"name">(.*?)<', as_html(tournament).decode(), re.S)
    assert list(map(list, printed)) == expected


def test_json_names_everything():
    document = json.loads(as_json(replace(knockout(5), corrections=CORRECTIONS)))
    assert (document["format"], document["version"]) == ("eightoff-tournament", 1)
    first = document["rounds"][0]
    assert first["byes"] == [{"player": 1, "name": name(1)}]
    winner = first["heats"][0]["players"][0]
    assert (winner["name"], winner["cards"], winner["time_ms"]) == (name(2), 52, 91_370)
    assert document["next_round"]["deal"] is None
    assert len(document["corrections"]) == len(CORRECTIONS)
    assert document["corrections"][2]["name"] == name(2)


def test_the_printable_page_escapes_names_and_tells_the_whole_story():
    tournament = replace(with_row(series(5), 0, name="<script>"), corrections=CORRECTIONS)
    absent = replace(tournament.played[0], heats=((Result(4, corrected=True),),))
    tournament = replace(tournament, played=(absent, *tournament.played[1:]))
    page = as_html(tournament).decode()
    assert "<script>" not in page
    assert "<b>Late" not in page
    for text in ("&lt;script&gt;", "Deal 618", "1:31.3", "No-show · Corrected", "(undone)"):
        assert text in page
    assert page.count("<li>") == len(CORRECTIONS)
    danish = as_html(tournament, "da").decode()
    for text in ("Foreløbig stilling", "Udlæg 618", "1:31,3", "Udeblevet"):
        assert text in danish


def test_standings_are_provisional_until_the_end():
    assert b"provisional" in as_html(series(5)).lower()
    assert b"provisional" not in as_html(series(5, status="finished")).lower()
