"""Send the standings, and the season's table in an evening's export."""

import json
import re

import pytest
from msgspec.structs import replace

from eightoff.client.ui.system import clipboard
from tests.client.steps import at_the_desk
from tests.scenarios.club import ClubWorld
from tests.scenarios.steps import race

SEASON = """
Season: Winter
After 2 evenings · Most points wins

1st: <i>Cy</i> · 116.7 points · 2 evenings
2nd: Di · 75.0 points · 1 evening
3rd: Bo · 58.3 points · 2 evenings
"""


@pytest.fixture
def ui(open_window):
    """At the desk, when a season's second evening is over."""
    ui = open_window(world=ClubWorld())
    ui.world.evening(["Di", "<i>Cy</i>", "Bo"])
    organiser = at_the_desk(ui, "Bo", "<i>Cy</i>", rounds=1)
    race(ui.world, organiser, *(ui.world.join(n, organiser.code) for n in ("<i>Cy</i>", "Bo")))
    ui.wait()
    ui.push("season")
    ui.keys("return")
    ui.wait()
    return ui


def test_the_text_has_the_evening_and_the_season(ui):
    ui.push("send", "copy")
    evening = (
        "Fredag · 2026-12-25 (2)\n"
        "Fewest points wins: 1st place in a round gives 1 point, 2nd gives 2.\n\n"
        "1st: <i>Cy</i> · 1 pt\n2nd: Bo · 2 pt\n"
    )
    assert clipboard.paste() == evening + SEASON


def test_your_club_has_the_same_once_the_room_is_closed(ui):
    ui.push("close room", "yes")
    ui.wait()
    ui.wait()
    ui.choose("tab", "seasons")
    ui.push("send", "copy")
    assert clipboard.paste() == "Fredag · 2026-12-25 (2)\n\n1st: <i>Cy</i>\n2nd: Bo\n" + SEASON


def test_two_evenings_on_one_date_are_told_apart_wherever_they_are_shown(ui, tmp_path):
    assert "Fredag  ·  2026-12-25 (2)" in ui.text
    link, ui.chosen = ui.go.visit.club.view.link, tmp_path / "out"
    season, member = (ui.world.get(path).body.decode() for path in (link, f"{link}/member/2"))
    assert re.findall(r'class="evening" title=.*?>(.*?)<', season) == ["12-25 (2)", "12-25"]
    assert sorted(re.findall("<time>(.*?)<", member)) == ["2026-12-25", "2026-12-25 (2)"]
    ui.push("export")
    ui.wait(1)
    printout = ui.chosen / "Fredag 2026-12-25 (2)" / "Fredag 2026-12-25 (2).html"
    assert "<title>Fredag 2026-12-25 (2)<" in printout.read_text("utf-8")
    ui.push("close", "close room", "yes")
    ui.wait(1)
    ui.choose("tab", "evenings")
    assert {"2026-12-25", "2026-12-25 (2)"} <= set(ui.text.splitlines())


def test_the_file_needs_nothing_else(ui, tmp_path):
    ui.chosen = tmp_path / "standings.html"
    ui.push("send", "file")
    ui.wait()
    page = ui.chosen.read_text("utf-8")
    assert not re.search(r"href|src=|url\(|<script|<i>", page)
    names = re.findall(r'<td class="name">(.*?)<', page.replace("&lt;i&gt;Cy&lt;/i&gt;", "Cy"))
    assert names == ["Cy", "Bo", "Cy", "Di", "Bo"]


def test_it_waits_for_the_table_that_has_the_evening(ui):
    session = ui.go.visit.club.session
    fresh, session.club = session.club, replace(session.club, tallying=True, seasons=())
    ui.push("send")
    assert "Working out the season's table…" in ui.text
    assert not ui.control("copy")
    session.club = fresh
    ui.wait()
    ui.push("copy")
    assert clipboard.paste().endswith(SEASON)


def test_the_export_has_the_seasons_table_in_each_format(ui, tmp_path):
    ui.chosen, stem = tmp_path / "out", "Fredag 2026-12-25 (2)"
    ui.push("export")
    ui.wait(1)
    files = {path.name: path.read_text("utf-8-sig") for path in (ui.chosen / stem).glob("*.*")}
    table = json.loads(files[f"{stem}.json"])["season_table"]
    assert [row["points"] for row in table["standings"]] == [116.7, 75.0, 58.3]
    assert "<b>116.7</b>" in files[f"{stem}.html"]
    assert files[f"{stem}-season.csv"].splitlines()[::2] == [
        "Place,Name,Points,Evenings,Class,Place in class,Season",
        "2,Di,75,1,,,Winter",
    ]
    assert len(files[f"{stem}.csv"].splitlines()) == 3


def test_a_review_does_not_cancel_an_export(ui, tmp_path):
    ui.chosen = tmp_path / "out"
    ui.push("export")
    ui.go.visit.files.review(1)
    ui.wait(2)
    assert ui.table.title.startswith("Review")
    assert len(list(ui.chosen.rglob("*.eightoff"))) == 1
