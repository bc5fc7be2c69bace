"""The organiser's desk, by its own buttons."""

import json
import webbrowser
from urllib.parse import urlsplit

import pygame
import pytest

from eightoff.client.ui.screens.room.race import RaceTable
from eightoff.client.ui.screens.tournament.desk import Desk
from eightoff.client.ui.system import clipboard
from eightoff.shared.protocol.club_messages import SetClub
from eightoff.shared.protocol.messages import Direct
from tests.client.steps import at_the_desk
from tests.scenarios.club import ClubWorld
from tests.scenarios.steps import race, standings


def says(ui, *lines):
    ui.wait()
    return set(lines) <= set(ui.text.splitlines())


def listed(ui):
    names = ui.go.visit.session.tournament.names
    ids = (control.id.partition("entrant ")[2] for control in ui.shell.controls)
    return [names[int(player)] for player in ids if player]


def test_it_says_what_is_next_and_whom_that_waits_for(ui):
    organiser, world = at_the_desk(ui, "Bo", "Cy", rounds=1), ui.world
    assert says(ui, "Waiting for 2 players", "Bo, Cy")
    bo = world.join("Bo", organiser.code)
    assert says(ui, "Waiting for 1 player")
    cy = world.join("Cy", organiser.code)
    assert says(ui, "Start the round", "All who race next are here.")
    ui.push("start")
    ui.wait(4)
    cy.link.cut()
    assert says(ui, "Waiting for 2 to finish", "Cy (not connected), Bo")
    bo.win()
    ui.wait()
    ui.push("end", "yes")
    assert says(ui, "Count it towards a season")
    ui.push("season")
    ui.keys("return")
    assert says(ui, "It counts towards 2026, and is kept in the club.")
    ui.push("close room", "yes")
    ui.wait()
    assert says(ui, "Your club", "2026", "Bo", "66.7")


def test_among_255_one_is_found_by_search_or_by_being_cut_off(ui):
    organiser = at_the_desk(ui, "Åse Holm", *(f"Player {n}" for n in range(254)))
    for name in ("Player 200", "Player 100"):
        last = ui.world.join(name, organiser.code)
    last.link.cut()
    ui.wait()
    assert list(ui.control("missing").options.values()) == ["All", "Missing: 254"]
    ui.choose("missing", True)
    assert listed(ui)[:2] == ["Player 100", "Åse Holm"]
    ui.choose("missing", False)
    ui.push("search")
    ui.type("aase")
    assert listed(ui) == ["Åse Holm"]
    ui.push("drop", "yes")
    ui.wait()
    assert len(organiser.tournament.standings) == 2


def test_an_organiser_who_plays_goes_between_the_cards_and_the_desk(ui):
    organiser = at_the_desk(ui, "Bo")
    ui.push("play", "new")
    bo = ui.world.join("Bo", organiser.code)
    ui.wait()
    ui.push("start")
    ui.wait(4)
    ui.keys("escape")
    ui.push("desk")
    assert says(ui, "Play your own race")
    ui.push("organise", "end")
    assert "End it now?" in ui.text
    ui.push("cancel")
    ui.keys("escape")
    assert isinstance(ui.shell.screen, RaceTable)
    organiser.win()
    ui.wait(5)
    assert isinstance(ui.shell.screen, Desk)
    assert says(ui, "Waiting for 1 to finish")
    bo.win()
    ui.wait()
    ui.push("start")
    ui.wait(4)
    assert isinstance(ui.shell.screen, RaceTable)


def test_those_at_the_door_are_let_in_turned_away_or_left_for_later(ui):
    organiser = at_the_desk(ui, "Bo", "Cy", approval=True)
    bo, cy, gus = (ui.world.join(name, organiser.code) for name in ("Bo", "Cy", "Gus"))
    assert says(ui, "Let Bo in?")
    ui.push("latecomer", f"turn away {cy.player}")
    assert says(ui, "Let Gus in?", "This name is not on the list.")
    ui.push("not now")
    assert says(ui, "Waiting for 1 player")
    assert (bo.seat.asks_to_enter, cy.ending.code, gus.seat.asks_to_enter) == (
        False,
        "seat_freed",
        True,
    )


def test_a_result_is_corrected_undone_and_voided_where_it_stands(ui):
    organiser = at_the_desk(ui, rounds=3)
    bo, cy = (ui.world.join(name, organiser.code) for name in ("Bo", "Cy"))
    for _ in range(2):
        race(ui.world, organiser, bo, cy)
    ui.wait()
    ui.choose("list", "round")
    ui.push("earlier", f"result {cy.player}", "place 1")
    ui.wait()
    assert [row.points for row in organiser.tournament.standings] == [(2, 1), (1, 2)]
    ui.push(f"result {cy.player}", "undo 0")
    ui.wait()
    assert [row.points for row in organiser.tournament.standings] == [(1, 1), (2, 2)]
    ui.push("void", "yes")
    ui.wait()
    assert [one.race for one in organiser.tournament.played] == [2]
    ui.choose("list", "people")
    ui.push(f"entrant {cy.player}", "merge", f"person {bo.player}")
    ui.wait()
    assert standings(organiser) == [("Bo", 1)]


def test_suggested_handicaps_hold_only_once_they_are_confirmed(ui):
    organiser = at_the_desk(ui, rounds=1)
    players = [ui.world.join(name, organiser.code) for name in ("Bo", "Cy")]
    ui.world.start(organiser)
    for player in players:
        ui.world.wait(120)
        player.win()
    ui.wait()
    ui.push("season")
    ui.keys("return")
    ui.wait()
    ui.go.menu()
    ui.wait()
    organiser = ui.host_for_the_club()
    ui.push("repeat")
    ui.wait()
    ui.push("organise", "handicaps", "suggest", "cancel")
    ui.wait()
    assert [seat.handicap.delay for seat in organiser.seats] == [0, 0, 0]
    ui.push("organise", "handicaps", "suggest", "use")
    ui.wait()
    assert [seat.handicap.delay for seat in organiser.seats] == [0, 120, 0]


