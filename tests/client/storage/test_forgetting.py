from msgspec.structs import replace

from eightoff.client.storage.forgetting import forget_names
from eightoff.client.storage.profile import Profile
from eightoff.shared.engine.deals import deal
from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.race.recording import recording_of
from tests.recordings import run, winning


def test_a_namesake_among_friends_is_left_alone_and_so_is_the_order(tmp_path):
    profile = Profile(tmp_path)
    for number in (1, 2):
        opening = deal(number)
        players = [
            run(name, opening, winning(opening)[:cut])
            for name, cut in (("Ann", None), ("Bo", 3), ("Cy", 4))
        ]
        profile.keep_race(replace(recording_of(opening, number, players), owner=0), str(number))
    order = [path for path, _ in profile.library.recent()]
    forget_names(profile, ["bo"], [1])
    kept = profile.library.recent()
    assert [path for path, _ in kept] == order
    assert {race.deal: race.players[1].name for _, race in kept} == {1: "N.N.", 2: "Bo"}
    assert [meeting.deal for meeting in profile.rivals.against("Bo").meetings] == [2]
    files = (profile.rivals.race_file(one.race) for one in profile.rivals.against("Cy").meetings)
    assert [parse_packed(file).players[1].name for file in files] == ["Bo", "N.N."]
    assert profile.database.problems == []


def test_a_daily_race_has_no_number_and_loses_the_name_too(tmp_path):
    profile, opening = Profile(tmp_path), deal(1)
    players = [run(name, opening, winning(opening)) for name in ("Ann", "Bo")]
    for race in (0, 1):  # a practice board, and a race in a room
        profile.keep_race(replace(recording_of(opening, None, players), race=race), str(race))
    forget_names(profile, ["Bo"], [])
    kept = {race.race: race.players[1].name for _, race in profile.library.recent()}
    assert kept == {0: "Bo", 1: "N.N."}
