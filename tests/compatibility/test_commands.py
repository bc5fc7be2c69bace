"""Today's commands, on what each release stored."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.compatibility.exchange import covers
from tests.compatibility.samples import VERSIONS
from tests.e2e.processes import Processes, run
from tests.e2e.raw_clients import get
from tests.support import DATA, copy_folder


@pytest.mark.parametrize("version", VERSIONS)
def test_the_commands_open_what_it_stored(version, tmp_path, monkeypatch):
    sample = copy_folder(DATA / "versions" / version, tmp_path / "sample")
    monkeypatch.setenv("EIGHTOFF_HOME", str(sample / "home"))
    listed = run("races").stdout.splitlines()
    assert "finished in" in run("review", listed[1].strip()).stdout
    with closing(sqlite3.connect(sample / "server" / "server.sqlite3")) as db:
        rooms = [json.loads(room) for (room,) in db.execute("SELECT room FROM rooms")]
    (club,) = (room["code"] for room in rooms if room.get("tournament"))
    with Processes(tmp_path) as processes:
        server = processes.server(data=sample / "server")
        assert f"eightoff_rooms {len(rooms)}.0" in get(server, "/metrics")
        exported = json.loads(get(server, f"/{club}/results.json"))
    then = json.loads((sample / "results.json").read_bytes())
    for part in ("plan", "standings", "rounds", "corrections", "announcement"):
        assert covers(exported[part], then[part]), part
