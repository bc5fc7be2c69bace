"""The window in a room, against a hub in memory."""

from eightoff.client.network.finder import FoundRoom
from eightoff.client.network.invites import Invite
from eightoff.shared.protocol.messages import Remove


def test_a_listed_room_is_joined_by_a_click_or_by_its_code_alone(open_window):
    first = open_window()
    (host,) = first.world.room("Bo")
    second = open_window(world=first.world)
    invite = Invite("10.0.0.5", 8808, host.code)
    first.finder.rooms = second.finder.rooms = [FoundRoom("Bo", invite)]
    first.push("join", f"room {invite}")
    first.wait()
    second.push("join")
    second.type(host.code.lower())
    second.keys("return")
    second.wait()
    assert host.names == ["Bo", "Ann", "Ann 2"]


def test_a_taken_name_can_be_corrected_on_the_spot(ui):
    (host,) = ui.world.room("Bo")
    ui.push("join")
    ui.type(f"club.example {host.code}")
    ui.keys("tab tab")
    ui.type("bo")
    ui.keys("return")
    ui.wait()
    assert "already called Bo" in ui.text
    ui.type("Cy")
    ui.keys("return")
    ui.wait()
    assert host.names == ["Bo", "Cy"]


def test_a_seat_is_offered_again_only_once_its_window_has_closed(open_window):
    first = open_window()
    first.host()
    first.push("start")
    first.wait(4)
    first.keys("1 space 2 space z")
    first.wait()
    assert open_window(world=first.world).control("rejoin") is None
    first.app.close()
    again = open_window(world=first.world)
    again.push("rejoin")
    again.wait()
    assert again.table.game == first.table.game
    assert again.table.game.can_redo


def test_a_seat_that_is_gone_is_explained_and_not_offered_again(open_window):
    first = open_window()
    (host,) = first.world.room("Bo")
    first.join(host.code)
    first.app.close()
    host.ask(Remove(2))
    again = open_window(world=first.world)
    again.push("rejoin")
    again.wait()
    assert "Your seat has been given up" in again.text
    again.keys("escape")
    assert again.control("rejoin") is None


def test_the_new_host_is_told(ui):
    (host,) = ui.world.room("Bo")
    ui.join(host.code)
    host.leave()
    ui.wait()
    assert "You are the host now." in ui.text


def test_leaving_without_a_connection_keeps_the_way_back(ui):
    ui.host().link.cut()
    ui.wait()
    ui.keys("escape")
    assert ui.control("rejoin")


def test_a_token_goes_to_no_other_server_that_has_the_same_code(open_window):
    first = open_window()
    (host,) = first.world.room("Bo")
    first.join(host.code)
    token = first.app.go.visit.ticket.token
    first.app.close()
    for address, same_seat in (("club.example", True), ("elsewhere.example", False)):
        again = open_window(world=first.world)
        again.push("join")
        again.type(f"{address}/{host.code}")
        again.keys("return")
        again.wait()
        assert (again.app.go.visit.ticket.token == token) == same_seat
        again.app.close()
