"""The big screen in real Chromium, with its requests answered from samples."""

from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from eightoff.server.web.assets import file
from eightoff.server.web.page import PageRequest
from eightoff.server.web.seat_pages import qr_code
from eightoff.server.web.tournament_pages import big_screen
from eightoff.shared.tournament.values import Result, Round
from tests import tournament_samples as samples
from tests.browser import chromium
from tests.e2e.processes import wait_for
from tests.qr_codes import scanned
from tests.support import PATIENCE

ORIGIN = "http://127.0.0.1:8808"
URL = f"{ORIGIN}/KMQRW"
PROJECTOR, PHONE = (1920, 1080), (390, 844)
PAGE_MS = 8000
OVERFLOWING = """(phone) => {
  const root = document.documentElement, stage = document.querySelector("main");
  const boxes = [root, stage, ...document.querySelectorAll("aside, header, .line")];
  return boxes
    .filter((box) => box.scrollWidth > box.clientWidth + 1
      || (!(phone && box === root) && box.scrollHeight > box.clientHeight + 1))
    .map((box) => `${box.tagName} ${box.className}`);
}"""


class Screen:
    """The page on a stopped clock. `state` is the server's answer; None if it is gone."""

    def __init__(self, browser, state, size=PROJECTOR, query="", locale="en-GB"):
        self.state, self.problems, self.hangs = state, [], False
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]}, locale=locale)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._logged)
        self.page.route("**/*", self._answer)
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        self.page.goto(URL + query)
        self.page.wait_for_selector("body[data-view]")

    def _answer(self, route):
        url = route.request.url.partition("?")[0]
        request = PageRequest(url.removeprefix(ORIGIN), "en", "", lambda: ORIGIN)
        pages, room = {URL: big_screen, f"{URL}/qr.svg": qr_code}, SimpleNamespace(code="KMQRW")
        if url in pages or url.startswith(f"{ORIGIN}/static/"):
            path = request.path.removeprefix("/static/")
            later = pages[url](request, None, room) if url in pages else file(request, None, path)
            page = later.prepare()()
            route.fulfill(status=page.status, body=page.body, headers=page.headers)
        elif url != f"{URL}/state.json":
            self.problems.append(f"asked for {url}")
            route.abort()
        elif self.state:
            route.fulfill(body=msgspec.json.encode(self.state), content_type="application/json")
        elif not self.hangs:
            route.abort()

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def show(self, state):
        self.state = state
        self.page.reload()
        self.page.wait_for_selector("body[data-view]")

    def wait_for(self, condition):
        """Lets seconds pass, with real time between them for the polls to be answered."""
        wait_for(lambda: condition() or self.page.clock.fast_forward(1000), "the page")

    def pages(self):
        """Turns through every page once."""
        count = int((self.text("#pages") or "1").split()[-1])
        for number in range(count):
            if number:
                self.page.clock.fast_forward(PAGE_MS)
            yield

    def text(self, selector):
        return self.page.text_content(selector)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    @property
    def view(self):
        return self.page.get_attribute("body", "data-view")


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_screen(browser):
    opened = []

    def open_screen(*args, **options):
        opened.append(Screen(browser, *args, **options))
        return opened[-1]

    yield open_screen
    for screen in opened:
        screen.page.context.close()
        assert screen.problems == []


def test_the_way_in_is_scanned_or_copied(open_screen, tmp_path):
    screen = open_screen(samples.screen(samples.series(5)))
    screen.show(samples.every_view(5)["countdown"])
    screen.page.evaluate("document.querySelector('#qr').decode()")
    screen.page.screenshot(path=tmp_path / "screen.png")
    assert (scanned(tmp_path / "screen.png"), screen.text("#invite")) == (
        f"{URL}/play",
        samples.LINK,
    )
    screen.page.context.grant_permissions(["clipboard-read"])
    screen.page.click("text=Copy link")
    assert screen.page.evaluate("navigator.clipboard.readText()") == samples.LINK


def test_names_stay_text(open_screen):
    name = "<script>alert(1)</script><img src=x>"
    screen = open_screen(samples.screen(samples.series(5)))
    for label, state in samples.every_view(5).items():
        tournament = samples.with_row(state.tournament, 1, name=name)
        plan = replace(tournament.plan, title=name)
        screen.show(replace(state, tournament=replace(tournament, plan=plan, announcement=name)))
        assert screen.text("h1") == screen.text("#announcement") == name
        assert label == "countdown" or name in screen.texts("main .name")
        assert screen.page.locator("script, img:not(#qr)").count() == 1


