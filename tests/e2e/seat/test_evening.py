"""What a guest does during an evening, by touch."""

import json
import re

import pytest
from playwright.sync_api import expect

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.moves import UP
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.club_messages import CountEvening
from eightoff.shared.protocol.refusals import SENTENCES
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.solver.solving import solve
from eightoff.shared.tournament.values import Plan
from tests.e2e.seat.samples import MARKUP
from tests.e2e.window import Window
from tests.support import PATIENCE


@pytest.mark.any_browser
@pytest.mark.usefixtures("desktop")
def test_a_whole_race_against_the_window_and_a_rematch(evening, processes):
    window = Window(processes, "host", "--name", "Ann", left=1050)
    port, evening.code = window.shows(r"Lobby \S+:(\d+)/(\w+)").groups()
    bo = evening.guest(link=evening.link(port).removesuffix("/play"))
    bo.press("I am ready")
    bo.shows("Ready")
    window.keys("Return")
    opening = deal(int(window.shows(r"Deal (\d+)")[1]))
    moves = solve(opening).moves
    bo.at_the_table()
    bo.play(moves)
    bo.shows("You finished {place}", place="1st")
    bo.press("Watch the race")
    window.play(opening, moves[:10])
    bo.has(opening.play(*moves[:10]))
    window.play(opening.play(*moves[:10]), moves[10:])
    window.shows("Bo won")
    bo.shows("You won!")
    bo.press("Rematch")
    window.keys("Return")
    bo.at_the_table()
    bo.has(deal(int(window.shows(r"Deal (\d+)")[1])))
    bo.press("Menu", "Leave the room", "Leave")
    bo.shows("You have left the room.")
    window.keys("Escape", *["Down"] * 6, "Return", "Return")  # leaves, which ends the server
    window.shows("^Eight Off$")


@pytest.mark.any_browser
def test_a_tournament(evening):
    organiser = evening.host(tournament=True)
    organiser.ask(messages.SetPlan(Plan("Club night", rounds=2)), messages.Enter(("Åse", "Joe")))
    organiser.seat_of("Joe")
    joe, guest = evening.friend("Joe"), evening.phone()
    guest.pick("Åse")
    guest.shows("Next: Round 1 of 2")
    guest.shows("You are checked in")
    for number in (1, 2):
        organiser.start()
        guest.at_the_table()
        joe.sees(lambda number=number: joe.race_number == number and joe.game)
        win = solve(joe.game.start).moves
        guest.play(win[: 1 + next(n for n, move in enumerate(win) if move.to == UP)])
        organiser.sees(lambda: (own := organiser.standing_of("Åse")) and own.home)
        organiser.ask(messages.EndRace(number))
        if number == 1:
            guest.shows("Next: Round 2 of 2")
            guest.shows("Your standing: 1st")
            guest.shows("The organiser starts it")
    guest.shows("Åse won")
    guest.shows("Final standings")
    assert guest.evaluate("() => document.querySelector('.who')") is None
    guest.reload()
    guest.shows("Åse won")
    organiser.ask(messages.Direct("close"))
    guest.shows("The room has closed.")
    guest.shows("Final standings")
    assert guest.words.tr("Open the big screen") not in guest.evaluate(
        "() => document.body.innerText"
    )


def test_a_name_and_a_line_may_be_as_long_as_the_server_allows(evening):
    ann = evening.host("--limit", "name_length=50", "--limit", "chat_length=310")
    bo = evening.phone()
    bo.type_name("B" * 51)
    bo.shows(SENTENCES["bad_name"], limit=50)
    bo.join("B" * 50)
    ann.seat_of("B" * 50)
    bo.page.focus("#say")
    bo.page.keyboard.insert_text("x" * 320)
    bo.press("Send")
    bo.waits_for(".chat p")
    assert bo.page.locator(".chat p bdi").all_inner_texts() == ["B" * 50, "x" * 310]


def test_at_the_end_a_phone_says_where_its_player_stands_in_the_season(evening):
    organiser = evening.club_night()
    organiser.ask(messages.SetPlan(Plan("Club night", rounds=1)), messages.Enter(("Åse", "Joe")))
    organiser.seat_of("Joe")
    evening.ask_the_club(CountEvening(1, "Winter"), "club")
    evening.friend("Joe")
    guest = evening.phone()
    guest.pick("Åse")
    guest.shows("You are checked in")
    organiser.start()
    guest.at_the_table()
    organiser.ask(messages.EndRace(1))
    guest.shows("In the season: 1st of 2, with 50.0 points")


def test_names_and_chat_are_text_and_the_name_is_remembered(evening):
    ann = evening.host()
    other, bo = evening.friend(MARKUP), evening.guest("Bo")
    field = bo.page.get_by_label("Say something…")
    field.fill("Half a sen")
    other.ask(messages.Say(MARKUP))
    expect(bo.page.get_by_role("log")).to_have_text(f"{MARKUP} {MARKUP}")
    bo.page.keyboard.type("tence\n")
    assert ann.sees(lambda: len(ann.chat) == 2 and ann.chat[1].text) == "Half a sentence"
    assert bo.page.locator("img").count() == 0

    evening.code = ""
    evening.code = evening.friend("Cy").code
    expect(bo.open(evening.link()).page.get_by_label("Your name")).to_have_value("Bo")
    assert all(url.startswith((evening.link().rsplit("/", 2)[0], "data:")) for url in bo.requests)


