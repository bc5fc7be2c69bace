"""A result belongs to a person, and not to a spelling."""

import json

import pytest

from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol.messages import (
    Correct,
    Direct,
    EndRace,
    Enter,
    Fetch,
    PlayAs,
    SetEntrant,
    Uncorrect,
)
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import entrants, look_up, number_of, rename

FIRST, SECOND = 66.7, 33.3


@pytest.mark.parametrize(("member", "newcomer"), [("Jan E.", "Jane"), ("Anna A.", "Anna")])
@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize("guests", [False, True])
def test_one_who_says_that_she_is_not_the_member_is_herself(club, member, newcomer, listed, guests):
    club.evening([member, "Bo"])
    names = ["Bo", member] if listed else ["Bo"]
    organiser = club.set_up(*names, season="Winter", guests=guests)
    assert club.join(newcomer, organiser.code).ending.texts == {"name": member}
    herself = club.join(newcomer, organiser.code, is_not=(member,))
    club.play_round(organiser, [herself, club.join("Bo", organiser.code)])
    own = {} if guests else {newcomer: FIRST}
    assert club.secretary.points() == {member: FIRST, "Bo": 2 * SECOND} | own
    assert club.secretary.questions() == []


@pytest.mark.parametrize("listed", ["aase holm", "Åse", "Åse Berg"])
@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("same_person", [False, True])
def test_a_listed_name_like_a_members_is_a_question(club, listed, when, same_person):
    club.evening(["Åse Berg", "Bo"])
    secretary = club.secretary
    secretary.ask(orders.EditMember(1, "Åse Holm"))
    organiser = club.set_up(listed, "Bo", season="Winter")
    players = [club.join(name, organiser.code) for name in (listed, "Bo")]
    if when == "after":
        club.play_round(organiser, players)
        assert secretary.points()["Åse Holm"] == FIRST
    assert secretary.questions() == [(listed, "Åse Holm")]
    secretary.answer(listed, same_person=same_person)
    if when == "before":
        club.play_round(organiser, players)
    assert players[0].seat.name == ("Åse Holm" if same_person else listed)
    assert secretary.points()["Åse Holm"] == FIRST * (1 + same_person)
    assert (entrants(club.set_up(listed)), secretary.questions()) == ([players[0].seat.name], [])


def test_a_new_member_does_not_become_an_old_entry_of_that_name(club):
    organiser = club.set_up("Ann", "Bo", "Cy", season="Winter")
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Ann", "Bo")])
    organiser.ask(Direct("close"))
    club.secretary.ask(orders.AddMembers(("Cy",)))
    organiser = club.secretary.reopen(1)
    club.secretary.ask(orders.EditMember(club.secretary.member("Cy").id, "Cyrus"))
    assert entrants(organiser) == ["Ann", "Bo", "Cy"]


def test_two_on_one_list_are_not_asked_about(club):
    club.evening(["Anna Holm", "Bo"])
    organiser = club.set_up("Anna", "anna  HOLM")
    assert (entrants(organiser), club.secretary.questions()) == (["Anna", "Anna Holm"], [])


@pytest.mark.parametrize("answered", [False, True])
def test_another_spelling_in_a_second_list_is_asked_about_until_both_have_raced(club, answered):
    club.evening(["Åse Holm", "Bo"])
    organiser = club.set_up("Åse Holm")
    organiser.ask(Enter(("Aase Holm",)))
    assert club.secretary.questions() == [("Aase Holm", "Åse Holm")]
    if answered:
        club.secretary.answer("Aase Holm", same_person=True)
        assert entrants(organiser) == ["Åse Holm"]
    else:
        club.play_round(
            organiser, [club.join(name, organiser.code) for name in entrants(organiser)]
        )
    assert club.secretary.questions() == []


@pytest.fixture
def carl_won_as_bo(club):
    club.evening(["Bo", "Cy"])
    organiser = club.set_up("Bo", "Cy", season="Winter")
    players = [club.join(name, organiser.code, device="new " + name) for name in ("Bo", "Cy")]
    club.play_round(organiser, players)
    return organiser


def test_a_rename_with_no_answer_changes_no_member(club, carl_won_as_bo):
    rename(carl_won_as_bo, "Bo", "Carl")
    assert club.secretary.points() == {"Bo": FIRST, "Carl": FIRST, "Cy": 2 * SECOND}
    assert club.secretary.member("Bo").id == 1
    carl_won_as_bo.ask(Fetch(1))
    assert parse_packed(carl_won_as_bo.race_files[1]).players[0].name == "Carl"
    organiser = club.set_up("Bo", "Carl", approval=True)
    assert club.join("Bo", organiser.code, device="new Bo").seat.asks_to_enter
    assert not club.join("Carl", organiser.code, device="new Bo").seat.asks_to_enter


