"""Heats in turns, on fewer devices than there are players; and a series that ends in a final."""

import msgpack
import pytest
from msgspec.structs import replace

from eightoff.shared.protocol.messages import Correct, Enter, SetPlan
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import look_up
from tests.scenarios.steps import standings
from tests.tournament_samples import after, begin, shown

NAMES = ("Ann", "Bo", "Cy", "Di", "Eva", "Finn")


def sit_down(club, organiser):
    check_in_list = look_up(club, organiser.code).check_in_list
    names = check_in_list.names[: check_in_list.due]
    return [club.join(name, organiser.code, device=str(n)) for n, name in enumerate(names)]


def take_a_turn(club, organiser):
    """They finish by the alphabet, and pass the devices on."""
    players = sit_down(club, organiser)
    club.play_round(organiser, players)
    for player in players:
        player.leave()
    club.wait()
    return len(players)


@pytest.mark.parametrize(
    ("kind", "heats"),
    [
        ("series", [3, 3, 3, 3]),
        ("series-final", [3, 3, 3, 3, 2, 3]),  # two are level for the last place in it
        ("knockout", [3, 3, 2, 2, 2]),
    ],
)
def test_a_whole_evening_on_three_devices(club, kind, heats):
    organiser = club.set_up(
        *NAMES, season="Winter", format=kind, rounds=2, in_turns=True, heat_size=3
    )
    sizes = []
    while organiser.tournament.next:
        assert organiser.tournament.status in ("check_in", "break")
        sizes.append(take_a_turn(club, organiser))
    assert sizes == heats
    assert len({one.deal for one in organiser.tournament.played}) == len(heats)
    assert standings(organiser)[0] == ("Ann", 1)
    assert len(club.secretary.table()) == len(NAMES)


def test_a_round_counts_when_its_last_heat_has_raced_and_one_heat_can_be_run_again(club):
    organiser = club.set_up(*NAMES, rounds=2, in_turns=True, heat_size=2)
    take_a_turn(club, organiser)
    shown = organiser.tournament
    assert (shown.next.turn, [one.turn for one in shown.later]) == (2, [3])
    assert {row.total for row in shown.standings} == {None}
    for _ in range(2):
        take_a_turn(club, organiser)
    first = organiser.tournament.played[0]
    assert [row.total for row in organiser.tournament.standings] == [1, 1, 1, 2, 2, 2]
    organiser.ask(Correct(Correction("void", race=first.race)))
    shown = organiser.tournament
    assert (shown.next.number, set(shown.next.players), shown.later) == (1, set(first.players), ())
    take_a_turn(club, organiser)
    assert (organiser.tournament.next.number, len(organiser.tournament.played)) == (2, 3)


def test_the_one_who_is_left_alone_in_a_heat_is_the_last_and_not_the_leader(club):
    organiser = club.set_up(*NAMES[:3], in_turns=True, heat_size=2, rounds=2)
    for _ in range(4):
        take_a_turn(club, organiser)
    names, heats = organiser.tournament.names, [one.players for one in organiser.tournament.played]
    assert [names[heat[0]] for heat in heats if len(heat) == 1] == ["Cy", "Bo"]


def test_a_heat_that_nobody_comes_to_can_be_passed(club):
    organiser = club.set_up(*NAMES[:4], in_turns=True, heat_size=2)
    club.play_round(organiser, [])
    club.wait()
    take_a_turn(club, organiser)
    assert [row.total for row in organiser.tournament.standings] == [1, 2, 3, 3]


def test_the_timer_waits_until_the_devices_have_been_passed_on(club):
    organiser = club.set_up(*NAMES[:4], in_turns=True, heat_size=2, break_seconds=10)
    take_a_turn(club, organiser)
    club.join("Bo", organiser.code)
    club.wait(3000)
    assert organiser.tournament.status == "break"
    club.join("Cy", organiser.code)
    club.wait(15)
    assert organiser.tournament.status == "running"


def test_a_walk_in_stays_entered_after_passing_the_device_on(club):
    organiser = club.set_up(in_turns=True)
    for name in NAMES[:3]:
        club.join(name, organiser.code).leave()
    club.wait()
    assert look_up(club, organiser.code).check_in_list.names == NAMES[:3]


def test_a_shared_device_that_was_let_in_once_serves_the_next_player_without_asking(club):
    plan = {"in_turns": True, "heat_size": 2, "approval": True, "shared_devices": True}
    organiser = club.set_up(*NAMES[:4], **plan)
    players = sit_down(club, organiser)
    organiser.ask(Enter(("Ann", "Di")))
    for player in players:
        player.leave()
    assert not club.join("Bo", organiser.code, device="0").seat.asks_to_enter
    assert club.join("Cy", organiser.code, device="other").seat.asks_to_enter


def test_a_crash_in_the_middle_of_a_turn_loses_nothing(club):
    organiser = club.set_up(*NAMES, in_turns=True, heat_size=2)
    take_a_turn(club, organiser)
    players = sit_down(club, organiser)
    club.play_round(organiser, players[:1])
    before = organiser.tournament
    club.crash()
    club.restart()
    for one in (organiser, *players):
        one.connect()
    club.wait()
    assert organiser.tournament == before
    players[1].win()
    assert organiser.tournament.next.turn == 3


def test_the_final_decides_the_first_places_and_the_series_the_rest(club):
    organiser = club.set_up(format="series-final", rounds=2, finalists=2)
    ann, bo, cy, di = everyone = [club.join(name, organiser.code) for name in NAMES[:4]]
    for _ in range(2):
        club.play_round(organiser, everyone)
    plan = organiser.tournament.plan
    club.play_round(organiser, [bo, ann])
    assert (cy.game, di.game) == (None, None)
    assert standings(organiser) == [("Bo", 1), ("Ann", 2), ("Cy", 3), ("Di", 4)]
    for change in ({"finalists": 3}, {"rounds": 3}, {"in_turns": True}):
        organiser.ask(SetPlan(replace(plan, **change)))
        assert organiser.refusals.pop().code == "already_begun"
    organiser.ask(Correct(Correction("place", cy.player, race=1, place=1)))
    organiser.ask(Correct(Correction("place", cy.player, race=2, place=1), confirmed=True))
    organiser.ask(Correct(Correction("place", cy.player, race=1, place=1), confirmed=True))
    assert set(organiser.tournament.next.players) == {ann.player, cy.player}


def test_the_plan_is_sent_under_its_own_format(club):
    organiser = club.set_up(format="series-final")
    *_, told = (m for m in map(msgpack.unpackb, organiser.frames) if m["type"] == "tournament")
    assert told["tournament"]["plan"]["format"] == told["format"] == "series-final"


def test_the_winners_of_heats_are_parted_by_their_times_and_not_by_the_list():
    book = begin(6, format="series-final", in_turns=True, heat_size=2, rounds=1)
    tournament = shown(after(book, 3, time_of=lambda player: 1000 * (10 - player)))
    assert [(row.player, row.place) for row in tournament.standings[:3]] == [(6, 1), (5, 2), (4, 3)]
    assert tournament.next.players == [6, 5]


def test_one_who_is_alone_in_a_heat_must_win_the_deal_to_score_as_its_winner(club):
    organiser = club.set_up(*NAMES[:3], in_turns=True, heat_size=2)
    (alone,) = sit_down(club, organiser)
    club.start(organiser)
    alone.give_up(club.now)
    club.wait()
    take_a_turn(club, organiser)
    totals = {row.name: row.total for row in organiser.tournament.standings}
    assert totals == {"Ann": 1, "Bo": 2, "Cy": 2}
