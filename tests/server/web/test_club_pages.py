"""The club's pages: as the routes give them, and in real Chromium under a proxy's path."""

import gzip
import json
import re
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from eightoff.server.web.page import DeferredPage, PageRequest, Site
from eightoff.server.web.routes import ROUTES, respond
from eightoff.shared.formats.club import results
from eightoff.shared.protocol import club_messages as orders
from tests.browser import LAN_NAME, stopped_page
from tests.e2e.seat.browsers.chromium import AXE
from tests.entrant_lists import read_entrants
from tests.scenarios.club import ClubWorld
from tests.scenarios.large import long_season

UNDER_THE_LINK = [route.replace("NUMBER", "1") for route in ROUTES if "SECRET" in route]
OF_THE_HOME = ["/club/SECRET/home", "/club/SECRET/qr.svg"]  # which name no member
TWINS = ["Anne-Marie Kjærgaard-Christoffersen d.y.", "Anne-Marie Kjærgaard-Christoffersen d.æ."]
PROJECTORS, PHONES = [(1920, 1080), (1024, 768)], [(390, 844), (320, 640)]
POLL_MS, PAGE_MS = 5000, 10_000


@pytest.fixture
def world():
    world = ClubWorld(wrong_codes=3)
    world.secretary.ask(orders.AddMembers(names := ("Åse", "Bo", "<i>Cy</i>")))
    long_season(world, names, evenings=2)
    return world


def get(world, path="", **options):
    return world.get(world.hub.clubs.own.links.seasons + path, **options)


def text(world, path="", **options):
    return get(world, path, **options).body.decode()


@pytest.mark.parametrize("route", UNDER_THE_LINK)
def test_every_page_needs_the_secret_and_a_wrong_one_counts_as_a_wrong_code(world, route):
    secret = world.hub.clubs.own.links.secret
    tried = (secret, secret.upper(), secret[:-1], secret + "a", "æ\udcff", secret)
    pages = [world.get(route.replace("SECRET", one)) for one in tried]
    assert [page.status for page in pages] == [200, 200, 404, 404, 404, 429]
    assert ("Åse".encode() in pages[0].body) == (route not in OF_THE_HOME)
    for page in pages[2:]:
        assert not re.search(f"Åse|Winter|{secret}", page.body.decode())
    for page in pages:
        headers = page.headers
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
        assert "noindex" in headers["X-Robots-Tag"]


def test_a_server_with_no_club_has_no_link():
    world = ClubWorld()
    world.hub.clubs.own.links.secret = ""
    assert {world.get(path).status for path in ("/club/", "/club/x", "/club/changes/x")} == {404}


def test_a_page_allows_nothing_inline_and_nothing_from_elsewhere(world):
    for page in (get(world), get(world, "/member/3")):
        assert set(re.findall(r"'.*?'|\S+:|\*", page.policy)) == {"'none'", "'self'", "data:"}
        assert not re.search(rb"<script[^>]*>[^<]|style=| on\w+=|//|<i>", page.body)


@pytest.mark.parametrize("path", ["", "/", "/season/1", "/member/1", "/member/99"])
def test_every_link_is_relative_and_leads_somewhere(world, path):
    here = f"http://club/proxy{world.hub.clubs.own.links.seasons}{path}"
    for link in re.findall(r'(?:href|src|data-changes)="([^#d].*?)"', text(world, path)):
        target = urlsplit(urljoin(here, link)).path
        assert target.startswith("/proxy/")
        assert world.get(target.removeprefix("/proxy")).status == 200 or target.endswith(path)


@pytest.mark.parametrize("path", ["/season/0", "/season/2", "/season/2.csv", "/member/4"])
def test_a_page_that_is_not_there_is_no_wrong_code(world, path):
    assert {get(world, path).status for _ in range(5)} == {404}


def test_the_first_page_is_of_the_season_with_the_latest_evening(world):
    world.set_up("Di", "Ed", season="Spring")
    assert "<title>Winter<" in text(world)
    assert "first evening is over" in text(world, "/season/2")
    world.today = "2027-03-05"
    world.evening(["Di", "Ed"], season="Spring")
    assert "<title>Spring<" in text(world)
    assert "Åse" not in text(world)
    assert "Åse" in text(world, "/season/1")


def test_a_club_with_no_season_says_so():
    world = ClubWorld()
    assert "when an evening counts" in text(world)
    assert get(world, "/season.csv").status == 404


def test_the_files_carry_the_season_and_the_date(world):
    world.today = "2026-12-04"
    files = [get(world, one, language="da") for one in ("/season.csv", "/season/1.json")]
    assert [file.filename for file in files] == ["Winter 2026-12-04.csv", "Winter 2026-12-04.json"]
    assert ";Winter;2026-12-04;" in files[0].body.decode()
    assert json.loads(files[1].body)["date"] == "2026-12-04"
    members = get(world, "/members.csv", language="da")
    assert members.filename == "Medlemmer 2026-12-04.csv"
    assert read_entrants(members.body) == ["<i>Cy</i>", "Bo", "Åse"]


