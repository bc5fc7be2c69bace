"""Errors that nobody foresaw."""

import pytest

from eightoff.client.ui.screens.menu.menu import Menu
from eightoff.client.ui.screens.room.race import RaceTable
from eightoff.client.ui.screens.table.solo_table import SoloTable


def broken(*_):
    raise ZeroDivisionError("on purpose")


def test_a_game_is_saved_and_the_log_is_named(ui, home, monkeypatch):
    ui.play(617)
    ui.keys("1 e")
    monkeypatch.setattr(SoloTable, "build", broken)
    for _ in range(2):
        ui.app.step_safely([])
    assert (isinstance(ui.table, Menu), str(home / "errors.log") in ui.text) == (True, True)
    assert "ZeroDivisionError: on purpose" in (home / "errors.log").read_text()
    assert ui.profile.game_in_progress().game.moves == 1


@pytest.mark.parametrize("errors", [1, 2])
def test_a_race_goes_on_or_can_be_rejoined(ui, monkeypatch, errors):
    ann = ui.host()
    ui.push("start")
    ui.wait(4)
    with monkeypatch.context() as patch:
        patch.setattr(RaceTable, "update", broken)
        for _ in range(errors):
            ui.app.step_safely([])
    ui.wait()
    assert "Something went wrong" in ui.text
    ui.keys("escape")
    if errors == 2:
        assert [ticket.server.code for ticket in ui.profile.tickets.unclaimed()] == [ann.code]
        ui.keys("return")
        ui.wait()
    assert (isinstance(ui.table, RaceTable), ui.table.playable) == (True, True)


def test_when_even_the_menu_fails_it_gives_up(ui, monkeypatch):
    monkeypatch.setattr(Menu, "__init__", broken)
    monkeypatch.setattr(Menu, "build", broken)
    with pytest.raises(ZeroDivisionError):
        ui.app.step_safely([])
