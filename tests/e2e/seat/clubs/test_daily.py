"""A club's home and its races, as a family meets them."""

import json

import pytest

from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol.refusals import SENTENCES
from tests.e2e.processes import server_command
from tests.e2e.seat.clubs.family import (
    NAME,
    back_home,
    give_up,
    go_on_to_tomorrow,
    joined,
    member,
    shown_link,
    start_club,
    start_daily,
)
from tests.e2e.seat.samples import BLOCK_STORAGE, first_steps

NOTE_WHERE_THE_BUTTON_IS = """() => {
  window.tops = [];
  new MutationObserver(() => {
    const buttons = [...document.querySelectorAll("button")];
    const button = buttons.find((one) => one.textContent.startsWith("Not "));
    if (button) window.tops.push(button.getBoundingClientRect().top + scrollY);
  }).observe(document.body, {childList: true, subtree: true}) }"""


def test_two_days_of_a_family(evening):
    ann = joined(start_club(evening), "Ann")
    bo = evening.phone(ann.url)
    bo.page.get_by_role("heading", name=NAME).wait_for()
    assert bo.page.get_by_role("textbox").count() == 1
    bo.type("Bo\n")
    ann.shows("Yet to play: {names}", names="Ann, Bo")
    opening, win = start_daily(ann)
    bo.shows("Playing now: {names}", names="Ann")
    ann.play(win)
    ann.shows("You are the first to play")

    assert start_daily(bo)[0] == opening
    bo.shows("{name} (replay)", name="Ann")
    assert bo.page.locator(".phrases").count() == 0
    bo.play(win[:4])
    bo.reload()
    bo.has(opening.play(*win[:4]))
    bo.press("Menu", "Give up")
    bo.shows("This is your one attempt today, and you cannot take it back.")
    bo.press("Give up")
    bo.shows("So far you are {place} of {count}", place="2nd", count=2)
    bo.shows("Ann 52 cards up")
    bo.press("Learn from your game", "Back to the results")
    first_room = bo.url
    back_home(bo)
    bo.shows("See your race")
    assert bo.page.get_by_role("button", name="Play today's race").count() == 0
    bo.press("Ann")
    bo.shows("{won} won, {lost} lost", won=1, lost=0)
    bo.page.go_back()

    back_home(ann)
    go_on_to_tomorrow(ann)
    bo.shows("Yesterday: {names} won", names="Ann")
    assert start_daily(bo)[0] != opening
    assert bo.evaluate("Object.keys(localStorage).filter((key) => /seat/.test(key)).length") == 1
    bo.open(first_room).shows("The room has closed.")
    back_home(bo)
    bo.shows("Back to your race")


def test_an_attempt_outlasts_the_network_a_second_device_and_the_server(evening):
    evening.server = evening.processes.server()
    network = evening.network()
    link = start_club(evening).url
    bo = member(evening, link.replace(evening.server.port, str(network.port)), "Bo")
    opening, win = start_daily(bo)
    network.cut()
    bo.play(win[:3])
    network.mend()
    bo.press("Menu", "Back to the club", "Leave")
    bo.press("Back to your race")
    bo.has(opening.play(*win[:3]))

    tablet = member(evening, link, "Bo")
    tablet.press("Back to your race")
    tablet.has(opening.play(*win[:3]))
    bo.shows("Your race is open in another tab, or on another device.")
    back_home(bo)
    evening.restart_server(lambda: bo.shows("Reconnecting…"))
    tablet.play(win[3:6])
    give_up(tablet)
    bo.shows("Share the result")
    stranger = evening.phone(tablet.url)
    stranger.shows("Open your club's link to play today's race.")


