"""An organiser with only her link saves her club from a server, and restores one there."""

import json
import os
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from eightoff.client.network import club_backups
from eightoff.client.network.invites import parse_invite
from eightoff.shared.protocol.club_messages import AddMembers
from eightoff.shared.protocol.refusals import RefusedError
from tests.e2e.clubs import (
    at_home,
    club_json,
    key_in,
    laptop_with_two_clubs,
    organising,
    started_by_a_visitor,
)
from tests.e2e.processes import server_command
from tests.support import DATA


@pytest.fixture
def laptop(tmp_path):
    laptop_with_two_clubs(folder := tmp_path / "laptop")
    server_command("backup", file := tmp_path / "friday", "--club", "Friday Club", "--data", folder)
    return SimpleNamespace(
        folder=folder, backup=file, links=club_json("Friday Club", "--data", folder)
    )


def refusal(server, club, file):
    with pytest.raises(RefusedError) as refused:
        club_backups.restore(parse_invite(server.url), key_in(club.organiser_link), file)
    return refused.value.code


def changed(file, *statements):
    (copy := file.with_name("changed")).write_bytes(file.read_bytes())
    with closing(sqlite3.connect(copy)) as db, db:
        for statement in statements:
            db.execute(statement)
    return copy


def stored_by_visitors(server):
    printed = server_command("storage", "--json", "--data", server.data).stdout
    return json.loads(printed)["by_address"]["own"]


def test_a_club_goes_to_a_server_and_comes_back(processes, laptop, tmp_path):
    server = processes.server("--limit", "message_bytes=200", "--limit", "message_burst=150")
    new, neighbour = (started_by_a_visitor(server.url, name) for name in ("New", "Berg"))
    there = parse_invite(server.url), key_in(new.organiser_link)
    kept = club_backups.restore(*there, laptop.backup)
    assert stored_by_visitors(server) > 2000
    moved = club_json("Friday Club", "--data", server.data)
    assert moved == laptop.links | {"organiser_link": new.organiser_link}
    with at_home(server.url, moved["link"], device="Åse") as phone:
        assert (phone.you.name, phone.home.expires) == ("Åse", "")
    assert refusal(server, neighbour, laptop.backup) == "club_is_here"

    with organising(server.url, new.organiser_link) as organiser:
        organiser.request(AddMembers(("Later",)))
        organiser.sees(lambda: len(organiser.members) == 3)
    club_backups.save(*there, back := tmp_path / "back")
    assert b"Berg" not in back.read_bytes()
    for file in (back, kept):
        assert server_command("restore", file, "--data", laptop.folder).returncode == 0
    listed = club_json("--data", laptop.folder)["clubs"]
    assert [club["name"] for club in listed] == ["Friday Club", "New", "The Holms"]
    with at_home(processes.server(data=laptop.folder).url, laptop.links["link"]) as phone:
        assert len(phone.home.members) == 3
    server_command("club", "Friday Club", "--delete", "--data", server.data)
    assert stored_by_visitors(server) == 0


def test_an_earlier_releases_backup_keeps_the_name_of_the_club_that_it_goes_into(processes):
    server = processes.server()
    new = started_by_a_visitor(server.url, "New")
    file = DATA / "versions/0.2.0/club/server/server.sqlite3"
    club_backups.restore(parse_invite(server.url), key_in(new.organiser_link), file)
    with organising(server.url, new.organiser_link) as organiser:
        assert (organiser.club.name, bool(organiser.club.seasons[0].table)) == ("New", True)


def test_what_is_no_sound_backup_is_refused_and_changes_nothing(processes, laptop, tmp_path):
    server = processes.server("--limit", "backup_megabytes=1")
    new = started_by_a_visitor(server.url, "New")
    neighbour = key_in(started_by_a_visitor(server.url, "Berg").organiser_link)
    before, file = club_json("--data", server.data), tmp_path / "file"
    for content, code in (
        (b"", "bad_backup"),
        (b"Milk, eggs", "bad_backup"),
        (laptop.backup.read_bytes()[:-5000], "bad_backup"),
        (os.urandom(1_100_000), "backup_too_large"),
        (bytes(5_000_000), "backup_too_large"),
        ((laptop.folder / "server.sqlite3").read_bytes(), "several_clubs"),
    ):
        file.write_bytes(content)
        assert refusal(server, new, file) == code
    edit = "UPDATE club SET club = json_set(club, '$.{}', {})".format
    for statement, code in (
        ("PRAGMA user_version = 99", "backup_too_new"),
        ("CREATE VIEW more AS SELECT 1", "bad_backup"),
        ("ALTER TABLE days ADD COLUMN more AS (1)", "bad_backup"),
        (edit("time_zone", "'Mars'"), "bad_backup"),
        (edit("secret", "'me'"), "bad_backup"),
        (edit("earliest_date", "'tomorrow'"), "bad_backup"),
        (edit("last_member", 2**62), "bad_backup"),
        (edit("members[0].name", "hex(zeroblob(500))"), "bad_backup"),
        (edit("secret", f"'{neighbour}'"), "club_is_here"),
    ):
        assert refusal(server, new, changed(laptop.backup, statement)) == code, statement
    assert club_json("--data", server.data) == before


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("megabytes_per_address=1", "too_much_stored"),
        ("members_per_club=1", "club_full"),
        ("backups_per_address=1", "backups_busy"),
    ],
)
def test_a_backup_is_held_to_the_visitors_limits(processes, laptop, limit, code):
    server = processes.server("--limit", limit)
    larger = changed(laptop.backup, "INSERT INTO files VALUES (1, 9, zeroblob(900000))")
    assert refusal(server, started_by_a_visitor(server.url, "New"), larger) == code
