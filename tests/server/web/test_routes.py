import re
from urllib.parse import urljoin

import pytest

from eightoff.server.web.routes import ROUTES
from tests.scenarios.world import World


@pytest.fixture
def world():
    return World(wrong_codes=3)


@pytest.mark.parametrize("route", [route for route in ROUTES if "CODE" in route])
def test_a_rooms_pages_need_its_code(world, route):
    club, friends = world.join("Org", tournament=True).code, world.join("Ann").code
    among_friends = {"/CODE": 302, "/CODE/play": 200, "/CODE/qr.svg": 200}.get(route, 404)
    codes = (club, club.lower(), friends, "XXXXX", "XXXX", "XXXXXX", club)
    statuses = [world.get(route.replace("CODE", code)).status for code in codes]
    assert statuses == [200, 200, among_friends, 404, 404, 404, 429]


def test_the_seat_allows_nothing_inline_and_nothing_from_elsewhere(world):
    page = world.get(f"/{world.join('Ann').code}/play")
    assert set(re.findall(r"'.*?'|\S+:|\*", page.policy)) == {"'none'", "'self'", "data:"}
    assert not re.search(rb"<script[^>]*>[^<]|style=| on\w+=|//", page.body)


def test_a_hall_full_of_phones_behind_one_address_gets_every_file():
    world = World()
    path = f"/{world.join('Ann').code}/play"
    linked = re.findall(r'(?:href|src)="(\.\..*?)"', world.get(path).body.decode())
    paths = [path, *(urljoin(path, one) for one in linked)]
    assert {world.get(one).status for one in paths * 100} == {200}


@pytest.mark.parametrize("ending", ["", "/"])
def test_a_pages_files_are_kept_for_as_long_as_they_are_the_same(world, ending):
    path = f"/{world.join('Org', tournament=True).code}{ending}"
    script = urljoin(path, re.search(r'src="(.*?)"', world.get(path).body.decode())[1])
    assert "immutable" in world.get(script).cache
    assert world.get(re.sub(r"static/\w+", "static/older", script)).cache == "no-store"


@pytest.mark.parametrize("path", ["/nothing", "/static/1/../../assets.py", "/static/1/common"])
def test_no_other_path_is_served(world, path):
    assert world.get(path).status == 404
