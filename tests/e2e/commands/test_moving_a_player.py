"""`eightoff export` and `eightoff import`, with the clubs that the computer itself keeps."""

import json
import zipfile

import pytest

from tests.e2e.clubs import club_json, laptop_with_two_clubs
from tests.e2e.processes import run


def test_the_clubs_on_the_computer_come_along_once(home, tmp_path, monkeypatch):
    laptop_with_two_clubs(home / "server")
    links, file = club_json("Friday Club"), tmp_path / "mine.eightoff"
    assert "Keep it private" in run("export", file).stdout
    monkeypatch.setenv("EIGHTOFF_HOME", str(tmp_path / "new"))
    for added in (2, 0):
        arrival = json.loads(run("import", file, "--json").stdout)
        assert arrival == {"games": 0, "clubs_added": added, "clubs_left": 2 - added}
    assert club_json("Friday Club") == links


def edit(file, change):
    with zipfile.ZipFile(file) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    change(entries)
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)


def test_a_club_under_another_id_replaces_none_that_is_here(home, tmp_path):
    laptop_with_two_clubs(home / "server")
    run("export", file := tmp_path / "mine.eightoff")

    def disguise(entries):
        contents = json.loads(entries["contents.json"])
        contents["clubs"][0]["id"] = "ANOTHERONE"
        entries["contents.json"] = json.dumps(contents)

    edit(file, disguise)
    before = set(home.rglob("*.sqlite3"))
    refused = run("import", file)
    assert (refused.returncode, "is damaged" in refused.stderr) == (2, True)
    assert set(home.rglob("*.sqlite3")) == before  # a replaced club would have been kept aside


@pytest.mark.parametrize("damaged", ["clubs/1.sqlite3", "clubs/2.sqlite3"])
def test_with_one_damaged_club_nothing_is_added(home, tmp_path, monkeypatch, damaged):
    laptop_with_two_clubs(home / "server")
    run("export", file := tmp_path / "mine.eightoff")
    edit(file, lambda entries: entries.update({damaged: entries[damaged][:1000]}))
    monkeypatch.setenv("EIGHTOFF_HOME", str(tmp_path / "new"))
    refused = run("import", file)
    assert (refused.returncode, "is damaged" in refused.stderr) == (2, True)
    assert not (tmp_path / "new" / "server").exists()


def test_a_foreign_file_is_bad_input(tmp_path):
    (file := tmp_path / "letter").write_text("Dear Bo")
    refused = run("import", file)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
