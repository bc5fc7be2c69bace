import sqlite3
import sys
from contextlib import closing
from datetime import date

import pytest

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.preferences import Preferences
from eightoff.client.storage.profile import Profile
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command, Game
from eightoff.shared.engine.rules import Rules
from eightoff.shared.formats.racefiles import MAX_ACTIONS
from eightoff.shared.system.race_reading import read_race
from tests.support import moves

DAY = date(2027, 1, 1)


def begun(profile, move="3D-e"):
    solitaire = Solitaire(Game.begin(deal(1)), 1)
    solitaire.act(moves(move))
    profile.save(solitaire)
    return solitaire


def tamper(home, statement):
    with closing(sqlite3.connect(home / "profile.sqlite3")) as db, db:
        return db.execute(statement).fetchall()


def test_two_windows_keep_each_others_settings_and_results(home):
    one, two = Profile(home), Profile(home)
    one.prefer(table="light", rules=Rules(6))
    two.prefer(name="Åse")
    for profile in (one, two):
        profile.close_game(begun(profile), DAY)
    later = Profile(home)
    assert later.preferences == Preferences(name="Åse", table="light", rules=Rules(6))
    assert len(later.history.results()) == 2


def test_two_windows_that_resume_one_game_both_keep_theirs(home):
    begun(Profile(home))
    windows = [(profile := Profile(home), profile.game_in_progress()) for _ in range(2)]
    for (profile, solitaire), move in zip(windows, ("2C-f", "TC-f"), strict=True):
        solitaire.act(moves(move))
        profile.save(solitaire)
    later, found = Profile(home), []
    while solitaire := later.game_in_progress():
        found.append(solitaire.game)
        later.close_game(solitaire, DAY)
    assert found == [solitaire.game for _, solitaire in windows[::-1]]


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_file_is_set_aside_with_a_message(home, open_window, damage):
    begun(profile := Profile(home))
    profile.database.close()
    path = home / "profile.sqlite3"
    path.write_bytes(damaged := damage(path.read_bytes()))
    ui = open_window()
    (aside,) = home.glob("profile-damaged-*.sqlite3")
    assert aside.read_bytes() == damaged
    assert str(aside) in ui.text


def test_a_damaged_game_is_kept_and_the_one_before_is_offered(home):
    profile = Profile(home)
    first = begun(profile)
    begun(profile, "TC-e")
    tamper(home, "UPDATE games SET game = replace(game, 'TC-e', 'KS-up')")
    assert profile.game_in_progress().game == first.game
    assert "has been set aside" in str(profile.database.problems[0])
    assert tamper(home, "SELECT count(*) FROM games") == [(2,)]


def test_a_file_from_a_newer_version_is_left_alone(home):
    Profile(home).database.close()
    tamper(home, "PRAGMA user_version = 99")
    before = (home / "profile.sqlite3").read_bytes()
    begun(profile := Profile(home))
    assert "newer eightoff" in str(profile.database.problems[0])
    assert (home / "profile.sqlite3").read_bytes() == before


def test_play_goes_on_where_nothing_can_be_saved(home):
    home.write_text("a file where the folder should be")
    profile = Profile(home)
    assert begun(profile).game == profile.game_in_progress().game
    assert "nothing can be saved" in str(profile.database.problems[0])


@pytest.mark.skipif(sys.platform == "win32", reason="has no such permissions")
def test_only_its_owner_can_read_the_profile(home):
    Profile(home).prefer(name="Ann")
    assert {file.stat().st_mode & 0o077 for file in (home, *home.iterdir())} == {0}


def test_a_failure_to_store_is_told_again_after_a_success(home):
    profile = Profile(home)
    for number in (1, 2):
        for _ in range(2):
            with profile.database.transaction() as db:
                db.execute("INSERT INTO nowhere VALUES (1)")
        profile.note_help(number)
        assert (len(profile.database.problems), profile.database.failing) == (number, False)


def test_a_game_of_too_many_actions_is_kept_as_the_moves_that_stand(home):
    solitaire = begun(profile := Profile(home))
    for action in [Command.UNDO, Command.REDO] * (MAX_ACTIONS // 2):
        solitaire.act(action)
    profile.close_game(solitaire, DAY)
    (file,) = profile.library.own_files()
    assert read_race(file).players[0].actions == ((0, "3D-e"),)
