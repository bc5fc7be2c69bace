"""Checking in by picking one's name, and passing the computer on."""

import pytest

from eightoff.client.play.check_in import ExpectedNames
from eightoff.server.events.tournament import check_in
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.club_messages import RemoveMember
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import ClubWorld

NAMES = ("Åse Holm", "Bo", "Bodil", "Cy", "Søren Kjærgaard-Holm", "Ulla")
LONG = "Åse Margrethe Østergaard-Christiansen"


@pytest.fixture
def ui(open_window):
    return open_window(world=ClubWorld(), name="")


def offered(ui):
    return [c.id.removeprefix("pick ") for c in ui.shell.controls if c.id.startswith("pick ")]


def seat_after(ui, *pushes):
    ui.push(*pushes)
    ui.wait()
    return ui.go.visit.session.seat


@pytest.mark.parametrize(
    ("typed", "found", "meant"),
    [
        ("", NAMES, ""),
        ("bo", ("Bo", "Bodil"), "Bo"),
        ("holm", ("Åse Holm", "Søren Kjærgaard-Holm"), ""),
        ("kjaergard so", ("Søren Kjærgaard-Holm",), ""),
        ("Aaseholm", ("Åse Holm",), ""),
        (" Dil ", (), "Dil"),
    ],
)
def test_what_a_typed_name_finds(typed, found, meant):
    expected = ExpectedNames(messages.CheckInList(names=NAMES))
    assert tuple(choice.name for choice in expected.found(typed)) == found
    assert expected.meant(typed) == meant


def test_a_name_is_picked_and_next_week_offered_first_with_no_need_of_approval(ui):
    first = ui.world.set_up(*NAMES, approval=True)
    ui.join(first.code)
    assert sorted(offered(ui)) == sorted(NAMES)
    assert seat_after(ui, "pick Ulla").asks_to_enter
    first.ask(messages.Enter(("Ulla",)))
    ui.go.menu()
    ui.wait()
    ui.join(ui.world.set_up(*NAMES, approval=True).code)
    assert offered(ui)[0] == "Ulla"
    ui.keys("return")
    assert (seat_after(ui).name, seat_after(ui).asks_to_enter) == ("Ulla", False)


def test_each_club_gets_a_secret_of_its_own_and_other_rooms_none(ui):
    one, other, none = map(ui.profile.device_for, ("a", "b", ""))
    assert (one == other, none) == (False, "")


def test_the_last_of_255_is_found_by_search_and_by_the_arrows(ui):
    organiser = ui.world.set_up()
    for hundreds in range(0, 255, 51):
        organiser.ask(messages.Enter(tuple(f"{LONG[:36]} {hundreds + n:03}" for n in range(51))))
    ui.join(organiser.code)
    ui.keys("down " * 8)
    assert ui.app.router.focused.id.startswith("pick ")
    ui.push("name")
    ui.type("254")
    assert seat_after(ui, f"pick {LONG[:36]} 254").name.endswith("254")


def test_a_name_that_is_taken_keeps_its_place_and_a_new_one_comes(ui):
    organiser = ui.world.set_up(*NAMES)
    ui.join(organiser.code)
    place = ui.control("pick Ulla").box
    ui.world.join("Bo", organiser.code)
    ui.wait(5)
    assert (ui.control("pick Bo"), ui.control("pick Ulla").box) == (None, place)
    organiser.ask(messages.Enter(("Vera",)))
    ui.wait(5)
    assert ui.control("pick Vera")


def test_a_refusal_brings_the_fresh_list(ui):
    code = ui.world.set_up(*NAMES).code
    ui.join(code)
    ui.world.join("Cy", code)
    ui.push("pick Cy")
    ui.wait(0.75)
    assert "already called Cy" in ui.text
    assert ("Cy" in offered(ui), ui.profile.preferences.name) == (False, "")


@pytest.mark.parametrize(
    ("push", "seated_as"), [("pick Åse Holm", "Åse Holm"), ("go", "Aase Holm")]
)
def test_a_lookalike_picks_or_walks_in(ui, push, seated_as):
    ui.go.join("Aase Holm", f"club.example/{ui.world.set_up(*NAMES).code}").submit()
    ui.wait()
    assert offered(ui) == ["Åse Holm"]
    assert seat_after(ui, push).name == seated_as


def test_an_earlier_name_leads_to_the_listed_one(ui):
    organiser = ui.world.set_up("Bo", "Cy")
    organiser.ask(messages.Correct(Correction("rename", 2, name="Robert")))
    ui.go.join("Bo", f"club.example/{organiser.code}").submit()
    ui.wait(10)  # past the next time that the list is asked for
    assert offered(ui) == ["Robert"]


