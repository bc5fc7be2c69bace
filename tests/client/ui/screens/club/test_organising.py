"""Starting a club from the window, and running it wherever it is kept."""

import pygame
import pytest

from eightoff.client.network import hosting
from eightoff.client.network.invites import Invite
from eightoff.client.ui.screens.club.local import LocalClubs
from eightoff.client.ui.screens.tournament.desk import Desk
from eightoff.shared.protocol.club_messages import RenewLink
from eightoff.shared.system.folders import old_server_folder, server_folder
from tests.client.family import SERVER, Relatives, enter, paste
from tests.scenarios.world import World

WARNING = "works only while Eight Off is open on this computer"


def start_a_club(ui, name, *, elsewhere):
    ui.push("new club")
    ui.type(name)
    ui.choose_a_place(elsewhere=elsewhere)
    if elsewhere:
        ui.push("address")
        ui.type("club.example:8808")
    ui.push("go")
    ui.wait(1)


def copied(ui, *way):
    ui.push(*way)
    ui.wait()
    ui.push("copy", "close")
    return pygame.scrap.get_text()


def test_a_club_is_started_on_a_server_that_wants_a_key(open_window, monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "Europe/Copenhagen")
    ui = open_window(world=World(hosting_key="otte-kabale"))
    start_a_club(ui, "Holm", elsewhere=True)
    assert "needs a key" in ui.text
    ui.type("otte-kabale")
    ui.keys("return")
    ui.wait(1)
    view = ui.table.connection.organiser.view
    assert (view.name, view.time_zone) == ("Holm", "Europe/Copenhagen")
    assert (copied(ui, "invite"), WARNING in ui.text) == (SERVER + view.home_link, False)
    assert ui.profile.preferences.hosting_keys == {SERVER: "otte-kabale"}


def test_a_club_on_this_computer_is_kept_open_and_found_at_another_port(
    ui, open_window, monkeypatch
):
    ui.have_own_server()
    start_a_club(ui, "Holm", elsewhere=False)
    link = copied(ui, "invite")
    assert (link.startswith("http://192.168.1.5:8808/club/"), WARNING in ui.text) == (True, True)
    ui.app.close()
    ui.world.wait()
    assert ui.world.links == {}
    again = open_window(world=ui.world)
    again.have_own_server()
    moved = hosting.LocalServer([Invite("192.168.1.5", 8809)])
    monkeypatch.setattr(hosting, "ensure_server", lambda: moved)
    again.wait(1)
    assert len(ui.world.links) == 1
    ui.world.crash()
    ui.world.restart()
    again.wait(10)
    assert len(ui.world.links) == 1
    again.push("club")
    again.wait(1)
    assert copied(again, "invite") == link.replace("8808", "8809")


def test_whoever_only_runs_tournaments_or_plays_elsewhere_starts_no_server(ui):
    holms = Relatives(ui.world)
    ui.have_own_server()
    ui.host_for_the_club()
    ui.go.menu()
    enter(ui, holms.link)
    ui.push("back")
    ui.dialled.clear()
    ui.wait(10)
    assert ([club.name for club in ui.profile.clubs.all], ui.dialled) == (["Holm", ""], [])


@pytest.mark.parametrize("folder", [server_folder, old_server_folder])
def test_the_clubs_that_are_on_this_computer_are_in_the_menu(ui, monkeypatch, folder):
    holms = Relatives(ui.world)
    paths = (link.removeprefix(SERVER) for link in (holms.link, holms.organiser_link))
    found = [hosting.LocalClub("Holm", *paths, own=False)]
    ui.have_own_server()
    folder().mkdir(parents=True)
    (database := folder() / "server.sqlite3").write_text("one club")
    monkeypatch.setattr(hosting, "local_clubs", lambda: found)
    ui.wait(1)
    ui.push("club")
    ui.wait(1)
    assert (ui.table.title, ui.table.connection.you.organiser) == ("Holm", True)
    found.clear()
    ui.push("back")
    for stored_since in (False, True):
        if stored_since:
            database.write_text("no club")
        ui.go.local_clubs = LocalClubs(ui.shell, ui.profile, ui.app.io_worker)  # as at a launch
        ui.wait(1)
        assert (ui.control("club") is None) == stored_since


