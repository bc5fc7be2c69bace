"""The organiser says who is who, at the desk and under Your club."""

import pygame
import pytest

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.ui.parts.qr_code import QrCode
from eightoff.shared.engine.game import Game
from eightoff.shared.protocol.messages import SetPlan
from eightoff.shared.system.folders import data_folder
from eightoff.shared.system.race_reading import read_race
from eightoff.shared.tournament.values import Plan
from tests.client.steps import at_the_desk
from tests.scenarios.club import ClubWorld, entrants, number_of
from tests.scenarios.people.searching import bytes_in, rows_of


@pytest.fixture
def ui(open_window):
    world = ClubWorld()
    world.evening(["Bo", "Zenobia Kjær", "Cy"])
    window = open_window(world=world, name="Inge")
    window.have_own_server()
    return window


def members(ui):
    ui.wait()
    return [member.name for member in ui.world.secretary.club.members]


def pick(ui, name):
    ui.type(name)
    ui.keys("return")


@pytest.mark.parametrize(
    ("answer", "member", "entrant"),
    [("same", "Carl", "Carl"), ("another", "Bo", "Carl"), ("", "Bo", "Bo")],
)
def test_renaming_a_member_asks_whether_it_is_the_same_person(ui, answer, member, entrant):
    organiser = at_the_desk(ui, "Bo", rounds=1)
    ui.push(f"entrant {number_of(organiser, 'Bo')}", "rename")
    ui.type("Carl")
    ui.keys("return")
    assert "The same person, or another?" in ui.text
    ui.push(answer) if answer else ui.keys("escape")
    assert (members(ui)[0], entrants(organiser)) == (member, [entrant])


def test_renaming_a_newcomer_asks_nothing(ui):
    organiser = at_the_desk(ui, "Hnas", rounds=1)
    ui.push("entrant 2", "rename")
    ui.type("Hans")
    ui.keys("return")
    ui.wait()
    assert (entrants(organiser), ui.shell.dialogs) == (["Hans"], [])


def test_an_entry_is_given_to_a_member_to_someone_new_or_to_another_entrant(ui):
    organiser = at_the_desk(ui, "Bo", "Di", rounds=1)
    ui.push("entrant 2", "other")
    pick(ui, "zen")
    ui.wait()
    assert organiser.tournament.names == {2: "Zenobia Kjær", 3: "Di"}
    ui.push("entrant 2", "other")
    ui.type("Carl")
    ui.push("new")
    ui.wait()
    ui.push("entrant 2", "other")
    pick(ui, "Di")
    ui.push("yes")
    assert (members(ui), organiser.tournament.names) == (
        ["Bo", "Zenobia Kjær", "Cy"],
        {2: "Di", 3: "Carl"},
    )


@pytest.mark.parametrize(
    ("answer", "name"), [("same", "Zenobia Kjær"), ("another", "Zenobia Kjaer")]
)
def test_the_desk_asks_about_a_listed_name_like_a_members(ui, answer, name):
    organiser = at_the_desk(ui, "Zenobia Kjaer", "Bo", rounds=1)
    assert "Is Zenobia Kjaer the same as Zenobia Kjær?" in ui.text
    ui.push(f"{answer} 4 2")
    ui.wait()
    assert (entrants(organiser), bool(ui.control("start"))) == (["Bo", name], True)


def test_a_double_click_answers_one_question_and_the_rest_wait_under_your_club(ui):
    organiser = at_the_desk(ui, "Zenobia", "Bo Holm", rounds=1)
    place = ui.control("same 4 2").box.centre
    ui.click(place)
    ui.wait(0.25)
    ui.press(place, clicks=2)
    ui.release(place)
    ui.wait()
    assert entrants(organiser) == ["Bo Holm", "Zenobia Kjær"]
    ui.go.menu()
    ui.wait()
    ui.push("club")
    ui.wait()
    assert "Is Bo Holm the same as Bo?" in ui.text
    ui.push("another 5 1")
    assert (members(ui), "the same as" in ui.text) == (["Bo", "Zenobia Kjær", "Cy"], False)


def test_the_organiser_picks_her_name_on_the_list(ui):
    organiser = at_the_desk(ui, "Inge Sørensen", "Bo", rounds=1)
    ui.world.join("Bo", organiser.code, device="Bo")
    ui.push("play")
    pick(ui, "inge")
    ui.wait()
    assert (entrants(organiser), organiser.seat.name) == (["Bo", "Inge Sørensen"], "Inge Sørensen")
    assert "All who race next are here." in ui.text
    assert ui.profile.preferences.name == "Inge Sørensen"  # so that next week she need not


def test_a_new_device_is_shown_until_the_organiser_vouches_for_it(ui):
    organiser = at_the_desk(ui, "Bo", "Cy", rounds=1)
    for name in ("Bo", "Cy"):
        ui.world.join(name, organiser.code, device="Cy")
    ui.wait()
    assert "On a new device: Bo" in ui.text
    ui.push("entrant 2", "trust")
    ui.wait()
    assert "new device" not in ui.text


def test_a_list_of_one_says_no_yes(ui):
    organiser = at_the_desk(ui, "Bo", "Cy", approval=True, rounds=1)
    stranger = ui.world.join("Bo", organiser.code)
    ui.push("entrants")
    ui.type("Bo")
    ui.keys("return")
    ui.wait()
    assert stranger.seat.asks_to_enter


def test_an_own_link_is_shown_copied_and_replaced(ui):
    def link():
        ui.wait()
        ui.push("copy")
        (code,) = (widget for widget in ui.shell.widgets if isinstance(widget, QrCode))
        assert code.link == pygame.scrap.get_text()
        return code.link.removeprefix("http://192.168.1.5:8808")

    ui.push("club")
    ui.wait()
    ui.choose("tab", "members")
    ui.push("member 1", "own link")
    first = link()
    assert (ui.world.get(first).status, "knows 1 device." in ui.text) == (200, True)
    ui.push("forget", "yes")
    assert (ui.world.get(link()).status, ui.world.get(first).status) == (200, 404)
    assert "knows 0 devices." in ui.text


def test_a_removed_name_goes_from_the_laptops_own_races_of_the_club(ui):
    world, name = ui.world, "Zenobia Kjær"
    organiser = at_the_desk(ui, "Inge", name, rounds=1)
    organiser.ask(SetPlan(Plan(f"For {name}", rounds=1)))
    world.play_round(organiser, [world.join(name, organiser.code), organiser])
    ui.wait(5)
    ((path, race),) = ui.profile.library.recent()
    ui.profile.save(Solitaire(Game.begin(race.opening), race.deal, rivals=race.players))
    assert [rivalry.name for rivalry in ui.profile.rivals.all()] == [name]
    ui.push("organise", "close room", "yes")
    ui.wait(1)
    ui.choose("tab", "members")
    ui.push("member 2", "remove", "yes")
    ui.wait()
    with ui.profile.database.transaction() as db:
        assert "zenob" not in (bytes_in(data_folder()) + rows_of(db)).lower()
    assert read_race(path).title == "For N.N."
    assert [attempt.name for attempt in read_race(path).players] == ["Inge", "N.N."]
    assert [rival.name for rival in ui.profile.game_in_progress().rivals] == ["Inge", "N.N."]