def test_an_earlier_tournament_is_opened_and_exported_under_its_title_and_date(ui, tmp_path):
    organiser = at_the_desk(ui, rounds=1)
    race(ui.world, organiser, *(ui.world.join(name, organiser.code) for name in ("Bo", "Cy")))
    ui.wait()
    ui.push("organise", "close room", "yes")
    ui.world.today, ui.chosen = "2027-03-01", tmp_path / "out"
    ui.wait()
    ui.wait()
    ui.push("evening 1", "open")
    ui.wait(1)
    for _ in range(2):
        ui.push("export")
        ui.wait(1)
        ui.push("close")
    first, second = sorted(ui.chosen.iterdir())
    assert (first.name, second.name) == ("Fredag 2026-12-25", "Fredag 2026-12-25-no-2")
    stems = {file.stem for file in first.rglob("*.*")}
    assert stems == {"Fredag 2026-12-25", "race-01"}
    assert json.loads((first / "Fredag 2026-12-25.json").read_bytes())["date"] == "2026-12-25"


def test_the_plan_is_saved_from_all_of_its_tabs_and_not_when_cancelled(ui):
    organiser = at_the_desk(ui, "Bo", "Cy")
    for button, heard in (("cancel", ("series", 0, False)), ("save", ("knockout", 120, True))):
        ui.push("plan")
        ui.choose("format", "knockout")
        ui.choose("tab", "races")
        ui.choose("break_seconds", 120)
        ui.choose("time_limit", 300)
        ui.choose("tab", "entry")
        ui.choose("approval", True)
        ui.push(button)
        ui.wait()
        plan = organiser.tournament.plan
        assert (plan.format, plan.break_seconds, plan.approval) == heard
        assert (organiser.room.settings.time_limit == 300) == (button == "save")


@pytest.mark.parametrize("has_a_browser", [True, False])
def test_without_a_browser_the_big_screens_link_is_copied(ui, monkeypatch, has_a_browser):
    code = at_the_desk(ui, "Bo", "Cy").code
    monkeypatch.setattr(webbrowser, "open", lambda _: has_a_browser)
    pygame.scrap.put_text("as it was")
    ui.push("screen")
    assert pygame.scrap.get_text().endswith(f"/{code}?lang=en") != has_a_browser


def test_starting_without_someone_says_who_can_still_join_in(ui):
    code = at_the_desk(ui, "Bo", "Cy", "Di").code
    _, cy = ui.world.join("Bo", code), ui.world.join("Cy", code)
    ui.wait()
    ui.push("start")
    assert says(ui, "Di is not here, and will be a no-show.")
    ui.keys("escape")
    cy.link.cut()
    ui.wait()
    ui.push("start")
    assert "are not here, and will be no-shows. Whoever has only lost the connection" in ui.text


def test_the_seasons_table_can_be_shown_while_the_room_is_open(ui, monkeypatch):
    at_the_desk(ui, "Bo", "Cy")
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    ui.push("organise", "season")
    ui.type("Winter")
    ui.keys("return")
    ui.wait()
    ui.push("organise", "season", "table")
    assert "Winter" in ui.world.get(urlsplit(opened[0]).path).body.decode()


@pytest.mark.parametrize("button", ["drop", "start"])
@pytest.mark.parametrize(("club_name", "members"), [("Es", ["Di"]), ("", [])])
def test_one_who_stays_at_home_is_kept_as_a_member_of_a_club(ui, button, club_name, members):
    code = at_the_desk(ui, "Bo", "Cy", "Di").code
    ui.go.visit.club.ask(SetClub(club_name))
    for name in ("Bo", "Cy"):
        ui.world.join(name, code)
    ui.wait()
    ui.push(button, "yes")
    ui.wait()
    assert [member.name for member in ui.go.visit.club.view.members] == members


def test_the_organiser_can_stop_playing_before_it_begins(ui):
    organiser = at_the_desk(ui, "Bo")
    ui.push("play", "new")
    ui.wait()
    ui.push("not playing")
    ui.wait()
    assert (list(organiser.tournament.names.values()), bool(ui.control("play"))) == (["Bo"], True)


def test_the_sent_standings_explain_a_tie_and_leave_out_those_who_did_not_come(ui):
    organiser = at_the_desk(ui, "Bo", "Cy", "Di", rounds=2)
    bo, cy = (ui.world.join(name, organiser.code) for name in ("Bo", "Cy"))
    race(ui.world, organiser, bo, cy)
    race(ui.world, organiser, cy, bo)
    ui.wait()
    ui.push("send", "copy")
    assert clipboard.paste().splitlines()[2:] == [
        "With equal points, the best rounds decide, and then the latest.",
        "",
        "1st: Cy · 3 pt",
        "2nd: Bo · 3 pt",
    ]


@pytest.mark.parametrize(
    ("last", "title"),
    [("Aften 9", "Aften 10"), *((same, same) for same in ("Jul 2026", "Aften 4/1", "Fredag"))],
)
def test_the_same_as_last_time_counts_a_numbered_title_up(last, title):
    world = ClubWorld()
    world.evening(["Bo", "Cy"], title=last)
    (organiser := world.set_up()).ask(Direct("repeat"))
    assert organiser.tournament.plan.title == title
