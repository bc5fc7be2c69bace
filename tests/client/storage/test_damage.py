"""Damage to the profile costs what it hit, and the player is told."""

import random
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from msgspec.structs import replace

from eightoff.client.play.results import Par
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.shared.coaching.puzzles import Puzzle
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.i18n.language import language
from eightoff.shared.race.challenge import answer_from
from eightoff.shared.race.recording import recording_of
from tests.recordings import challenge_on, run
from tests.support import sample


def begun(number):
    solitaire = Solitaire(Game.begin(deal(number)), number)
    solitaire.act((next(iter(deal(number).legal_moves())),))
    return solitaire


def fill(folder):
    profile = Profile(folder)
    profile.prefer(name="Åse", table="light", large_text=False)
    for number in range(1, 22):
        profile.close_game(begun(number), date(2027, 1, number))
        profile.seen.note(deal(number))
    for number, friend in enumerate(("Bo", "Cy", "Di"), start=1):
        profile.save(begun(number))
        profile.note_help(number)
        profile.history.keep_par(number, STANDARD, Par(80))
        profile.puzzles.add([Puzzle(format_board(deal(number)))], [friend])
        challenge = challenge_on(number, friend)
        race = recording_of(
            deal(number), number, [run("Åse", deal(number), []), challenge.challenger]
        )
        profile.challenges.answered(answer_from(replace(race, owner=0), 1))
        profile.rivals.merge(f"{friend}'s phone", friend)
    profile.database.close()
    return (folder / "profile.sqlite3").read_bytes()


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return fill(tmp_path_factory.mktemp("sound"))


@pytest.fixture
def file(home, sound):
    home.mkdir()
    (path := home / "profile.sqlite3").write_bytes(sound)
    return path


def rows_in(file):
    with closing(sqlite3.connect(file)) as db:
        db.text_factory = bytes
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            (table, *row)
            for (table,) in tables
            for row in db.execute(f"SELECT * FROM {table.decode()}")
        }


def told_on_opening(home):
    profile = Profile(home)
    profile.history.results()
    profile.database.close()
    return [language("en").say(problem) for problem in profile.database.problems]


TEXTS = {
    "settings.value": "settings",
    "games.game": "unfinished games",
    "results.result": "results",
    "pars.rules": "notes on deals",
    "pars.par": "notes on deals",
    "puzzles.puzzle": "puzzles",
    "challenges.answer": "challenges",
    "races.file": "race files",
}
NOT_UTF8 = "CAST(substr({0}, 1, 1) || x'ff' || substr({0}, 3) AS TEXT)"
DAMAGE = [
    *(
        (column, value, kind)
        for column, kind in TEXTS.items()
        for value in (NOT_UTF8, "substr({0}, 2)", "'[7]'", "7")
    ),
    (
        "games.game",
        'replace({0}, \'"actions":[[0,"\', \'"actions":[[0,"KS-up \')',
        "unfinished games",
    ),
    ("games.game", "replace({0}, 'KS', 'KC')", "unfinished games"),
    ("games.game", "replace({0}, '\"number\":', '\"number\":1')", "unfinished games"),
    ("games.game", "replace({0}, '\"try_number\":0', '\"try_number\":1')", "unfinished games"),
    ("results.result", "replace({0}, '-01-', '-21-')", "results"),
    ("results.result", "printf('{{\"x\":%.*c', 50000, '[')", "results"),
    ("puzzles.puzzle", "replace({0}, 'KS', 'KC')", "puzzles"),
    ("puzzles.missed_at", "'x'", "puzzles"),
    ("examined.race", NOT_UTF8, "puzzles"),
    ("challenges.tries", "'x'", "challenges"),
    ("meetings.name", NOT_UTF8, "races against rivals"),
    ("meetings.date", "NULL", "races against rivals"),
    ("meetings.outcome", "'x'", "races against rivals"),
    ("meetings.gap_ms", "NULL", "races against rivals"),
    ("aliases.friend", NOT_UTF8, "rivals' other names"),
    ("seen.cards", NOT_UTF8, "notes on deals"),
    ("helped.deal", "-1", "notes on deals"),
]