def test_a_rename_of_the_same_person_holds_in_every_evening(club, carl_won_as_bo):
    rename(carl_won_as_bo, "Bo", "Bo Holm", same_person=True)
    assert club.secretary.points() == {"Bo Holm": 2 * FIRST, "Cy": 2 * SECOND}
    earlier = club.secretary.reopen(1)
    assert entrants(earlier) == ["Bo Holm", "Cy"]
    assert parse_packed(earlier.race_files[1]).players[0].name == "Bo Holm"


@pytest.mark.parametrize("same_person", [False, True])
@pytest.mark.parametrize("order", [(0,), (1, 0), (0, 1)])
def test_a_rename_that_is_undone_leaves_no_trace(club, same_person, order):
    number = club.evening(["Ann", "Bo"])
    organiser, before = club.secretary.reopen(number), club.secretary.club
    for old, new in [("Ann", "Bea"), ("Bea", "Bente")][: len(order)]:
        rename(organiser, old, new, same_person=same_person)
    for index in order:
        organiser.ask(Uncorrect(index))
    assert (club.secretary.club, list(organiser.refusals)) == (before, [])
    club.evening(["Bea", "Bo"])
    assert club.secretary.points() == {"Ann": FIRST, "Bea": FIRST, "Bo": 2 * SECOND}
    assert club.secretary.questions() == []


def test_an_entry_moves_to_another_member_and_two_entries_swap(club):
    club.evening(["Ann", "Di"])
    organiser = club.secretary.reopen(club.evening(["Bo", "Cy"]))
    rename(organiser, "Bo", "ann")
    assert club.secretary.points() == {"Ann": 2 * FIRST, "Cy": SECOND, "Di": SECOND}
    players = [number_of(organiser, name) for name in ("Ann", "Cy")]
    organiser.ask(Correct(Correction("rename", players[0], into=players[1])))
    assert club.secretary.points() == {"Ann": 100, "Cy": FIRST, "Di": SECOND}
    assert b"Cy and Ann swapped names" in club.get(f"/{organiser.code}/print").body
    organiser.ask(Uncorrect(1))
    assert club.secretary.points()["Ann"] == 2 * FIRST


def test_a_merge_gives_one_name_and_can_be_undone(club):
    club.evening(["Kirsten Bak", "Bo"])
    organiser = club.set_up("Kirsten Bak", "Kisser", "Bo", season="Winter")
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Kisser", "Bo")])
    organiser.ask(Direct("close"))
    secretary, apart = club.secretary, club.secretary.club.members
    kirsten, kisser = (secretary.member(name).id for name in ("Kirsten Bak", "Kisser"))
    secretary.ask(orders.MergeMembers(kisser, kirsten))
    assert secretary.member("Kirsten Bak").merged == ((kisser, "Kisser"),)
    organiser = club.set_up("Kisser")
    organiser.ask(Direct("repeat"))
    assert entrants(organiser) == ["Bo", "Kirsten Bak"]
    assert club.join("kisser", organiser.code).seat.name == "Kirsten Bak"
    assert secretary.ask(orders.UnmergeMember(kirsten)) == "no_such_member"
    secretary.ask(orders.UnmergeMember(kisser))
    assert secretary.club.members == apart


@pytest.fixture
def anna_is_anna_holm(club):
    club.evening(["Anna Holm", "Bo"])
    club.set_up("Anna")
    club.secretary.answer("Anna", same_person=True)


def test_a_name_that_once_meant_a_member_is_still_asked_about_at_the_door(club, anna_is_anna_holm):
    organiser = club.set_up("Bo")
    assert club.join("Anna", organiser.code).ending.texts == {"name": "Anna Holm"}
    assert club.join("Anna", organiser.code, is_not=("Anna Holm",)).seat.name == "Anna"


def test_an_entry_can_be_moved_to_someone_who_has_such_a_name(club, anna_is_anna_holm):
    organiser = club.secretary.reopen(club.evening(["Anna", "Bo"]))
    assert club.secretary.points()["Anna Holm"] == 2 * FIRST
    rename(organiser, "Anna Holm", "Anna")
    assert club.secretary.points() == {"Anna Holm": FIRST, "Anna": FIRST, "Bo": 2 * SECOND}


def test_an_undone_rename_passes_on_no_class_and_gives_a_namesake_her_name_back(club):
    club.evening(["Bea", "Bo"], season="")
    organiser = club.secretary.reopen(club.evening(["Ann", "Bo"]))
    organiser.ask(SetEntrant(number_of(organiser, "Ann"), "Senior"))
    for index, (name, same_person) in enumerate([("Bea", True), ("Cy", False)]):
        rename(organiser, "Ann", name, same_person=same_person)
        organiser.ask(Uncorrect(index))
    assert entrants(club.secretary.reopen(1)) == ["Bea", "Bo"]
    club.evening(["Cy", "Bo"])
    assert club.secretary.member("Cy").class_name == ""