def test_a_removed_member_has_no_name_and_no_page_and_the_others_keep_their_results(world):
    before, bos = json.loads(text(world, "/season.json")), text(world, "/member/2")
    assert world.secretary.ask(orders.RemoveMember(1)) is None
    assert all("Åse" not in text(world, route.partition("SECRET")[2]) for route in UNDER_THE_LINK)
    assert get(world, "/member/1").status == 404
    assert ("<bdi>N.N.</bdi>" in text(world), "/member/1?" in text(world)) == (True, False)
    assert "N.N." not in text(world, "/members.csv")
    others = [
        row for row in json.loads(text(world, "/season.json"))["standings"] if row["member"] > 1
    ]
    assert others == [row for row in before["standings"] if row["member"] > 1]
    assert text(world, "/member/2").partition("<header>")[2] == bos.partition("<header>")[2]


def test_the_ratings_are_worked_out_once_for_all_pages_and_not_in_the_event_loop(
    world, monkeypatch
):
    calls, rate = [], results.ratings_of
    monkeypatch.setattr(results, "ratings_of", lambda evenings: calls.append(1) or rate(evenings))
    world.secretary.ask(orders.SetSeason("Winter", "Not seen before"))

    def asked(path):
        request = PageRequest(path, "en", world.visitor("club"), str, takes_gzip=True)
        return respond(request, Site(world.hub, world.now, 0, {}, 0))

    routes = (route for route in UNDER_THE_LINK if route not in OF_THE_HOME)
    paths = [route.replace("SECRET", world.hub.clubs.own.links.secret) for route in routes]
    deferred_pages = list(map(asked, paths))
    assert ({type(deferred) for deferred in deferred_pages}, calls) == ({DeferredPage}, [])
    for deferred, path in zip(deferred_pages, paths, strict=True):
        assert b"Bo" in gzip.decompress(deferred.prepare()().body) or "member/" in path
    assert calls == [1]
    assert asked(paths[0])[:2] == deferred_pages[0][:2]
    world.secretary.ask(orders.EditMember(2, "Bob"))
    assert asked(paths[0]).version != deferred_pages[0].version
    world.secretary.ask(orders.RenewLink())
    assert asked(world.hub.clubs.own.links.seasons).key != deferred_pages[0].key


@pytest.fixture(scope="module")
def large():
    world = ClubWorld()
    long_season(world, [*TWINS, *(f"Member {number}" for number in range(98))], evenings=12)
    world.secretary.ask(orders.SetSeason("Winter", "Winter", 8))
    for member in world.secretary.club.members[:30]:
        world.secretary.ask(orders.EditMember(member.id, member.name, "AB"[member.id % 2]))
    return world


