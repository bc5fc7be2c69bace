"""Picking one's name, being let in, and two entries that are one person."""

import pytest

from eightoff.shared.protocol.club_messages import EditMember
from eightoff.shared.protocol.messages import Correct, Direct, Enter, FreeSeat, Uncorrect
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import look_up
from tests.scenarios.steps import standings


def merge(organiser, other, named):
    numbers = {name: player for player, name in organiser.tournament.names.items()}
    organiser.ask(Correct(Correction("withdraw", numbers[other], into=numbers[named])))


def test_the_door_names_those_who_are_not_here(club):
    organiser = club.set_up("Cy", "Ann", "Bo", "Di")
    club.join("Bo", organiser.code)
    organiser.ask(Correct(Correction("withdraw", 5)))
    check_in_list = look_up(club, organiser.code, " ann").check_in_list
    assert (check_in_list.title, check_in_list.names, check_in_list.you) == (
        "Friday",
        ("Ann", "Cy"),
        "Ann",
    )
    assert len(organiser.seats) == 5
    assert look_up(club, club.join("Eva").code).check_in_list.names == ()
    assert look_up(club, "XXXXX").ending.code == "no_such_room"


def test_a_name_that_a_device_had_leads_to_the_members_new_one(club):
    club.evening(["Kis", "Bo"])
    club.secretary.ask(EditMember(1, "Kirsten"))
    organiser = club.set_up("Kirsten", "Bo")
    assert look_up(club, organiser.code, "Kis").check_in_list.you == "Kirsten"
    assert club.join("Kis", organiser.code).ending.texts == {"name": "Kirsten"}


def test_with_approval_nobody_races_before_the_yes_and_the_device_is_then_known(club):
    organiser = club.set_up("Ann", "Bo", "Cy", approval=True)
    ann, bo, cy, gus = (club.join(n, organiser.code, device=n) for n in ("Ann", "Bo", "Cy", "Gus"))
    assert [seat.name for seat in organiser.seats if seat.asks_to_enter] == [
        "Ann",
        "Bo",
        "Cy",
        "Gus",
    ]
    assert len(organiser.tournament.standings) == 3
    organiser.ask(Enter(("Ann", "Gus")))
    club.play_round(organiser, [ann, gus])
    assert (bo.game, cy.game, organiser.tournament.status) == (None, None, "finished")

    organiser = club.set_up("Ann", "Bo", "Cy", approval=True)
    for name, device in (("Ann", "Ann"), ("Gus", "Gus"), ("Bo", "Bo"), ("Cy", "Ann")):
        club.join(name, organiser.code, device=device)
    assert [seat.name for seat in organiser.seats if seat.asks_to_enter] == ["Bo", "Cy"]


def test_one_who_asks_for_a_name_and_goes_away_does_not_hold_it(club):
    organiser = club.set_up("Ann", "Bo", approval=True)
    club.join("Ann", organiser.code).link.cut()
    club.wait()
    assert [(s.expected, s.asks_to_enter) for s in organiser.seats[1:]] == [(True, False)] * 2
    assert club.join("Ann", organiser.code).seat.asks_to_enter


def test_a_seat_that_the_wrong_person_took_is_freed_and_the_device_forgotten(club):
    organiser = club.set_up("Ann", "Bo", approval=True)
    thief = club.join("Ann", organiser.code, device="thief")
    organiser.ask(Enter(("Ann",)))
    organiser.ask(FreeSeat(thief.player))
    assert thief.ending.code == "seat_freed"
    assert look_up(club, organiser.code).check_in_list.names == ("Ann", "Bo")
    assert club.join("Ann", organiser.code, device="thief").seat.asks_to_enter


def test_two_entries_with_a_round_each_are_merged_into_one_with_both(club):
    organiser = club.set_up("Kirsten", "Bo", season="Winter", rounds=3)
    kirsten, bo = (club.join(name, organiser.code) for name in ("Kirsten", "Bo"))
    club.play_round(organiser, [kirsten, bo])
    kirsten.leave()
    kis = club.join("Kis", organiser.code)
    club.play_round(organiser, [kis, bo])
    apart = standings(organiser)
    merge(organiser, "Kis", "Kirsten")
    rows = organiser.tournament.standings
    assert [(row.name, row.points) for row in rows] == [("Kirsten", (1, 1)), ("Bo", (2, 2))]
    assert (kis.status, kis.seat.name) == ("online", "Kirsten")  # who plays on where she sits

    organiser.ask(Uncorrect(len(organiser.tournament.corrections) - 1))
    assert standings(organiser) == apart
    merge(organiser, "Kis", "Kirsten")
    organiser.ask(Correct(Correction("place", kis.player, race=1, place=2)))
    assert {r.name: r.points for r in organiser.tournament.standings}["Kirsten"] == (2, 1)
    club.play_round(organiser, [kis, bo])
    assert club.secretary.table() == [(1, "Kirsten", 66.7), (2, "Bo", 33.3)]
    assert [(m.name, m.rating.races) for m in club.secretary.club.members] == [
        ("Kirsten", 3),
        ("Bo", 3),
    ]


@pytest.mark.parametrize("order", [("Kis", "Kirsten"), ("Kirsten", "Kis")])
def test_a_merge_in_a_knockout_keeps_the_races_and_the_place_that_was_won(club, order):
    organiser = club.set_up("Kirsten", "Bo", "Cy", format="knockout", heat_size=2)
    bo, cy, kis = (club.join(name, organiser.code) for name in ("Bo", "Cy", "Kis"))
    club.play_round(organiser, [kis, bo, cy])
    merge(organiser, *order)
    assert not organiser.refusals
    club.play_round(organiser, [kis, bo])
    assert standings(organiser) == [(order[1], 1), ("Bo", 2), ("Cy", 3)]


@pytest.mark.parametrize("order", [("Kis", "Kirsten"), ("Kirsten", "Kis")])
@pytest.mark.parametrize("plan", [{"rounds": 3}, {"format": "knockout", "heat_size": 2}])
def test_a_merge_lifts_no_disqualification(club, order, plan):
    organiser = club.set_up("Kirsten", "Bo", "Cy", "Di", **plan)
    kirsten, *others = (club.join(name, organiser.code) for name in ("Kirsten", "Bo", "Cy", "Di"))
    club.play_round(organiser, [kirsten, *others])
    organiser.ask(Correct(Correction("disqualify", kirsten.player)))
    organiser.ask(Enter(("Kis",)))
    club.join("Kis", organiser.code)
    merge(organiser, *order)
    assert not organiser.refusals
    *_, last = rows = organiser.tournament.standings
    assert (len(rows), last.name, last.state, last.place) == (4, order[1], "disqualified", None)


def test_after_a_merge_the_other_device_goes_and_either_name_leads_to_the_one_seat(club):
    organiser = club.set_up("Kirsten", "Bo")
    kirsten, kis = (club.join(name, organiser.code) for name in ("Kirsten", "Kis"))
    merge(organiser, "Kis", "Kirsten")
    assert kis.ending.code == "seat_freed"
    assert club.join("Kis", organiser.code).ending.code == "name_checked_in"
    kirsten.leave()
    club.wait()
    assert look_up(club, organiser.code).check_in_list.names == ("Bo", "Kirsten")
    assert club.join("Kis", organiser.code).player == kirsten.player
    organiser.ask(Direct("drop_absent"))
    assert standings(organiser) == [("Kirsten", None)]
