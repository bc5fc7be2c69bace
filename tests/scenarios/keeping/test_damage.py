"""One damaged row in the server's database costs that row, and no more."""

import io
import random
import zipfile

import pytest

from eightoff.server.runtime.clock import Clock
from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.protocol.messages import EndRace, Fetch
from tests.scenarios.club import ClubWorld
from tests.scenarios.steps import gather, race
from tests.scenarios.world import solution
from tests.support import sample

THIRD_MOVE = "WHERE player = 2 AND seq = 3"
BAD_MOVES = [
    f"UPDATE actions SET {change} {THIRD_MOVE}"
    for change in (
        "action = 'KS-up'",
        "action = CAST(x'ff' AS TEXT)",
        "action = x'00'",
        "action = NULL",
        "player = 99",
        "seq = 'x'",
        "time_ms = 1.5",
    )
]


def restart(world, damage, *players):
    world.crash()
    world.store._db.execute(damage)
    world.restart()
    for player in players:
        player.connect()
    world.wait()


@pytest.mark.parametrize("damage", BAD_MOVES)
def test_a_bad_move_in_a_finished_round_costs_no_result(world, damage, caplog):
    caplog.set_level("INFO")
    everyone = organiser, ann, bo = gather(world, "Ann", "Bo", rounds=2)
    race(world, organiser, ann, bo)
    before = ann.tournament, ann.race.racers[0].standing, ann.race_files.pop(1)
    restart(world, damage, *everyone)
    restart(world, "SELECT 1", *everyone)
    assert (ann.tournament, ann.race.racers[0].standing, ann.race_files[1]) == before
    assert sum("a move of race 1 is damaged" in line for line in caplog.messages) == 1
    race(world, organiser, bo, ann)
    assert ann.tournament.status == "finished"


@pytest.mark.parametrize("damage", BAD_MOVES)
@pytest.mark.parametrize("still_open", [False, True])
def test_a_bad_move_in_a_race_that_is_on_takes_only_its_player_back(world, damage, still_open):
    ann, bo = world.race("Ann", "Bo")
    for player in (ann, bo):
        player.play(*map(str, solution(player.game.position)[:6]))
    if still_open:
        restart(world, damage, ann, bo)
    else:
        restart(world, damage, ann)
        bo = world.join("Bo", ann.code, token=bo.token, resume=True)
    assert ([one.code for one in bo.refusals], list(ann.refusals)) == (["move_damaged"], [])
    assert (ann.on_server.moves, bo.on_server.moves) == (6, 6 if still_open else 2)
    bo.win()
    restart(world, "SELECT 1", ann, bo)
    ann.win()
    assert [player.place for player in parse_packed(ann.race_files[1]).players] == [2, 1]


def test_a_time_that_cannot_be_right_costs_no_place_and_no_deadline(world):
    ann, bo = world.race("Ann", "Bo", time_limit=60)
    bo.play(*map(str, solution(bo.game.position)[:6]))
    world.crash()
    world.store._db.execute(f"UPDATE actions SET time_ms = time_ms | 1 << 30 {THIRD_MOVE}")
    world.wait(600)
    world.restart()
    for player in (bo, ann):
        player.connect()
        world.wait()
        player.win()
    assert (ann.results, ann.race.ends_at_ms) == ({"Ann": 2, "Bo": 1}, 660_000)


@pytest.mark.parametrize(
    "change", ["number = number | 2", "room = room + 1", "after_action = 16", "after_action = 'x'"]
)
def test_a_damaged_row_of_the_races_costs_no_move(world, change):
    world.race("Cy")[0].play("3D-e")
    ann, bo = world.race("Ann", "Bo")
    for player in (ann, bo):
        player.play(*map(str, solution(player.game.position)[:10]))
    restart(world, f"UPDATE races SET {change} WHERE rowid = 2")
    while world.store.forget_some_races(older_than_days=1):
        pass
    restart(world, "SELECT 1")
    assert (ann.on_server.moves, bo.on_server.moves) == (10, 10)


@pytest.mark.parametrize("value", [1e300, -5.0, 65536 + 8808, "x", b"\xff", None])
@pytest.mark.parametrize("name", ["clock", "clock 2", "since boot", "time", "port"])
def test_a_damaged_note_leaves_a_clock_and_a_port_that_work(world, name, value):
    noted = Clock({"clock": 5000.0}).notes()
    world.store.commit(**{**noted, "port": 8808, name: value})
    clock = Clock(notes := world.store.notes())
    assert clock.down_at == noted["clock"] <= clock.now() < clock.now() + 0.001
    assert notes.get("port", 8808) == 8808


def test_a_finish_stands_without_its_moves_and_no_file_says_otherwise(world):
    ann, bo, cy = world.race("Ann", "Bo", "Cy")
    cy.win()
    bo.win()
    finish = bo.standings[bo.player]
    restart(world, BAD_MOVES[0], ann, bo)
    ann.ask(EndRace(1))
    ann.ask(Fetch(1))
    assert (ann.standings[bo.player], ann.results["Bo"]) == (finish, 2)
    assert not bo.too_late_for
    assert (ann.race_files, ann.refusals.pop().code) == ({}, "no_such_race")


