"""What must work from either download."""

import json
import re
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from types import SimpleNamespace
from urllib.parse import urljoin

import openpyxl
from websockets.sync.client import connect

from eightoff.client.network.finder import Finder
from eightoff.client.network.invites import parse_invite
from eightoff.shared.engine.deals import deal
from eightoff.shared.protocol.messages import OpenUp
from eightoff.shared.solver.solving import solve
from eightoff.shared.system.folders import ADDRESS_FILE
from tests.e2e.friend import Friend
from tests.e2e.processes import run, server_command, wait_for
from tests.e2e.raw_clients import get
from tests.e2e.window import Window
from tests.support import DATA, PATIENCE, ROOT


def test_it_has_its_licences_and_no_path_of_the_builders(installed):
    listed = (installed / "licences" / "README.txt").read_text()
    for name in ("eightoff", "python 3", "pygame-ce", "python-bidi", "openssl", "libsdl2"):
        assert name in listed
    files = (path for path in installed.rglob("*") if path.is_file())
    assert [path for path in files if str(ROOT).encode() in path.read_bytes()] == []


def test_each_library_under_the_lgpl_has_its_version_and_source(installed, download):
    listed = (installed / "licences" / "README.txt").read_text()
    expected = {"crossfiledialog", "libxmp", "pygame-ce", "python-bidi", "zeroconf"}
    if download.suffix != ".exe":
        expected |= {"FluidSynth", "libsndfile", "mpg123"}
    assert set(re.findall(r"(?m)^(\S+) \d+\.\d+\.\d+.*: https://\S+$", listed)) == expected


def test_the_commands():
    first, second = run("--version").stdout.splitlines()
    assert first.startswith("eightoff, version")
    assert second == "The solver and the rules are compiled."
    assert run("demo").stdout.count(" 52 ") == 4
    assert json.loads(run("survey", "400-499", "--jobs", 2, "--json").stdout)["lost"] == [465]
    refused = run("solve", "--deal", "æøå")
    assert (refused.returncode, "æøå" in refused.stderr) == (2, True)


def test_it_knows_the_time_zones_of_a_system_that_has_none(monkeypatch):
    monkeypatch.setenv("PYTHONTZPATH", "")
    made = server_command("club", "Holm", "--create", "--time-zone", "Europe/Copenhagen", "--json")
    assert json.loads(made.stdout)["today"] == []


def test_a_player_moves_with_a_club(tmp_path, monkeypatch):
    server_command("club", "Familien Høj", "--create")
    run("export", file := tmp_path / "Sørens spil.eightoff")
    monkeypatch.setenv("EIGHTOFF_HOME", str(tmp_path / "new"))
    assert json.loads(run("import", file, "--json").stdout)["clubs_added"] == 1
    assert json.loads(server_command("club", "Familien Høj", "--json").stdout)["today"] == []


def test_playing_with_hints(processes, home, tmp_path):
    def moves_saved():
        window.keys("t")
        time.sleep(0.3)
        copy = shutil.copytree(home, tmp_path / "copy", dirs_exist_ok=True) / "profile.sqlite3"
        with suppress(sqlite3.Error), closing(sqlite3.connect(copy)) as db:
            return db.execute("SELECT 1 FROM games WHERE begun").fetchone()

    window = Window(processes, "play", "--deal", 617)
    window.shows("Deal 617")
    wait_for(moves_saved, "a hint to be followed")
    window.keys("ctrl+q")
    assert window.process.wait(PATIENCE) == 0


def test_hosting_a_race_for_a_bot_a_window_and_a_browser(processes, home):
    host = Window(processes, "host", "--name", "Åse שרה", "--bots", 1)
    invite = parse_invite(host.shows(r"Lobby (\S+)")[1])
    with closing(Finder()) as finder:
        wait_for(lambda: invite in [room.invite for room in finder.rooms], "the room to be listed")

    server, path = SimpleNamespace(port=invite.port), f"/{invite.code}/play"
    files = re.findall(r'(?:href|src)="(\.\..*?)"', get(server, path))
    assert len(files) > 30
    assert all(get(server, urljoin(path, file)) for file in (*files, "qr.svg"))
    with connect(invite.url, proxy=None, subprotocols=["eightoff.json"]) as guest:

        def hear(condition):
            while not condition(message := json.loads(guest.recv(PATIENCE))):
                pass
            return message

        guest.send(json.dumps({"type": "hello", "version": 1, "name": "Bo", "token": "b" * 16}))
        hear(lambda message: any(seat.get("bot") for seat in message.get("seats", ())))
        host.keys("Return")
        opening = deal(int(host.shows(r"Deal (\d+)")[1]))
        host.play(opening, solve(opening).moves)
        host.shows("You finished 1st")
        guest.send(json.dumps({"type": "leave"}))
    other = Window(processes, left=1050)
    other.shows("^Eight Off$")
    other.keys("Right", "Right", "Return")
    other.type(invite.code)  # which is enough only for a room that it has found
    wait_for(
        lambda: "race is on" in other.title or other.keys("Return"), "the other window to join"
    )
    assert "Traceback" not in (home / "server" / "server.log").read_text()
    assert not (home / "errors.log").read_text()


def test_the_router_can_be_asked(processes):
    """On loopback, where there is none."""
    server = processes.server("--personal")
    with closing(Friend("Ann", parse_invite(server.url))) as host:
        host.ask(OpenUp((server.data / ADDRESS_FILE).read_text().split()[-1], "router"))
        assert host.sees(lambda: host.public_address.problem) == "no_answer"
    assert "eightoff_rooms" in get(processes.server(), "/metrics")


def test_a_tournament_from_a_workbook_to_its_exports_its_season_and_a_review(processes, tmp_path):
    book, names = openpyxl.Workbook(), ["Åse Holm", "Søren Bæk"]
    for cell in ("Navn", *names):
        book.active.append([cell])
    book.save(tmp_path / "medlemmer.xlsx")
    (tmp_path / "liste.csv").write_bytes("\r\n".join(("Navn", *names)).encode("cp1252"))
    for file in ("liste.csv", DATA / "workbooks" / "club.xls", DATA / "workbooks" / "club.ods"):
        assert names[1] in run("entrants", file, command="eightoff-server").stdout

    exports = [flag for kind in ("csv", "json", "html") for flag in ("--export", f"slut.{kind}")]
    flags = ("--entrants", "medlemmer.xlsx", "--rounds", 1, "--auto", "--language", "da", *exports)
    server = processes.server("tournament", *flags, "--season", "Vinter")
    invite = parse_invite(f"{server.url}/{server.says(r'Room code: (.....)')[1]}")
    assert "<svg" in get(server, f"/{invite.code}")
    winner, loser = players = [Friend(name, invite) for name in names]
    winner.win()
    # Two wins can tie, since each is timed from when its player saw the cards.
    loser.sees(lambda: loser.can_play)
    loser.play(solve(loser.game.position).moves[:1])  # with no move, the race is not rated
    loser.stop()
    assert server.wait(PATIENCE) == 0
    for player in players:
        player.close()
    for kind in ("csv", "json", "html"):
        assert names[1] in (tmp_path / f"slut.{kind}").read_text("utf-8")
    season = run("season", "Vinter", "--data", server.data, "--json", command="eightoff-server")
    first, second = json.loads(season.stdout)["standings"]
    assert [first["name"], second["name"]] == names
    assert first["rating"] > 1000 > second["rating"]

    (race,) = (tmp_path / "slut-races").iterdir()
    assert len(json.loads(run("review", race, "--json").stdout)["players"]) == 2
    Window(processes, "open", race).shows("Review")