def test_the_organiser_cannot_take_a_seat_by_the_name_that_was_merged_into_it(club):
    organiser = club.set_up("Kirsten", "Kis")
    kirsten = club.join("Kirsten", organiser.code)
    organiser.ask(Correct(Correction("withdraw", 3, into=2)))
    organiser.ask(PlayAs("Kis"))
    assert (organiser.refusals.pop().code, kirsten.is_host) == ("name_checked_in", False)


def test_only_the_one_who_gave_a_name_can_take_it_back(club):
    organiser = club.set_up("Bo", in_turns=True)
    for wrong_name in (False, True):
        club.join("Hanna", organiser.code).leave(wrong_name=wrong_name)
        club.wait()
    assert entrants(organiser) == ["Bo", "Hanna"]


def test_a_merge_at_check_in_leaves_one_entry(club):
    club.secretary.ask(orders.AddMembers(("Kirsten", "Kis")))
    organiser = club.set_up("Kirsten", "Kis", "Bo")
    kis = club.join("Kis", organiser.code)
    club.secretary.ask(orders.MergeMembers(2, 1))
    assert (entrants(organiser), kis.seat.name) == (["Bo", "Kirsten"], "Kirsten")


def test_a_member_renamed_to_a_guests_name_is_told_apart_from_the_guest(club):
    organiser = club.set_up("Bo", season="Winter", guests=True)
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Gus", "Bo")])
    club.secretary.ask(orders.EditMember(1, "Gus"))
    assert [row.name for row in organiser.tournament.standings] == ["Gus (2)", "Gus"]
    assert club.secretary.points() == {"Gus": SECOND}


def test_the_same_as_last_time_has_all_who_have_played_in_the_season(club):
    club.evening(["Eva", "Bo"], season="Autumn")
    club.evening(["Ann", "Lis Holm", "Bo"])
    organiser = club.set_up()
    organiser.ask(Direct("repeat"))
    players = [club.join(name, organiser.code) for name in ("Bo", "Ann")]
    organiser.ask(Direct("drop_absent"))
    club.play_round(organiser, players)
    organiser = club.set_up()
    organiser.ask(Direct("repeat"))
    assert list(organiser.tournament.names.values()) == ["Ann", "Bo", "Lis Holm"]


def test_typing_finds_a_member_who_is_not_on_the_list(club):
    club.evening(["Lisbeth Holm", "Lis Berg", "Bo"])
    organiser = club.set_up("Bo")
    found = {
        typed: look_up(club, organiser.code, typed=typed).check_in_list.alike
        for typed in ("Lis", "ho", "L")
    }
    assert found == {"Lis": ("Lis Berg", "Lisbeth Holm"), "ho": ("Lisbeth Holm",), "L": ()}
    assert club.join("Lis", organiser.code).ending.texts == {"name": "Lis Berg"}
    club.join("Lis Berg", organiser.code)
    assert look_up(club, organiser.code, typed="Lis").check_in_list.alike == ("Lisbeth Holm",)
    closed = club.set_up("Bo", walk_ins=False)
    assert look_up(club, closed.code, typed="Lis").check_in_list.alike == ()
    assert club.join("Lis", closed.code).ending.code == "not_an_entrant"


@pytest.mark.parametrize("rounds_missed", [0, 1])
def test_the_organiser_plays_under_a_listed_name(club, rounds_missed):
    organiser = club.set_up("Olga Holm", "Bo", "Cy", season="Winter", rounds=1 + rounds_missed)
    players = [club.join(name, organiser.code) for name in ("Bo", "Cy")]
    for _ in range(rounds_missed):
        club.play_round(organiser, players)
    organiser.ask(PlayAs("Bo"))
    assert organiser.refusals.pop().code == "name_taken"
    organiser.ask(PlayAs("Olga Holm"))
    assert (organiser.is_host, sorted(organiser.names)) == (True, ["Bo", "Cy", "Olga Holm"])
    club.crash()
    club.restart()
    for player in (organiser, *players):
        club.wait()
        player.connect()
    club.wait()
    club.play_round(organiser, [organiser, *players])
    assert club.secretary.points().keys() == {"Olga Holm", "Bo", "Cy"}