class Visitor:
    """A browser on a stopped clock, whose requests the world answers."""

    def __init__(self, browser, world, size, path=""):
        self.world, self.down, self.polls, self.problems = world, False, 0, []
        self.page = stopped_page(browser, size, self._answer, self.problems)
        self.page.goto(f"http://{LAN_NAME}/proxy{world.hub.clubs.own.links.seasons}{path}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()
        assert self.problems == []

    def _answer(self, route):
        url = urlsplit(route.request.url)
        if "/changes/" in url.path:
            self.polls += 1
        if self.down:
            return route.abort()
        (code,) = parse_qs(url.query).get("lang", ["en"])
        page = self.world.get(url.path.removeprefix("/proxy"), language=code)
        return route.fulfill(status=page.status, headers=page.headers, body=page.body)

    def wait_until(self, selector, words):
        """Turns the clock, a second at a time."""
        for _ in range(2000):
            if words in self.page.locator(selector).text_content():
                return
            self.page.clock.run_for(1000)
        raise AssertionError(f"{selector} never said {words}")

    def overflowing(self, selector):
        return self.page.locator(selector).evaluate_all(
            """boxes => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1
              || (box.closest("#stage") && box.scrollHeight > box.clientHeight + 1))
              .map((box) => box.outerHTML.slice(0, 80))"""
        )


@pytest.mark.parametrize("size", PROJECTORS)
def test_a_projector_shows_each_of_100_members_in_turn_with_nothing_cut(browser, large, size):
    with Visitor(browser, large, size, "?lang=da&screen") as visitor:
        page, shown = visitor.page, {}
        count = int(page.locator("#pages").inner_text().split()[-1])
        for number in range(1, count + 1):
            expect(page.locator("#pages")).to_have_text(f"Side {number} af {count}")
            assert visitor.overflowing("html, #stage section, #stage .name") == []
            for column in page.locator("#stage section").all():
                names = column.locator("tbody .name").all_inner_texts()
                shown.setdefault(column.locator("h2").inner_text(), []).extend(names)
            page.clock.run_for(PAGE_MS)
        sizes = {heading: len(set(names)) for heading, names in shown.items()}
        assert sizes == {"Stilling": 100, "Klasse: A": 15, "Klasse: B": 15}
        assert set(TWINS) < set(shown["Stilling"])
        assert count <= 10


@pytest.mark.parametrize("size", PHONES)
def test_on_a_phone_one_finds_oneself_and_ones_own_page(browser, large, size):
    with Visitor(browser, large, size, "?lang=da") as visitor:
        page = visitor.page
        assert visitor.overflowing("html, .name") == []
        page.get_by_role("searchbox").fill("D.Æ")
        row = page.locator("#standings tbody tr:visible")
        assert (row.count(), row.locator(".evening").count(), row.locator("s").count()) == (
            1,
            12,
            4,
        )
        total = row.locator(".total").bounding_box()
        assert total["x"] + total["width"] <= size[0]
        row.get_by_role("link").click()
        expect(page.locator("h1")).to_have_text(TWINS[1])
        expect(page.locator("svg circle")).to_have_count(12)
        expect(page.locator("circle.provisional")).to_have_count(1)
        expect(page.locator("tbody tr").last).to_contain_text(
            re.compile(r"02.01.2026.*af 100", re.S)
        )
        assert visitor.overflowing("html, .name") == []


def test_a_name_is_found_however_it_is_spelled_and_nobody_is_said_so(browser, large):
    with Visitor(browser, large, PHONES[0]) as visitor:
        page = visitor.page
        for typed in ("kjaergaard", "KJÆRGÅRD-chr", "annemarie"):
            page.get_by_role("searchbox").fill(typed)
            assert sorted(
                page.locator("#standings tbody .name:visible").all_inner_texts()
            ) == sorted(TWINS)
        expect(page.locator("#nobody")).to_be_hidden()
        page.get_by_role("searchbox").fill("<b>Xy")
        expect(page.locator("#nobody")).to_have_text("Nobody in this season is called “<b>Xy”.")
        expect(page.locator("table:visible")).to_have_count(0)


def test_on_paper_every_evening_is_within_the_page(browser, large):
    with Visitor(browser, large, (688, 1000)) as visitor:
        visitor.page.emulate_media(media="print")
        assert visitor.overflowing("html, .wide, td") == []
        expect(visitor.page.locator("nav:visible, footer:visible")).to_have_count(0)


@pytest.mark.parametrize("path", ["", "/member/1"])
def test_the_pages_are_accessible(browser, world, path):
    if not AXE.exists():
        pytest.skip("axe-core comes with `npm install`")
    with Visitor(browser, world, PHONES[0], path) as visitor:
        visitor.page.clock.resume()
        visitor.page.evaluate(AXE.read_text("utf-8"))
        found = visitor.page.evaluate("axe.run()")["violations"]
        assert [(one["id"], one["nodes"][0]["html"]) for one in found] == []


@pytest.mark.parametrize(("path", "shown"), [("", "#standings"), ("?screen", "#stage")])
def test_an_open_page_follows_the_club_and_stops_when_its_link_dies(browser, world, path, shown):
    with Visitor(browser, world, PROJECTORS[0], path) as visitor:
        visitor.down = True
        visitor.wait_until("#contact", "No contact")
        visitor.down = False
        world.secretary.ask(orders.EditMember(2, "Bodil"))
        visitor.wait_until(shown, "Bodil")
        expect(visitor.page.locator("#contact")).to_be_hidden()
        world.secretary.ask(orders.RenewLink())
        visitor.wait_until("#contact", "no longer updated")
        polls = visitor.polls
        visitor.page.clock.run_for(100 * POLL_MS)
        expect(visitor.page.locator(shown)).to_contain_text("Bodil")
        assert visitor.polls == polls


def test_a_hall_of_pages_with_a_replaced_link_locks_nobody_out(world):
    polled = urljoin(
        world.hub.clubs.own.links.seasons, re.search(r'data-changes="(.*?)"', text(world))[1]
    )
    assert world.hub.clubs.own.links.secret not in polled
    world.secretary.ask(orders.RenewLink())
    assert {world.get(polled).status for _ in range(200)} == {404}
    assert get(world).status == 200


def test_one_who_has_long_been_away_keeps_the_points_and_is_left_out_of_the_ratings():
    def rated():
        return re.findall(r'dir="auto">(\w+)</a>', text(world).partition("<details>")[2])

    world = ClubWorld()
    for world.today, names in (("2026-01-01", ["Di", "Bo"]), ("2026-07-03", ["Ann", "Bo"])):
        world.evening(names)
    world.today = "2028-01-01"  # the club's own break makes nobody absent
    assert sorted(rated()) == ["Ann", "Bo", "Di"]
    world.today = "2026-07-04"
    world.evening(["Ann", "Bo"])
    assert rated() == ["Ann", "Bo"]
    assert [member.name for member in world.secretary.club.members if member.away] == ["Di"]
    assert world.secretary.points()["Di"] == 66.7
