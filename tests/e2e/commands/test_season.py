"""A club with no window: evenings that run by themselves, and the `season` command."""

import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from eightoff.server.runtime.storage.store import FILE_NAME, Store
from eightoff.shared.formats import exports
from tests.e2e.processes import run
from tests.e2e.raw_clients import get
from tests.scenarios.world import World
from tests.support import PATIENCE, ROOT

SAMPLE = ROOT / "tests" / "data" / "versions" / "0.1.0" / "server"
POINTS = {1: 75.0, 2: 50.0, 3: 25.0}


def season(data, *arguments):
    return run("season", *arguments, "--data", data, command="eightoff-server")


def standings(data, name):
    return json.loads(season(data, name, "--json").stdout)["standings"]


@pytest.fixture
def old(tmp_path):
    """The data of release 0.1.0, with one tournament."""
    return shutil.copytree(SAMPLE, tmp_path / "old")


def test_two_evenings_make_a_season(processes, tmp_path):
    data, earned, codes = tmp_path / "data", {}, set()
    export = tmp_path / "evening.csv"
    for flags in (
        ("--season", "Vinter 26", "--format", "series-final", "--finalists", 2),
        ("--season", "VINTER  26", "--in-turns", "--heat-size", 2),
    ):
        auto = "--rounds", 1, "--players", 3, "--auto", "--break", 1
        server = processes.server("tournament", *flags, *auto, "--export", export, data=data)
        codes.add(code := server.says(r"Room code: (\w+)")[1])
        link = server.says(r"/club/\w+")[0]
        assert len(standings(data, "vinter 26")) == len(earned)  # while the server runs
        served = json.loads(get(server, f"{link}/season.json"))["standings"]
        assert {row["name"]: row["points"] for row in served} == earned
        if earned:  # the first evening is moved to another season and back, by the running server
            for name, left in (("Forår", 0), ("vinter 26", len(earned))):
                assert season(data, name, "--add", 1).returncode == 0
                assert len(standings(data, "vinter 26")) == left
        bots = processes.start(
            "eightoff", "bot", server.url, "--room", code, "--count", 3, "--pace", 500, "--json"
        )
        assert bots.wait(PATIENCE) == 0
        if not earned:  # as a rule before it has closed the room, which the next then finds
            server.kill()
        assert server.wait(PATIENCE) == 0 or not earned
        assert link.rpartition("/")[2] not in server.complaints
        results = json.loads(bots.output)["results"]
        for row in results:
            tied = sum(other["place"] == row["place"] for other in results)
            shared = sum(POINTS[row["place"] + n] for n in range(tied)) / tied
            earned[row["name"]] = earned.get(row["name"], 0) + shared
    table = standings(data, " vinter 26")
    assert {row["name"]: row["points"] for row in table} == earned
    assert [row["points"] for row in table] == sorted(earned.values(), reverse=True)
    assert {(row["evenings"], type(row["rating"])) for row in table} == {(2, int)}
    with (tmp_path / "evening-season.csv").open(encoding="utf-8-sig") as exported:
        assert {row["Name"]: float(row["Points"]) for row in csv.DictReader(exported)} == earned
    listed = json.loads(season(data, "--json").stdout)
    assert listed["seasons"] == [{"name": "Vinter 26", "evenings": 2, "best": 0}]
    assert sorted(one["code"] for one in listed["tournaments"]) == sorted(codes)


def test_reading_changes_nothing_in_an_earlier_releases_data(old):
    listed = season(old).stdout
    assert re.search(r"no seasons.*\n +1 +FHJKL +2026-12-2\d +Juleturnering +2", listed, re.S)
    assert [path.name for path in old.iterdir()] == [FILE_NAME]
    assert (old / FILE_NAME).read_bytes() == (SAMPLE / FILE_NAME).read_bytes()


