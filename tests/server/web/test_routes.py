import re
from urllib.parse import urljoin

import pytest

from eightoff.server.web.routes import ROUTES
from tests.scenarios.world import World


@pytest.fixture
def world():
    return World(wrong_codes=3)


@pytest.mark.parametrize("route", [route for route in ROUTES if "CODE" in route])
def test_a_rooms_pages_need_a_tournaments_code(world, route):
    club, friends = world.join("Org", tournament=True).code, world.join("Ann").code
    codes = (club, club.lower(), friends, "XXXXX", "XXXXX", club)
    statuses = [world.get(route.replace("CODE", code)).status for code in codes]
    assert statuses == [200, 200, 404, 404, 404, 429]


@pytest.mark.parametrize("ending", ["", "/"])
def test_a_pages_files_are_kept_for_as_long_as_they_are_the_same(world, ending):
    path = f"/{world.join('Org', tournament=True).code}{ending}"
    script = urljoin(path, re.search(r'src="(.*?)"', world.get(path).body.decode())[1])
    assert "immutable" in world.get(script).cache
    assert world.get(re.sub(r"static/\w+", "static/older", script)).cache == "no-store"


@pytest.mark.parametrize("path", ["/nothing", "/static/1/../../assets.py", "/static/1/common"])
def test_no_other_path_is_served(world, path):
    assert world.get(path).status == 404
