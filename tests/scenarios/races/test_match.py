import pytest

from eightoff.shared.protocol.messages import (
    Configure,
    EndRace,
    Refused,
    Rematch,
    SetHandicap,
    SetMatch,
    SetWatcher,
)
from eightoff.shared.protocol.parts import Suggestion
from eightoff.shared.race.handicaps import Handicap
from tests.scenarios.steps import outage, said


def match(world, first_to, *names):
    players = world.room(*names, deal=1)
    players[0].ask(SetMatch(first_to))
    world.start(players[0])
    return players


def won_by(winner, players):
    winner.win()
    for player in players:
        player.give_up()
    winner.world.wait()


def next_race(players):
    players[0].ask(Configure(deal=1))
    for player in players:
        player.ask(Rematch(player.race_number))
    players[0].world.wait(4)


def test_three_play_to_two_wins_through_a_restart(world):
    players = ann, bo, cy = match(world, 2, "Ann", "Bo", "Cy")
    won_by(ann, players)
    score = cy.room.match
    assert [score.is_match_point_for(one.player) for one in players] == [True, False, False]
    next_race(players)
    outage(world, players, 20)
    won_by(bo, players)
    outage(world, players, 20)
    assert [cy.room.match.wins_of(one.player) for one in players] == [1, 1, 0]
    next_race(players)
    bo.win()
    for player in players:  # the last race is no reason to skip the match's result
        player.ask(Rematch(3))
    ann.give_up()
    cy.give_up()
    world.wait(10)
    assert (cy.room.match.winner, cy.room.phase) == (bo.player, "results")
    next_race(players)
    assert (cy.race_number, cy.room.match.first_to, cy.room.match.wins) == (4, 2, ())


def test_the_next_deal_waits_for_everyone_even_a_phone_that_is_locked(world):
    players = ann, bo = match(world, 3, "Ann", "Bo")
    won_by(ann, players)
    bo.link.cut()
    ann.ask(Rematch(1))
    world.wait(60)
    assert ann.room.phase == "results"
    bo.connect()
    world.wait()
    bo.ask(Rematch(1))
    world.wait(4)
    assert (ann.race_number, len(ann.racers)) == (2, 2)


@pytest.mark.parametrize("names", [("Ann",), ("Ann", "Bo")])
def test_a_tie_or_a_race_alone_is_a_win_for_nobody(world, names):
    ann, *_ = match(world, 2, *names)
    ann.ask(EndRace(1))
    assert (ann.room.phase, ann.room.match.wins) == ("results", ())


def test_a_match_can_be_made_longer_or_called_off_but_only_by_the_host_between_races(world):
    players = ann, bo = match(world, 2, "Ann", "Bo")
    ann.ask(SetMatch(5))
    won_by(bo, players)
    bo.ask(SetMatch(1))
    assert [one.heard(Refused)[-1].code for one in players] == ["race_running", "not_host"]
    ann.ask(SetMatch(5))
    assert (bo.room.match.first_to, bo.room.match.wins_of(bo.player)) == (5, 1)
    ann.ask(SetMatch(1))
    assert bo.room.match.wins == ()
    ann.ask(SetMatch(0))
    outage(world, players, 1)
    assert bo.room.match is None


def test_a_tournament_has_no_match(world):
    olga = world.join("Olga", tournament=True)
    olga.ask(SetMatch(2))
    assert (olga.heard(Refused)[-1].code, olga.room.match) == ("bad_message", None)


def finish_in(players, *seconds):
    world = players[0].world
    for second, player in sorted(zip(seconds, players, strict=True), key=lambda pair: pair[0]):
        world.wait(second - player.clock_ms(world.now) / 1000)
        player.win()


def test_after_two_lopsided_races_a_late_start_is_offered_that_evens_them(world):
    players = ann, bo = match(world, 5, "Ann", "Bo")
    finish_in(players, 100, 150)
    assert ann.room.suggestion is None
    next_race(players)
    finish_in(players, 100, 170)
    outage(world, players, 1)
    assert ann.room.suggestion == Suggestion(ann.player, Handicap(delay=60))
    ann.ask(SetHandicap(ann.player, ann.room.suggestion.handicap))
    assert ann.room.suggestion is None
    for _ in range(2):
        next_race(players)
        finish_in(players, 160, 115)
    assert ann.room.suggestion == Suggestion(ann.player, Handicap(delay=15))
    assert bo.room.match.wins == ((ann.player, 2), (bo.player, 2))


@pytest.mark.parametrize("second_race", [(100, 110), (170, 100)])
def test_a_close_race_or_a_win_each_needs_no_handicap(world, second_race):
    players = world.race("Ann", "Bo")
    finish_in(players, 100, 170)
    next_race(players)
    finish_in(players, *second_race)
    assert players[0].room.suggestion is None


@pytest.mark.parametrize("absence", ["away", "ready and away", "watching"])
def test_a_match_says_whom_it_waits_for_and_starts_no_race_of_one(world, absence):
    ann, bo = world.room("Ann", "Bo")
    ann.ask(SetMatch(3))
    world.join("Gran", ann.code, watcher=True)
    world.start(ann)
    ann.win()
    bo.win()
    if absence == "ready and away":
        bo.ask(Rematch(1))
    if absence == "watching":
        bo.ask(SetWatcher(True))
    else:
        bo.link.cut()
    world.wait(20)
    ann.ask(Rematch(1))
    world.wait(60)
    bo = world.join("Bo", ann.code, token=bo.token, resume=True, leaving=True)
    assert ann.room.phase == "results"
    assert (said(ann.friendly.waiting), ann.friendly.can_start) == (
        "The next race waits for Bo",
        False,
    )
    bo = world.join("Bo", ann.code, token=bo.token, resume=True)
    if absence == "watching":
        bo.ask(SetWatcher(False))
    bo.ask(Rematch(1))
    assert (ann.race.number, len(ann.racers)) == (2, 2)
