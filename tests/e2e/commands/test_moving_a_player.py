"""`eightoff export` and `eightoff import`, with the clubs that the computer itself keeps."""

import json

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


def test_a_foreign_file_is_bad_input(tmp_path):
    (file := tmp_path / "letter").write_text("Dear Bo")
    refused = run("import", file)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