def test_an_earlier_releases_tournament_is_added_and_its_rooms_stay_whole(old, tmp_path):
    def rows(folder):
        with closing(
            sqlite3.connect(f"{(folder / FILE_NAME).as_uri()}?immutable=1", uri=True)
        ) as db:
            queries = (
                "id, json_extract(room, '$.code', '$.chat', '$.settings') FROM rooms",
                "room, number, day, after_action FROM races",
                "* FROM actions",
                "room, race FROM files",
                "* FROM notes",
            )
            return [db.execute(f"SELECT {query}").fetchall() for query in queries]

    files = [tmp_path / f"jul.{ending}" for ending in ("csv", "json", "html")]
    flags = [flag for file in files for flag in ("--export", file)]
    added = season(old, "Jul", "--add", "fhjkl", "--language", "da", *flags)
    assert re.search(r"1 +Emil +66.7 +1 +1\d{3}\?\s+2 +Åse +33.3", added.stdout)
    assert "1;Emil;66,7;1" in files[0].read_text("utf-8")
    assert json.loads(files[1].read_bytes())["standings"] == standings(old, "JUL")
    assert "<h2>Stilling</h2>" in files[2].read_text("utf-8")
    assert rows(old) == rows(SAMPLE)

    world = World(store=Store(old))
    with closing(world.store):
        world.down_at = world.now = world.store.notes()["clock"]
        world.restart()
        shown = json.loads(
            exports.as_json(world.hub.rooms["FHJKL"].event.public_view(world.now).tournament)
        )
        assert [row["name"] for row in shown["standings"]] == ["Emil", "Åse", "Freja"]
        assert (len(world.hub.rooms), len(world.hub.clubs.own.ledger().evenings)) == (2, 1)
    unknown = season(old, "Påske")
    assert (unknown.returncode, unknown.stdout, unknown.stderr.count("\n")) == (2, "", 1)
    assert "“Jul”" in unknown.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("Jul", "--add", 7), "no tournament “7”"),
        ((" ", "--add", 1), "1 to 60 characters"),
        (("--add", 1), "needs a season's NAME"),
        (("Jul", "--export", FILE_NAME), ".csv, .json or .html"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(old, arguments, said):
    refused = season(old, *arguments)
    assert (refused.returncode, refused.stderr.count("\n"), said in refused.stderr) == (2, 1, True)
    assert (old / FILE_NAME).read_bytes() == (SAMPLE / FILE_NAME).read_bytes()


def test_missing_or_damaged_data_is_bad_input(tmp_path):
    missing = season(tmp_path / "none", "Jul", "--add", 1)
    assert (missing.returncode, "no such database" in missing.stderr) == (2, True)
    assert not (tmp_path / "none").exists()
    (tmp_path / FILE_NAME).write_text("Not a database. " * 100)
    damaged = season(tmp_path)
    assert (damaged.returncode, damaged.stderr.count("\n")) == (2, 1)


def test_a_club_of_the_second_release_keeps_its_points_and_has_its_questions_printed(
    processes, tmp_path
):
    sample, data = SAMPLE.parents[1] / "0.2.0" / "lookalikes", tmp_path / "data"
    backup = shutil.copy(sample / "server" / FILE_NAME, tmp_path / "backup.sqlite3")
    assert run("restore", backup, "--data", data, command="eightoff-server").returncode == 0
    (listed := tmp_path / "list.txt").write_text("Bo\nKirsten\n")
    flags = ("--entrants", listed, "--in-turns", "--approval", "--shared-devices")
    server = processes.server("tournament", *flags, data=data)
    server.says(r"Is Jane the same as Jan E\.\? They count as one")
    server.says(r"Is Kirsten the same as Kirsten Bak\? They count apart")
    then = json.loads((sample / "results.json").read_bytes())["standings"]
    points = [(row["name"], row["points"]) for row in standings(data, "Vinter")]
    assert points == [(row["name"], row["points"]) for row in then]
