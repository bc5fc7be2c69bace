import webbrowser
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from eightoff.client.network.invites import Invite
from eightoff.client.ui.screens.room import visit
from eightoff.client.ui.screens.room.elsewhere import status
from eightoff.client.ui.system import clipboard
from eightoff.shared.protocol.messages import PublicAddress
from eightoff.shared.system.folders import APPROVAL_FILE, TUNNEL_FILE
from tests.client.driver import Driver
from tests.qr_codes import scanned
from tests.scenarios.world import World


@pytest.fixture
def host(monkeypatch):
    """At its own computer's server."""
    monkeypatch.setattr(visit, "owner_key", lambda: "key")
    (ui := Driver(monkeypatch, world=World(owner_key="key"))).host()
    ui.go.visit.ticket = replace(ui.go.visit.ticket, hosted=True)
    ui.wait()
    yield ui
    ui.app.close()


@pytest.mark.parametrize("tournament", [False, True])
def test_the_link_is_shown_scanned_and_copied(ui, tmp_path, monkeypatch, tournament):
    link = f"http://club.example:8808/{ui.host(tournament=tournament).code}/play"
    monkeypatch.setattr(clipboard, "copy", (copied := []).append)
    ui.push("copy")
    assert (link in ui.text, copied) == (True, [link])
    for clicks in ([], ["invite"]):
        ui.push(*clicks)
        ui.save_picture(tmp_path / "window.png")
        assert scanned(tmp_path / "window.png") == link


def test_a_tunnels_address_becomes_the_link_and_the_old_one_can_still_be_had(host):
    code = host.go.visit.session.code
    host.push("elsewhere", "tunnel")
    host.type("not an address")
    host.push("use")
    assert "is not a web address" in host.text
    host.push("url")
    host.keys("ctrl+a")
    host.type("Cards.example/")
    host.keys("return")
    host.wait()
    host.keys("escape")
    assert f"https://cards.example/{code}/play" in host.text
    assert host.profile.preferences.public_url == "https://cards.example"
    host.push("invite", "address", "address 1")
    assert f"http://club.example:8808/{code}/play" in host.text


def test_a_link_is_withdrawn_when_the_router_stops_lending(host):
    host.push("elsewhere", "router")
    host.wait()
    assert "Asking the router…" in host.text
    for public_address, said in {
        PublicAddress("router", "http://192.88.99.1:8808"): "The router said yes",
        PublicAddress("router", problem="refused"): "The router said no.",
    }.items():
        host.world.perform(host.world.hub.set_public_address(public_address))
        host.wait()
        assert (said in host.text, "192.88.99.1" in host.text) == (True, bool(public_address.url))


def test_a_tunnel_is_told_the_port_that_is_its_own(host, home):
    (home / "server").mkdir(parents=True, exist_ok=True)
    (home / "server" / TUNNEL_FILE).write_text("http://127.0.0.1:8818")
    host.push("elsewhere", "tunnel")
    assert "Have it lead to http://127.0.0.1:8818." in host.text


def report(host, *fields, **more):
    host.world.perform(host.world.hub.set_public_address(PublicAddress(*fields, **more)))
    host.wait()


def test_enter_leads_from_a_router_that_says_no_to_a_link_from_tailscale(host, home, monkeypatch):
    done, approval = [], "https://login.tailscale.com/f/funnel?node=n1"
    monkeypatch.setattr(webbrowser, "open", lambda url: done.append(url) or True)
    monkeypatch.setattr(clipboard, "copy", done.append)
    (home / "server").mkdir(parents=True, exist_ok=True)
    (home / "server" / APPROVAL_FILE).write_text(approval)
    host.push("elsewhere")
    host.keys("return")
    host.wait()
    report(host, "router", problem="behind_another")
    host.keys("return")
    host.wait()
    assert host.world.hub.access.public_address == PublicAddress("funnel")
    for problem in ("missing", "needs_approval", "needs_operator"):
        report(host, "funnel", problem=problem)
        host.keys("return")
    report(host, "funnel", "https://ann.example")
    host.keys("return")
    assert done == [
        "https://tailscale.com/download",
        approval,
        "sudo tailscale set --operator=$USER",
        f"https://ann.example/{host.go.visit.session.code}/play",
    ]
    host.push("home")
    host.wait()
    assert "ann.example" not in host.text


@pytest.mark.parametrize(("platform", "said"), [("win32", "icon"), ("linux", "sudo tailscale up")])
def test_logging_in_is_explained_for_the_hosts_system(host, monkeypatch, platform, said):
    monkeypatch.setattr(status, "sys", SimpleNamespace(platform=platform))
    host.push("elsewhere")
    report(host, "funnel", problem="logged_out")
    assert said in host.text


def test_the_lobby_says_whom_the_link_is_for_and_when_that_changes(host):
    visit = host.go.visit
    visit.ticket = replace(visit.ticket, shared_as=[Invite("192.168.1.5", 8808, "")])
    report(host, "funnel", problem="waiting")
    assert "Friends on your Wi-Fi" in host.text
    report(host, "funnel", "https://ann.example")
    assert "There is a new link" in host.text
    assert "Friends on your Wi-Fi" not in host.text
    report(host, "funnel", problem="off")
    assert "cannot get in just now" in host.text
    assert "ann.example" not in host.text