@pytest.mark.parametrize("approval", [False, True])
def test_the_phone_of_one_whose_name_was_corrected_is_known_next_week(club, approval):
    organiser = club.set_up("Hnas", "Bo", season="Winter", approval=approval)
    players = [club.join(name, organiser.code, device=name) for name in ("Hnas", "Bo")]
    for name in ("Hnas", "Bo"):
        organiser.ask(Enter((name,)))
    rename(organiser, "Hnas", "Hans")
    club.play_round(organiser, players)
    assert {member.name for member in club.secretary.club.members} == {"Hans", "Bo"}
    organiser = club.set_up("Hans", approval=True)
    assert not club.join("Hans", organiser.code, device="Hnas").seat.asks_to_enter


@pytest.mark.parametrize("plan", [{"in_turns": True}, {"approval": True}])
@pytest.mark.parametrize("begun", [False, True])
def test_one_who_typed_a_wrong_name_and_says_so_is_gone(club, plan, begun):
    organiser = club.set_up("Hanne", "Bo", "Cy", "Di", heat_size=2, rounds=2, **plan)
    if begun:
        club.join("Bo", organiser.code)
        organiser.ask(Enter(("Bo",)))
        club.start(organiser)
        organiser.ask(EndRace(1))
    before, hanna = organiser.tournament, club.join("Hanna", organiser.code)
    if hanna.seat.asks_to_enter:
        organiser.ask(Enter(("Hanna",)))
    assert "Hanna" in entrants(organiser)
    hanna.leave(wrong_name=True)
    club.join("Hanne", organiser.code).leave(wrong_name=True)
    club.wait()
    assert (organiser.tournament, "Hanna" in organiser.names) == (before, False)


def test_a_wrong_name_that_is_in_the_draw_already_is_withdrawn(club):
    organiser = club.set_up("Ann", "Bo", "Cy", "Di", "Eva", heat_size=3, in_turns=True)
    hanna = club.join("Hanna", organiser.code)
    organiser.ask(Enter(("Finn",)))
    assert hanna.player not in organiser.tournament.next.players
    club.start(organiser)
    hanna.leave(wrong_name=True)
    club.wait()
    shown = organiser.tournament
    assert all(hanna.player not in turn.players for turn in (shown.next, *shown.later))


def test_one_who_made_no_move_gets_points_but_is_not_rated(club):
    organiser = club.set_up(season="Winter")
    ann, bo, _, di = (club.join(name, organiser.code) for name in ("Ann", "Bo", "Cy", "Di"))
    club.answer_to, answer_to = (lambda job: 3), club.answer_to  # where an ace lies ready
    club.start(organiser)
    club.answer_to = answer_to
    di.give_up()
    for player in (ann, bo):
        club.wait(5)
        player.win()
    organiser.ask(EndRace(1))
    assert all(racer.standing.moves for racer in organiser.racers)
    rated = {one.name: one.rating and one.rating.value for one in club.secretary.club.members}
    assert rated == {"Ann": 1105, "Bo": 895, "Cy": None, "Di": None}
    assert len(club.secretary.table()) == 4


def test_a_class_given_at_the_desk_stays_with_its_member_through_a_rename_of_the_entry(club):
    organiser = club.secretary.reopen(club.evening(["Ann", "Bo"]))
    organiser.ask(SetEntrant(number_of(organiser, "Ann"), "Senior"))
    rename(organiser, "Bo", "BO")
    assert [(m.id, m.name, m.class_name) for m in club.secretary.club.members] == [
        (1, "Ann", "Senior"),
        (2, "BO", ""),
    ]


def test_links_to_a_season_and_to_a_merged_member_keep_their_meaning(club):
    autumn = club.evening(["Kis", "Bo"], season="Autumn")
    club.evening(["Kirsten", "Bo"], season="Winter")
    secretary, link = club.secretary, club.secretary.club.link

    def seasons():
        pages = {number: club.get(f"{link}/season/{number}.json") for number in (1, 2, 3)}
        return {n: json.loads(p.body)["season"] for n, p in pages.items() if p.status == 200}

    secretary.ask(orders.CountEvening(autumn, "Spring"))
    assert seasons() == {2: "Winter", 3: "Spring"}
    secretary.ask(orders.CountEvening(autumn, "Autumn"))
    secretary.ask(orders.SetSeason("Winter", "Winter 2027"))
    assert seasons() == {1: "Autumn", 2: "Winter 2027"}
    assert b'/season/2?lang=en" dir="auto">Winter 2027' in club.get(f"{link}/season/1").body
    kis, kirsten = (secretary.member(name).id for name in ("Kis", "Kirsten"))
    secretary.ask(orders.MergeMembers(kis, kirsten))
    assert club.get(f"{link}/member/{kis}") == club.get(f"{link}/member/{kirsten}")
    assert club.get(f"{link}/member/{kis}").status == 200