def test_a_damaged_race_file_leaves_the_others_in_the_export(world):
    organiser, ann, bo = gather(world, "Ann", "Bo", rounds=2)
    for _ in range(2):
        race(world, organiser, ann, bo)
    restart(world, "UPDATE files SET data = substr(data, 9) WHERE race = 1")
    with zipfile.ZipFile(io.BytesIO(world.get(f"/{ann.code}/races.zip").body)) as files:
        assert files.namelist() == ["race-01.eightoff-damaged.txt", "race-02.eightoff"]
        assert b"are damaged" in files.read(files.namelist()[0])


@pytest.fixture
def season(club):
    for names in (["Ann", "Bo", "Cy"], ["Bo", "Ann"], ["Cy", "Ann"]):
        club.evening(names)
    return club


def flip_a_bit(db, table, column, row, rng):
    query = f"SELECT CAST({column} AS BLOB) FROM {table} WHERE rowid = ?"
    data = bytearray(db.execute(query, (row,)).fetchone()[0])
    data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    db.execute(f"UPDATE {table} SET {column} = CAST(? AS TEXT) WHERE rowid = ?", (data, row))


def flipped(world, table, column, rng):
    """Restarts it with one more bit flipped each time, and with the last one put right."""
    db = world.store._db
    rows = db.execute(f"SELECT rowid, CAST({column} AS TEXT) FROM {table}").fetchall()
    for _ in range(sample(60, 1000)):
        row, sound = rng.choice(rows)
        world.crash()
        flip_a_bit(db, table, column, row, rng)
        world.restart()
        yield world.secretary
        db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (sound, row))


def test_a_flipped_bit_in_the_clubs_own_record_costs_nothing(season):
    before = season.secretary.club
    for secretary in flipped(season, "club", "club", random.Random(1)):
        assert secretary.club == before


def test_a_flipped_bit_in_a_page_of_the_ledger_costs_at_most_its_season(season):
    before, whole = season.secretary.club, 0
    for secretary in flipped(season, "evenings", "evening", random.Random(1)):
        pairs = zip(secretary.club.evenings, before.evenings, strict=True)
        assert all((now.number, now.winners) == (was.number, was.winners) for now, was in pairs)
        told = [one.code for one in secretary.refusals]
        assert told == ["evening_rebuilt"] or secretary.club == before
        if secretary.club == before:
            whole += 1
    assert whole > 0.9 * sample(60, 1000)


def test_an_evening_that_is_damaged_twice_over_is_left_out_and_the_organiser_told_once(season):
    db = season.store._db
    (room,) = db.execute("SELECT min(id) FROM evenings").fetchone()
    db.execute(f"UPDATE shelf SET room = 'x' WHERE id = {room}")
    for told in (["evening_lost"], []):
        restart(season, f"UPDATE evenings SET evening = NULL WHERE id = {room}")
        assert [one.code for one in season.secretary.refusals] == told
        assert (len(season.secretary.club.evenings), len(season.secretary.table())) == (2, 3)


def test_a_flipped_bit_in_a_room_stops_no_other_room():
    world = ClubWorld()
    world.evening(["Ann", "Bo"])
    organiser = world.set_up("Ann", "Bo", season="Winter", rounds=2)
    world.play_round(organiser, [world.join(name, organiser.code) for name in ("Ann", "Bo")])
    world.race("Cy")
    db, rng = world.store._db, random.Random(1)
    sound = db.serialize()
    for _ in range(sample(100, 3000)):
        world.crash()
        db.deserialize(sound)
        rooms = [room for (room,) in db.execute("SELECT id FROM rooms")]
        flip_a_bit(db, "rooms", "room", damaged := rng.choice(rooms), rng)
        world.restart()
        world.wait(30)
        assert set(rooms) - {damaged} <= {room.state.id for room in world.hub.rooms.values()}
        assert len(world.secretary.club.evenings) == 2
        assert {"Ann", "Bo"} <= world.secretary.points().keys()


def test_a_host_is_told_once_of_a_figure_that_has_turned_into_another(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    race(world, organiser, ann, bo)
    restart(world, "UPDATE rooms SET room = replace(room, '[2,52,', '[2,50,')", ann)
    for _ in range(2):
        restart(world, "SELECT 1", organiser)
    assert ([one.code for one in organiser.refusals], list(ann.refusals)) == (["room_damaged"], [])


def test_an_entry_whose_member_is_not_to_be_found_leaves_the_club_open(season):
    season.set_up("Ann", "Bo")
    restart(season, "UPDATE rooms SET room = replace(room, 'member 1', 'member 9')")
    assert len(season.secretary.club.evenings) == 4