@pytest.mark.parametrize(("size", "count"), [(PROJECTOR, 5), (PROJECTOR, 60), (PHONE, 60)])
def test_every_view_shows_everyone_and_fits(open_screen, size, count):
    views = samples.every_view(count)
    screen = open_screen(views["bracket"], size)
    for label, state in views.items():
        screen.show(replace(state, tournament=replace(state.tournament, announcement="Tea! " * 20)))
        assert screen.view == label.partition("-")[0]
        seen = set()
        for _ in screen.pages():
            seen.update(screen.texts("main .name"))
            assert screen.page.evaluate(OVERFLOWING, size == PHONE) == [], label
        if label != "countdown":
            assert seen >= {row.name for row in state.tournament.standings}, label


def test_the_largest_series_is_paged_with_the_places_it_is_given(open_screen):
    tournament = samples.with_row(samples.series(200, 30, "finished"), 2, place=2, name="W" * 40)
    tournament = samples.with_row(tournament, -1, place=None, state="disqualified")
    screen = open_screen(samples.screen(tournament))
    rows, shown = screen.page.locator("[data-player]"), []
    for _ in screen.pages():
        shown += rows.evaluate_all("all => all.map(r => [r.dataset.player, r.dataset.place])")
        assert screen.page.evaluate(OVERFLOWING, False) == []
    assert shown == [[str(row.player), str(row.place or "")] for row in tournament.standings]


def test_a_knockout_shows_byes_race_offs_and_at_last_both_views(open_screen):
    race_off = Round(1, "race_off", ((Result(4), Result(5)),))
    screen = open_screen(samples.screen(replace(samples.knockout(5), next=race_off)))
    assert screen.texts(".title") == ["Round 1", "Round 1, race-off"]
    assert "Byes" in screen.texts(".subhead")
    assert set(screen.texts(".here .name")) == set(map(samples.name, (1, 2, 3)))
    screen.show(samples.screen(samples.knockout(5, 99)))
    assert [screen.view for _ in screen.pages()] == ["standings", "bracket"]


@pytest.mark.parametrize("hangs", [False, True])
def test_clocks_run_while_the_server_is_gone_and_the_page_recovers(open_screen, hangs):
    screen = open_screen(samples.racing(samples.series(5), -3000))
    assert (screen.view, screen.text(".count")) == ("countdown", "3")
    screen.state, screen.hangs = None, hangs
    screen.page.clock.fast_forward(68_500)
    assert screen.view == "live"
    assert (screen.text("#timer-value"), screen.text("#timer-label")) == ("1:05", "8:55 left")
    screen.wait_for(screen.page.locator("#offline").is_visible)
    screen.state = samples.screen(samples.series(5, status="too_few"))
    screen.wait_for(lambda: screen.view == "standings")
    expect(screen.page.locator("#offline")).to_be_hidden()
    assert "too few players" in screen.text("#subtitle")


def test_danish_comes_from_the_browser_the_switch_or_the_address(open_screen):
    tournament = samples.with_row(samples.series(5), 0, points=(1, 2.5, 4), discarded=(2,))
    screen = open_screen(samples.screen(tournament), locale="da-DK")
    assert screen.text("#subtitle") == "Stilling · Næste: Runde 4 af 5"
    assert screen.texts("[data-place='1'] .points > span") == ["1", "2,5"]
    assert screen.texts("[data-place='1'] s") == ["4"]
    assert screen.page.get_attribute("text=CSV", "href") == "/KMQRW/standings.csv?lang=da"
    screen.page.dispatch_event("button[lang=en]", "click")
    assert screen.text("#subtitle") == "Standings · Next: Round 4 of 5"
    screen.page.reload()
    expect(screen.page.locator("h2")).to_have_text("Join in")


def test_a_count_takes_its_plural_form(open_screen):
    tournament = samples.series(3, status="finished")
    screen = open_screen(samples.screen(tournament), query="?lang=da")
    assert "Vinder: " in screen.text("#subtitle")
    screen.show(samples.screen(samples.with_row(tournament, 1, place=1)))
    assert "Vindere: " in screen.text("#subtitle")


LEFT_EDGES = """(box, words) => words.map((word) => {
  const text = (box.lastElementChild ?? box).firstChild, range = document.createRange();
  range.setStart(text, text.data.indexOf(word));
  range.setEnd(text, text.data.indexOf(word) + word.length);
  return range.getBoundingClientRect().left;
})"""


def test_right_to_left_names_read_their_own_way_and_keep_their_order(open_screen):
    tournament = samples.with_row(samples.series(3, status="finished"), 0, name="דנה Smith")
    screen = open_screen(samples.screen(samples.with_row(tournament, 1, place=1, name="علي")))
    for selector, from_the_left in (
        ("#subtitle", ["Winners", "Smith", "דנה", "علي"]),
        ("[data-player] .name", ["Smith", "דנה"]),
    ):
        edges = screen.page.locator(selector).first.evaluate(LEFT_EDGES, from_the_left)
        assert edges == sorted(set(edges)), selector
