"""A club of 0.2.0 in which a member was found by name, partly by likeness.

Jane raced three times as Jan E. "aase holm" is Åse Holm, Kisser was merged into Kirsten Bak, Gone
was removed, and Idle made no move. The seventh evening is in its second race.
"""

import json
import sqlite3
from contextlib import closing

import pytest

from eightoff.server.runtime.storage.store import Store
from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.protocol import club_messages as orders
from tests.compatibility.exchange import covers, unrated
from tests.compatibility.record import season_of
from tests.scenarios.club import ClubWorld, entrants
from tests.scenarios.people.searching import bytes_in, pages_of, rows_of
from tests.support import DATA, copy_folder

SAMPLE = DATA / "versions" / "0.2.0" / "lookalikes"


@pytest.fixture
def folder(tmp_path):
    return copy_folder(SAMPLE / "server", tmp_path / "server")


@pytest.fixture
def open_club(folder):
    def opened():
        stores.append(store := Store(folder))
        world = ClubWorld()
        world.store, world.today = store, "2026-11-13"
        world.down_at = world.now = store.notes()["clock"]
        world.restart()
        return world

    stores = []
    yield opened
    for store in stores:
        store.close()


def test_it_opens_with_the_same_points_and_its_race_goes_on(open_club):
    club = open_club()
    then = json.loads((SAMPLE / "results.json").read_bytes())
    for row in then["standings"]:
        del row["races"]  # of which Idle's no longer counts
    assert covers(json.loads(season_of(club)), unrated(then))
    assert club.secretary.member("Idle").rating is None
    (code,) = club.hub.rooms
    back = club.join("Zacharias", code, token="the token of Zacharias himself", resume=True)
    assert (back.seat.name, back.racer.name, back.game.moves) == ("Zacharias", "Zacharias", 1)
    assert [one.name for one in parse_packed(back.race_files[1]).players] == ["Bo", "Zacharias"]
    for number in range(1, 7):
        club.secretary.reopen(number)
    assert covers(json.loads(season_of(club)), unrated(then))


def test_each_link_by_likeness_is_asked_about_once(open_club):
    club = open_club()
    secretary = club.secretary
    asked = [(q.name, q.other_name, q.counted, q.evenings) for q in secretary.club.questions]
    assert sorted(asked) == [
        ("Jane", "Jan E.", True, (4, 3, 2)),
        ("aase holm", "Åse Holm", True, (2,)),
    ]
    secretary.answer("Jane", same_person=False)
    secretary.answer("aase holm", same_person=True)
    points = secretary.points(season=1)
    assert (points["Jan E."], points["Jane"], points["Åse Holm"]) == (85.7, 205, 181.4)
    club.crash()
    club.restart()
    assert club.secretary.questions() == []
    assert entrants(club.secretary.reopen(2)) == ["Bo", "Jane", "Kirsten Bak", "Åse Holm"]
    organiser = club.set_up("Jan E.", "Jane", approval=True)
    for name, waits in (("Jan E.", True), ("Jane", False)):
        assert club.join(name, organiser.code, device="phone of Jane").seat.asks_to_enter == waits


def test_an_old_merge_can_be_undone_and_an_old_evening_counted(open_club):
    secretary = open_club().secretary
    ((kisser, _),) = secretary.member("Kirsten Bak").merged
    secretary.ask(orders.UnmergeMember(kisser))
    secretary.ask(orders.CountEvening(5, "Vinter"))
    points = secretary.points(season=1)
    assert (points["Kirsten Bak"], points["Kisser"], points["Ny"]) == (57.1, 40, 66.7)


DAMAGE = [
    "SELECT 1",
    "UPDATE files SET data = substr(data, 1, length(data) - 9)",
    "UPDATE shelf SET room = room || '}'",
]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_member_of_it_is_removed_whole(open_club, folder, damage):
    with closing(sqlite3.connect(folder / "server.sqlite3")) as db, db:
        db.execute(damage)
    club = open_club()
    table = club.secretary.club.seasons
    assert club.secretary.ask(orders.RemoveMember(club.secretary.member("Zacharias").id)) is None
    assert club.secretary.club.seasons == table
    assert "Zacharias" not in bytes_in(folder) + rows_of(club.store._db) + pages_of(club)
