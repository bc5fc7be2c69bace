"""The installed server and window, with a stand-in for Tailscale."""

from contextlib import closing
from functools import partial
from http.client import HTTPSConnection

import pytest

from eightoff.client.network.hosting import ensure_server
from eightoff.client.network.invites import parse_invite
from eightoff.server.runtime.transport.funnel import funnel as funnel_module
from eightoff.shared.protocol.messages import OpenUp, PublicAddress
from eightoff.shared.solver.solving import solve
from eightoff.shared.system.folders import ADDRESS_FILE, APPROVAL_FILE, TUNNEL_FILE
from tests.browser import chromium
from tests.e2e.friend import Friend
from tests.e2e.funnel.tailnet import APPROVAL_LINK, NAME, RELAY, RENAMED, Tailnet, serving
from tests.e2e.processes import wait_for
from tests.e2e.seat.browsers.chromium import Chromium
from tests.e2e.window import Window
from tests.support import PATIENCE

URL = f"https://{NAME}"
OPEN = PublicAddress("funnel", URL)


@pytest.fixture
def new_tailnet(tmp_path, monkeypatch):
    """To be called in the test, since a fixture is also made outside the namespace."""
    return partial(Tailnet, tmp_path, monkeypatch)


class Host(Friend):
    def __init__(self, server):
        self.server = server
        super().__init__("Ann", parse_invite(server.url), owner_key=self.key)

    @property
    def key(self):
        return (self.server.data / ADDRESS_FILE).read_text().split()[-1]

    def choose(self, way, url=""):
        self.ask(OpenUp(self.key, way, url))
        self.sees(lambda: self.public_address.way == way)

    def is_told(self, public_address):
        self.sees(lambda: self.public_address == public_address)

    def hears_of(self, problem):
        self.is_told(PublicAddress("funnel", problem=problem))


def host_with_a_funnel(processes, *flags):
    host = Host(processes.server("--personal", *flags))
    host.choose("funnel")
    return host


