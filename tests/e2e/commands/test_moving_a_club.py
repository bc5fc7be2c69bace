"""A club goes from one folder to another by its backup, and the clubs there are left alone."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from eightoff.server.runtime.clock import today
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.protocol.club_messages import AddMembers, OpenEvening, RenewLink, SetClub
from eightoff.shared.protocol.home_messages import AskHistory
from tests.e2e.clubs import at_home, club_json, key_in, laptop_with_two_clubs, organising
from tests.e2e.processes import server_command
from tests.e2e.raw_clients import TOKEN, answer_to, get
from tests.scenarios.club import ClubWorld
from tests.scenarios.members.family import Device
from tests.support import DATA


def done(*arguments):
    finished = server_command(*arguments)
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout


def names_in(folder):
    return [club["name"] for club in club_json("--data", folder)["clubs"]]


def all_about(server, links):
    with organising(server.url, links["organiser_link"]) as organiser:
        with at_home(server.url, links["link"], device="Åse") as phone:
            phone.request(AskHistory())
            phone.sees(lambda: phone.history)
        organiser.request(OpenEvening(1, "Olga", TOKEN))
        view = organiser.club
        code = organiser.sees(lambda: organiser.opened_room)
        races = answer_to(server, f"/{code}/races.zip").getheader("Content-Length")
    return view, phone.home.today, phone.home.month, phone.you, phone.history, races


@pytest.fixture
def laptop(tmp_path):
    made = laptop_with_two_clubs(tmp_path / "laptop")
    made.folder, made.backup = tmp_path / "laptop", tmp_path / "friday.sqlite3"
    made.links = club_json("Friday Club", "--data", made.folder)
    done("backup", made.backup, "--club", "friday club", "--data", made.folder)
    return made


def test_a_club_moves_to_a_running_server_with_all_that_it_has(processes, laptop):
    for trace in ("Zenobia", "The Holms", "Stranger", "203.0.113", laptop.holms.key):
        assert trace.encode() not in laptop.backup.read_bytes()
    server = processes.server()
    other = club_json("Berg", "--create", "--data", server.data)
    with organising(server.url, other["organiser_link"]) as neighbour:
        assert "kept" not in done("restore", laptop.backup, "--data", server.data)
        neighbour.request(AddMembers(("Ib",)))
        neighbour.sees(lambda: neighbour.members)
        assert not neighbour.refusals
    assert club_json("Friday Club", "--data", server.data) == laptop.links
    moved = all_about(server, laptop.links)
    assert moved == all_about(processes.server(data=laptop.folder), laptop.links)
    assert (moved[3].name, moved[3].can_look_back) == ("Åse", True)
    assert answer_to(server, laptop.own_link).status < 400
    assert answer_to(server, f"/{laptop.code}/standings.csv").status == 200


@pytest.mark.parametrize("running", [True, False])
def test_a_club_takes_the_place_of_its_earlier_self_which_is_kept(processes, laptop, running):
    server, data = processes.server(data=laptop.folder), ("--data", laptop.folder)
    holms = club_json("The Holms", *data)
    with organising(server.url, laptop.links["organiser_link"]) as organiser:
        for order in (AddMembers(("Later",)), RenewLink()):
            organiser.request(order)
        organiser.sees(lambda: organiser.club.home_link != laptop.links["link"])
        later = club_json("Friday Club", *data)
        if not running:
            server.terminate()
            server.wait()
        kept = re.search("kept as (.*)", done("restore", laptop.backup, *data))[1]
        server = server if running else processes.server(data=laptop.folder, port=server.port)
        organiser.sees(lambda: len(organiser.members) == 2)
    assert answer_to(server, f"/{laptop.code}/standings.csv").status == 200
    assert [club["own"] for club in club_json(*data)["clubs"]] == [True, False]
    assert (club_json("Friday Club", *data), club_json("The Holms", *data)) == (laptop.links, holms)
    done("restore", kept, *data)
    assert club_json("Friday Club", *data) == later
    assert "damaged" not in server.complaints


def test_a_club_is_taken_out_of_a_whole_backup_and_gets_the_nodes_codes(
    processes, laptop, tmp_path
):
    whole, server = tmp_path / "whole.sqlite3", processes.server("--node", "Z")
    done("backup", whole, "--data", laptop.folder)
    refused = server_command("restore", whole, "--club", "Berg", "--data", server.data)
    assert (refused.returncode, "“The Holms”" in refused.stderr) == (2, True)
    done("restore", whole, "--club", "The Holms", "--data", server.data)
    assert names_in(server.data) == ["The Holms"]
    done("restore", whole, "--clubs", "--data", server.data)
    done(
        "restore",
        DATA / "versions/0.2.0/club/server/server.sqlite3",
        "--clubs",
        "--data",
        server.data,
    )
    assert names_in(server.data) == ["The Holms", "", "Friday Club"]
    with organising(server.url, laptop.links["organiser_link"]) as organiser:
        assert [evening.code[:1] for evening in organiser.club.evenings] == ["Z", ""]


def test_a_code_that_is_in_use_stays_its_rooms(processes, laptop, tmp_path):
    """The same seed gives the same codes and ids of rooms, but here another club."""
    shutil.copytree(laptop.folder, folder := tmp_path / "server")
    with closing(sqlite3.connect(laptop.backup)) as db, db:
        db.execute("UPDATE club SET club = json_set(club, '$.id', 'OTHER')")
    refused = server_command("restore", laptop.backup, "--data", folder)
    assert (refused.returncode, "has one of its links" in refused.stderr) == (2, True)
    with closing(sqlite3.connect(laptop.backup)) as db, db:
        db.execute(
            "UPDATE club SET club = json_set(club, '$.name', 'Twin', '$.secret', 'twin',"
            " '$.organiser_key', 'twins', '$.keys', json('{}'))"
        )
    done("restore", laptop.backup, "--data", folder)
    server = processes.server(data=folder)
    for link, keeps_it in ((laptop.links["organiser_link"], True), ("/twins", False)):
        with organising(server.url, link) as organiser:
            code = organiser.club.evenings[0].code
        assert (code == laptop.code) == keeps_it
        assert answer_to(server, f"/{code}/standings.csv").status == 200


@pytest.mark.parametrize("damaged", ["Friday Club", "The Holms", "the file"])
def test_a_damaged_club_is_restored_and_the_others_that_can_be_read_stay(laptop, tmp_path, damaged):
    data, database = ("--data", laptop.folder), laptop.folder / "server.sqlite3"
    name = "The Holms" if damaged == "The Holms" else "Friday Club"
    before = club_json(name, *data)
    done("backup", laptop.backup, "--club", name, *data)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE club SET club = 'x' WHERE instr(club, ?)", (name,))
    if damaged == "the file":
        database.write_bytes(b"x" * 8192)
    done("restore", laptop.backup, *data)
    assert club_json(name, *data) == before
    assert len(names_in(laptop.folder)) == (1 if damaged == "the file" else 2)
    assert "Damaged" not in done("backup", tmp_path / "whole.sqlite3", *data)


def test_where_both_old_folders_have_data_the_windows_club_becomes_another(home, laptop):
    shutil.copytree(laptop.folder, home / "server")
    shutil.copytree(sample := DATA / "versions/0.2.0/club/server", home / "hosted")
    kept = re.search("kept as (.*)", server_command("club").stderr)[1]
    assert names_in(home / "server") == ["Friday Club", "", "The Holms"]
    seasons = done("season", "--json", "--club", club_json()["clubs"][1]["id"])
    assert seasons == done("season", "--json", "--data", sample)
    assert seasons == done("season", "--json", "--data", kept)


def test_races_that_are_on_end_in_the_backup_as_they_stand_and_go_on_at_home(processes, tmp_path):
    with closing(Store(folder := tmp_path / "laptop")) as store:
        world = ClubWorld(store=store)
        world.today = today()
        world.secretary.ask(SetClub("Friday"))
        organiser = world.set_up("Åse", "Bo", season="Winter", rounds=2)
        ase, _ = (world.join(name, organiser.code) for name in ("Åse", "Bo"))
        world.start(organiser)
        ase.win()
        phone = Device(world, key_in(world.secretary.club.link), "phone").say("Cy")
        phone.begin()
        phone.race_live()
        world.wait(5)
        store.commit(clock=world.now)
    done("backup", file := tmp_path / "backup", "--club", "Friday", "--data", folder)
    assert club_json("Friday", "--data", folder)["today"] == []

    done("restore", file, "--data", (server := processes.server()).data)
    moved = club_json("Friday", "--data", server.data)
    assert [(line["name"], line["home"] < 52) for line in moved["today"]] == [("Cy", True)]
    assert get(server, f"/{organiser.code}/standings.csv").splitlines()[1].count("Åse") == 1
    with organising(server.url, moved["organiser_link"]) as there:
        assert [evening.over for evening in there.club.evenings] == [False]
