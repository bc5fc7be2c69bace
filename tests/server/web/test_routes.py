import re
from urllib.parse import urljoin

import pytest

from eightoff.server.web.routes import ROUTES
from tests.scenarios.club import ClubWorld
from tests.scenarios.world import World


@pytest.fixture
def world():
    return World(wrong_codes=3)


@pytest.mark.parametrize("route", [route for route in ROUTES if "CODE" in route])
def test_a_rooms_pages_need_its_code(world, route):
    club, friends = world.join("Org", tournament=True).code, world.join("Ann").code
    among_friends = 200 if route.endswith(("/play", "/check-in.json", "/qr.svg")) else 404
    among_friends = 302 if route == "/CODE" else among_friends
    codes = (club, club.lower(), friends, "XXXXX", "XXXX", "XXXXXX", club)
    statuses = [world.get(route.replace("CODE", code)).status for code in codes]
    assert statuses == [200, 200, among_friends, 404, 404, 404, 429]


def test_the_seat_allows_nothing_inline_and_nothing_from_elsewhere(world):
    page = world.get(f"/{world.join('Ann').code}/play")
    assert set(re.findall(r"'.*?'|\S+:|\*", page.policy)) == {"'none'", "'self'", "data:"}
    assert not re.search(rb"<script[^>]*>[^<]|style=| on\w+=|(src|href)=.[^ ]*//", page.body)


@pytest.mark.parametrize(
    ("host", "allowed"),
    [
        ("10.0.0.5:8808", "ws://10.0.0.5:8808 wss://10.0.0.5:8808"),
        ("cards.example", "ws://cards.example wss://cards.example"),
        ("[::1]:8808", "ws: wss:"),
        ("x; script-src *", "ws: wss:"),
    ],
)
def test_the_seats_policy_names_its_own_websocket(world, host, allowed):
    page = world.get(f"/{world.join('Ann').code}/play", hosts=(host,))
    assert f"; connect-src 'self' {allowed}; " in page.policy


@pytest.mark.parametrize(
    "after", [".", ")", "!", ",", ").", "?!", "%20", "%E2%80%8B", "%C2%A0", "%20Come", "%3E", "…"]
)
def test_a_link_as_a_message_leaves_it_leads_to_its_page(after):
    world = ClubWorld(wrong_codes=1)
    code, link = world.set_up("Ann").code, world.secretary.club.link
    for path in (f"/{code}/play", f"/{code}", link):
        answer = world.get(path + after)
        assert (answer.status, urljoin(f"/under{path}", answer.location)) == (302, f"/under{path}")


@pytest.mark.parametrize(
    "path", ["/https:evil.example.", "//evil.example.", "/%2F%2Fevil.example)"]
)
def test_no_such_link_leads_to_another_site(world, path):
    assert urljoin("http://club/", world.get(path).location).startswith("http://club/")


@pytest.mark.parametrize("after", ["/.", "/)"])
def test_so_does_one_with_a_slash_first(world, after):
    path = f"/{world.join('Ann').code}/play"
    assert urljoin(path + "/x", world.get(path + after).location) == path


def test_a_chat_has_a_title_and_a_description_to_show():
    world = ClubWorld()
    friends, club = world.join("Ann").code, world.set_up(title='"><b>Jul & co').code
    for path, title in {
        f"/{friends}/play": "Eight Off",
        f"/{club}/play": "&quot;&gt;&lt;b&gt;Jul &amp; co",
        f"/{club}": "&quot;&gt;&lt;b&gt;Jul &amp; co",
    }.items():
        shown = dict(
            re.findall(r'property="og:(\w+)" content="(.*?)"', world.get(path).body.decode())
        )
        assert shown["title"] == title
        assert shown["description"].startswith(("Join the race", "Follow the tournament"))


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


@pytest.mark.parametrize(
    ("world", "hosting"), [(World(), "open"), (World(hosting_key="otte-kabale"), "with_key")]
)
def test_the_front_page_says_what_this_is_also_without_scripts(world, hosting):
    page = world.get("/")
    assert (page.status, page.content_type) == (200, "text/html; charset=utf-8")
    assert f'data-hosting="{hosting}"' in page.body.decode()
    assert "<p>Race your friends at solitaire." in page.body.decode()
    assert b"otte-kabale" not in page.body
