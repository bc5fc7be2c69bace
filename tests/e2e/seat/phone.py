"""A guest at the seat, who works it by touch and finds things by the names that they are given."""

import json
from functools import partial

import msgspec

from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import UP
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol.parts import GameView
from tests.e2e.processes import wait_for

PHONE = (390, 844)
_RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SETTLE = """async () => {
  for (const _ of "123") await new Promise(requestAnimationFrame);
  await Promise.allSettled(document.getAnimations().map((one) => one.finished)) }"""
_TEXT = """() => [...document.querySelectorAll("main, dialog[open], #notice")]
  .map((part) => part.textContent).join()"""
_BUTTON = """(name) => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const button = [...scope.querySelectorAll("button")]
    .filter((one) => !one.hasAttribute("aria-disabled") && !one.style.pointerEvents)
    .find((one) => (one.querySelector("bdi") ?? one).textContent === name);
  if (!button) return null;
  button.scrollIntoView({block: "nearest"});
  button.addEventListener("click", () => { window.pressed = true }, {once: true});
  addEventListener("click", (click) => {
    if (button.contains(click.target)) return;
    window.pressed = "missed";
    click.preventDefault();
    click.stopPropagation() }, {once: true, capture: true});
  window.pressed = false;
  const {x, y, width, height} = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2] }"""
_SETTING = """(name) => {
  const label = [...document.querySelectorAll(".setting")]
    .find((one) => one.textContent.startsWith(name) && !one.style.pointerEvents);
  label?.scrollIntoView({block: "nearest"});
  const box = label?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2] }"""
_CHOICES = """() => [...document.querySelectorAll(".choices button:not([aria-disabled]) bdi")]
  .map((name) => name.textContent)"""
_TOPS = """(names) => names.map((name) => {
  const part = document.querySelector(`[aria-label="${name}"], [aria-label^="${name},"]`);
  const {x, y, width, height} = part.getBoundingClientRect();
  return [x + width / 2, y + Math.min(height / 2, 12)] })"""
_PILES = """() => [...document.querySelectorAll(".cell, .column")]
  .map((spot) => [...spot.querySelectorAll(".card")].map((card) => card.getAttribute("aria-label")))
  .filter((pile) => pile.length)"""


def card_name(card, words=None):
    words = words or language("en")
    rank = words.tr(_RANKS[card.rank]) if card.rank in _RANKS else card.rank
    return words.tr("{rank} of {suit}", rank=rank, suit=words.tr(card.suit.name.lower()))


def place_name(move, words):
    if move.to == UP:
        return words.tr("Foundation, {suit}", suit=words.tr(move.card.suit.name.lower()))
    return words.tr("Column {name}" if move.to.is_column else "Cell {name}", name=move.to)


class Phone:
    """Each browser adds `open`, `close`, `evaluate`, `tap`, `double_tap`, `drag` and so on."""

    def __init__(self, code):
        self.words = language(code)

    def waits_for(self, selector):
        wait_for(lambda: self.evaluate("(it) => !!document.querySelector(it)", selector), selector)

    def settle(self):
        """Until all is drawn, and has stopped moving."""
        self.evaluate(_SETTLE)

    def type_name(self, name):
        self.waits_for("#name")  # not any field: the chat's stays for a frame after leaving
        self.evaluate("() => document.querySelector('#name').select()")
        self.type(name + "\n")

    def join(self, name):
        self.type_name(name)
        self.waits_for("main.room, main.table")
        return self

    def room_code(self):
        """Once it has come to a room's page."""
        self.waits_for_page("/play")
        self.waits_for("main.room")
        return self.evaluate("() => location.pathname").split("/")[-2]

    def waits_for_page(self, ending):
        wait_for(lambda: self.url.partition("?")[0].endswith(ending), lambda: self.url)

    def pick_from(self, *names):
        """Waits until just these can be picked at check-in, in this order."""
        wait_for(lambda: tuple(self.evaluate(_CHOICES)) == names, lambda: self.evaluate(_CHOICES))

    def pick(self, name):
        self.press(name)
        self.waits_for("main.room, main.table")
        return self

    def shows(self, text, **values):
        said = self.words.tr(text, **values)
        wait_for(
            lambda: said in self.evaluate(_TEXT), lambda: f"{said!r} in {self.evaluate(_TEXT)}"
        )

    def press(self, *texts):
        for name in map(self.words.tr, texts):
            wait_for(partial(self._hits, name), name)

    def _hits(self, name):
        """A message can move the button between the look and the tap, which then does nothing."""
        if not (point := self.evaluate(_BUTTON, name)):
            return False
        self.tap(point)
        wait_for(lambda: self.evaluate("() => window.pressed !== false"), f"the tap on {name}")
        return self.evaluate("() => window.pressed") != "missed"

    def switch(self, setting):
        """In the menu, on or off."""
        self.press("Menu", "Settings")
        self.tap(wait_for(lambda: self.evaluate(_SETTING, self.words.tr(setting)), setting))
        self.press("Close")

    def can_sound(self):
        """With `RECORD_NOTES`. The speaker starts some time after the first touch."""
        wait_for(lambda: self.evaluate("() => window.speaker?.state") == "running", "the speaker")

    def at_card(self, card):
        return self.evaluate(_TOPS, [card_name(card, self.words)])[0]

    def at_place(self, move):
        return self.evaluate(_TOPS, [place_name(move, self.words)])[0]

    def play(self, moves):
        """By turns with tap and tap, a drag, and for cards going up a double tap."""
        for turn, move in enumerate(moves):
            names = [card_name(move.card, self.words), place_name(move, self.words)]
            source, target = self.evaluate(_TOPS, names)
            if move.to == UP and turn % 3 == 0:
                self.double_tap(source)
            elif turn % 4 == 1:
                self.drag(source, target)
            else:
                self.tap(source, target)

    def at_the_table(self):
        self.waits_for(".card")
        self.settle()

    def warms_up(self, other_than=None):
        """Gives the opening, which is read from what the page keeps of it."""

        def dealt():
            view = json.loads(self.evaluate("() => localStorage['eightoff warm-up']")).get("view")
            opening = view and msgspec.convert(view, GameView).replay().start
            return opening != other_than and opening

        self.has(opening := wait_for(dealt, "a warm-up"))
        self.settle()
        return opening

    def opening(self):
        """As the table shows it before the first move."""
        cards = {card_name(card, self.words): str(card) for card in PACK}
        piles = [" ".join(cards[name] for name in pile) for pile in self.evaluate(_PILES)]
        return parse_board("\n".join([" ".join(["Freecells:", *piles[:-8]]), *piles[-8:]]))

    def has(self, position):
        """Waits until it shows these cards."""
        piles = [*((card,) for card in position.cells if card), *position.columns]
        wanted = [[card_name(card, self.words) for card in pile] for pile in piles if pile]
        wait_for(
            lambda: self.evaluate(_PILES) == wanted,
            lambda: f"{self.evaluate(_PILES)} to be {wanted}",
        )
