"""Rooms that are abandoned, put away or damaged."""

import json

import pytest

from eightoff.server.core.effects import DropJobs
from eightoff.shared.protocol.messages import Configure, Enter, Fetch, Start
from tests.scenarios.tournaments.test_tournament import gather, race, standings
from tests.scenarios.world import World, solution

DAY = 86400


def restart(world):
    world.crash()
    world.restart()


def test_a_tournament_that_was_never_played_expires():
    world = World(rooms=1)
    (organiser,) = gather(world)
    organiser.ask(Enter(("Ann",)))
    world.wait(DAY)
    assert (organiser.ending.code, world.join("Ann", organiser.code).ending.code) == (
        "room_closed", "no_such_room",
    )  # fmt: skip
    assert world.join("Bo").status == "online"


@pytest.mark.parametrize("restarted", [False, True])
def test_one_with_results_is_put_away_and_can_be_carried_on(restarted):
    world = World(rooms=1, rooms_per_address=1)
    organiser, ann, bo = gather(world, "Ann", "Bo", rounds=2, break_seconds=0)
    race(world, organiser, ann, bo)
    before, file = ann.tournament.standings, ann.race_files[1]
    world.wait(DAY)
    assert (world.hub.rooms, ann.ending.code) == ({}, "put_away")
    other = world.join("Other")
    assert world.join("Ann", ann.code, token=ann.token).ending.code == "server_full"
    other.leave()
    world.wait(400 * DAY)
    while world.store.forget_some_races(older_than_days=-1):
        pass
    if restarted:
        restart(world)
    organiser, ann, bo = (
        world.join("?", one.code, token=one.token, resume=True) for one in (organiser, ann, bo)
    )
    organiser.ask(Fetch(1))
    assert (ann.tournament.standings, organiser.race_files[1]) == (before, file)
    restart(world)
    for session in (organiser, ann, bo):
        session.connect()
    world.wait()
    race(world, organiser, bo, ann)
    assert (ann.race.number, ann.tournament.status) == (2, "finished")


def test_its_pages_bring_it_back_too(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    race(world, organiser, bo, ann)
    world.wait(DAY)
    shown = json.loads(world.get(f"/{ann.code}/results.json").body)
    assert [row["name"] for row in shown["standings"]] == ["Bo", "Ann"]
    world.wait(DAY)
    assert (world.hub.rooms, world.store.shelved) == ({}, {ann.code})


def test_a_round_that_is_abandoned_ends_as_it_stands(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    organiser.ask(Configure(time_limit=0))
    world.start(organiser)
    bo.play(*map(str, solution(bo.game.position)[:-1]))
    world.wait(DAY)
    assert standings(world.join("?", ann.code, token=ann.token)) == [("Bo", 1), ("Ann", 2)]


def test_an_addresses_rooms_are_still_counted_after_a_restart():
    world = World(rooms_per_address=1)
    ann = world.join("Ann")
    restart(world)
    assert world.join("Bo").ending.code == "server_full"
    assert world.join("Cy", address="elsewhere").status == "online"
    world.join("Ann", ann.code, token=ann.token).leave()
    world.wait()
    assert world.join("Bo").status == "online"


def test_the_shortest_idle_time_lets_a_race_begin():
    world = World(idle_seconds=1)
    (ann,) = world.race("Ann")
    assert ann.can_play


def test_the_jobs_of_a_room_that_closes_are_dropped(world):
    ann = world.join("Ann")
    ann.request(Start())
    ann.leave()
    world.wait()
    assert world.jobs[-1] == DropJobs(ann.code)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE rooms SET room = substr(room, 1, 90) WHERE id = :id",
        "UPDATE rooms SET room = CAST(room || x'ff00' AS TEXT) WHERE id = :id",
        "UPDATE rooms SET room = replace(room, '\"racing\"', '7') WHERE id = :id",
        "UPDATE rooms SET room = replace(room, '\"series\"', '\"none\"') WHERE id = :id",
        "UPDATE actions SET action = 'KS-up' WHERE room = :id",
        "UPDATE actions SET action = CAST(x'ff' AS TEXT) WHERE room = :id",
        "UPDATE actions SET player = 99 WHERE room = :id",
    ],
)
def test_a_damaged_room_is_set_aside_and_the_others_go_on(world, damage, caplog):
    caplog.set_level("INFO")
    organiser, ann, _ = gather(world, "Ann", "Bo")
    world.start(organiser)
    ann.play(str(solution(ann.game.position)[0]))
    (cy,) = world.race("Cy")
    cy.play("3D-e")
    db, room = world.store._db, {"id": world.hub.rooms[ann.code].state.id}
    db.execute(damage, room)
    record = db.execute("SELECT room FROM rooms WHERE id = :id", room).fetchall()
    for _ in range(2):
        restart(world)
    assert (list(world.hub.rooms), cy.on_server.moves) == ([cy.code], 1)
    assert [m.startswith(f"Room {ann.code}") for m in caplog.messages if "damaged" in m] == [True]
    assert db.execute("SELECT room FROM set_aside").fetchall() == record
    assert db.execute("SELECT count(*) FROM actions_set_aside").fetchone() == (1,)
