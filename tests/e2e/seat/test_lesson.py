"""What a guest learns after a race."""

from eightoff.shared.api import deal
from eightoff.shared.coaching.costly_moves import debrief_of
from eightoff.shared.protocol import messages
from tests.e2e.seat.phone import card_name
from tests.shared.coaching.known_games import WON, WON_DEAL
from tests.support import moves

MARKS = """() => Object.fromEntries([...document.querySelectorAll("[data-mark]")]
  .map((part) => [part.dataset.mark, part.getAttribute("aria-label")]))"""
PENS = """() => [...document.querySelectorAll(".arrows .better.shaft")]
  .map((shaft) => parseFloat(getComputedStyle(shaft).strokeWidth))"""
FOCUS = "() => document.activeElement.textContent"
BEFORE = deal(WON_DEAL).play(*WON[:26])


def racing_by_hand(evening, number):
    ann, bo = evening.host(), evening.guest()
    evening.race(ann, bo, deal=number)
    return ann, bo


def after_a_costly_move(evening):
    ann, bo = racing_by_hand(evening, WON_DEAL)
    bo.play(WON[:27])
    bo.press("Menu", "Give up", "Give up")
    bo.shows("The others are still racing")
    assert bo.page.get_by_role("button", name="Learn from your game").count() == 0
    ann.win()
    return ann, bo


def test_the_costliest_move_is_shown_on_the_board_and_its_better_line_steps_to_a_win(evening):
    worst, second, _ = debrief_of(deal(WON_DEAL), WON[:27]).worst
    ann, bo = after_a_costly_move(evening)
    bo.press("Learn from your game", "Move 27 cost 10 moves")
    bo.has(BEFORE)
    bo.shows("Played: the 3 of spades to a cell.")
    bo.shows(bo.words.say(worst.about_better))
    marks = bo.evaluate(MARKS)
    assert (marks["played"], marks["played-to"][:4]) == ("3 of spades", "Cell")
    assert marks["better"] == card_name(worst.better.card)
    assert bo.page.locator(".arrows .shaft:not(.casing)").count() == 2

    bo.press("Play the better move")
    bo.shows("Step 2 of ")
    bo.has(BEFORE.play(worst.better))
    bo.page.keyboard.press("End")
    bo.shows("All the cards are up.")
    assert bo.page.locator(".foundation .card").count() == 52
    for key in ("Home", "ArrowRight", "ArrowLeft"):
        bo.page.keyboard.press(key)
    bo.has(BEFORE)
    bo.press("Next")
    bo.has(second.position)
    assert bo.evaluate(FOCUS) == "Move 24 cost 2 moves"

    ann.start()
    bo.waits_for(".countdown")
    ann.sees(lambda: ann.can_play)
    ann.ask(messages.EndRace(2))
    bo.press("Learn from your game")
    bo.shows("There is no move to judge.")
    bo.press("Back to the results")
    bo.shows("Rematch")


def test_cards_that_must_go_up_first_have_thin_arrows_and_the_move_that_matters_is_marked(evening):
    ann, bo = racing_by_hand(evening, 38)
    bo.play(moves("TH-e"))
    ann.sees_moves("Bo", 1)
    ann.ask(messages.EndRace(1))
    bo.press("Learn from your game", "Move 1 cost 1 move")
    bo.shows("Better: 2 cards up, then the 10 of hearts to column 3.")
    bo.has(deal(38))
    first, second, decisive = bo.evaluate(PENS)
    assert first == second < decisive
    assert bo.evaluate(MARKS)["better-to"] == "jack of hearts"


def test_it_outlasts_a_reload_and_a_restart_but_closes_if_its_deal_is_chosen_again(evening):
    ann, bo = after_a_costly_move(evening)
    bo.shows("Learn from your game")
    bo.reload()
    bo.press("Learn from your game", "Move 27 cost 10 moves")
    bo.has(BEFORE)
    ann.ask(messages.Configure(deal=WON_DEAL))
    bo.shows("These cards are being raced again, so the lesson on them is closed.")
    assert bo.page.locator(".card").count() == 0
    ann.ask(messages.Configure(deal=None))
    bo.shows("Move 27 cost 10 moves")

    def asks_meanwhile():
        bo.press("Learn from your game")
        bo.shows("Going through your moves…")

    bo.reload()
    bo.shows("Learn from your game")
    evening.restart_server(asks_meanwhile)
    bo.shows("Move 27 cost 10 moves")


def test_one_who_is_not_in_the_next_race_can_open_it_while_that_is_on(evening):
    ann, bo = after_a_costly_move(evening)
    bo.press("I only watch")
    ann.sees(lambda: ann.seat_of("Bo").watcher)
    ann.start(deal=1)
    bo.press("Stop watching", "Learn from your game", "Move 27 cost 10 moves")
    bo.has(BEFORE)
    for _ in range(2):
        bo.page.keyboard.press("Escape")
    bo.shows("Watch the race")
