"""The club's screen, by its own buttons."""

import pygame
import pytest

from eightoff.client.network import hosting
from eightoff.shared.errors import EightOffError
from tests.entrant_lists import read_entrants
from tests.scenarios.club import ClubWorld


@pytest.fixture
def ui(open_window):
    world = ClubWorld()
    world.evening(["Kirsten", "Bo"])
    world.evening(["Kis", "Bo", "Cy"])
    window = open_window(world=world)
    window.have_own_server()
    window.push("club")
    window.wait()
    return window


def test_members_come_from_a_list_and_go_out_as_one(ui, tmp_path):
    ui.choose("tab", "members")
    pygame.scrap.put_text("Navn\nbo\n" + "\n".join(f"Åse Holm {n}" for n in range(50)))
    ui.push("add members", "paste", "add")
    ui.wait()
    ui.chosen = tmp_path / "members.csv"
    ui.push("csv")
    ui.wait()
    names = read_entrants(ui.chosen.read_bytes())
    assert (names[:4], len(names)) == (["Bo", "Cy", "Kirsten", "Kis"], 54)


def test_members_are_merged_and_removed_and_the_best_evenings_set(ui):
    secretary = ui.world.secretary
    kirsten, kis, cy = (secretary.member(name).id for name in ("Kirsten", "Kis", "Cy"))
    ui.choose("tab", "members")
    ui.push(f"member {kis}", "merge", f"person {kirsten}", "yes", f"member {cy}", "remove", "yes")
    ui.choose("tab", "seasons")
    ui.push("change")
    ui.type("two")
    ui.push("save")
    assert "Type how many evenings count" in ui.text
    ui.keys("ctrl+a 1 return")
    ui.wait()
    assert secretary.table() == [(1, "Kirsten", 75), (2, "Bo", 50), (3, "N.N.", 25)]
    assert "Cy" not in ui.text


def test_a_merge_is_undone_beside_the_member(ui):
    secretary = ui.world.secretary
    before = secretary.table()
    kirsten, kis = (secretary.member(name).id for name in ("Kirsten", "Kis"))
    ui.choose("tab", "members")
    ui.push(f"member {kis}", "merge", f"person {kirsten}", "yes")
    ui.wait()
    assert (len(secretary.table()), "Also Kis" in ui.text) == (3, True)
    ui.push(f"member {kirsten}", f"unmerge {kis}")
    ui.wait()
    assert secretary.table() == before


def test_a_restore_that_fails_says_why_and_brings_the_club_back(ui, monkeypatch, tmp_path):
    def refuse(file):
        raise EightOffError("That did not work. {cause}", cause=file.name)

    monkeypatch.setattr(hosting, "restore", refuse)
    ui.chosen = tmp_path / "holiday.jpg"
    ui.push("more", "restore", "yes")
    ui.wait()
    assert "That did not work. holiday.jpg" in ui.text
    ui.push("close")
    ui.wait()
    assert ui.control("evening 2")
