"""Today's commands, on what each release stored."""

import json

import pytest

from tests.compatibility.exchange import covers, exchange, message_of
from tests.compatibility.samples import VERSIONS
from tests.e2e.processes import Processes, run, server_command
from tests.e2e.raw_clients import get
from tests.support import DATA, copy_folder


@pytest.mark.parametrize("version", VERSIONS)
def test_the_commands_open_what_it_stored(version, tmp_path, monkeypatch):
    sample = copy_folder(DATA / "versions" / version, tmp_path / "sample")
    monkeypatch.setenv("EIGHTOFF_HOME", str(sample / "home"))
    listed = run("races").stdout.splitlines()
    assert "finished in" in run("review", listed[1].strip()).stdout
    said = map(message_of, (line for line in exchange(sample) if "to" in line))
    _, club = dict.fromkeys(one["code"] for one in said if one["type"] == "welcome")
    with Processes(tmp_path) as processes:
        server = processes.server(data=sample / "server")
        assert "eightoff_rooms 2.0" in get(server, "/metrics")
        exported = json.loads(get(server, f"/{club}/results.json"))
    then = json.loads((sample / "results.json").read_bytes())
    for part in ("plan", "standings", "rounds", "corrections", "announcement"):
        assert covers(exported[part], then[part]), part


@pytest.mark.parametrize("version", VERSIONS[2:])
def test_a_players_file_and_a_clubs_backup_open_on_a_new_computer(version):
    sample = DATA / "versions" / version
    assert json.loads(run("import", sample / "player.eightoff", "--json").stdout)["games"] == 1
    server_command("restore", sample / "family" / "backup.sqlite3")
    clubs = json.loads(server_command("club", "--json").stdout)["clubs"]
    key = (sample / "family" / "key.txt").read_text()
    assert [(club["name"], club["link"]) for club in clubs] == [("The Holms", f"/club/{key}/home")]