@pytest.mark.parametrize(("where", "value", "kind"), DAMAGE)
def test_a_damaged_row_is_lost_alone_and_told_of_once(home, file, where, value, kind):
    before, (table, column) = rows_in(file), where.split(".")
    with closing(sqlite3.connect(file)) as db, db:
        second = f"SELECT rowid FROM {table} ORDER BY rowid LIMIT 1 OFFSET 1"
        db.execute(f"UPDATE {table} SET {column} = {value.format(column)} WHERE rowid = ({second})")
    damaged = rows_in(file)
    (told,) = told_on_opening(home)
    assert f"1 of your {kind}." in told
    assert rows_in(file) == before & damaged
    (copy,) = home.glob("profile-damaged-*.sqlite3")
    assert (rows_in(copy), str(copy) in told) == (damaged, True)
    assert told_on_opening(home) == []


def test_one_flipped_bit_leaves_20_of_21_results_and_the_window_says_so(file, sound, open_window):
    file.write_bytes(sound.replace(b'"2027-01-03"', b'"\xb2027-01-03"'))
    ui = open_window()
    ui.wait()
    assert "damaged: 1 of your results." in ui.text
    assert [result.number for result in ui.profile.history.results()] == [1, 2, *range(4, 22)]
    assert not ui.profile.database.failing


def test_damage_while_the_window_is_open_hides_no_other_result(home, file):
    profile = Profile(home)
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(f"UPDATE results SET result = {NOT_UTF8.format('result')} WHERE id = 3")
    assert len(profile.history.results()) == 20


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"result TEXT", b"rasult TEXT"), (b"TABLE puzzle_tries", b"TA\xc2LE puzzle_tries")],
)
def test_damage_to_the_tables_definitions_loses_no_row_of_the_others(home, file, sound, old, new):
    before = rows_in(file)
    file.write_bytes(sound.replace(old, new))
    (told,) = told_on_opening(home)
    assert "All that could be read" in told
    assert rows_in(file) == before


def test_a_rival_who_was_forgotten_stays_so_in_a_file_that_is_mended(home):
    profile = Profile(home)
    players = [run("Åse", deal(1), []), challenge_on(1, "Bo").challenger]
    profile.keep_race(replace(recording_of(deal(1), 1, players), owner=0), "a race")
    profile.rivals.forget("Bo")
    profile.database.close()
    path = profile.database.path
    path.write_bytes(path.read_bytes().replace(b"result TEXT", b"rasult TEXT"))
    mended = Profile(home)
    assert (len(mended.database.problems), mended.rivals.all()) == (1, [])


def test_a_bit_flipped_in_or_around_any_row_costs_at_most_that_row(home, file, sound):
    before, size = rows_in(file), int.from_bytes(sound[16:18])
    places = []
    for page in range(size, len(sound), size):
        if sound[page] in (10, 13) and sound[page + 4]:  # a leaf that has rows
            places += range(page + int.from_bytes(sound[page + 5 : page + 7]), page + size)
    chance = random.Random(1)
    for place in chance.sample(places, sample(100, 3000)):
        data = bytearray(sound)
        data[place] ^= 1 << chance.randrange(8)
        file.write_bytes(data)
        told = told_on_opening(home)
        after = rows_in(file)
        most = 2 if after - before else 1  # an id that is altered may be another row's
        assert len(before - after) <= most, place
        assert told or len(after) == len(before), place
        assert told_on_opening(home) == []


def test_a_ticket_that_is_not_utf8_is_passed_over(home):
    (home / "seats").mkdir(parents=True)
    (home / "seats" / "a.json").write_bytes(b'{"name": "\xff"}')
    assert Profile(home).tickets.unclaimed() == []