@pytest.mark.parametrize(("name", "watcher"), [("bo", False), ("Vera", False), ("Bod", True)])
def test_a_name_from_the_command_line_goes_straight_in(ui, name, watcher):
    ui.go.join(name, f"club.example/{ui.world.set_up(*NAMES).code}", "", watcher).submit()
    ui.wait(1)
    seat = seat_after(ui)
    assert (seat.name, seat.watcher) == (name.capitalize(), watcher)


def test_a_server_that_cannot_read_the_first_message_is_called_too_old(ui, monkeypatch):
    def refuse(*_):
        raise RefusedError("bad_message", problem="the first message must be a hello.")

    code = ui.world.set_up(*NAMES).code
    monkeypatch.setattr(check_in, "check_in_list", refuse)
    ui.go.join("Aase Holm", f"club.example/{code}").submit()
    ui.wait()
    assert "too new for this room. Open the link in a browser" in ui.text


def test_a_freed_seat_leads_back_to_the_list(ui):
    organiser = ui.world.set_up(*NAMES)
    ui.join(organiser.code)
    organiser.ask(messages.FreeSeat(seat_after(ui, "pick Bo").player))
    ui.wait()
    assert "You are no longer checked in as Bo." in ui.text
    assert "Last time" not in {getattr(control, "shortcut", "") for control in ui.shell.controls}
    assert seat_after(ui, "pick Bodil").name == ui.profile.preferences.name == "Bodil"


def test_the_computer_is_passed_on_and_stays_its_owners(ui):
    organiser = ui.world.set_up(*NAMES, in_turns=True, heat_size=2)
    due = {organiser.tournament.names[player] for player in organiser.tournament.next.players}
    owner, borrower = min({*NAMES} - due), min(due)
    ui.join(organiser.code)
    seat_after(ui, f"pick {owner}")
    ui.go.back_to_the_list(wrong_name=False)
    ui.wait()
    assert ({*offered(ui)[:2]}, len(offered(ui))) == (due, len(NAMES))
    assert seat_after(ui, f"pick {borrower}").name == borrower
    assert ui.profile.preferences.name == owner


def test_a_closed_room_is_not_asked_again(ui):
    organiser = ui.world.set_up(*NAMES)
    ui.join(organiser.code)
    organiser.ask(messages.Direct("close"))
    ui.wait(5)
    assert "There is no room" in ui.text
    ui.world.hub.room_by_code = lambda *_: pytest.fail("It asked again")
    ui.wait(10, frame=1)


def test_a_corrected_name_is_kept_for_next_time_but_not_a_removed_one(ui):
    ui.world.evening(["Bo", "Cy"])
    organiser, secretary = ui.world.set_up(*NAMES, season="Winter"), ui.world.secretary
    ui.join(organiser.code)
    player = seat_after(ui, "pick Bo").player
    organiser.ask(messages.Correct(Correction("rename", player, name="Bo Holm"), same_person=True))
    assert seat_after(ui).name == ui.profile.preferences.name == "Bo Holm"
    assert secretary.ask(RemoveMember(secretary.member("Bo Holm").id)) is None
    ui.wait()
    assert (ui.go.visit, ui.profile.preferences.name) == (None, "Bo Holm")


@pytest.mark.parametrize("listed", [("Bo",), ()])
def test_typing_finds_a_member_who_is_not_listed_even_if_enter_comes_at_once(ui, listed):
    ui.world.evening(["Lisbeth Holm", "Bo"])
    ui.go.join("Lis", f"club.example/{ui.world.set_up(*listed).code}").submit()
    ui.wait(1.5)
    assert (offered(ui), ui.go.visit) == (["Lisbeth Holm"], None)
    assert seat_after(ui, "pick Lisbeth Holm").name == "Lisbeth Holm"


def test_a_member_picks_their_own_name_beside_a_listed_one_like_it(ui):
    ui.world.evening(["Jan E.", "Bo"])
    ui.join(ui.world.set_up("Jane", "Bo").code)
    ui.type("jan")
    ui.wait(1)
    assert offered(ui) == ["Jane", "Jan E."]
    assert seat_after(ui, "pick Jan E.").name == "Jan E."


def test_a_wrong_name_is_taken_back(ui):
    organiser = ui.world.set_up("Hanne", "Bo", in_turns=True)
    ui.join(organiser.code)
    ui.type("Hanna")
    assert seat_after(ui, "go").name == "Hanna"
    ui.push("not me")
    ui.wait()
    assert (offered(ui), organiser.names) == (["Bo", "Hanne"], ["Olga", "Hanne", "Bo"])
