"""Playing another deal while waiting, and being called from it to the race."""

import pytest
from playwright.sync_api import expect

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol import messages
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.solver.solving import solve
from eightoff.shared.tournament.values import Plan
from tests.e2e.seat.samples import FROZEN_CLOCK, RECORD_NOTES
from tests.support import moves

FREEZE_AT_THE_CALL = f"""() => {{
  const watch = new MutationObserver(() => {{
    if (!document.querySelector(".lanes")) return;
    watch.disconnect();
    ({FROZEN_CLOCK})() }});
  watch.observe(document.body, {{subtree: true, childList: true}}) }}"""


def warm_up(guest):
    """Gives the opening, and a win from it."""
    guest.press("Warm up")
    opening = guest.warms_up()
    return opening, solve(opening).moves


@pytest.mark.any_browser
def test_it_has_undo_restart_and_another_deal_and_no_clock(evening):
    ann, bo = evening.host(), evening.guest()
    rules, handicap = Rules(7, "any", "alternating"), Handicap(cells=6)
    ann.ask(messages.Configure(rules=rules, undo=False))
    ann.ask(messages.SetHandicap(ann.seat_of("Bo").player, handicap))
    bo.shows("6 cells")
    opening, win = warm_up(bo)
    assert opening.rules == handicap.rules(rules)
    bo.play(win[:4])
    bo.press("Undo")
    bo.has(opening.play(*win[:3]))
    bo.press("Menu", "Restart the deal")
    bo.has(opening)
    assert not bo.evaluate("() => !!document.querySelector('[role=timer]')")
    bo.press("Menu", "Another deal")
    assert bo.warms_up(other_than=opening).rules == opening.rules


def test_it_outlasts_the_rooms_news_a_lost_connection_a_reload_and_a_look_at_the_lobby(evening):
    ann, network = evening.host(), evening.network()
    bo = evening.guest(link=evening.link(network.port))
    opening, win = warm_up(bo)
    bo.tap(bo.at_card(win[0].card))
    evening.friend("Cy").ask(messages.Say("Hello"))
    bo.shows("Players: {count}", count=3)
    bo.shows("Cy: Hello")
    bo.tap(bo.at_place(win[0]))
    bo.has(opening.play(win[0]))
    network.cut()
    bo.shows("Reconnecting… Play on.")
    bo.play(win[1:4])
    network.mend()
    bo.shows("The host starts the race.")
    bo.press("Undo")
    bo.reload()
    bo.at_the_table()
    bo.has(opening.play(*win[:3]))
    bo.press("Redo", "Back")
    bo.waits_for("main.room")
    bo.press("Warm up")
    bo.has(opening.play(*win[:4]))
    ann.ask(messages.Configure(rules=Rules(6)))
    bo.shows("New rules. Choose Another deal.")
    bo.press("Back", "Warm up")
    assert bo.warms_up(other_than=opening).rules == Rules(6)


def test_one_that_is_asked_for_without_a_connection_comes_with_it(evening):
    evening.host()
    network = evening.network()
    bo = evening.guest(link=evening.link(network.port))
    network.cut()
    bo.shows("Reconnecting…")
    bo.press("Warm up")
    bo.shows("Finding a deal…")
    network.mend()
    assert solve(bo.warms_up()).verdict == "winnable"


def test_the_race_takes_over_from_a_drag_and_the_warm_up_waits(evening):
    ann, bo = evening.host(), evening.guest(script=RECORD_NOTES)
    opening, win = warm_up(bo)
    bo.play(win[:2])
    bo.press("I am ready")
    ann.sees(lambda: ann.seat_of("Bo").ready)
    bo.finger("Start", bo.at_card(win[2].card))
    bo.finger("Move", (200, 500))
    bo.can_sound()
    ann.start(deal=617)
    bo.shows("Your race is starting!")
    assert bo.evaluate("() => window.notes") > 0
    bo.has(deal(617))
    (move,) = moves("4S-e")
    bo.finger("Move", bo.at_place(move))
    bo.finger("End")
    bo.play(moves("TS-f"))
    bo.has(deal(617).play(*moves("TS-f")))
    ann.sees_moves("Bo", 1)
    ann.ask(messages.EndRace(1))
    bo.press("Warm up")
    bo.has(opening.play(*win[:2]))


def test_a_tap_or_a_key_that_was_meant_for_it_misses_a_round_that_is_already_on(evening):
    organiser, network = evening.host(tournament=True), evening.network()
    organiser.ask(messages.SetPlan(Plan(rounds=2)), messages.Enter(("Bo", "Cy")))
    organiser.seat_of("Cy")
    cy, bo = evening.friend("Cy"), evening.phone(evening.link(network.port)).pick("Bo")
    warm_up(bo)
    bo.shows("Next: Round 1 of 2 · The organiser starts it")
    network.cut()
    organiser.start()
    opening = cy.sees(lambda: cy.game).start
    bo.evaluate(FREEZE_AT_THE_CALL)
    network.mend()
    bo.has(opening)
    first = solve(opening).moves[0]
    bo.play([first])
    bo.type("1e")
    bo.settle()
    bo.has(opening)
    bo.evaluate("() => { delete performance.now }")
    bo.waits_for("body:not(.input-locked)")
    bo.play([first])
    bo.has(opening.play(first))


def test_a_host_starts_from_it(evening):
    ann, bo = evening.host(), evening.guest()
    ann.close()
    bo.shows("Start the race")
    warm_up(bo)
    bo.press("I am ready", "Start the race")
    bo.shows("Race alone?")
    bo.press("Start")
    bo.shows("Get ready")
    bo.waits_for(".lanes")


def test_a_ready_guests_button_stays_when_they_become_the_host(evening):
    ann, bo = evening.host(), evening.guest()
    evening.friend("Cy")
    warm_up(bo)
    bo.press("I am ready")
    ann.sees(lambda: ann.seat_of("Bo").ready)
    ann.close()
    bo.shows("You are the host now.")
    assert bo.page.locator(".ways-on button").all_inner_texts() == ["Back", "Not ready after all"]
    bo.press("Back", "Start the race")
    bo.waits_for(".lanes")


def test_one_who_waits_for_a_turn_plays_on_while_another_heat_races(evening):
    organiser = evening.host(tournament=True)
    names = ("Bo", "Cy", "Di", "Ed")
    organiser.ask(messages.SetPlan(Plan(rounds=1, heat_size=2, in_turns=True)))
    organiser.ask(messages.Enter(names))
    organiser.seat_of("Ed")
    first = [organiser.tournament.names[player] for player in organiser.tournament.next.players]
    racers = [evening.friend(name) for name in first]
    guest = evening.phone().pick(next(name for name in names if name not in first))
    opening, win = warm_up(guest)
    organiser.start()
    assert racers[0].sees(lambda: racers[0].game).start.columns != opening.columns
    guest.shows(" left")
    guest.play(win[:3])
    guest.has(opening.play(*win[:3]))
    for racer in racers:
        racer.win()
    organiser.sees(lambda: organiser.room.phase == "results")
    organiser.start()
    guest.shows("Your race is starting!")


def test_a_win_is_celebrated_and_leads_to_another_deal(evening):
    evening.host()
    bo = evening.guest()
    opening, win = warm_up(bo)
    bo.play(win)
    expect(bo.page.locator(".celebration")).to_contain_text(f"{len(win)} moves")
    assert any(line.startswith("Well played! ") for line in bo.spoken)
    bo.press("Another deal")
    bo.warms_up(other_than=opening)
    assert bo.page.locator(".celebration").count() == 0
