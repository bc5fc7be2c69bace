"""Rooms that are abandoned, put away or damaged."""

import json
from itertools import permutations

import pytest

from eightoff.client.network.invites import Invite, parse_invite
from eightoff.server.core.effects import DropJobs
from eightoff.server.core.records import RoomRecord
from eightoff.server.rooms.hub import Hub
from eightoff.shared.protocol.club_messages import RemoveMember
from eightoff.shared.protocol.codes import ALPHABET
from eightoff.shared.protocol.messages import (
    Configure,
    Enter,
    Fetch,
    SetEntrant,
    SetHandicap,
    Start,
)
from eightoff.shared.race.handicaps import Handicap
from tests.scenarios.club import OWNER_KEY, entrants
from tests.scenarios.steps import gather, race, standings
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
        "room_closed",
        "no_such_room",
    )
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


@pytest.mark.parametrize("restarted", [False, True])
def test_a_clubs_evening_that_was_prepared_in_advance_is_kept(club, restarted):
    organiser = club.set_up("Ann", "Bo", season="Winter")
    organiser.ask(SetEntrant(2, "Junior"))
    organiser.ask(SetHandicap(3, Handicap(cells=6, delay=20)))
    prepared = organiser.tournament.standings, organiser.room.seats[1:]
    club.wait(7 * DAY)
    club.today = "2027-01-01"
    if restarted:
        restart(club)
    (listed,) = club.secretary.club.evenings
    assert (club.hub.rooms, club.hub.clubs.own.ledger().evenings) == ({}, ())

    organiser = club.secretary.reopen(listed.number)
    assert (organiser.tournament.standings, organiser.room.seats[1:]) == prepared
    ann, bo = (club.join(name, organiser.code) for name in ("Ann", "Bo"))
    club.start(organiser)
    club.wait(20)
    ann.win()
    bo.win()
    assert [name for _, name, _ in club.secretary.table()] == ["Ann", "Bo"]
    assert club.secretary.club.evenings[0].date == "2027-01-01"


def test_a_member_who_is_removed_meanwhile_is_not_in_it(club):
    club.evening(["Ann", "Bo"])
    club.set_up("Ann", "Bo", "Cy")
    club.wait(DAY)
    assert club.secretary.ask(RemoveMember(club.secretary.member("Bo").id)) is None
    assert entrants(club.secretary.reopen(2)) == ["Ann", "Cy"]


def test_a_clubs_evening_with_nothing_in_it_expires(club):
    club.join("Olga", tournament=True, owner_key=OWNER_KEY)
    club.wait(DAY)
    assert (club.secretary.club.evenings, club.store.put_away_codes) == ((), set())


def test_a_server_that_is_short_of_codes_makes_longer_ones(world):
    world.hub = Hub(world.rng.randrange, world.hub.limits, world.store, str, node="K")
    world.store.put_away_codes = {
        "K" + "".join(rest) for rest in permutations(set(ALPHABET) - {"K"}, 4)
    }
    hosts = [world.join("Ann") for _ in range(20)]
    assert {(host.code[0], len(host.code)) for host in hosts} == {("K", 6)}
    link = Invite("cards.example", 443, hosts[0].code, secure=True, path="/eight").link
    assert parse_invite(f"Come to {link}!").link == link
    assert world.get(f"/{hosts[0].code}/play").status == 200


def test_an_outage_writes_no_room_that_lies_idle(world):
    idle, busy = gather(world, "Ann", "Bo"), world.race("Cy")
    for player in idle:
        player.link.cut()
    world.wait()
    effects = world.hub.woke(world.now, world.now + 10)
    assert [one.code for one in effects if isinstance(one, RoomRecord)] == [busy[0].code]


def test_its_pages_bring_it_back_too(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    race(world, organiser, bo, ann)
    world.wait(DAY)
    shown = json.loads(world.get(f"/{ann.code}/results.json").body)
    assert [row["name"] for row in shown["standings"]] == ["Bo", "Ann"]
    world.wait(DAY)
    assert (world.hub.rooms, world.store.put_away_codes) == ({}, {ann.code})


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


@pytest.mark.parametrize(("minutes", "is_open"), [(300, True), (400, False)])
def test_a_room_made_on_a_phone_waits_for_friends_while_the_phone_is_locked(minutes, is_open):
    world = World()
    (ann := world.join("Ann", keep_open=True)).leave(keep_seat=True)
    world.wait(60)
    world.crash()
    world.restart()
    world.wait(60 * minutes)
    assert (ann.code in world.hub.rooms) == is_open


def test_only_its_maker_is_waited_for_and_only_until_the_first_race():
    world = World()
    ann = world.join("Ann", keep_open=True)
    bo, cy = (world.join(name, ann.code, keep_open=True) for name in ("Bo", "Cy"))
    ann.leave(keep_seat=True)
    cy.leave(keep_seat=True)
    world.wait(3600)
    assert ([seat.name for seat in bo.seats], bo.is_host) == (["Ann", "Bo"], True)
    bo.ask(Start())
    world.wait(10)
    assert [seat.name for seat in bo.seats] == ["Bo"]