def test_a_variant_with_a_handicap_and_no_undo(evening):
    ann, bo = evening.host(), evening.guest()
    handicap, rules = Handicap(cells=6, delay=1), Rules(7, "any", "alternating")
    ann.ask(messages.SetHandicap(ann.seat_of("Bo").player, handicap))
    opening = handicap.opening(evening.race(ann, bo, rules=rules, undo=False)[0])
    moves = solve(opening).moves
    assert bo.part("Cell .").count() == 6
    bo.play(moves[:-1])
    bo.page.keyboard.press("z")
    bo.press("Finish")
    ann.sees(lambda: ann.standing_of("Bo").state == "finished")
    assert ann.standing_of("Bo").moves == len(moves)


def test_a_guest_who_gets_the_controls_can_always_go_on(evening):
    ann, bo = evening.host(), evening.guest()
    cy = evening.friend("Cy")
    ann.ask(messages.Configure(deal=lost_with_few_cells()))
    ann.ask(messages.SetHandicap(cy.player, Handicap(cells=4)))
    ann.sees(lambda: ann.room.deal_check == "lost")
    bo.shows("with 4 cells, so the host must choose another.")
    under_the_thumb = bo.page.get_by_role("button", name="I am ready").bounding_box()
    ann.close()
    bo.shows("You are the host now.")
    assert bo.page.get_by_role("button", name="I am ready").bounding_box() == under_the_thumb
    bo.press("Start the race")
    bo.shows("No win was found for this deal with {cells} cells. Choose another.", cells=4)
    bo.press("Make it a standard race", "Start the race")
    bo.at_the_table()
    bo.press("Menu", "End the race", "End the race")
    cy.sees(lambda: cy.room.phase == "results")
    bo.press("Remove Cy", "Remove")
    assert cy.sees(lambda: cy.ending).code == "removed"


def lost_with_few_cells():
    return next(n for n in range(1, 99) if solve(deal(n, Rules(4))).verdict == "lost")


def test_a_watcher_is_taken_to_the_boards(evening):
    ann, guest = evening.host(), evening.phone()
    guest.page.get_by_label("Your name").fill("Bo")
    guest.press("I only watch")
    assert ann.seat_of("Bo").watcher
    opening, moves = evening.race(ann, guest)
    ann.play(moves[:7])
    guest.has(opening.play(*moves[:7]))
    guest.press("Stop watching")
    guest.shows("A race is on")


def test_a_wrong_code_a_full_room_and_a_closed_one(evening):
    organiser = evening.host("--limit", "players_per_room=2", tournament=True)
    lost = evening.phone(evening.link().replace(evening.code, "KMQR"), code="da")
    lost.shows("Check the link, or ask the host for a new one.")
    assert (lost.answer.status, "Bed værten" in lost.answer.text()) == (404, True)
    bo, late = evening.guest(), evening.phone()
    late.type_name("Cy")
    late.shows("This room is full, with {limit} players. Ask the host to make space.", limit=2)
    organiser.ask(messages.Direct("close"))
    bo.shows("The room has closed.")


def test_a_first_visit_is_small_and_the_next_costs_one_page(evening):
    evening.host()
    network = evening.network()
    bo = evening.guest(link=evening.link(network.port))
    first = network.received
    assert first <= 150_000
    bo.open(bo.page.url).page.wait_for_selector("main.room")
    assert network.received - first < 10_000
    token = json.loads(bo.page.evaluate(f"localStorage['eightoff seat {evening.code}']"))["token"]
    assert not re.search(token, "".join((*bo.requests, evening.server.complaints)))


def test_an_open_page_follows_an_upgrade(evening):
    evening.host()
    network = evening.network()
    bo = evening.guest(link=evening.link(network.port))

    def from_a_newer_server(route):
        if route.request.method == "HEAD":
            route.fulfill(headers={"Cache-Control": "no-store"})
        else:
            route.continue_()

    bo.page.route("**/connection.js", from_a_newer_server)
    with bo.page.expect_event("load"):
        network.cut()
        network.mend()
    bo.shows("Lobby")


def test_a_tab_that_was_left_at_the_door_leads_to_the_same_seat(evening):
    ann, bo = evening.host(), evening.phone()
    at_the_door = bo.tab
    bo.open(evening.link()).join("Bo")
    bo.switch_to(at_the_door)
    bo.join("Bo")
    ann.seat_of("Bo")
    assert [seat.name for seat in ann.seats] == ["Ann", "Bo"]


def test_the_final_standings_outlast_a_tournament_that_runs_itself(evening):
    flags = ("--auto", "--players", 2, "--rounds", 1, "--no-announce")
    server = evening.server = evening.processes.server("tournament", *flags)
    evening.code = server.says(r"Room code: (\w+)")[1]
    bo = evening.guest()
    bo.shows("Waiting for more players")
    evening.friend("Cy").win()
    bo.at_the_table()
    bo.press("Menu", "Give up", "Give up")
    assert server.wait(PATIENCE) == 0
    bo.settle()
    bo.shows("Cy won")
