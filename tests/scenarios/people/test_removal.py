"""Removed means removed."""

import sqlite3
from contextlib import closing

import pytest

from eightoff.server.core.effects import NameRace
from eightoff.server.rooms import race_file_sender
from eightoff.server.rooms.access import Visitor
from eightoff.server.runtime.storage.store import Store
from eightoff.server.web.page import PageRequest, Site
from eightoff.server.web.routes import respond
from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol.messages import (
    Announce,
    Correct,
    Direct,
    Enter,
    Fetch,
    Say,
    SetPlan,
    Uncorrect,
)
from eightoff.shared.tournament.values import Correction, Plan
from tests.scenarios.club import ClubWorld, entrants, look_up, rename
from tests.scenarios.people.searching import bytes_in, pages_of, rows_of

NAME = "Zenobia Østergård"


@pytest.fixture
def club(tmp_path):
    with closing(Store(tmp_path)) as store:
        world = ClubWorld(store=store)
        world.evening(["Ann", NAME, "Cy"])
        yield world


def remove(club, name=NAME):
    return club.secretary.ask(orders.RemoveMember(club.secretary.member(name).id))


def raced(club, organiser):
    players = [club.join(name, organiser.code, device=name) for name in ("Ann", "Cy", NAME)]
    players[0].ask(Say("Well played, zenobia"))
    club.play_round(organiser, players)


def was_misspelt(club, organiser):
    names = "Ann", "Cy", "Zenobya"
    players = [club.join(name, organiser.code, is_not=(NAME,)) for name in names]
    club.play_round(organiser, players)
    rename(organiser, "Zenobya", NAME)


def was_renamed(club, organiser):
    raced(club, organiser)
    rename(organiser, NAME, "Zenobia Berg", same_person=True)
    rename(organiser, "Zenobia Berg", NAME, same_person=True)


def another_raced_as_her(club, organiser):
    raced(club, organiser)
    rename(organiser, NAME, "Carl")


def others_raced(club, organiser):
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Ann", "Cy")])


def late_entry_was_undone(club, organiser):
    others_raced(club, organiser)
    organiser.ask(Enter((NAME,)))
    organiser.ask(Uncorrect(0))


def watched(club, organiser):
    others_raced(club, organiser)
    club.wait(6 * 3600 - 100)
    club.join(NAME, organiser.code, watcher=True).ask(Say("Hello"))
    organiser.ask(Announce(f"Happy birthday, {NAME}!"))


def was_in_the_title(club, organiser):
    organiser.ask(SetPlan(Plan(f"{NAME.upper()}s cup", rounds=2)))
    others_raced(club, organiser)


def was_merged(club, organiser):
    club.play_round(
        organiser,
        [club.join(name, organiser.code, is_not=(NAME,)) for name in ("Ann", "Cy", "Zenobi")],
    )
    double, kept = (club.secretary.member(name).id for name in ("Zenobi", NAME))
    assert club.secretary.ask(orders.MergeMembers(double, kept)) is None


TRACES = [raced, was_misspelt, was_renamed, another_raced_as_her, late_entry_was_undone, watched]


@pytest.mark.parametrize("trace", [*TRACES, was_in_the_title, was_merged])
@pytest.mark.parametrize("room", ["open", "closed", "put away"])
def test_the_name_is_nowhere_and_no_result_changes(club, tmp_path, trace, room):
    trace(club, organiser := club.set_up("Ann", "Cy", season="Winter", rounds=2))
    if room == "closed":
        organiser.ask(Direct("close"))
    club.wait(7 * 3600 if room == "put away" else 0)
    secretary, was_open = club.secretary, list(club.hub.rooms)
    before = secretary.club.seasons, [member.rating for member in secretary.club.members]
    assert "Zenob" in pages_of(club)
    assert remove(club) is None

    assert list(club.hub.rooms) == was_open
    assert (secretary.club.seasons, [member.rating for member in secretary.club.members]) == before
    assert "zenob" not in (bytes_in(tmp_path) + rows_of(club.store._db)).lower()
    for number in (1, 2):
        organiser = secretary.reopen(number)
        assert b"zenob" not in b"".join(organiser.frames).lower()
        assert not any("N.N." in name for name in look_up(club, organiser.code).check_in_list.names)
        for index in range(len(organiser.tournament.corrections)):
            organiser.ask(Uncorrect(index))
    assert "zenob" not in pages_of(club).lower()


def test_a_guest_of_that_name_goes_too(club, tmp_path):
    organiser = club.set_up("Ann", guests=True)
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Ann", "Xerxes")])
    organiser.ask(Direct("close"))
    club.secretary.ask(orders.AddMembers(("xerxes",)))
    remove(club, "xerxes")
    assert "xerxes" not in bytes_in(tmp_path).lower()


