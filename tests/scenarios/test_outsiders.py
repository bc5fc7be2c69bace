"""A server that a window started, once it is open to the world."""

import pytest

from eightoff.shared.protocol.messages import OpenUp, Reach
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
    assert ann.reach == bo.reach == Reach("address", URL)
    ann.ask(OpenUp(KEY, "home"))
    assert bo.reach == Reach()


def test_only_the_owner_opens_or_closes_it(world, ann):
    (bo := world.join("Bo", ann.code)).ask(OpenUp("a guess", "home"))
    (club := World().join("Cy")).ask(OpenUp("", "router"))
    assert [one.refusals[0].code for one in (bo, club)] == ["not_the_owner"] * 2
    assert (ann.reach.url, "open_up" in club.offers) == (URL, False)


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


def test_outsiders_have_few_guesses_each_and_together(world, ann):
    def guesses(addresses):
        return [world.get("/XXXXX/play", address).status for address in addresses].count(404)

    bo = world.join("Bo", ann.code, address=FAR_AWAY)
    assert guesses([FAR_AWAY] * 50) == 12
    assert guesses(f"address {n}" for n in range(500)) == 120 - 12
    assert world.join("Eve", ann.code, address="new").ending.code == "too_many_wrong_codes"
    bo.link.cut()
    bo.connect()
    world.wait()
    assert bo.status == "online"
