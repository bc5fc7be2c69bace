"""Headway on the way, the order that counts at the end, and second thoughts."""

import json

import pytest
from msgspec.structs import replace

from eightoff.shared.api import headway
from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.formats.racefiles import parse_race, unpack
from eightoff.shared.protocol import messages
from eightoff.shared.race.handicaps import Handicap
from tests.scenarios.steps import outage, said
from tests.scenarios.world import solution

TWO_FREE = ("3D-e", "2C-f")  # in deal 1, the ace and two of clubs can then go up


def homes(player):
    return {racer.name: racer.standing.home for racer in player.racers}


def play_until_it_is_all_free(player):
    for move in solution(player.game.start):
        position = player.game.position
        if position.home + len(sweep(position)) == 52:
            return player.world.wait()
        player.act((move,))
    return None


def test_the_rivals_see_headway_also_after_an_undo_and_a_restart_of_the_server(world):
    players = ann, bo = world.race("Ann", "Bo")
    ann.play(*map(str, solution(ann.game.start)[:30]), "undo")
    expected = headway(ann.game.start, ann.game.position)
    assert bo.headway[ann.player] == expected > 0
    outage(world, players, 2)
    assert bo.headway == {ann.player: expected, bo.player: 0}


@pytest.mark.parametrize("by", ["the clock", "the host"])
def test_cards_that_were_left_unsent_count_for_everyone_alike(world, by):
    players = ann, bo, cy, _ = world.race("Ann", "Bo", "Cy", "Di", time_limit=100)
    bo.play(*TWO_FREE)
    cy.play(*TWO_FREE)
    cy.give_up()
    ann.play(*TWO_FREE, *map(str, sweep(bo.game.position)))
    world.wait(100) if by == "the clock" else ann.ask(messages.EndRace(1))
    assert ann.results == {"Bo": 1, "Cy": 2, "Ann": 3, "Di": 4}
    assert homes(ann)["Ann"] == homes(ann)["Bo"] == homes(ann)["Cy"] == ann.game.position.home
    recorded = parse_race(unpack(ann.race_files[1])).players
    assert {one.name: one.home for one in recorded} == homes(ann)
    before = ann.racers, ann.race.story
    outage(world, players, 2)
    assert (ann.racers, ann.race.story) == before


def test_a_game_that_only_lacks_its_last_cards_is_won_but_behind_those_who_finished(world):
    ann, bo = world.race("Ann", "Bo", grace=20)
    play_until_it_is_all_free(bo)
    ann.win()
    world.wait(21)
    assert ann.results == {"Ann": 1, "Bo": 2}
    assert bo.racer.standing.state == "finished"
    assert bo.racer.standing.time_ms == ann.racer.standing.time_ms + 20_000


def test_nothing_is_sent_up_for_one_who_never_got_the_cards(world):
    ann, bo = world.room("Ann", "Bo", deal=2)
    ann.ask(messages.SetHandicap(bo.player, Handicap(delay=60)))
    world.start(ann)
    ann.ask(messages.EndRace(1))
    assert homes(ann) == {"Ann": len(sweep(ann.game.start)), "Bo": 0}
    assert homes(ann)["Ann"] > 0


def test_the_last_minute_shows_what_will_count(world):
    ann, bo = world.race("Ann", "Bo", time_limit=100)
    bo.play(*TWO_FREE)
    world.wait(38)
    assert ann.if_stopped == {}
    world.wait(3)
    assert ann.if_stopped[bo.player].home == len(sweep(bo.game.position)) > 1
    bo.play("undo")
    ann.play(*TWO_FREE, "AC-up")
    foretold = ann.standings | ann.if_stopped
    world.wait(60)
    assert {p: replace(s, state="out_of_time") for p, s in foretold.items()} == ann.standings
    assert ann.if_stopped == {}


def test_the_big_screen_has_headway_colours_and_the_last_minute(world):
    olga = world.join("Olga", tournament=True)
    ann, bo = (world.join(name, olga.code) for name in ("Ann", "Bo"))
    olga.ask(messages.Configure(time_limit=100))
    world.start(olga)
    ann.play(*map(str, solution(ann.game.start)[:40]))

    def shown():
        race = json.loads(world.get(f"/{olga.code}/state.json").body)["race"]
        return race["ranking"], {runner["player"]: runner for runner in race["runners"]}

    ranking, runners = shown()
    assert runners[ann.player]["headway"] == bo.headway[ann.player] > 0
    assert [runners[one.player]["colour"] for one in (ann, bo)] == [1, 2]
    assert "places" not in ranking
    world.wait(45)
    (ranking, runners), position = shown(), ann.game.position
    assert ranking["places"] == [[ann.player, 1], [bo.player, 2]]
    assert runners[ann.player]["home"] == position.home + len(sweep(position))


def test_a_colour_stays_with_its_player_and_is_handed_on_only_when_free(world):
    ann, bo, cy = world.room("Ann", "Bo", "Cy")
    bo.leave()
    world.wait()
    di = world.join("Di", ann.code)
    world.start(ann)
    outage(world, (ann, cy, di), 2)
    ann.ask(messages.EndRace(1))
    for listed in (di.seats, di.racers, parse_race(unpack(di.race_files[1])).players):
        assert {one.name: one.colour for one in listed} == {"Ann": 0, "Cy": 2, "Di": 1}


@pytest.mark.parametrize("restart", [False, True])
def test_giving_up_is_taken_back_and_the_clock_has_run(world, restart):
    players = ann, bo = world.race("Ann", "Bo")
    ann.play(*TWO_FREE)
    ann.give_up()
    ann.ask(messages.Rematch(1))
    world.wait(30)
    ann.play_on(world.now)
    world.wait()
    if restart:
        outage(world, players, 1)
    assert (bo.standings[ann.player].state, ann.game.moves, ann.seat.ready) == ("racing", 2, False)
    ann.win()
    bo.give_up()
    world.wait()
    assert ann.results == {"Ann": 1, "Bo": 2}
    own = parse_race(unpack(ann.race_files[1])).players[0]
    assert (own.time_ms > 30_000, own.gave_up_ms) == (True, None)


@pytest.mark.parametrize("look", [messages.Watch(1, (2,)), messages.Fetch(1)])
def test_whoever_has_seen_the_others_cards_cannot_play_on(world, look):
    players = ann, _ = world.race("Ann", "Bo")
    ann.give_up()
    ann.ask(look)
    outage(world, players, 1)
    assert not ann.can_play_on
    ann.send_raw(type="act", race=1, seq=9, action="play_on")
    assert ann.heard(messages.Refused)[-1].code == "out_for_good"


def test_a_race_that_is_over_is_not_opened_again(world):
    ann, bo = world.race("Ann", "Bo")
    ann.give_up()
    bo.win()
    ann.send_raw(type="act", race=1, seq=9, action="play_on")
    assert (ann.heard(messages.Refused)[-1].code, ann.room.phase) == ("race_over", "results")


def test_a_leader_who_finishes_in_the_last_minute_is_told_the_place(world):
    ann, _ = world.race("Ann", "Bo", time_limit=120)
    ann.play(*map(str, solution(ann.game.start)[:40]))
    world.wait(65)
    ann.win()
    assert said(ann.friendly.title) == "You finished 1st"
