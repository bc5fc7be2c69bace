"""What any version stored, said or promised must still work. `record.py` made the samples."""

import json
import tomllib
from collections import defaultdict
from random import Random

import pytest

from eightoff.client.play.statistics import summarise
from eightoff.client.storage.profile import Profile
from eightoff.server.rooms.room import UPDATE_SECONDS
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.formats import exports
from eightoff.shared.formats.challenges import parse_challenge
from eightoff.shared.formats.racefiles import parse_race, unpack
from eightoff.shared.protocol.messages import Fetch, Uncorrect
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.system.race_reading import read_race
from tests.compatibility import surface
from tests.compatibility.exchange import Tap, covers, exchange, message_of, play_again, unrated
from tests.compatibility.record import TOKENS, record, season_of
from tests.compatibility.samples import VERSIONS, restarted
from tests.scenarios.club import OWNER_KEY, ClubWorld
from tests.scenarios.members.family import Device, finish
from tests.scenarios.world import World
from tests.support import DATA, ROOT, copy_folder

with_a_club = pytest.mark.parametrize("sample", VERSIONS[1:], indirect=True)
with_a_family = pytest.mark.parametrize("sample", VERSIONS[2:], indirect=True)


@pytest.fixture(params=VERSIONS)
def sample(request, tmp_path):
    """A copy, since opening a database may upgrade it."""
    return copy_folder(DATA / "versions" / request.param, tmp_path / "sample")


def heard_by_each(lines):
    heard = defaultdict(list)
    for line in lines:
        for connection in line.get("to", ()):
            heard[connection].append(line)
    return heard


def test_a_players_folder_opens_whole(sample):
    profile = Profile(sample / "home")
    chosen = profile.preferences
    assert (chosen.name, chosen.language, chosen.table) == ("Åse", "da", "light")
    assert (chosen.rules, chosen.level) == (Rules(7), "strong")
    assert [(r.number, r.won, r.par) for r in profile.history.results()] == [(1, True, 80)]
    assert summarise(profile.history.results())[:5] == (1, 1, 0, 1, 1)
    assert (profile.puzzles.solved, profile.had_help(617)) == (0, True)
    saved = profile.game_in_progress()
    assert (saved.seconds, saved.game.moves, saved.game.act(Command.REDO).moves) == (42, 1, 3)
    assert [(r.name, r.handicap.cells) for r in saved.rivals] == [("Søren", 8), ("Bo", 6)]
    ((path, _),) = profile.library.recent()
    assert read_race(path).players == profile.library.best(1, STANDARD).players
    assert [ticket.token for ticket in profile.tickets.unclaimed()] == [TOKENS["Åse"]]
    assert profile.database.problems == []


def test_a_servers_race_and_tournament_go_on(sample):
    world = restarted(World(), sample)
    friends, club = sorted(world.hub.rooms, key=lambda c: world.hub.rooms[c].event.lasting)
    bo = world.join("Bo", friends, token=TOKENS["Bo"], resume=True)
    assert (bo.race.number, bo.game.moves, bo.seat.score) == (2, 3, 1)
    assert (bo.racer.handicap, bo.chat[0].text) == (Handicap(7, 2), "Held og lykke!")
    bo.win()
    assert bo.standings[bo.player].state == "finished"

    organiser = world.join("Org", club, token=TOKENS["Org"], resume=True)
    exported = json.loads((sample / "results.json").read_bytes())
    assert covers(json.loads(exports.as_json(organiser.tournament)), exported)
    assert [row["name"] for row in exported["standings"]] == ["Emil", "Åse", "Freja"]
    organiser.ask(Fetch(1))
    assert parse_race(unpack(organiser.race_files[1])).title == "Juleturnering"


@with_a_club
def test_a_players_lessons_puzzles_and_challenges_are_kept(sample):
    profile = Profile(sample / "home")
    assert (profile.preferences.large_text, profile.preferences.lessons_done) == (
        True,
        {"building"},
    )
    assert [puzzle.position for puzzle in profile.puzzles.ready(None)] == [deal(2)]
    answer = parse_challenge((sample / "answer.txt").read_text("utf-8"))
    assert [attempt.name for attempt in answer.recording.players] == ["Åse", "Bo"]
    assert profile.challenges.history(answer).own
    assert not profile.challenges.received(answer)  # since it has been counted
    assert [(one.name, one.wins, one.losses) for one in profile.rivals.all()] == [("Bo", 1, 0)]