def from_outside(path, port=443):
    with closing(HTTPSConnection(RELAY, port, timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers={"Host": NAME})
        return connection.getresponse().status


@pytest.mark.usefixtures("desktop")
def test_from_the_window_to_a_phone_elsewhere_and_back(processes, new_tailnet, home):
    tailnet = new_tailnet()
    # The window's own would stay after the test, for as long as it keeps Bo's seat.
    processes.server("--personal", data=home / "server")
    window = Window(processes, "host")
    window.shows("Lobby 127.0.0.1")
    assert tailnet.commands == 0
    window.keys("Tab", "Tab", "Return", "Tab", "Return")
    code = window.shows(rf"Lobby \S*{NAME}\S*/(\w+)")[1]
    with chromium() as browser, closing(Chromium(browser, ignore_https_errors=True)) as phone:
        phone.open(f"{URL}/{code}/play").join("Bo")
        phone.press("Invite")
        phone.shows(f"{URL}/{code}/play")
        window.keys("Tab", "Return")  # from Copy link to Only this network
        window.shows("Lobby 127.0.0.1")
        wait_for(lambda: not tailnet.foreground, "the funnel to end")
    window.keys("ctrl+q")
    assert (tailnet.commands, tailnet.unexpected) == (1, [])


def test_the_host_is_led_through_each_thing_that_is_missing(processes, new_tailnet, monkeypatch):
    tailnet = new_tailnet()
    monkeypatch.setenv("EIGHTOFF_TAILSCALE", str(tailnet.program))
    hidden = tailnet.program.rename(tailnet.program.with_name("not yet"))
    tailnet.stop()
    tailnet.state, tailnet.name_is_known = "NeedsLogin", False
    tailnet.approval = {"link": APPROVAL_LINK, "waits": True}
    tailnet.refusal = "sending serve config: Access denied: serve config denied"
    host = host_with_a_funnel(processes)
    host.hears_of("missing")
    hidden.rename(tailnet.program)
    host.hears_of("off")
    tailnet.start()
    host.hears_of("logged_out")
    tailnet.state = "Stopped"
    host.hears_of("off")
    tailnet.state = "Running"
    host.hears_of("needs_approval")
    assert (host.server.data / APPROVAL_FILE).read_text() == APPROVAL_LINK
    tailnet.approval = None
    host.hears_of("needs_operator")
    tailnet.refusal = "Unable to turn on Funnel while shields-up is enabled"
    host.hears_of("failed")
    tailnet.refusal = ""
    host.hears_of("waiting")  # although it already answers on this computer
    tailnet.name_is_known = True
    host.is_told(OPEN)
    assert "shields-up" in host.server.complaints
    assert tailnet.unexpected == []


def test_an_approval_that_the_command_does_not_wait_for(processes, new_tailnet):
    tailnet = new_tailnet()
    tailnet.approval = {"link": "https://login.tailscale.com.example/f/funnel", "waits": False}
    host = host_with_a_funnel(processes)
    host.hears_of("failed")
    assert not (host.server.data / APPROVAL_FILE).exists()
    tailnet.approval = {"link": APPROVAL_LINK, "waits": False}
    host.hears_of("needs_approval")
    tailnet.approval = None
    host.is_told(OPEN)


def test_no_link_is_given_while_another_server_answers(processes, new_tailnet):
    tailnet, other = new_tailnet(), Host(processes.server("--personal"))
    other.choose("address", "https://cards.example")
    tailnet.relay_leads_to = (other.server.data / TUNNEL_FILE).read_text()
    host = host_with_a_funnel(processes)
    host.hears_of("waiting")
    assert from_outside("/.well-known/eightoff") == 200
    tailnet.relay_leads_to = None
    host.is_told(OPEN)


def test_with_no_resolver_the_link_is_given_with_a_doubt_unless_offline(processes, new_tailnet):
    tailnet = new_tailnet()
    tailnet.resolver_answers = tailnet.online = False
    host = host_with_a_funnel(processes)
    host.hears_of("waiting")
    tailnet.online = True
    host.is_told(PublicAddress("funnel", URL, "unchecked"))


@pytest.mark.parametrize("limit", ["NAME_SECONDS", "START_SECONDS"])
@pytest.mark.slow
def test_a_wait_that_goes_on_too_long_is_told_as_a_fault(new_tailnet, tmp_path, monkeypatch, limit):
    tailnet = new_tailnet()
    monkeypatch.setattr(funnel_module, limit, 0)
    if limit == "START_SECONDS":
        tailnet.approval, problem = {"link": "", "waits": True}, "failed"
    else:
        tailnet.name_is_known, problem = False, "no_answer"
    with closing(funnel_module.Funnel("http://127.0.0.1:8818", tmp_path)) as opening:
        wait_for(lambda: opening.public_address.problem == problem, problem)
    wait_for(lambda: not tailnet.foreground, "the funnel to end")


def test_what_the_host_shares_already_is_left_alone(processes, new_tailnet):
    tailnet = new_tailnet()
    private = serving(443, "http://127.0.0.1:3000", public=False)
    tailnet.background = dict(private)
    theirs = {str(port): serving(port, "http://127.0.0.1:3001") for port in (8443, 10000)}
    tailnet.foreground |= theirs
    host = host_with_a_funnel(processes)
    host.hears_of("ports_taken")
    del tailnet.foreground["10000"], theirs["10000"]
    host.is_told(PublicAddress("funnel", f"{URL}:10000"))
    assert from_outside(f"/{host.code}/play", 10000) == 200

    del tailnet.foreground["8443"]
    host.server.kill()
    host.sees(lambda: host.status == "reconnecting" and not tailnet.foreground)
    host.server = processes.server("--personal", port=host.server.port, data=host.server.data)
    host.sees(lambda: host.status == "online" and tailnet.foreground)
    host.is_told(PublicAddress("funnel", f"{URL}:10000"))  # as the friends' links have it
    host.choose("home")
    wait_for(lambda: not tailnet.foreground, "the funnel to end")
    assert (tailnet.background, tailnet.unexpected) == (private, [])


def test_a_funnel_that_the_host_has_led_here_by_hand_is_used(processes, new_tailnet):
    tailnet, host = new_tailnet(), Host(processes.server("--personal"))
    tailnet.background = serving(443, (host.server.data / TUNNEL_FILE).read_text())
    host.choose("funnel")
    host.is_told(OPEN)
    host.choose("home")
    with pytest.raises(ConnectionError):
        from_outside(f"/{host.code}/play")
    assert (tailnet.commands, tailnet.unexpected) == (0, [])


def test_it_ends_with_a_killed_server_and_returns_with_the_next(processes, new_tailnet):
    tailnet, host = new_tailnet(), host_with_a_funnel(processes)
    host.is_told(OPEN)
    with closing(Friend("Bo", parse_invite(f"wss://{RELAY}/{host.code}"))) as bo:
        host.start(deal=617)
        bo.sees(lambda: bo.game)
        moves = solve(bo.game.start).moves
        bo.play(moves[:2])
        host.sees_moves("Bo", 2)
        host.server.kill()
        bo.sees(lambda: bo.status == "reconnecting" and not tailnet.foreground)
        host.server = processes.server("--personal", port=host.server.port, data=host.server.data)
        bo.sees(lambda: bo.status == "online" and bo.public_address == OPEN)
        bo.play(moves[2:4])
        host.sees_moves("Bo", 4)


@pytest.mark.parametrize("ending", ["another way", "last room", "server"])
def test_it_ends_when_it_is_no_longer_wanted(processes, new_tailnet, ending):
    tailnet, host = new_tailnet(), host_with_a_funnel(processes)
    host.is_told(OPEN)
    host.choose("funnel")  # again, which changes nothing
    assert from_outside(f"/{host.code}/play") == 200
    if ending == "another way":
        host.choose("address", "https://cards.example")
    elif ending == "last room":
        host.close()
    else:
        host.server.terminate()
        assert host.server.wait(PATIENCE) == 0
    wait_for(lambda: not tailnet.foreground, "the funnel to end")
    assert tailnet.commands == 1


def test_it_follows_tailscale_through_a_restart_and_a_new_name(processes, new_tailnet):
    tailnet, host = new_tailnet(), host_with_a_funnel(processes)
    host.is_told(OPEN)
    tailnet.stop()
    host.hears_of("off")
    tailnet.name_is_known = False
    tailnet.start()
    host.hears_of("waiting")
    tailnet.name, tailnet.name_is_known = RENAMED, True
    host.is_told(PublicAddress("funnel", f"https://{RENAMED}"))
    assert len(tailnet.foreground) == 1


def test_its_visitors_are_outsiders_who_are_told_apart(processes, new_tailnet):
    tailnet, host = new_tailnet(), host_with_a_funnel(processes, "--limit", "wrong_codes=2")
    host.is_told(OPEN)
    assert from_outside("/metrics") == 404
    assert from_outside("/XXXXX/play") == 404
    assert from_outside(f"/{host.code}/play") == 429
    tailnet.visitor = "198.51.100.8"
    assert from_outside(f"/{host.code}/play") == 200


def test_a_plain_server_has_the_same_address_at_each_start(processes, new_tailnet):
    tailnet, data = new_tailnet(), None
    for _ in range(2):
        server = processes.server("--funnel", data=data)
        server.says(f"Public address: {URL}\n")
        with closing(Friend("Bo", parse_invite(f"wss://{RELAY}"))) as bo:
            bo.sees(lambda bo=bo: bo.public_address == OPEN)
        assert from_outside("/metrics") == 404
        server.terminate()
        wait_for(lambda: not tailnet.foreground, "the funnel to end")
        assert server.wait(PATIENCE) == 0
        data = server.data


def test_a_tournament_from_the_command_line_prints_its_links_again(processes, new_tailnet):
    new_tailnet()
    server = processes.server("tournament", "--funnel", "--no-announce")
    assert from_outside(server.says(rf"Players' link: {URL}(\S+)")[1]) == 200


def test_a_clubs_computer_keeps_its_address_with_no_room_open(processes, new_tailnet, home):
    tailnet = new_tailnet()
    server = processes.server("--funnel", "--personal", data=home / "server")
    server.says(f"Public address: {URL}\n")
    assert ensure_server().pages_url == URL  # the window finds it, and starts no other
    with closing(Host(server)) as host:
        host.is_told(OPEN)
    wait_for(lambda: from_outside(f"/{host.code}/play") == 404, "the room to close")
    with closing(Host(server)) as next_week:
        next_week.is_told(OPEN)
    assert tailnet.commands == 1
