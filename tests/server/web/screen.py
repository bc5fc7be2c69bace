"""The big screen in real Chromium, with its requests answered from samples."""

from types import SimpleNamespace

import msgspec

from eightoff.server.rooms.access import Visitor
from eightoff.server.web.assets import file
from eightoff.server.web.page import PageRequest
from eightoff.server.web.seat_pages import qr_code
from eightoff.server.web.tournament_pages import big_screen
from tests.browser import stopped_page
from tests.e2e.processes import wait_for

ORIGIN = "http://127.0.0.1:8808"
URL = f"{ORIGIN}/KMQRW"
PROJECTOR, PHONE = (1920, 1080), (390, 844)
PAGE_MS = 8000
CLOSED = "closed"
_OVERFLOWING = """(phone) => {
  const root = document.documentElement, stage = document.querySelector("main");
  const parts = document.querySelectorAll("aside, header, footer, .line, .who > *, .figure");
  return [root, stage, ...parts]
    .filter((box) => box.scrollWidth > box.clientWidth + 1
      || (!(phone && box === root) && !box.matches(".who > *, .figure")
        && box.scrollHeight > box.clientHeight + 1))
    .map((box) => `${box.tagName} ${box.className} ${box.textContent.slice(0, 40)}`);
}"""


class Screen:
    """The page on a stopped clock. `state` is the server's answer, None or CLOSED."""

    def __init__(self, browser, state, size=PROJECTOR, query="", locale="en-GB"):
        self.state, self.problems, self.hangs, self.polls = state, [], False, 0
        self.page = stopped_page(browser, size, self._answer, self.problems, locale=locale)
        self.page.goto(URL + query)
        self.page.wait_for_selector("body[data-view]")

    def _answer(self, route):
        url = route.request.url.partition("?")[0]
        request = PageRequest(url.removeprefix(ORIGIN), "en", Visitor("club"), lambda: ORIGIN)
        pages = {URL: big_screen, f"{URL}/qr.svg": qr_code}
        room = SimpleNamespace(code="KMQRW", state=SimpleNamespace(title=""))
        if url in pages or url.startswith(f"{ORIGIN}/static/"):
            path = request.path.removeprefix("/static/")
            deferred = (
                pages[url](request, None, room) if url in pages else file(request, None, path)
            )
            page = deferred.prepare()()
            route.fulfill(status=page.status, body=page.body, headers=page.headers)
        elif url != f"{URL}/state.json":
            self.problems.append(f"asked for {url}")
            route.abort()
        else:
            self.polls += 1
            self._answer_poll(route)

    def _answer_poll(self, route):
        if self.state is CLOSED:
            route.fulfill(status=404)
        elif self.state:
            route.fulfill(body=msgspec.json.encode(self.state), content_type="application/json")
        elif not self.hangs:
            route.abort()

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

    def overflowing(self):
        return self.page.evaluate(_OVERFLOWING, self.page.viewport_size["width"] < 800)