@with_a_club
def test_a_clubs_season_evenings_and_match_go_on(sample):
    world = restarted(ClubWorld(), sample / "club")
    exported = json.loads((sample / "club" / "results.json").read_bytes())
    assert covers(json.loads(season_of(world)), unrated(exported))
    assert world.secretary.table() == [(1, "Emil", 75 + 80), (2, "Freja", 90), (3, "Åse", 25 + 60)]

    organiser = world.secretary.reopen(1)
    organiser.ask(Uncorrect(0))
    assert world.secretary.table() == [(1, "Åse", 75 + 60), (2, "Emil", 50 + 80), (3, "Freja", 65)]

    (friends,) = (code for code, room in world.hub.rooms.items() if not room.event.lasting)
    bo = world.join("Bo", friends, token=TOKENS["Bo"], resume=True)
    assert (bo.room.match.first_to, bo.seat.score) == (2, 1)


@with_a_family
def test_a_familys_day_and_an_attempt_that_is_under_way_go_on(sample):
    world = restarted(World(), sample / "family")
    bo = Device(world, (sample / "family" / "key.txt").read_text(), "Bo's phone", member=2)
    assert (bo.you.name, bo.you.attempt, bo.today) == ("Bo", "under_way", [(1, "Åse")])
    attempt = bo.sit()
    assert attempt.game.depth == 3
    finish(attempt)
    assert bo.today == [(1, "Åse"), (2, "Bo")]
    assert [(one.name, one.won) for one in bo.look_up(1).against] == [("Bo", 2)]


@with_a_family
def test_a_players_clubs_and_listed_challenges_are_kept(sample):
    profile = Profile(sample / "home")
    assert [(club.name, club.key) for club in profile.clubs.all] == [("The Holms", "a key")]
    assert sorted(one.name for one in profile.challenges.listed()) == ["", "Bo", "Søren"]
    assert profile.race_counts.of("friendly").raced == 1


def test_the_server_tells_the_recorded_clients_all_that_it_did_then(sample):
    assert_told_again(exchange(sample), Tap())


@with_a_club
def test_a_club_tells_the_recorded_clients_all_that_it_did_then(sample):
    assert_told_again(exchange(sample / "club"), Tap(OWNER_KEY))


@with_a_family
def test_a_familys_club_tells_the_recorded_clients_all_that_it_did_then(sample):
    assert_told_again(exchange(sample / "family"), Tap(dice=Random(0)))


def assert_told_again(then, hub):
    now = heard_by_each(play_again(then, hub))
    for connection, lines in heard_by_each(then).items():
        coming = map(message_of, now[connection])
        all_started = False
        for old in map(message_of, lines):
            if old["type"] == "room":
                all_started = bool(old["race"] and old["race"]["deal"])
            if old["type"] == "board" and not all_started:
                continue  # an early look, which was a fault
            assert any(tells_the_same(new, old) for new in coming), old


def tells_the_same(new, old):
    """A room's view may go out anywhere in a beat, and has the race's clock as of then."""
    if old["type"] == new["type"] == "room" and old["race"] and new["race"]:
        later_ms = new["race"]["clock_ms"] - old["race"]["clock_ms"]
        if abs(later_ms) < 1000 * UPDATE_SECONDS:
            new = new | {"race": new["race"] | {"clock_ms": old["race"]["clock_ms"]}}
    return covers(new, unrated(old))


def test_no_public_name_parameter_or_flag_has_gone(sample):
    promised = json.loads((sample / "surface.json").read_text())
    assert covers(surface.python_api(), promised["python"])
    for command, flags in promised["flags"].items():
        assert set(flags) <= set(surface.flags()[command]), command


def test_this_version_has_its_samples():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert VERSIONS[-1] == project["version"]


@pytest.mark.slow
def test_the_next_release_can_record_its_samples(tmp_path):
    record(tmp_path)
    assert_told_again(exchange(tmp_path / "family"), Tap(dice=Random(0)))