def test_what_only_resembles_the_name_stays(club):
    club.secretary.ask(orders.EditMember(club.secretary.member("Ann").id, "Ann Holm"))
    organiser = club.set_up("Ann", "Annette", season="Winter")
    club.secretary.answer("Ann", same_person=False)
    organiser.ask(Announce("Ann has brought cake"))
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Ann", "Annette")])
    remove(club, "Ann Holm")
    assert (entrants(organiser), organiser.tournament.announcement) == (
        ["Ann", "Annette"],
        "Ann has brought cake",
    )
    assert club.secretary.removals[0].names == ("Ann Holm",)


def test_one_who_swapped_names_with_her_stays(club):
    organiser = club.set_up(NAME, "Dora", "Ann", rounds=2)
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Dora", "Ann")])
    organiser.ask(Correct(Correction("rename", 3, into=2)))
    remove(club)
    assert entrants(organiser) == ["Ann", "Dora", "N.N. 3"]
    assert club.secretary.removals[0].names == (NAME,)


def test_she_is_taken_off_a_list_and_nobody_can_check_in_as_her(club):
    waiting, begun = club.set_up("Ann", NAME), club.set_up("Ann", "Cy", NAME, rounds=2)
    hers = [club.join(NAME, organiser.code) for organiser in (waiting, begun)]
    club.play_round(begun, [hers[1]])
    remove(club)
    assert [seat.ending.code for seat in hers] == ["removed", "removed"]
    assert (entrants(waiting), entrants(begun)) == (["Ann"], ["Ann", "Cy", "N.N. 4"])
    assert club.join("N.N. 4", begun.code).status == "ended"


def test_the_zip_that_was_kept_is_not_served_again(club):
    path = f"/{club.secretary.reopen(1).code}/races.zip"
    request = PageRequest(path, "en", Visitor("club"), lambda: "")
    versions = []
    for change in (club.wait, club.wait, lambda: remove(club)):
        change()
        versions.append(respond(request, Site(club.hub, club.now, 0, {}, 0)).version)
    assert versions[0] == versions[1] != versions[2]


@pytest.mark.parametrize("table", ["files SET data = x'00ff'", "shelf SET room = room || '}'"])
def test_it_is_whole_with_a_damaged_race_file_or_room(club, tmp_path, table):
    watched(club, organiser := club.set_up("Ann", "Cy", season="Winter", rounds=2))
    organiser.ask(Direct("close"))
    club.store._db.execute(f"UPDATE {table}")
    club.store._db.commit()
    assert remove(club) is None
    assert "zenob" not in bytes_in(tmp_path).lower()


def test_nothing_changes_if_it_cannot_be_done_whole(tmp_path):
    club = ClubWorld(rooms=1)
    for _ in range(2):
        organiser = club.set_up("Ann", NAME, season="Winter")
        club.play_round(organiser, [club.join(name, organiser.code) for name in ("Ann", NAME)])
        organiser.ask(Announce(NAME))
        organiser.ask(Direct("close"))
    before = club.secretary.club
    assert remove(club) == "server_full"
    assert (club.secretary.club, club.hub.rooms) == (before, {})


def test_it_neither_waits_for_a_race_elsewhere_nor_rebuilds_the_file_then(club, tmp_path):
    bo, _ = club.race("Bo", "Di")
    club.store._db.set_trace_callback((statements := []).append)
    assert remove(club) is None
    bo.win()
    assert ("VACUUM" in statements, club.store.must_wipe) == (False, True)
    assert "zenob" not in bytes_in(tmp_path).lower()
    with closing(sqlite3.connect(tmp_path / "server.sqlite3")) as reader:  # such as a backup
        reader.execute("BEGIN").execute("SELECT * FROM club").fetchall()
        club.store.wait_for_locks(False)
        club.store.wipe()
        assert club.store.must_wipe
    club.store.wipe()
    assert ("VACUUM" in statements, club.store.must_wipe) == (True, False)


def test_a_long_race_gets_its_names_elsewhere_and_never_stale_ones(club, monkeypatch):
    monkeypatch.setattr(race_file_sender, "_BYTES_AT_ONCE", 0)
    organiser = club.secretary.reopen(1)
    club.secretary.ask(orders.EditMember(club.secretary.member("Ann").id, "Anne"))
    organiser.race_files.clear()
    organiser.request(Fetch(1))
    remove(club)  # while that file is being made
    names = [attempt.name for attempt in parse_packed(organiser.race_files[1]).players]
    assert names == ["Anne", "N.N. 3", "Cy"]
    assert sum(isinstance(job, NameRace) for job in club.jobs) == 3
