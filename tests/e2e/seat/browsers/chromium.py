"""A phone that is Chromium, with a touch screen and all that its developer's tools can do."""

import re

from playwright.sync_api import Error

from tests.browser import LAN_NAME
from tests.e2e.seat.phone import PHONE, Phone
from tests.support import PATIENCE, ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_LARGE_TEXT = """async (largeText) => {
  const main = document.querySelector("script[type=module]").src;
  (await import(new URL("../common/persistence.js", main))).prefer({largeText});
  (await import(new URL("../common/ui/parts.js", main))).useRememberedTextSize();
  dispatchEvent(new Event("resize")) }"""


class Chromium(Phone):
    host = LAN_NAME

    def __init__(self, browser, size=PHONE, code="en", touch=True, script="", **options):
        super().__init__(code)
        self.problems, self.requests, self._touch = [], [], touch
        self._dated_until = 0
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=code,
            has_touch=touch,
            is_mobile=touch,
            **options,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(script)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("weberror", lambda error: self.problems.append(error.error.stack))
        self.context.on("console", self._logged)

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def open(self, link):
        """In a new tab."""
        self.switch_to(self.context.new_page())
        self.answer = self.page.goto(link)
        return self

    @property
    def tab(self):
        return self.page

    @property
    def url(self):
        self.page.wait_for_timeout(0)  # Playwright hears of a new page only while it is called
        return self.page.url

    def switch_to(self, tab):
        self.page, self.devtools = tab, self.context.new_cdp_session(tab)
        tab.bring_to_front()

    def lock(self, locked):
        self.devtools.send("Page.setWebLifecycleState", {"state": "frozen" if locked else "active"})

    def reload(self):
        self.page.reload()

    def close(self):
        self.context.close()
        assert self.problems == []

    def evaluate(self, function, argument=None):
        try:
            return self.page.evaluate(function, argument)
        except Error as error:
            if "because of a navigation" not in error.message:
                raise
            return self.evaluate(function, argument)  # in the page that it has gone on to

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.wait_for_function("(width) => innerWidth === width", arg=size[0])
        self.settle()

    def set_large_text(self, large):
        """On any screen, also one that has no menu."""
        self.evaluate(_LARGE_TEXT, large)
        self.settle()

    def type(self, text):
        self.page.keyboard.type(text)

    def tap(self, *points):
        for point in points:
            (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*point)

    def finger(self, kind, point=None, at=None):
        touches = [{"x": point[0], "y": point[1]}] if point else []
        event = {"type": f"touch{kind}", "touchPoints": touches} | ({"timestamp": at} if at else {})
        self.devtools.send("Input.dispatchTouchEvent", event)

    def double_tap(self, point):
        """Dated, so that it is one however long the machine keeps the test waiting."""
        began = self.evaluate("Date.now() / 1000")
        for step, kind in enumerate(("Start", "End") * 2):
            self.finger(kind, point if kind == "Start" else None, began + step * 0.01)

    def tap_alone(self, point):
        """Dated, so that it is no part of a double tap however quick the machine is."""
        self._dated_until = max(self._dated_until, self.evaluate("Date.now() / 1000")) + 1
        self.finger("Start", point, self._dated_until)
        self.finger("End", None, self._dated_until + 0.01)

    def drag(self, start, end):
        for kind, point in (("Start", start), ("Move", end), ("End", None)):
            self.finger(kind, point)

    @property
    def spoken(self):
        return self.page.locator("#spoken p").all_text_contents()

    def part(self, name):
        return self.page.get_by_label(re.compile(f"^{name}(,|$)"))

    def unfold(self, *selectors):
        """Playwright taps again if the page has moved, or the control was numb after a scroll."""
        for selector in selectors:
            self.page.locator(selector).tap()

    def choose(self, setting, choice):
        """In the race's settings, which must be unfolded."""
        row = self.page.get_by_role("group", name=self.words.say(setting.label), exact=True)
        named = {"name": self.words.say(dict(setting.choices)[choice]), "exact": True}
        row.get_by_role("button", **named).tap()
        row.get_by_role("button", pressed=True, **named).wait_for()

    def violations(self):
        """As axe-core sees them, with all of its rules for WCAG 2.2 AA and good practice."""
        if not self.evaluate("'axe' in window"):
            self.evaluate(AXE.read_text("utf-8"))
        found = self.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
        return [(v["id"], n["html"][:150]) for v in found["violations"] for n in v["nodes"]]
