"""Thumbs, the mouse and the keys at the table."""

import pytest
from playwright.sync_api import expect

from eightoff.shared.engine.autoplay import with_automatic_play
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.moves import UP
from eightoff.shared.engine.notation import parse_card, parse_move
from eightoff.shared.solver.solving import solve
from tests.e2e.seat.phone import card_name
from tests.e2e.seat.tour import SIZES
from tests.support import moves, sketch

# Deal 617: cells a to d hold JD KS KC 4H, and the columns end in 4S TS 2H 5D JC 6C JH QH.
OPENING = deal(617)
LONGEST = sketch(
    "2H 3C 4D TH 6C KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS", "TD QH", cells="TC KH", up="AH"
)
OTHER_CARDS = """(board) => {
  const parse = JSON.parse;
  window.JSON.parse = (text) => parse(text, (key, value) => (key === "board" ? board : value)) }"""
SCROLLS = """() => { const page = document.documentElement;
  return page.scrollWidth > page.clientWidth || page.scrollHeight > page.clientHeight }"""
UNREADABLE = """() => [...document.querySelectorAll(".card:not([aria-hidden])")].filter((card) => {
  const own = card.getBoundingClientRect(), rank = card.querySelector(".rank");
  const size = parseFloat(getComputedStyle(rank).fontSize);
  const [text, sign] = [rank, card.querySelector(".sign")].map((p) => p.getBoundingClientRect());
  const middle = document.elementFromPoint(own.x + own.width / 2, own.y + 0.9 * size);
  return size < 13 || own.height < 0.9 * size || middle !== card
    || text.right > sign.left + 1 || sign.right > own.right;
}).map((card) => card.ariaLabel)"""


@pytest.fixture
def table(evening, request):
    ann, bo = evening.host(), evening.guest(**getattr(request, "param", {}))
    evening.race(ann, bo)
    return ann, bo


def shifted(point, dx, dy=0):
    return point[0] + dx, point[1] + dy


@pytest.mark.any_browser
def test_the_longest_column_can_be_read_at_every_size(evening):
    ann, bo = evening.host(), evening.guest()
    bo.evaluate(OTHER_CARDS, format_board(LONGEST))
    evening.race(ann, bo)
    bo.has(LONGEST)
    for size in (*SIZES, (320, 568), (568, 320), (1920, 1080), (450, 480), (700, 530)):
        bo.resize(size)
        bo.settle()
        assert (bo.evaluate(UNREADABLE), bo.evaluate(SCROLLS)) == ([], False), size


def test_what_is_illegal_does_nothing_and_says_nothing(table):
    ann, bo = table
    for move in moves("4S-3 4S-a 4S-up 7D-e"):
        bo.tap(bo.at_card(move.card), bo.at_place(move))
        bo.tap(bo.at_card(parse_card("7D")))  # which is covered, and so empties the hand
        bo.drag(bo.at_card(move.card), bo.at_place(move))
    bo.double_tap(bo.at_card(parse_card("TS")))
    bo.has(OPENING)
    assert (bo.page.locator("#notice").text_content(), ann.standing_of("Bo").moves) == ("", 0)


def test_a_near_miss_lands_on_the_legal_target(table):
    ann, bo = table
    move, width = parse_move("JH-8"), bo.part("jack of hearts").bounding_box()["width"]
    target = bo.at_card(parse_card("QH"))
    bo.drag(bo.at_card(move.card), shifted(target, -0.3 * width, 2 * width))
    bo.has(OPENING.play(move))
    bo.press("Undo")
    bo.play(moves("JH-e"))
    bo.tap(bo.at_card(move.card), shifted(target, -0.65 * width))  # on the column next to it
    bo.has(OPENING.play(move))
    ann.sees_moves("Bo", 2)


def test_the_tap_after_a_flick_is_not_lost(table):
    _, bo = table
    bo.play(moves("JH-8"))
    (x, y), began = bo.at_card(parse_card("4S")), bo.page.evaluate("Date.now() / 1000")
    for step, kind in enumerate(("Start", *["Move"] * 8, "End")):
        bo.finger(kind, kind != "End" and (x + 22 * step, y), began + step * 0.008)
    bo.press("Undo")
    bo.has(OPENING)


