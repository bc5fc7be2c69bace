"""What is wrong with one club's records stops no timer, and no other club."""

import sqlite3
from datetime import date, timedelta

import pytest

from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol.home_messages import PlayDaily
from eightoff.shared.protocol.refusals import RefusedError
from tests.scenarios.members.family import TOKEN, Family, crash, finish, next_day
from tests.scenarios.world import World


@pytest.fixture
def family(world):
    return Family(world)


def fail_to_read(world, *tables):
    """As with a bad sector. With no tables, all is well again."""

    def authorise(action, table, *_):
        failing = action == sqlite3.SQLITE_READ and table in tables
        return sqlite3.SQLITE_DENY if failing else sqlite3.SQLITE_OK

    world.store._db.set_authorizer(authorise)


def test_a_month_that_cannot_be_read_at_midnight_stops_no_race(world, family):
    world.today = "2026-12-31"
    ann, bo, cy = family.members("Ann", "Bo", "Cy")
    crash(world, 1, ann, bo, cy)  # a club that is new has nothing to read
    host, rival, late = ann.race_live(), bo.race_live(), cy.begin()
    world.start(host)
    fail_to_read(world, "days", "daily_moves")
    next_day(world)
    host.win(), rival.win(), finish(late)
    assert host.room.phase == late.room.phase == "results"
    assert ann.sit().ending.code == family.device("x").ending.code == "unavailable"
    fail_to_read(world)
    ann.win(5)
    assert [line.name for line in bo.home.yesterday.results] == ["Cy"]


def test_a_day_that_cannot_be_read_is_not_written_over(world, family):
    ann, bo = family.members("Ann", "Bo")
    ann.win(5)
    player = bo.begin()
    fail_to_read(world, "days")
    crash(world, 1, player)
    finish(player)
    fail_to_read(world)
    ann.come_back()
    assert (player.room.phase, ann.home.today.results[0].name) == ("results", "Ann")


@pytest.mark.parametrize("path", ["/club/{}/home", "/club/{}", "/club/changes/{}"])
def test_a_page_that_cannot_be_read_says_so_and_blames_no_link(world, family, path):
    crash(world, 1)
    fail_to_read(world, "clubs", "club_keys")
    page = world.get(path.format(family.key))
    assert (page.status, b"cannot read its data" in page.body) == (503, True)


def test_a_link_is_renewed_though_the_keys_cannot_be_looked_up(world, family):
    (ann,), organiser = family.members("Ann"), family.organiser()

    def fail(_):
        raise RefusedError("unavailable")

    world.store.clubs.number_with_key = fail
    organiser.ask(orders.RenewLink())
    assert ann.ending.code == "no_such_club"


def test_a_club_whose_time_zone_is_unknown_here_goes_by_the_servers_own():
    class Forgetful(World):
        unknown = None

        def date_in(self, zone):
            if zone == self.unknown:
                raise RefusedError("bad_time_zone", name=zone)
            return self.today

    world = Forgetful()
    (ann,) = Family(world, time_zone="America/Coyhaique").members("Ann")
    player = ann.begin()
    world.unknown = "America/Coyhaique"
    crash(world, 1, ann, player)
    finish(player)
    assert ann.today == [(1, "Ann")]


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize(
    ("sound", "damaged"),
    [("2026-12-25", "2026-12-2X"), ("2026-12-25", "2026-12-26"), ('{"1":1}', '{"7":1}')],
)
def test_an_attempt_whose_record_says_something_else_writes_no_wrong_day(
    world, family, begun, sound, damaged
):
    (ann,) = family.members("Ann")
    assert ann.ask(PlayDaily(TOKEN)) is None
    if begun:
        world.join("Ann", ann.opened_room, token=TOKEN, resume=True)
        world.wait(5)
    code = ann.opened_room
    world.store._db.execute("UPDATE rooms SET room = replace(room, ?, ?)", (sound, damaged))
    crash(world, 1, ann)
    world.join("Ann", code, token=TOKEN, resume=True)
    world.wait(2000)
    next_day(world)
    assert (ann.you.attempt, ann.today) == ("open", [])
    assert not (ann.home.yesterday and ann.home.yesterday.playing)


def test_a_result_stands_though_its_moves_are_damaged_while_it_is_shown(world, family):
    ann, bo = family.members("Ann", "Bo")
    ann.win(5)
    player = bo.win(9)
    world.store._db.execute("UPDATE daily_moves SET moves = x'00' WHERE member = 2")
    crash(world, 1, bo, player)
    assert bo.today == [(1, "Ann"), (2, "Bo")]
    assert player.ending.code == "room_closed"


def test_the_moves_of_a_day_that_is_on_somewhere_are_never_forgotten(world, family):
    world.today = str(date.today() - timedelta(2))  # as far behind as a time zone can be
    family.members("Ann")[0].win(5)
    while world.store.forget_some_races(1):
        pass
    assert world.store._db.execute("SELECT count(*) FROM daily_moves").fetchone() == (1,)
