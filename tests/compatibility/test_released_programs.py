"""Each release's real commands, taken from its commit, against today's."""

import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from io import BytesIO

import pytest

from eightoff.shared.engine.deals import deal
from eightoff.shared.formats.racefiles import unpack
from eightoff.shared.protocol.messages import EndRace
from eightoff.shared.solver.solving import solve
from tests.compatibility.exchange import covers
from tests.compatibility.test_earlier_versions import VERSIONS
from tests.e2e.processes import Processes, run
from tests.e2e.serving.test_server import get
from tests.e2e.window import Window
from tests.scenarios.world import World
from tests.support import DATA, PATIENCE, ROOT, copy_folder, require

RELEASES = {"0.1.0": "f9dab83", "0.2.0": "f554498"}


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    """A folder from which `eightoff` imports as it was then."""
    require("git")
    commit, folder = RELEASES[request.param], tmp_path_factory.mktemp("release")
    command = ["git", "archive", "--format=zip", "--prefix=eightoff/", commit]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this copy of the project lacks the commit {commit}")
    zipfile.ZipFile(BytesIO(archive.stdout)).extractall(folder)
    where = "from eightoff import client, server, shared; print(client, server, shared)"
    assert subprocess.check_output([sys.executable, "-c", where], cwd=folder).count(b"release") == 3
    return folder


@pytest.fixture(params=["old server", "old client"])
def processes(request, release, tmp_path):
    """Starts servers and clients, of which one kind is the release's."""
    old = "eightoff-server" if request.param == "old server" else "eightoff"
    with Processes(tmp_path, released={old: release}) as started:
        yield started


def test_a_race(processes, tmp_path):
    flags = ("--count", 3, "--pace", 200, "--deal", 617, "--json", "--save", tmp_path / "races")
    bots = processes.start("eightoff", "bot", processes.server().url, *flags)
    assert bots.wait(PATIENCE) == 0, bots.complaints
    results = json.loads(bots.output)["results"]
    assert [row["finished"] for row in results] == [True] * 3
    (saved,) = (tmp_path / "races").iterdir()
    reviewed = json.loads(run("review", saved, "--json").stdout)["players"]
    assert {p["name"]: p["place"] for p in reviewed} == {r["name"]: r["place"] for r in results}


@pytest.mark.parametrize("kind", ["series", "knockout"])
def test_a_tournament(processes, tmp_path, kind):
    flags = ("--format", kind, "--rounds", 2, "--players", 5, "--auto", "--break", 1)
    server = processes.server("tournament", *flags, "--export", tmp_path / "results.json")
    room = ("--room", server.says(r"Room code: (\w+)")[1])
    bots = processes.start(
        "eightoff", "bot", server.url, *room, "--count", 5, "--pace", 200, "--json"
    )
    assert (bots.wait(PATIENCE), server.wait(PATIENCE)) == (0, 0), bots.complaints
    exported = json.loads((tmp_path / "results.json").read_bytes())
    assert (exported["status"], len(exported["rounds"]) >= 2) == ("finished", True)
    assert [(row["name"], row["place"]) for row in json.loads(bots.output)["results"]] == [
        (row["name"], row["place"]) for row in exported["standings"]
    ]


@pytest.mark.usefixtures("desktop")
def test_a_window_races_to_a_win(processes, request):
    server = processes.server()
    window = Window(processes)
    window.shows("^Eight Off$")
    to_host = "Down" if "0.1.0-old client" in request.node.name else "Right"
    window.keys(to_host, "Return", "Tab", "Right", "Tab")
    window.type(server.url)
    window.keys("Return")
    window.shows("Lobby")
    window.keys("Return")
    opening = deal(int(window.shows(r"Deal (\d+)")[1]))
    window.play(opening, solve(opening).moves)
    window.shows("You won!")


@pytest.mark.parametrize("version", VERSIONS)
def test_the_commands_open_what_it_stored(version, tmp_path, monkeypatch):
    sample = copy_folder(DATA / "versions" / version, tmp_path / "sample")
    monkeypatch.setenv("EIGHTOFF_HOME", str(sample / "home"))
    listed = run("races").stdout.splitlines()
    assert "finished in" in run("review", listed[1].strip()).stdout
    with closing(sqlite3.connect(sample / "server" / "server.sqlite3")) as db:
        rooms = [json.loads(room) for (room,) in db.execute("SELECT room FROM rooms")]
    (club,) = (room["code"] for room in rooms if room["tournament"])
    with Processes(tmp_path) as processes:
        server = processes.server(data=sample / "server")
        assert f"eightoff_rooms {len(rooms)}.0" in get(server, "/metrics")
        exported = json.loads(get(server, f"/{club}/results.json"))
    then = json.loads((sample / "results.json").read_bytes())
    for part in ("plan", "standings", "rounds", "corrections", "announcement"):
        assert covers(exported[part], then[part]), part


def test_it_reviews_a_race_whose_last_cards_were_sent_up_by_the_server(release, tmp_path):
    ann, bo = World().race("Ann", "Bo")
    bo.play("3D-e", "2C-f")
    ann.ask(EndRace(1))
    (path := tmp_path / "race.eightoff").write_text(unpack(ann.race_files[1]))
    with Processes(tmp_path, released={"eightoff": release}) as processes:
        review = processes.start("eightoff", "review", path, "--json")
        assert review.wait(PATIENCE) == 0, review.complaints
    assert json.loads(review.output)["players"][0]["home"] == bo.racer.standing.home > 0
