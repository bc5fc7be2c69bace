"""The forms that lead into a room, and the window on a server that is always there."""

import pygame
import pytest

from eightoff.client.storage.profile import Profile
from eightoff.shared.engine.rules import Rules
from eightoff.shared.formats.challenges import format_challenge
from eightoff.shared.protocol.refusals import SENTENCES
from eightoff.shared.system.folders import data_folder
from tests.client.driver import Driver
from tests.recordings import challenge_on
from tests.scenarios.world import World

KEY = "otte-kabale"


@pytest.fixture
def locked(monkeypatch):
    """At a server that needs a key for hosting."""
    (ui := Driver(monkeypatch, world=World(hosting_key=KEY))).has_https = True
    yield ui
    ui.app.close()


def leave(ui):
    ui.go.menu()
    ui.wait()


@pytest.mark.parametrize(
    ("has_https", "url"), [(True, "https://club.example"), (False, "http://club.example:8808")]
)
def test_a_name_is_enough_and_the_server_is_remembered(ui, has_https, url):
    ui.has_https = has_https
    assert f"{url}/{ui.host().code}/play" in ui.text
    assert Profile(data_folder()).preferences.server == url
    leave(ui)
    ui.dialled.clear()
    ui.push("host", "go")
    ui.wait()
    assert f"{url}/{ui.go.visit.session.code}/play" in ui.text
    assert [invite.server_url for invite in ui.dialled] == [url]


def test_after_one_link_a_code_is_enough_and_hosting_stays_at_home(ui):
    ui.has_https = True
    first, second = (ui.world.join(name).code for name in ("Bo", "Cy"))
    for typed in (f"https://club.example/cards/{first}/play", second.lower()):
        leave(ui)
        ui.push("join")
        ui.type(typed)
        ui.keys("return")
        ui.wait()
    assert ui.go.visit.invites[0].link == f"https://club.example/cards/{second}/play"
    leave(ui)
    ui.push("host", "more options")
    assert ui.control("where").value is False
    ui.choose("where", True)
    ui.push("go")
    ui.wait()
    assert ui.go.visit.invites[0].server_url == "https://club.example/cards"


def test_a_friends_own_computer_is_not_remembered(ui):
    ui.have_own_server()
    ui.join(ui.world.join("Bo").code)
    assert (ui.go.visit.seated, ui.profile.preferences.server) == (True, "")


def test_a_key_is_asked_for_once_and_goes_to_no_other_server(locked):
    ui = locked
    ui.push("host")
    ui.keys("tab return right tab")
    ui.type("club.example")
    ui.push("go")
    ui.wait()
    assert SENTENCES["hosting_key_needed"] in ui.text
    for typed, said in (
        ("syv-kabale", SENTENCES["wrong_hosting_key"]),
        (KEY, "Invite your friends"),
    ):
        ui.type(typed)
        ui.keys("return")
        ui.wait()
        assert said in ui.text
    leave(ui)
    ui.push("host", "go")
    ui.wait()
    assert "Invite your friends" in ui.text
    leave(ui)
    ui.push("host", "address")
    ui.keys("ctrl+a")
    ui.type("other.example")
    ui.keys("return")
    ui.wait()
    assert SENTENCES["hosting_key_needed"] in ui.text


@pytest.mark.parametrize("by_the_button", [True, False])
def test_join_takes_a_challenge_which_waits_in_the_menu_if_it_is_put_off(ui, by_the_button):
    pygame.scrap.put_text(f"Try this! {format_challenge(challenge_on(1, 'Søren'))}")
    ui.push("join")
    ui.push("paste") if by_the_button else ui.keys("ctrl+v")
    ui.push("cancel")
    assert (ui.shell.dialogs, ui.control("friends").note) == ([], "1 waiting")
    ui.push("friends", "play 0")
    assert "Søren won this deal" in ui.text
    ui.push("cancel", "remove 0", "close")
    assert ui.control("friends").note == ""


def test_a_rooms_link_that_is_pasted_in_the_menu_is_ready_to_join(ui):
    pygame.scrap.put_text(f"http://club.example:8808/{ui.world.join('Bo').code}/play")
    ui.keys("ctrl+v return")
    ui.wait()
    assert ui.go.visit.seated


def test_rare_choices_are_a_step_further_in_unless_one_is_in_force(ui):
    for form, rare in {"host": "where", "new club": "where", "choose": "cells"}.items():
        ui.push(form)
        assert ui.control(rare) is None
        ui.keys("escape")
    ui.profile.prefer(hosts_on_server=True, rules=Rules(cells=6))
    leave(ui)
    for form, rare in {"host": "where", "new club": "where", "choose": "cells"}.items():
        ui.push(form)
        assert ui.control(rare).value in (True, 6)
        ui.keys("escape")
