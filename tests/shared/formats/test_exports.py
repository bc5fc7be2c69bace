import csv
import io
import json
import re

import pytest
from msgspec.structs import replace

from eightoff.shared.formats.exports import as_csv, as_json, file_stem
from eightoff.shared.formats.printout import as_html
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.race.ranking import NO_SHOW
from eightoff.shared.tournament.values import Correction, Result
from tests.tournament_samples import (
    after,
    begin,
    correct,
    knockout,
    name,
    play,
    series,
    shown,
    with_row,
)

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
        "1,Åse; Kjær,1,2.5,10,10,R3,3.5,,Friday night Eight Off,2026-12-25\r\n".encode()
    )
    danish = table(as_csv(tournament, "da"), ";")
    assert danish[0][:3] == ["Placering", "Navn", "Runde 1"]
    assert danish[1][:9] == ["1", "Åse; Kjær", "1", "2,5", "10", "10", "R3", "3,5", ""]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", " =1"])
def test_what_people_typed_is_never_a_formula(text):
    tournament = with_row(series(2), 0, name=text, class_name=text)
    tournament = replace(tournament, plan=replace(tournament.plan, title=text))
    first = dict(zip(*table(as_csv(tournament))[:2], strict=True))
    assert first["Name"] == first["Class"] == first["Tournament"] == "'" + text


@pytest.mark.parametrize(
    ("title", "date", "stem"),
    [
        ("Påsketurnering", "2026-04-03", "Påsketurnering 2026-04-03"),
        ('../A/B: "C"?\\\n*.', "", "A B C"),
        (" ", "2026-04-03", "Eight Off 2026-04-03"),
        ("con", "", "_con"),
        ("NUL.x", "2026-04-03", "_NUL.x 2026-04-03"),
        ("🃏" * 60, "", "🃏" * 45),
    ],
)
def test_a_files_name_is_readable_and_allowed_on_windows(title, date, stem):
    assert file_stem(title, date) == stem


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
    document = json.loads(as_json(replace(knockout(5, heat_size=2), corrections=CORRECTIONS)))
    assert (document["format"], document["version"]) == ("eightoff-tournament", 1)
    first = document["rounds"][0]
    assert first["byes"] == [{"player": player, "name": name(player)} for player in (1, 2, 3)]
    winner = first["heats"][0]["players"][0]
    assert (winner["name"], winner["cards"], winner["time_ms"]) == (name(4), 52, 95_480)
    assert document["next_round"]["deal"] is None
    assert len(document["corrections"]) == len(CORRECTIONS)
    assert document["corrections"][2]["name"] == name(2)


def test_the_printable_page_escapes_names_and_tells_the_whole_story():
    tournament = replace(with_row(series(5), 0, name="<script>"), corrections=CORRECTIONS)
    absent = replace(tournament.played[0], heats=((Result(4, corrected=True, remark=NO_SHOW),),))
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


@pytest.fixture
def club_evening():
    """Heats in turns, with the second of three to come in round 2."""
    book = begin(6, heat_size=2, in_turns=True)
    book = after(replace(book, classes={1: "A", 2: "B", 3: "A"}, guests=frozenset({4})), 3)
    first = replace(book.played[0], handicaps={1: Handicap(6, 20)})
    book = replace(book, played=(first, *book.played[1:]))
    return replace(shown(play(correct(book, "withdraw", 6, into=5, name=name(5)))), season="Winter")


def test_csv_and_json_have_what_a_club_adds(club_evening):
    header, *rows = table(as_csv(club_evening))
    assert header[-6:] == ["Status", "Tournament", "Date", "Class", "Place in class", "Guest"]
    assert {row[1]: row[-3:] for row in rows}[name(4)] == ["", "", "Yes"]
    document = json.loads(as_json(club_evening))
    occasion = [document[key] for key in ("title", "date", "season")]
    assert occasion == ["Friday night Eight Off", "2026-12-25", "Winter"]
    leader = document["standings"][0]
    assert (leader["class"], leader["class_place"], leader["guest"]) == ("A", 1, False)
    rounds = (*document["rounds"], document["next_round"], *document["later_turns"])
    assert [(r["number"], r["heats"][0]["heat"]) for r in rounds] == [
        (number, heat) for number in (1, 2) for heat in (1, 2, 3)
    ]
    assert rounds[0]["heats"][0]["players"][0]["handicap"] == {"cells": 6, "delay": 20}
    assert document["corrections"][0]["merged_into"] == {"player": 5, "name": name(5)}


def text_of(page, section=""):
    markup = page.decode()
    if section:
        markup = markup.partition(f'<section id="{section}"')[2].partition("</section>")[0]
    return " ".join(re.sub(r"^[^<]*>|<[^>]*>", " ", markup).split())


def test_print_has_what_a_club_adds(club_evening):
    text = text_of(as_html(club_evening))
    for expected in (
        "2026-12-25 · Season: Winter",
        "Class: B",
        "Guest",
        "Round 1 of 5 · Heat 3 of 3",
        "Handicap: 6 cells, starts 0:20 late",
        f"Two entries were merged as {name(5)}",
    ):
        assert expected in text
    assert re.findall(r"Heat \d", text_of(as_html(club_evening), "coming")) == ["Heat 2", "Heat 3"]


def test_print_has_the_coming_heats():
    assert text_of(as_html(knockout(6, 0, heat_size=2)), "coming") == (
        f"Next: Round 1 Heat 1 {name(3)} {name(6)} Heat 2 {name(4)} {name(5)} "
        f"Go on without racing: {name(1)}, {name(2)}"
    )
    final = shown(play(begin(5, format="series-final", rounds=1, finalists=2)))
    assert text_of(as_html(final), "coming") == f"Next: Final {name(1)} {name(2)}"
    assert text_of(as_html(knockout(6, 99)), "coming") == ""


def test_print_says_why_the_loser_of_a_heat_went_on():
    book = correct(play(begin(4, format="knockout", heat_size=2)), "disqualify", 1)
    assert (
        f"1 {name(4)} 52 80 1:35.4 Advanced · Moved up by a correction "
        f"– {name(1)} 52 80 1:31.3 Disqualified"
    ) in text_of(as_html(shown(book)))
