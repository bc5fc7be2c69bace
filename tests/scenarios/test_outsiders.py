"""Tunnels, proxies and strangers."""

from contextlib import suppress

import pytest

from eightoff.server.core.limits import Limits
from eightoff.server.rooms.access import AccessPolicy, ConnectionInfo
from eightoff.server.rooms.admission import Admission
from eightoff.shared.protocol.messages import OpenUp, PublicAddress, Welcome
from eightoff.shared.protocol.refusals import RefusedError
from tests.scenarios.world import World

KEY, URL = "the owner's key", "https://cards.example"
FAR_AWAY = "192.88.99.1"  # a name in memory; nothing connects to it


@pytest.fixture
def world():
    return World(owner_key=KEY)


@pytest.fixture
def ann(world):
    (ann := world.join("Ann")).ask(OpenUp(KEY, "address", "cards.example/"))
    return ann


def test_everyone_is_told_the_address_until_it_is_closed(world, ann):
    bo = world.join("Bo", ann.code, address=FAR_AWAY)
    assert ann.public_address == bo.public_address == PublicAddress("address", URL)
    ann.ask(OpenUp(KEY, "home"))
    assert bo.public_address == PublicAddress()


def test_only_the_owner_opens_or_closes_it(world, ann):
    (bo := world.join("Bo", ann.code)).ask(OpenUp("a guess", "home"))
    (club := World().join("Cy")).ask(OpenUp("", "router"))
    assert [one.refusals[0].code for one in (bo, club)] == ["not_the_owner"] * 2
    assert (ann.public_address.url, "open_up" in club.heard(Welcome)[0].offers) == (URL, False)


@pytest.mark.parametrize("address", [FAR_AWAY, "127.0.0.1"])  # a tunnel's visitors have the last
def test_outsiders_make_no_rooms_and_see_no_metrics(world, ann, address):
    assert world.join("Eve", address=address).ending.code == "not_the_owner"
    assert world.get("/metrics", address).status == 404
    assert world.get(f"/{ann.code}/play", address).status == 200
    assert world.join("Ann", address=address, owner_key=KEY).room


def test_at_home_only_those_from_the_internet_are_outsiders(world):
    assert world.join("Eve", address=FAR_AWAY).ending.code == "not_the_owner"
    assert world.get("/metrics", "192.168.1.7").status == 200
    assert world.join("Bo", address="192.168.1.7").room


def guesses(world, connection_infos):
    """How many were answered at once."""
    return [world.get("/XXXXX/play", one).status for one in connection_infos].count(404)


def through(tunnel_port=False, claiming=None):
    return ConnectionInfo("127.0.0.1", True, at_tunnel_port=tunnel_port, forwarded_for=claiming)


def forged(count, **how):
    return [through(claiming=f"198.51.{n // 200}.{n % 200}", **how) for n in range(count)]


def test_an_outsider_has_few_guesses(world, ann):
    bo = world.join("Bo", ann.code, address=FAR_AWAY)
    assert guesses(world, [FAR_AWAY] * 50) == 12
    bo.link.cut()
    bo.connect()
    world.wait()
    assert bo.status == "online"


def test_one_home_with_ipv6_is_one_outsider(world, ann):
    assert guesses(world, [f"2600::{n}" for n in range(1, 50)]) == 12


@pytest.mark.parametrize("guessers", [forged(500, tunnel_port=True), [through(True)] * 500])
def test_too_many_guesses_from_outside_are_slowed_and_shut_nobody_out(world, ann, guessers):
    assert guesses(world, guessers) == 120
    assert world.get(f"/{ann.code}/play", through(True)).status == 200
    assert world.join("Bo", ann.code, address=through(True)).status == "online"
    assert world.join("Eve", "XXXXX", address=through(True)).ending.code == "too_many_wrong_codes"
    outside, at_home = world.visitor(through(True)), world.visitor("192.168.1.7")
    assert [world.hub.admission.pause_for(one, world.now) for one in (outside, at_home)] == [0.5, 0]
    world.wait(61)
    assert (world.hub.admission.pause_for(outside, world.now), guesses(world, [through(True)])) == (
        0,
        1,
    )


def test_the_home_network_stays_at_home_while_the_way_is_open(world, ann):
    assert world.join("Bo", address="192.168.1.7").room
    world.hub.access.router = "192.168.1.1"  # one that hides whom it lets in
    assert world.join("Eve", address="192.168.1.1").ending.code == "not_the_owner"


@pytest.mark.parametrize("claim", [None, "192.168.1.7", "127.0.0.1"])
def test_a_tunnel_that_runs_on_is_not_this_network(world, ann, claim):
    assert world.hub.access.lets_in(through(tunnel_port=True))
    ann.ask(OpenUp(KEY, "home"))
    assert not world.hub.access.lets_in(through(tunnel_port=True))
    assert world.join("Eve", address=through(claiming=claim)).ending.code == "not_the_owner"
    assert world.get("/metrics", through(claiming=claim)).status == 404
    assert guesses(world, forged(500)) == 120


def test_nor_is_one_that_the_server_was_never_told_of(world):
    assert world.get("/metrics", through()).status == 200
    assert world.get("/metrics", through(claiming="192.168.1.7")).status == 404


@pytest.fixture
def proxied():
    """As with `--public-url` alone."""
    world = World()
    world.hub.access.open_as(PublicAddress("address", URL))
    return world


@pytest.mark.parametrize("says_who", [True, False])
def test_one_visitor_of_a_proxy_keeps_no_other_out(proxied, says_who):
    code = proxied.join("Olga", tournament=True).code
    eve, *others = forged(11) if says_who else [through()] * 11
    assert guesses(proxied, [eve] * 1000) == 120
    for number, other in enumerate(others):
        assert proxied.get(f"/{code}/state.json", other).status == 200
        assert proxied.join(f"Guest {number}", code, address=other).status == "online"
        assert proxied.get("/metrics", other).status == 404
    assert guesses(proxied, others) == (10 if says_who else 0)


def test_nor_does_one_of_a_crowd_use_up_the_others_rooms():
    world = World(rooms_per_address=1)
    assert all(world.join("Ann", address=through(claiming="")).room for _ in range(3))


def test_only_the_proxy_is_believed(proxied):
    claims = [ConnectionInfo(FAR_AWAY, forwarded_for=f"198.51.100.{n}") for n in range(200)]
    assert guesses(proxied, claims) == 120


@pytest.mark.parametrize(
    ("address", "limits", "admitted"),
    [
        (FAR_AWAY, [], 1200),
        (through(claiming=FAR_AWAY), [], 1300),  # an unknown proxy's visitors are a crowd
        ("127.0.0.1", [], 1300),
        ("127.0.0.1", ["connections_per_address=5"], 5),
    ],
)
def test_an_address_has_the_connections_that_a_full_hall_needs(address, limits, admitted):
    admission = Admission(Limits().changed(limits), AccessPolicy())
    visitor = World().visitor(address)
    for connection in range(1300):
        with suppress(RefusedError):
            admission.admit(connection, visitor)
    assert len(admission.visitors) == admitted
    assert 2 * 2 * Limits().players_per_room < 1200  # watchers too, and each just reconnecting
