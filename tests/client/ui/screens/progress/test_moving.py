"""Moving to another computer, in the window."""

from datetime import date

import pygame

from eightoff.shared.solver.choosing import daily_deal
from tests.client.driver import Inline
from tests.client.family import Relatives, enter
from tests.client.progress_tour import played


def test_the_file_brings_the_streak_a_game_and_a_club(open_window, monkeypatch, tmp_path):
    old = open_window()
    old.app.io_worker.executor = Inline()
    played(old.profile, daily_deal(date(2027, 1, 3)), date(2027, 1, 3))
    enter(old, Relatives(old.world, "Bo").link)
    old.play(7)
    old.keys("1 e")
    old.go.menu()
    old.wait()
    old.chosen = file = tmp_path / "mine.eightoff"
    old.push("settings", "move", "save")
    old.wait()
    assert f"Keep it private: {file}" in old.text
    old.app.close()

    monkeypatch.setenv("EIGHTOFF_HOME", str(tmp_path / "new"))
    new = open_window(world=old.world)
    new.app.io_worker.executor = Inline()
    new.set_clock("2027-01-04T12:00+01:00")
    new.send(pygame.DROPFILE, file=str(file))
    assert "The file has the games, races and clubs of Ann." in new.text
    new.push("yes")
    new.wait()
    assert "All that the file has is now here." in new.text
    new.push("close")
    assert new.control("daily").note.endswith("1 day in a row")
    assert new.control("carry on").text == "Carry on: Deal 7"
    new.push("club")
    new.wait(1)
    assert new.table.connection.you.name == "Ann"


def test_another_kind_of_file_is_refused_there(ui, tmp_path):
    ui.app.io_worker.executor = Inline()
    ui.chosen = tmp_path / "letter.eightoff"
    ui.chosen.write_text("Dear Bo")
    ui.push("settings", "move", "open")
    ui.wait()
    assert "is not a file with a player's games" in ui.text
