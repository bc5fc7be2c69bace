"""The seat in Chromium, worked by touch, and found only by the names that a screen reader has."""

import re

from playwright.sync_api import expect

from eightoff.shared.engine.moves import UP
from eightoff.shared.i18n.language import language
from tests.support import PATIENCE, ROOT

PHONE = (390, 844)
_RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def card_name(card, words=None):
    words = words or language("en")
    rank = words.tr(_RANKS[card.rank]) if card.rank in _RANKS else card.rank
    return words.tr("{rank} of {suit}", rank=rank, suit=words.tr(card.suit.name.lower()))


def place_name(move, words=None):
    words = words or language("en")
    if move.to == UP:
        return words.tr("Foundation, {suit}", suit=words.tr(move.card.suit.name.lower()))
    return words.tr("Column {name}" if move.to.is_column else "Cell {name}", name=move.to)


class Phone:
    def __init__(self, browser, size=PHONE, code="en", touch=True, script="", **options):
        self.words, self.problems, self.requests = language(code), [], []
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=code, has_touch=touch, is_mobile=touch, **options,
        )  # fmt: skip
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(script)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("weberror", lambda error: self.problems.append(error.error.stack))
        self.context.on("console", self._logged)
        self._touch = touch

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def open(self, link):
        """In a new tab."""
        self.page = self.context.new_page()
        self.devtools = self.context.new_cdp_session(self.page)
        self.answer = self.page.goto(link)
        return self

    def close(self):
        self.context.close()
        assert self.problems == []

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.wait_for_function("(width) => innerWidth === width", arg=size[0])
        self.settle()

    def settle(self):
        """Until all is drawn, and has stopped moving."""
        self.page.evaluate("""async () => {
          for (const _ of "123") await new Promise(requestAnimationFrame);
          await Promise.allSettled(document.getAnimations().map((one) => one.finished)) }""")

    def type_name(self, name):
        field = self.page.get_by_role("textbox").first
        field.fill(name)
        field.press("Enter")

    def join(self, name):
        self.type_name(name)
        self.page.wait_for_selector("main.room, main.table")
        return self

    def shows(self, text, **values):
        said = self.page.locator("main, dialog, #notice").get_by_text(self.words.tr(text, **values))
        expect(said.first).to_be_visible()

    def press(self, *texts, **values):
        for text in texts:
            name, scope = self.words.tr(text, **values), self.page.locator("dialog[open]")
            scope = scope if scope.count() else self.page
            button = scope.get_by_role("button", name=name, exact=True)
            button.tap() if self._touch else button.click()

    @property
    def spoken(self):
        return self.page.locator("#spoken p").all_text_contents()

    def hears(self, text):
        expect(self.page.locator("#spoken")).to_contain_text(text)

    def part(self, name):
        return self.page.get_by_label(re.compile(f"^{name}(,|$)"))

    def _point(self, name):
        box = self.part(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + min(box["height"] / 2, 12)

    def at_card(self, card):
        return self._point(card_name(card, self.words))

    def at_place(self, move):
        return self._point(place_name(move, self.words))

    def tap(self, *points):
        for point in points:
            (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*point)

    def finger(self, kind, point=None, at=None):
        touches = [{"x": point[0], "y": point[1]}] if point else []
        event = {"type": f"touch{kind}", "touchPoints": touches} | ({"timestamp": at} if at else {})
        self.devtools.send("Input.dispatchTouchEvent", event)

    def double_tap(self, point):
        """Dated, so that it is one however long the machine keeps the test waiting."""
        began = self.page.evaluate("Date.now() / 1000")
        for step, kind in enumerate(("Start", "End") * 2):
            self.finger(kind, point if kind == "Start" else None, began + step * 0.05)

    def drag(self, start, end):
        self.finger("Start", start)
        for share in (0.5, 1):
            self.finger("Move", [a + (b - a) * share for a, b in zip(start, end, strict=True)])
        self.finger("End")

    def play(self, moves):
        """By turns with tap and tap, a drag, and for cards going up a double tap."""
        for turn, move in enumerate(moves):
            source, target = self.at_card(move.card), self.at_place(move)
            if self._touch and move.to == UP and turn % 3 == 0:
                self.double_tap(source)
            elif self._touch and turn % 2:
                self.drag(source, target)
            else:
                self.tap(source, target)

    def at_the_table(self):
        self.page.wait_for_selector(".card")
        self.settle()

    def has(self, position):
        """Waits until it shows these cards."""
        piles = [*((card,) for card in position.cells if card), *position.columns]
        wanted = [[card_name(card, self.words) for card in pile] for pile in piles if pile]
        in_play = """(wanted) => JSON.stringify(wanted) === JSON.stringify(
          [...document.querySelectorAll(".cell, .column")]
            .map((spot) => [...spot.querySelectorAll(".card")].map((card) => card.ariaLabel))
            .filter((pile) => pile.length))"""
        self.page.wait_for_function(in_play, arg=wanted)

    def violations(self):
        """As axe-core sees them, with all of its rules for WCAG 2.2 AA and good practice."""
        self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
        return [(v["id"], n["html"][:150]) for v in found["violations"] for n in v["nodes"]]