def test_automatic_play_is_off_until_it_is_turned_on(table):
    _, bo = table
    win = solve(OPENING).moves
    first = next(n for n, move in enumerate(win) if move.to == UP) - 1
    bo.play(win[: first + 1])
    bo.has(OPENING.play(*win[: first + 1]))
    bo.press("Undo")
    bo.switch("Send cards up automatically")
    bo.play(win[first : first + 1])
    position = OPENING.play(*win[:first])
    bo.has(position.play(*with_automatic_play(position, win[first])))
    bo.press("Menu", "Restart the deal")
    bo.has(OPENING)


def test_nothing_of_the_browsers_gets_in_the_way(table):
    _, bo = table
    bo.drag((200, 700), (200, 300))
    bo.drag((20, 20), (300, 500))
    bo.double_tap((200, 700))
    state = "[scrollY, visualViewport.scale, String(getSelection()), document.hasFocus()]"
    assert bo.page.evaluate(state) == [0, 1, "", True]
    menu = "(card) => card.dispatchEvent(new Event('contextmenu', {bubbles: 1, cancelable: 1}))"
    assert bo.part("4 of spades").evaluate(menu) is False


@pytest.mark.parametrize("table", [{"size": (1280, 800), "touch": False}], indirect=True)
def test_the_mouse_and_the_windows_keys(table):
    _, bo = table
    mouse, keys = bo.page.mouse, bo.page.keyboard
    mouse.click(*bo.at_card(parse_card("JH")), button="right")
    mouse.move(*bo.at_card(parse_card("4S")))
    mouse.down()
    mouse.move(*bo.at_place(parse_move("4S-h")), steps=3)
    mouse.up()
    bo.has(position := OPENING.play(*moves("JH-8 4S-h")))
    keys.type("2f3 44z")
    bo.has(position.play(*moves("TS-f 2H-e")))
    keys.type("y")
    bo.has(position.play(*moves("TS-f 2H-e 5D-g")))
    keys.type("r")
    bo.press("Restart")
    bo.has(OPENING)


def test_a_blind_player_races_by_keyboard(table):
    ann, bo = table
    keys = bo.page.keyboard
    assert bo.spoken[-1] == "Go! The race is on."
    keys.press("Shift+Digit1")
    column = ", ".join(map(card_name, OPENING.columns[0][::-1]))
    assert bo.spoken[-1] == f"Column 1, 6 cards: {column}"
    for key in ("ArrowDown", "ArrowUp", "ArrowDown", "Enter"):
        keys.press(key)
    expect(bo.part("4 of spades")).to_be_focused()
    assert bo.spoken[-1] == "In hand: 4 of spades"
    for key in ("ArrowUp", *["ArrowRight"] * 4, "Enter"):
        keys.press(key)
    assert bo.spoken[-1] == "4 of spades to cell e"
    keys.press("z")
    win, heard = solve(OPENING).moves, bo.spoken
    ann.play(win[:-1])
    expect(bo.page.locator(".lanes")).to_contain_text("99%")
    assert bo.spoken == heard
    keys.press("s")
    assert "Ann, 99% done, 51 cards up" in bo.spoken[-1]
    for move in win:
        bo.part(card_name(move.card)).focus()
        keys.press("Enter")
        keys.press("u" if move.to == UP else str(move.to))
    expect(bo.page.get_by_role("heading", name="You finished 1st")).to_be_focused()


@pytest.mark.parametrize("table", [{"reduced_motion": "reduce"}], indirect=True)
def test_a_screen_readers_clicks_and_reduced_motion(table):
    _, bo = table
    move = """() => {
      for (const name of ["4 of spades", "Cell e, empty"])
        document.querySelector(`[aria-label="${name}"]`).click();
      return document.getAnimations().length }"""
    assert bo.page.evaluate(move) == 0
    bo.has(OPENING.play(*moves("4S-e")))
