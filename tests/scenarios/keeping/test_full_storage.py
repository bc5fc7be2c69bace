"""Strangers who try to fill the disk, and what that costs everyone else."""

import shutil
from contextlib import closing
from itertools import count

import pytest

from eightoff.server.core.limits import MEGABYTE
from eightoff.server.runtime.storage import sizes
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.protocol.messages import GIVE_UP, PLAY_ON, Configure, Refused, Say, Start
from tests.scenarios.club import OWNER_KEY
from tests.scenarios.steps import gather, outage, race, refusal, standings
from tests.scenarios.world import World

DAY = 86400
PADDED = "3D-e".ljust(2100)  # a legal move, of the size that wastes the most of a page


def in_a_race(world, address, **hello):
    """The player, who may have been turned away."""
    player = world.join("Eve", address=address, **hello)
    if not player.ending:
        player.ask(Configure(deal=1))
        world.start(player)
    return player


def send(player, actions):
    """As no real client would. Gives the code of the first refusal."""
    racer = player.world.hub.rooms[player.code].state.race.racers[player.player]
    player.frames.clear()
    for seq, action in enumerate(actions, racer.seq + 1):
        player.send_raw(wait=0.2, type="act", race=player.race_number, seq=seq, action=action)
        if refused := player.heard(Refused):
            return refused[0].code
        player.frames.clear()
    return None


def flood(world, address):
    """Makes rooms, fills each and closes it. Gives the code that ends that."""
    for _ in range(100):
        eve = in_a_race(world, address)
        if eve.ending:
            return eve.ending.code
        send(eve, [PADDED, "undo"] * 70)
        eve.leave()
        world.wait()
    pytest.fail("nothing stopped it")


def fill(world):
    for address in map(str, count()):
        if flood(world, address) == "no_space":
            return


def forget_everything(world):
    while world.store.forget_some_races(older_than_days=-1):
        pass


def on_disk(world):
    return sizes.of_database(world.store._db)[0]


def test_an_address_is_stopped_also_after_a_restart_until_its_races_are_forgotten(tmp_path):
    world = World(store=Store(tmp_path), megabytes_per_address=1)
    assert flood(world, "eve") == "too_much_stored"
    assert 0.7 * MEGABYTE < world.store.usage.by_founder["eve"] <= MEGABYTE
    assert on_disk(world) < 1.1 * MEGABYTE  # with the empty tables
    assert in_a_race(world, "ann").can_play
    world.store.close()
    with closing(Store(tmp_path)) as store:
        world = World(seed=1, store=store, megabytes_per_address=1)
        assert world.join("Eve", address="eve").ending.code == "too_much_stored"
        forget_everything(world)
        assert "eve" not in store.usage.by_founder
        assert in_a_race(world, "eve").can_play


def test_many_addresses_fill_no_more_than_the_total_and_stop_no_race():
    world = World(megabytes=3, megabytes_per_address=1, away_seconds=DAY)
    ann, bo = world.race("Ann", "Bo")
    fill(world)
    assert 2 * MEGABYTE < on_disk(world) <= 3 * MEGABYTE
    ann.ask(Say("Still here?"))
    assert world.join("Cy", ann.code).status == "online"
    bo.win()
    ann.win()
    assert ann.results == {"Bo": 1, "Ann": 2}
    assert refusal(ann, Start()) == "no_space"
    assert (ann.room.phase, ann.results) == ("results", {"Bo": 1, "Ann": 2})
    forget_everything(world)
    assert refusal(ann, Start()) is None


def test_races_that_begin_together_cannot_pass_the_limit_together():
    world = World(megabytes_per_address=1)
    players = [in_a_race(world, "eve") for _ in range(30)]
    racing = [player for player in players if player.can_play]
    assert len(racing) > 10
    assert players[-1].ending.code == "too_much_stored"
    outage(world, racing, 5)
    assert world.join("Eve", address="eve").ending.code == "too_much_stored"
    assert {send(eve, [PADDED, "undo"] * 500) for eve in racing} == {"too_many_moves"}
    for eve in racing:
        eve.leave()
    world.wait()
    assert world.store.usage.by_founder["eve"] <= MEGABYTE


def test_a_race_that_is_over_holds_no_more_than_it_stored():
    world = World(megabytes_per_address=1)
    (ann,) = world.room("Ann")
    for _ in range(40):
        world.start(ann)
        ann.give_up()
        world.wait()
    assert ann.race_number == 40


def test_the_longest_game_that_is_allowed_gets_its_space():
    eve = in_a_race(World(), "eve")
    assert send(eve, ["3D-e", "undo"] * 2500) is None


