"""What a guest sees and hears of the rivals."""

import pytest

from eightoff.shared.protocol import messages
from eightoff.shared.race.headway import headway
from tests.e2e.seat.samples import RECORD_NOTES

LANES = """() => [...document.querySelectorAll(".lane-text")]
  .map((lane) => [...lane.children].map((part) => part.textContent))"""
COVERED = """() => {
  const banner = document.querySelector("#notice"), box = banner.getBoundingClientRect();
  const under = [...document.querySelectorAll(".card, .cell, .column")].filter((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return left < box.right && right > box.left && top < box.bottom && bottom > box.top });
  return [Boolean(banner.textContent), under.length, getComputedStyle(banner).pointerEvents] }"""


def test_lanes_show_headway_and_in_the_last_minute_what_will_count(evening):
    ann, bo = evening.host(), evening.guest()
    cy = evening.friend("Cy")
    opening, moves = evening.race(ann, bo, deal=1, grace=50)
    ann.play(moves[:30])
    share = f"{headway(opening, opening.play(*moves[:30]))}% done"
    bo.shows(share)
    assert bo.evaluate(LANES)[0] == ["Ann", share]
    cy.win()
    bo.shows("A minute left. Cards up decide.")
    ann.ask(messages.EndRace(1))
    ann.sees(lambda: ann.room.phase == "results")
    bo.shows(
        "{name} won by {margin}", name="Cy", margin=f"{52 - ann.standing_of('Ann').home} cards"
    )


@pytest.mark.parametrize("wanted", [True, False])
def test_a_banner_sounds_covers_no_card_and_can_be_switched_off(evening, wanted):
    ann, bo = evening.host(), evening.guest(script=RECORD_NOTES)
    bo.can_sound()
    if not wanted:
        bo.switch("Banners in a race")
    evening.race(ann, bo)
    ann.win()
    # The news comes after the lane has changed. It is shown, or else said to a screen reader.
    bo.page.locator("#notice, #spoken p", has_text="has finished").wait_for(state="attached")
    assert bo.evaluate("() => window.notes > 0") == wanted
    if wanted:
        for size in ((320, 480), (568, 280), (390, 750), (1280, 800)):
            ann.ask(messages.Say(f"{size} " + "Well played! " * 20))
            bo.resize(size)
            bo.shows(str(size))
            assert bo.evaluate(COVERED) == [True, 0, "none"], size
    assert bo.evaluate(COVERED)[0] == wanted


def test_phrases_restarting_and_playing_on(evening):
    ann, bo = evening.host(), evening.guest(code="da")
    opening, moves = evening.race(ann, bo)
    bo.play(moves[:3])
    bo.press("Nice one!")
    bo.page.keyboard.press("k")
    ann.sees(lambda: [said.text for said in ann.chat] == ["Nice one!", "Good game!"])
    ann.ask(messages.Say("Good luck!"))
    bo.shows("Good luck!")
    bo.page.keyboard.press("r")
    bo.shows("Restart the deal?")
    bo.press("Cancel", "Menu", "Give up", "Give up")
    ann.sees(lambda: ann.standing_of("Bo").state == "gave_up")
    bo.page.reload()
    bo.press("Play on after all")
    bo.at_the_table()
    bo.has(opening.play(*moves[:3]))
    bo.play(moves[3:5])
    ann.sees_moves("Bo", 5)


def test_a_match_that_is_won_has_no_match_point(evening):
    ann, bo, cy = evening.host(), evening.guest(), evening.friend("Cy")
    ann.ask(messages.SetMatch(2))
    for number, winner in enumerate((cy, ann, ann), 1):
        evening.race(ann, bo)
        winner.win()
        ann.ask(messages.EndRace(number))
    bo.shows("{name} won the match", name="Ann")
    assert bo.page.locator(".scoreboard .length").all_text_contents() == ["First to 2"]


def test_a_match_goes_on_through_a_restart_to_its_winner(evening):
    ann, bo = evening.host(), evening.guest()
    ann.ask(messages.SetMatch(2))
    evening.race(ann, bo)
    ann.win()
    bo.press("Menu", "Give up", "Give up")
    bo.shows("Match point")
    evening.restart_server()
    bo.page.reload()
    bo.press("Next race")
    ann.sees(lambda: ann.seat_of("Bo").ready)
    ann.ask(messages.Rematch(1))
    ann.sees(lambda: ann.race_number == 2)
    bo.at_the_table()
    bo.shows("Match point")
    ann.win()
    ann.ask(messages.EndRace(2))
    bo.shows("{name} won the match", name="Ann")
    ann.close()
    bo.shows("You are the host now.")
    assert bo.page.inner_text(".scoreboard").split()[-4:] == ["Bo", "0", "Ann", "2"]