@pytest.fixture(params=["elsewhere", "here", "here, as the second"])
def organiser(ui, request):
    if request.param != "elsewhere":
        ui.have_own_server()
    if "second" in request.param:
        start_a_club(ui, "The first", elsewhere=False)
        ui.push("back")
    start_a_club(ui, "Holm", elsewhere=request.param == "elsewhere")
    return ui


def test_a_tournament_is_the_clubs_and_its_desk_outlasts_the_window(organiser, open_window):
    ui, here = organiser, not organiser.table.connection.club.server
    ui.push("tournament", "go")
    ui.wait(1)
    code = ui.go.visit.session.code
    assert (ui.go.visit.club.view.name, ui.go.visit.evening.code) == ("Holm", code)
    ui.app.close()
    ui = open_window(world=ui.world)
    if here:
        ui.have_own_server()
    ui.push("rejoin")
    ui.wait(1)
    assert (isinstance(ui.table, Desk), ui.go.visit.evening.code) == (True, code)
    ui.push("leave", "yes")
    ui.wait(1)
    ui.choose("tab", "evenings")
    ui.push("evening 1", "open")
    ui.wait(1)
    assert (isinstance(ui.table, Desk), ui.go.visit.session.code) == (True, code)
    assert ui.profile.tickets.unclaimed() == []


def test_the_organiser_renames_the_club_and_sets_its_time_zone(organiser):
    ui = organiser
    for option, text in (("rename", "Holm & Co"), ("time zone", "Asia/Tokyo")):
        ui.push("more", option)
        ui.type(text)
        ui.keys("return")
        ui.wait()
    assert ui.table.connection.organiser.view.time_zone == "Asia/Tokyo"
    ui.push("back")
    assert ui.control("club").text == "Holm & Co"


@pytest.mark.parametrize("way", [("invite",), ("more", "organiser link")])
def test_a_renewed_link_shuts_out_everyone_but_this_window(organiser, way):
    ui = organiser
    old = copied(ui, *way)
    ui.push(*way, "renew", "yes")
    ui.wait(1)
    ui.push("close", "back", "club")
    ui.wait(1)
    assert copied(ui, *way) != old
    assert ui.table.connection.you.organiser


def test_an_organiser_whose_link_another_has_renewed_is_still_a_member(ui):
    holms = Relatives(ui.world)
    paste(ui, holms.organiser_link)
    ui.push("say")
    ui.wait()
    holms.organiser().ask(RenewLink(organiser=True))
    ui.wait(1)
    assert list(ui.control("tab").options) == ["today", "month"]
    assert ("Not Ann?" in ui.text, "organiser's link has been replaced" in ui.text) == (True, True)


def test_a_deleted_club_leaves_the_menu(organiser):
    ui = organiser
    ui.push("more", "delete", "yes")
    ui.wait(1)
    assert "The club has been deleted." in ui.text
    ui.push("back")
    assert "Holm" not in ui.text


def test_a_members_own_link_leads_to_the_clubs_server(organiser):
    ui = organiser
    ui.push("say")
    ui.wait()
    ui.choose("tab", "members")
    assert copied(ui, "member 1", "own link").startswith(ui.table.connection.url + "/club/me/")
    assert (WARNING in ui.text) == (not ui.table.connection.club.server)


def test_an_attempt_is_struck_out_beside_the_member(ui):
    family = Relatives(ui.world, "Bo")
    family.plays("Bo")
    enter(ui, f"{SERVER}/club/organiser/{family.organiser_key}")
    ui.choose("tab", "members")
    ui.push("member 1", f"strike {ui.world.today}", "yes")
    ui.wait()
    assert ui.table.connection.home.today.results == ()


def test_a_link_that_has_been_replaced_is_said_to_be_new(ui):
    start_a_club(ui, "Holm", elsewhere=True)
    ui.push("invite")
    ui.wait()
    assert "This is the new link" not in ui.text
    ui.push("renew", "yes")
    ui.wait(1)
    assert "This is the new link. The old one no longer works." in ui.text
