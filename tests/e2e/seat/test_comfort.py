"""One tap, larger text, the celebration of a win, and the results for a chat."""

import pytest
from playwright.sync_api import expect

from eightoff.shared.engine.notation import parse_card
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol import messages
from eightoff.shared.text import format_time
from eightoff.shared.tournament.values import Plan
from tests.e2e.seat.samples import FROZEN_CLOCK, MARKUP
from tests.support import moves

TEXT_SIZE = "() => parseFloat(getComputedStyle(document.querySelector('h1')).fontSize)"
RECORD_MOTION = """() => { window.moved = new Set();
  addEventListener("animationstart", (event) => moved.add(event.animationName)) }"""


def pasted(guest):
    guest.press("Share the result")
    guest.shows("The result is copied. Paste it in a message.")
    guest.evaluate("() => document.body.appendChild(document.createElement('textarea')).focus()")
    guest.page.keyboard.press("Control+v")
    return guest.page.locator("textarea").input_value()


def test_one_tap_is_off_at_first_and_then_makes_the_windows_move_once(evening):
    ann, bo = evening.host(), evening.guest()
    opening, _ = evening.race(ann, bo)
    jack, four = parse_card("JH"), parse_card("4S")
    bo.tap(bo.at_card(jack))
    bo.has(opening)
    bo.switch("One tap makes the obvious move")
    bo.reload()
    bo.at_the_table()
    bo.tap_alone(bo.at_card(jack))
    bo.has(opening.play(*moves("JH-8")))
    bo.double_tap(bo.at_card(four))
    bo.has(opening.play(*moves("JH-8 4S-e")))
    (dragged,) = moves("TS-h")
    bo.drag(bo.at_card(dragged.card), bo.at_place(dragged))
    bo.has(opening.play(*moves("JH-8 4S-e TS-h")))
    ann.sees_moves("Bo", 3)


def test_larger_text_is_remembered_also_at_the_door(evening):
    evening.host()
    bo = evening.guest()
    usual = bo.evaluate(TEXT_SIZE)
    bo.switch("Larger text")
    assert bo.evaluate(TEXT_SIZE) == pytest.approx(1.25 * usual)
    bo.press("Menu", "Leave the room", "Leave")
    bo.shows("You have left the room.")
    bo.reload()
    bo.waits_for("#name")
    assert bo.evaluate(TEXT_SIZE) == pytest.approx(1.25 * usual)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_finish_is_celebrated_with_its_place_and_time_until_the_next_race(evening, motion):
    ann, bo = evening.host(), evening.guest(reduced_motion=motion)
    _, win = evening.race(ann, bo)
    ann.win()
    bo.play(win[:-1])
    bo.evaluate(RECORD_MOTION)
    bo.evaluate(FROZEN_CLOCK)
    bo.play(win[-1:])
    ann.sees(lambda: ann.room.phase == "results")
    time = format_time(ann.standing_of("Bo").time_ms, 1)
    expect(bo.page.locator(".celebration")).to_contain_text(f"You finished 2nd{time}")
    assert bo.spoken.count(f"You finished 2nd {time} {len(win)} moves") == 1
    bo.settle()
    moved = bo.evaluate("() => [...moved].sort()")
    assert moved == ([] if motion == "reduce" else ["cheer", "fall", "rise"])
    ann.start()
    bo.shows("Get ready")
    assert bo.page.locator(".celebration").count() == 0


def test_the_winner_need_not_wait_for_the_results(evening):
    ann, bo = evening.host(), evening.guest()
    _, win = evening.race(ann, bo)
    bo.play(win[:-1])
    bo.evaluate(FROZEN_CLOCK)
    bo.play(win[-1:])
    bo.shows("You won!")
    bo.press("See the results", "Rematch")
    ann.sees(lambda: ann.seat_of("Bo").ready)


@pytest.mark.parametrize("code", ["en", "da"])
def test_a_match_is_copied_as_the_window_would_have_it(evening, code):
    ann, bo = evening.host(), evening.guest(MARKUP, code=code)
    ann.ask(messages.SetMatch(1))
    evening.race(ann, bo)
    ann.win()
    ann.ask(messages.EndRace(1))
    lines = list(map(language(code).say, ann.sees(lambda: ann.friendly.for_chat)))
    assert (len(lines), MARKUP in lines[2]) == (6, True)
    assert pasted(bo) == "\n".join(lines)


def test_a_tournament_is_copied_also_after_its_room_has_closed(evening):
    organiser = evening.host(tournament=True)
    organiser.ask(messages.SetPlan(Plan("Club night", "knockout")))
    cy, bo = evening.friend("Cy"), evening.guest()
    organiser.start()
    cy.win()
    cy.sees(lambda: cy.standings[cy.player].state == "finished")
    organiser.ask(messages.EndRace(1), messages.Direct("close"))
    bo.shows("The room has closed.")
    assert pasted(bo) == "Eight Off · Club night · Final standings\n1st: Cy\n2nd: Bo"


def test_a_browser_that_will_not_copy_shows_the_lines(evening):
    ann, bo = evening.host(), evening.guest(script="document.execCommand = () => false")
    evening.race(ann, bo)
    ann.ask(messages.EndRace(1))
    bo.press("Share the result")
    expect(bo.page.get_by_role("dialog")).to_contain_text("Eight Off · Deal 617")
