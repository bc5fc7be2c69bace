"""A host on a phone sets all that one in a window can."""

import pytest

from eightoff.shared.engine.deals import deal, parse_deal_number
from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import InputError
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.parts import Settings
from eightoff.shared.protocol.race_settings import (
    COMMON,
    GRADE,
    MATCH,
    RARE,
    TIME_LIMIT,
    VARIANT,
    WATCHERS,
)
from eightoff.shared.protocol.refusals import SENTENCES
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from tests.e2e.processes import wait_for
from tests.e2e.seat.samples import HANDICAPS, RARE_SETTINGS, SETTINGS


@pytest.fixture
def ann(evening):
    return evening.phone_host()


@pytest.fixture
def bo(evening, ann):
    """Once he is in, which moves her page, she unfolds all the settings."""
    friend = evening.friend("Bo")
    ann.shows("Players: {count}", count=2)
    ann.unfold(SETTINGS, RARE_SETTINGS, HANDICAPS)
    return friend


def test_every_choice_of_every_setting_reaches_the_room(ann, bo):
    for setting in (one for one in (*COMMON, *RARE) if one.choices):
        usual = setting.value_in(bo.room)
        for value in (*(value for value, _ in setting.choices if value != usual), usual):
            ann.choose(setting, value)
            bo.sees(lambda setting=setting, value=value: setting.value_in(bo.room) == value)


def test_the_form_stays_still_while_it_is_filled_in(ann, bo):
    def top():
        return ann.evaluate("() => document.querySelector('#deal').offsetTop")

    before = top()
    for setting, value in ((MATCH, 3), (TIME_LIMIT, 600), (VARIANT[2], "alternating")):
        ann.choose(setting, value)
    ann.shows("Time limit {time}", time="10:00")
    ann.shows("alternating colours")
    assert top() == before


def test_changes_that_are_made_before_any_answer_all_count(ann, bo):
    ann.evaluate(
        """() => {
          const all = (tag) => [...document.querySelectorAll(tag)];
          for (const text of ["6", "Any card", "Off", "On"])
            all("button").find((one) => one.textContent === text).click();
          for (const [list, value] of [[all("select")[3], 30], [all("select")[2], 5]]) {
            list.value = value;
            list.dispatchEvent(new Event("change")) } }"""
    )
    bo.sees(lambda: bo.seat.handicap == Handicap(cells=5, delay=30))
    assert (bo.room.settings.rules, bo.room.settings.undo) == (Rules(6, "any"), True)


def test_a_mistyped_deal_starts_no_race(ann, bo):
    ann.page.fill("#deal", "6 17")
    ann.press("Start the race")
    ann.page.locator("#notice", has_text="is not a deal number").wait_for()
    ann.choose(TIME_LIMIT, 600)
    assert bo.room.race is None


def test_a_phone_that_gets_the_controls_can_undo_all_that_was_set(evening):
    ann, bo = evening.host(), evening.guest()
    cy = evening.friend("Cy")
    odd = {"undo": False, "time_limit": 450, "grace": 45, "open_boards": False}
    ann.ask(messages.Configure(deal=617, grade="easy", rules=Rules(7, "any"), **odd))
    ann.ask(messages.SetHandicap(cy.player, Handicap(cells=6, delay=20)))
    bo.shows(
        "no undo · Time limit 7:30 · Ends 0:45 after the winner · Watchers see no cards · Handicaps"
    )
    ann.close()
    bo.shows("You are the host now.")
    bo.unfold(SETTINGS)
    chosen = bo.page.locator("[aria-pressed=true]:visible")
    assert chosen.all_text_contents() == ["Single races", "Easy", "7:30", "Off"]
    bo.press("Make it a standard race")
    cy.sees(lambda: cy.seat.handicap == NO_HANDICAP)
    assert (cy.room.settings, cy.room.deal_check) == (Settings(), "random")
    bo.page.get_by_text("Make it a standard race").wait_for(state="detached")


def test_a_deal_is_read_as_the_window_reads_it(ann, bo):
    for typed in ("#617", "1.5", "ms 617", "0", "5.000", "8589934592", "６１７", "x", "8589934591"):
        ann.page.fill("#deal", typed)
        try:
            parse_deal_number(typed)
        except InputError as error:
            ann.shows(str(error))
            bo.sees(lambda: bo.room.deal_check == "random")
        else:
            bo.sees(lambda: bo.room.deal_check == "winnable")
    ann.press("Random")
    bo.sees(lambda: bo.room.deal_check == "random")
    ann.page.tap("#deal")
    ann.type("5 000")
    ann.press("Start the race")
    ann.has(deal(5000))
    ann.press("Menu", "End the race", "End the race")
    ann.unfold(SETTINGS, RARE_SETTINGS)
    assert ann.page.input_value("#deal") == ""


def test_handicaps_are_given_and_one_that_is_refused_does_not_show(ann, bo):
    row = ann.page.get_by_role("group", name="Bo")
    row.get_by_label("Cells").select_option("6")
    ann.shows("6 cells")
    row.get_by_label("Starts later by").select_option("0:30")
    bo.sees(lambda: bo.seat.handicap == Handicap(cells=6, delay=30))
    ann.choose(TIME_LIMIT, 300)
    row.get_by_label("Starts later by").select_option("5:00")
    ann.shows(SENTENCES["delay_too_long"])
    assert row.get_by_label("Starts later by").input_value() == "30"
    ann.choose(VARIANT[0], 7)
    row.get_by_label("Cells").select_option("7")
    bo.sees(lambda: bo.seat.handicap == Handicap(delay=30))
    wait_for(lambda: row.get_by_label("Cells").input_value() == "7", "all the cells")
    ann.press("Expert")
    ann.shows(SENTENCES["grade_needs_cells"], cells=8)
    assert GRADE.value_in(bo.room) is None


def test_the_boards_can_be_closed_while_a_race_is_on(ann, bo):
    ann.press("I only watch", "Start the race")
    ann.at_the_table()
    ann.press("Stop watching")
    ann.unfold(SETTINGS)
    assert ann.page.locator("legend").all_text_contents() == ["Watchers see"]
    ann.choose(WATCHERS, False)
    bo.sees(lambda: not bo.room.settings.open_boards)


def test_the_wins_of_one_who_has_left_make_no_match_point(evening):
    ann = evening.host()
    cy, bo = evening.friend("Cy"), evening.guest()
    ann.ask(messages.SetMatch(2))
    evening.race(ann, bo)
    ann.win()
    ann.ask(messages.EndRace(1))
    bo.shows("Match point")
    ann.leave()
    cy.sees(lambda: cy.is_host)
    bo.has(evening.race(cy, bo, deal=618)[0])
    assert bo.page.locator(".scoreboard .length").all_text_contents() == ["First to 2"]
