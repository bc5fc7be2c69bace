"""What a first-timer is shown, and How to play."""

from itertools import product

import pytest

from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol import messages
from eightoff.shared.race.handicaps import Handicap
from tests.e2e.seat.samples import first_steps
from tests.support import moves

OFFER = "New to Eight Off?"
VARIANTS = [
    Rules(cells, empty, build)
    for cells, empty, build in product((4, 8), ("kings", "any"), ("suit", "alternating"))
]
STANDARD_ONLY = {"same suit": "build", "only a king": "empty", "adds none": "empty"}


def text_of(guest, selector):
    return guest.page.locator(selector).text_content()


def assert_true_of(rules, text):
    for words, option in STANDARD_ONLY.items():
        if getattr(rules, option) != getattr(Rules(), option):
            assert words not in text
    assert f"Each of the {rules.cells} cells" in text
    assert ("same suit" if rules.build == "suit" else "alternating colours") in text
    assert ("only a king" if rules.empty == "kings" else "takes any card") in text


def test_six_moves_teach_every_variant_and_so_does_the_page_of_rules(evening):
    ann, bo = evening.host(), evening.guest()
    for number, rules in enumerate(VARIANTS):
        ann.ask(messages.Configure(rules=rules), messages.SetMatch(number + 2))
        bo.shows("First to {count}", count=number + 2)
        bo.press("Menu", "How to play")
        assert_true_of(rules, text_of(bo, "dialog dl"))
        bo.press("Learn it in a minute")
        taught = ""
        for move in first_steps(rules):
            bo.at_the_table()
            taught += text_of(bo, ".caption")
            bo.play([move])
        bo.shows("Those are the rules!")
        assert_true_of(rules, taught)
        bo.press("Done")


def test_they_end_by_offering_the_settings_that_save_taps(evening):
    _, bo = evening.host(), evening.guest()
    bo.press("Learn it in a minute")
    for move in first_steps(Rules()):
        bo.at_the_table()
        bo.play([move])
    bo.shows("Those are the rules!")
    bo.page.get_by_label("One tap makes the obvious move").check()
    bo.press("Done", "Menu", "Settings")
    assert bo.page.get_by_label("One tap makes the obvious move").is_checked()
    assert not bo.page.get_by_label("Send cards up automatically").is_checked()


def test_the_rules_are_those_of_the_guests_own_next_race(evening):
    ann, bo = evening.host(), evening.guest()
    evening.race(ann, bo, rules=Rules(empty="any"))
    ann.ask(messages.EndRace(1), messages.Configure(rules=Rules()))
    ann.ask(messages.SetHandicap(ann.seat_of("Bo").player, Handicap(cells=5)))
    bo.shows("5 cells")
    bo.press("Menu", "How to play")
    assert_true_of(Rules(5), text_of(bo, "dialog dl"))


@pytest.mark.parametrize("answer", [("No thanks",), ("Learn it in a minute", "Skip")])
def test_they_are_offered_once(evening, answer):
    evening.host()
    bo = evening.guest()
    bo.shows(OFFER)
    bo.press(*answer)
    bo.reload()
    bo.shows("Warm up")
    assert OFFER not in text_of(bo, "main")


def test_another_move_waits_and_the_comfort_settings_do_not_run_ahead(evening):
    evening.host()
    bo = evening.guest()
    bo.switch("Send cards up automatically")
    bo.switch("One tap makes the obvious move")
    bo.press("Learn it in a minute")
    bo.at_the_table()
    (other,) = moves("JD-h")
    bo.drag(bo.at_card(other.card), bo.at_place(other))
    bo.shows("For now, follow the arrow.")
    for move in first_steps(Rules()):
        assert "Those are the rules!" not in text_of(bo, "main")
        bo.tap_alone(bo.at_card(move.card))
    bo.press("Warm up")
    assert bo.warms_up().rules == Rules()


def test_the_race_calls_a_guest_from_them_and_a_move_in_it_ends_the_offer(evening):
    ann, bo, cy = evening.host(), evening.guest(), evening.guest("Cy")
    bo.press("Learn it in a minute")
    bo.at_the_table()
    opening, win = evening.race(ann, cy)
    bo.has(opening)
    cy.play(win[:1])
    ann.sees_moves("Cy", 1)
    ann.ask(messages.EndRace(1))
    for guest in (bo, cy):
        guest.waits_for("main.room")
        assert (OFFER in text_of(guest, "main")) == (guest is bo)  # who has learnt nothing yet