def test_giving_up_and_playing_on_cannot_go_on_for_ever():
    world = World(actions_per_game=100)
    eve, _ = world.race("Eve", "Bo")
    assert send(eve, [GIVE_UP, PLAY_ON] * 1000) == "too_many_moves"
    assert send(eve, [PLAY_ON]) == "too_many_moves"


def test_one_who_is_refused_more_moves_keeps_those_made_and_can_give_up():
    eve = in_a_race(World(actions_per_game=100), "eve")
    assert send(eve, [PADDED, "undo"] * 50) == "too_many_moves"
    assert send(eve, [GIVE_UP]) is None
    assert len(eve.world.hub.rooms[eve.code].state.race.racers[eve.player].actions) > 15


def test_chat_and_seats_count_too():
    world = World(megabytes_per_address=1, idle_seconds=DAY)
    players = [world.join("Eve", address="eve") for _ in range(20)]
    lines = ((eve, Say("🂡" * 300)) for eve in players for _ in range(50))
    assert next(filter(None, (refusal(*line) for line in lines))) == "too_much_stored"
    assert world.store.usage.by_founder["eve"] < 1.01 * MEGABYTE
    assert world.join("Bo", players[0].code).ending.code == "too_much_stored"
    players[0].say("Refused, and so not to be said again")
    world.wait()
    assert list(players[0].chat_log.unconfirmed) == []
    players[0].connect()
    world.wait()
    assert players[0].status == "online"
    for eve in players:
        eve.leave()
    world.wait()
    assert not world.store.usage.by_founder


def test_tournaments_that_are_put_away_keep_counting_and_keep_their_results():
    world = World()
    organiser, ann, bo = gather(world, "Ann", "Bo", rounds=2)
    race(world, organiser, ann, bo)
    world.wait(DAY)
    with_its_race = world.store.usage.by_founder["club"]
    world.join("Ann", ann.code, token=ann.token)
    world.wait(DAY)
    assert world.store.usage.by_founder["club"] > 0.9 * with_its_race
    forget_everything(world)
    kept = "SELECT length(room) + (SELECT length(data) FROM files) FROM shelf"
    assert with_its_race > world.store.usage.by_founder["club"]
    assert world.store.usage.by_founder["club"] >= world.store._db.execute(kept).fetchone()[0]
    assert world.store.usage.by_founder == sizes.by_founder(world.store._db)
    world.store.usage.free = 0
    assert standings(world.join("Ann", ann.code, token=ann.token)) == [("Ann", 1), ("Bo", 2)]


def test_rooms_that_are_put_away_are_no_way_round_the_limit_on_open_ones():
    world = World(rooms_per_address=1)
    organiser, ann, bo = gather(world, "Ann", "Bo", rounds=2)
    race(world, organiser, ann, bo)
    world.wait(DAY)
    other = world.join("Other")
    assert world.join("Ann", ann.code, token=ann.token).ending.code == "server_full"
    other.leave()
    world.wait()
    assert world.join("Ann", ann.code, token=ann.token).status == "online"


def test_a_full_server_refuses_the_club_nothing():
    world = World(owner_key=OWNER_KEY, megabytes=1)
    fill(world)
    world.store.usage.free = 0
    organiser = world.join("Organiser", tournament=True, owner_key=OWNER_KEY)
    ann, bo = world.join("Ann", organiser.code), world.join("Bo", organiser.code)
    race(world, organiser, bo, ann)
    assert standings(ann) == [("Bo", 1), ("Ann", 2)]


def test_a_disk_that_is_nearly_full_takes_no_new_room(tmp_path, monkeypatch):
    with closing(Store(tmp_path)) as store:
        world, usage = World(store=store), shutil.disk_usage(tmp_path)
        for free, status in [(99 * MEGABYTE, "ended"), (110 * MEGABYTE, "online")]:
            monkeypatch.setattr(shutil, "disk_usage", lambda _, n=free: usage._replace(free=n))
            store.measure_the_disk()
            assert world.join("Ann").status == status


def test_the_servers_own_computer_has_more_rooms_than_an_address():
    world = World()
    for address, status in [("hall", "ended"), ("127.0.0.1", "online")]:
        players = [world.join("Ann", address=address) for _ in range(151)]
        assert [player.status for player in players[-2:]] == ["online", status]


def test_what_is_counted_for_ordinary_races_is_close_to_what_they_take():
    world = World()
    players = world.room(*(f"Player {number}" for number in range(16)))
    before = on_disk(world)
    for _ in range(5):
        world.start(players[0])
        for player in players:
            player.win()
    assert 0.8 < world.store.usage.by_founder["club"] / (on_disk(world) - before) < 1.5
