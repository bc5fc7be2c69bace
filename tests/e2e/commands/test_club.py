"""The club command, and the others' --club."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from eightoff.client.network import hosting
from tests.e2e.clubs import (
    at_home,
    club_json,
    laptop_with_two_clubs,
    organising,
    started_by_a_visitor,
)
from tests.e2e.processes import server_command
from tests.e2e.raw_clients import answer_to
from tests.support import DATA


def refusal(*arguments):
    done = server_command(*arguments)
    assert (done.stdout, len(done.stderr.splitlines())) == ("", 1)
    return done.returncode, done.stderr


def test_a_club_is_started_in_a_folder_that_is_not_there_yet(processes, tmp_path):
    data = ("--data", folder := tmp_path / "new")
    assert club_json(*data) == {"clubs": []}
    assert refusal("club", "Holm", *data)[0] == 1
    for wrong in (["--create"], [" ", "--create"], ["Holm", "--create", "--time-zone", "Mars"]):
        assert refusal("club", *wrong, *data)[0] == 2
    assert not folder.exists()

    made = club_json("Familien Høj", "--create", "--time-zone", "Pacific/Auckland", *data)
    assert made.keys() == {"link", "organiser_link", "today"}
    assert club_json("familien  HØJ", *data) == made
    assert refusal("club", "Familien Høj", "--create", *data)[0] == 2
    with organising(processes.server(data=folder).url, made["organiser_link"]) as organiser:
        club = organiser.club
        assert (club.name, club.time_zone) == ("Familien Høj", "Pacific/Auckland")
        assert club.home_link == made["link"]


def test_todays_results_are_shown_and_a_season_is_of_the_club_that_is_named(tmp_path):
    laptop_with_two_clubs(tmp_path)
    data = ("--data", tmp_path)
    today = club_json("Friday Club", *data)["today"]
    assert [(line.pop("time_ms") // 1000, line) for line in today] == [
        (80, {"name": "Åse", "place": 1, "home": 52}),
        (90, {"name": "Bo", "place": 2, "home": 52}),
    ]
    assert "Zenobia" in server_command("club", "The Holms", *data).stdout
    assert "203.0.113.9" in server_command("club", *data).stdout
    assert "Winter" in server_command("season", "--club", "Friday Club", *data).stdout
    assert "no seasons" in server_command("season", "--club", "The Holms", *data).stdout
    assert refusal("season", "--club", "Nobody", *data)[0] == 2


def test_clubs_are_started_and_deleted_while_the_server_runs(processes):
    server = processes.server("--node", "K")
    data = ("--data", server.data)
    with ThreadPoolExecutor() as pool:
        made = list(pool.map(lambda name: club_json(name, "--create", *data), "ABC"))
    for name, club in zip("ABC", made, strict=True):
        assert club["link"].startswith("/k/club/")
        with at_home(server.url, club["link"]) as visitor:
            assert visitor.home.name == name
    with at_home(server.url, made[1]["link"]) as visitor:
        assert server_command("club", "B", "--delete", *data).returncode == 0
        assert visitor.sees(lambda: visitor.ending).code == "club_deleted"
    server.kill()
    server.wait()
    assert sorted(club["name"] for club in club_json(*data)["clubs"]) == ["A", "C"]
    assert not any((server.data / "inbox").iterdir())


def test_namesakes_are_told_apart_and_no_visitor_takes_the_owners_name(processes):
    server = processes.server()
    data = ("--data", server.data)
    links = {started_by_a_visitor(server.url, "Holm").link for _ in range(2)}
    ids = [club["id"] for club in club_json(*data)["clubs"]]
    code, said = refusal("club", "Holm", *data)
    assert (code, [one in said for one in ids]) == (2, [True, True])
    assert {club_json(one, *data)["link"] for one in ids} == links
    assert club_json("Holm", "--create", *data) == club_json("Holm", *data)


@pytest.mark.parametrize("sample", ["0.1.0/server", "0.2.0/club/server"])
def test_an_earlier_releases_club_gets_links_that_last(processes, home, sample):
    shutil.copytree(DATA / "versions" / sample, home / "server")
    [club] = hosting.local_clubs()
    assert (club.name, club.own) == ("", True)
    assert club_json(club.id)["organiser_link"] == club.organiser_link
    with organising(processes.server(data=home / "server").url, club.organiser_link) as organiser:
        assert organiser.club.evenings


def test_a_tournament_is_of_the_club_that_is_named(processes, tmp_path):
    data = ("--data", tmp_path / "data")
    own, other = (club_json(name, "--create", *data) for name in ("Own", "Other"))
    assert refusal("tournament", "--club", "Nobody", *data)[0] == 2
    server = processes.server("tournament", "--club", "Other", "--no-announce", data=data[1])
    code = server.says(r"Room code: (\w+)")[1]
    for club, codes in ((own, []), (other, [code])):
        with at_home(server.url, club["link"]) as visitor:
            assert [one.code for one in visitor.home.on] == codes


@pytest.mark.parametrize(
    "how", [("storage", "--forget", "203.0.113.9"), ("club", "The Holms", "--delete")]
)
def test_a_visitors_club_is_deleted_with_the_server_stopped(processes, tmp_path, how):
    laptop = laptop_with_two_clubs(folder := tmp_path / "data")
    stored = json.loads(server_command("storage", "--json", "--data", folder).stdout)
    assert stored["clubs_by_address"] == {"203.0.113.9": 1}
    assert server_command(*how, "--data", folder).returncode == 0
    assert "203.0.113.9" not in server_command("storage", "--data", folder).stdout
    assert b"Zenobia" not in (folder / "server.sqlite3").read_bytes()
    server = processes.server(data=folder)
    assert answer_to(server, f"/club/{laptop.holms.key}").status == 404
    assert answer_to(server, f"/club/{laptop.key}").status == 200
    assert "damaged" not in server.complaints


@pytest.mark.skipif(not hasattr(os, "chown"), reason="Windows has no root")
def test_what_root_leaves_in_a_services_folder_is_the_services(processes, tmp_path):
    (folder := tmp_path / "data").mkdir()
    os.chown(folder, service := os.geteuid() or 12345, -1)
    club_json("Holm", "--create", "--data", folder)
    assert {path.stat().st_uid for path in folder.iterdir()} == {service}
    processes.server(data=folder)
    club_json("Berg", "--create", "--data", folder)
    assert (folder / "inbox").stat().st_uid == service
