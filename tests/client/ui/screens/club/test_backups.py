"""Saving a club and restoring it, on this computer and on a server elsewhere."""

import pytest

from eightoff.client.network import club_backups, hosting
from eightoff.client.network.hosting import LocalClub
from eightoff.shared.protocol.refusals import RefusedError
from tests.client.driver import Driver, Inline
from tests.client.family import Relatives, enter


@pytest.fixture
def ui(monkeypatch, tmp_path):
    ui = Driver(monkeypatch)
    ui.app.io_worker.executor, ui.chosen = Inline(), tmp_path / "Holm.sqlite3"
    return ui


def test_a_member_is_offered_no_backup(ui):
    enter(ui, Relatives(ui.world, "Bo").link)
    ui.push("more")
    assert "backup" not in ui.text


def test_a_club_elsewhere_is_saved_and_restored_by_the_organisers_key(ui, monkeypatch, tmp_path):
    def transfer(server, key, file):
        asked.append((server.host, key, file))
        if len(asked) == 2:
            raise RefusedError("backup_too_large", megabytes=20)
        return tmp_path / "kept.sqlite3"

    asked, holms = [], Relatives(ui.world, "Bo")
    monkeypatch.setattr(club_backups, "save", transfer)
    monkeypatch.setattr(club_backups, "restore", transfer)
    enter(ui, holms.organiser_link)
    for presses, said in (
        (["backup"], "keep it safe"),
        (["restore", "yes"], "the limit is 20 MB"),
        (["restore", "yes"], "The club is restored"),
    ):
        ui.push("more", *presses)
        ui.wait(1)
        assert said in ui.text
        ui.keys("escape")
        assert ui.control("tournament")
    assert asked == 3 * [("club.example", holms.organiser_key, ui.chosen)]


def test_a_club_that_is_restored_on_this_computer_is_opened(ui, monkeypatch):
    ui.have_own_server()
    holms = Relatives(ui.world, "Bo")
    restored = LocalClub("Holm", holms.link, holms.organiser_link, own=False)
    monkeypatch.setattr(hosting, "restore", lambda file: restored)
    ui.push("new club", "restore", "yes")
    ui.wait(1)
    assert ui.shell.screen.title == "Holm"
    assert ui.control("tournament")