def test_a_newcomer_learns_first_and_can_take_an_own_link_to_another_browser(evening):
    link = start_club(evening).url
    anna = member(evening, link, "Anna Holm")
    anna.press("New here? Learn it in a minute")
    anna.at_the_table()
    anna.play(first_steps(Rules()))
    anna.press("Done")
    start_daily(anna)
    give_up(anna)
    back_home(anna)
    anna.page.get_by_role("button", name="Anna Holm: your page").click()
    anna.press("Your own link")

    tablet = evening.phone(shown_link(anna))
    tablet.shows("See your race")
    assert tablet.url == link
    assert tablet.answer.headers["referrer-policy"] == "no-referrer"
    tablet.evaluate(NOTE_WHERE_THE_BUTTON_IS)
    tablet.page.get_by_role("button", name="Anna Holm: your page").click()
    tablet.shows("Days played")
    assert len(set(tablet.evaluate("() => window.tops"))) == 1, "it moved under the finger"
    tablet.press("Not Anna Holm?")
    tablet.type_name("Anna-Holm")
    tablet.shows("I am {name}", name="Anna Holm")
    tablet.press("No, I am new: Anna-Holm")
    tablet.shows("Play today's race")
    tablet.reload()
    tablet.shows("Play today's race")


@pytest.mark.parametrize("script", ["", BLOCK_STORAGE])
def test_a_live_race_is_one_tap_away_and_leads_back(evening, script):
    ann = joined(start_club(evening, script=script), "Ann")
    bo = member(evening, ann.url, "Bo", script=script)
    ann.press("Race each other now")
    bo.press("Join the race")
    ann.shows("Players: {count}", count=2)
    back_home(bo)
    ann.shows("Players: {count}", count=1)
    bo.press("Join the race")
    bo.shows("I am ready")
    ann.shows("Not ready")
    ann.press("Start the race")
    bo.at_the_table()
    bo.press("Menu", "Leave the room", "Leave")
    bo.shows("Play today's race")


def test_a_race_that_its_only_player_has_gone_back_from_is_not_on(evening):
    ann = joined(start_club(evening), "Ann")
    ann.press("Race each other now")
    ann.waits_for_page("/play")
    ann.press("Back to the club")
    ann.shows("Race each other now")


def test_a_first_visit_is_small_as_far_as_the_daily_race(evening):
    link = start_club(evening).url
    network = evening.network()
    bo = member(evening, link.replace(evening.server.port, str(network.port)), "Bo", code="da")
    start_daily(bo)
    assert network.received <= 150_000


def test_the_link_to_a_room_that_has_gone_offers_the_club(evening):
    ann = joined(start_club(evening), "Ann")
    ann.open(f"{evening.front_page().rstrip('/')}/XXXXX/play")
    ann.shows("There is no room {code}", code="XXXXX")
    ann.page.get_by_role("link", name=NAME).tap()
    ann.waits_for('main.home header button[aria-label^="Ann"]')


def test_a_name_that_will_not_do_can_be_mended(evening):
    evening.server = evening.processes.server("--limit", "members_per_club=1")
    ann = joined(start_club(evening), "Ann")
    bo = evening.phone(ann.url)
    bo.type_name(" ")
    bo.shows("Type your name first.")
    bo.type_name("Bo")
    bo.shows(SENTENCES["club_full"], limit=1)
    bo.page.fill("#name", "a")
    bo.press("I am Ann")
    bo.shows("Play today's race")


@pytest.mark.any_browser
def test_a_club_that_the_command_started_is_played_and_read_back(evening):
    server = evening.server = evening.processes.server()

    def club(*flags):
        done = server_command("club", "Holm", "--data", server.data, "--json", *flags)
        return json.loads(done.stdout)

    link = f"http://127.0.0.1:{server.port}{club('--create')['link']}"
    ann = member(evening, link, "Ann")
    opening, win = start_daily(ann)
    ann.play(win[:6])
    ann.has(position := opening.play(*win[:6]))
    give_up(ann)
    back_home(ann)
    ann.shows("See your race")
    assert [(one["name"], one["place"], one["home"]) for one in club()["today"]] == [
        ("Ann", 1, position.home)
    ]
