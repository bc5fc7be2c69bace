"""A player's file goes to another computer, and is merged with what is there."""

import json
import random
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest
from msgspec.structs import replace

from eightoff.client.moving import player_file
from eightoff.client.moving.player_file import add_player_file, save_player_file
from eightoff.client.play.daily import Calendar
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.play.statistics import summarise
from eightoff.client.storage import library
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.profile import Profile
from eightoff.shared.api import Game, deal, format_board, solve
from eightoff.shared.coaching.costly_moves import Accuracy
from eightoff.shared.coaching.puzzles import Puzzle
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.errors import InputError
from eightoff.shared.race.challenge import answer_from
from eightoff.shared.race.recording import recording_of
from eightoff.shared.solver.choosing import daily_deal
from tests.client.progress_tour import played
from tests.compatibility.samples import VERSIONS
from tests.recordings import challenge_on, run, winning
from tests.support import DATA, copy_folder, sample

MONDAY = date(2027, 1, 4)


class Computer:
    def __init__(self, folder, monkeypatch):
        self.folder, self._patch = folder, monkeypatch
        self.file = folder.with_suffix(".eightoff")
        self.profile = Profile(folder)

    def save(self):
        self._patch.setenv("EIGHTOFF_HOME", str(self.folder))
        save_player_file(self.file)
        return self.file

    def add(self, file):
        self._patch.setenv("EIGHTOFF_HOME", str(self.folder))
        arrival = add_player_file(file)
        self.profile.read_settings()
        self.profile.clubs.read()
        return arrival

    def everything(self):
        with self.profile.database.transaction() as db:
            rows = sorted(db.iterdump())
        files = self.folder.glob("races/**/*.eightoff")
        return rows, {path.name: path.read_bytes() for path in files}


@pytest.fixture
def computers(tmp_path, monkeypatch):
    both = [Computer(tmp_path / name, monkeypatch) for name in ("old", "new")]
    yield both
    for one in both:
        one.profile.database.close()


def race(friend, *, won):
    ann, other = (run(name, deal(1), []) for name in ("Ann", friend))
    winner = run("Ann" if won else friend, deal(1), winning(deal(1)))
    players = [winner, other] if won else [ann, winner]
    return replace(recording_of(deal(1), 1, players), owner=0, race=1)


def in_progress(number, moves, first=None):
    game = Solitaire(Game.begin(deal(number)), number, began=datetime(2027, 1, 1, tzinfo=UTC))
    for move in [first] if first else solve(deal(number)).moves[:moves]:
        game.act((move,))
    return game


def live_a_little(profile, friend, days):
    for day in (MONDAY + timedelta(days) for days in days):
        played(profile, daily_deal(day), day)
    profile.keep_race(race(friend, won=True), friend, kind="tournament")
    profile.keep_race(race("Bo", won=False), f"Bo and {friend}")
    profile.save(in_progress(10 + days[0], 3))
    profile.puzzles.tried(Puzzle(format_board(deal(1 + days[0]))), solved=True)
    profile.challenges.opened(challenge_on(5, friend))
    profile.clubs.keep(KnownClub("https://cards.example", f"key of {friend}", id=friend, member=1))
    profile.prefer(lessons_done=frozenset([friend]), hosting_keys={friend: "key"})
    profile.device_for(friend)


def test_both_get_all_of_both_and_another_round_changes_nothing(computers):
    old, new = computers
    live_a_little(old.profile, "Cy", [0, 2])
    live_a_little(new.profile, "Di", [1, 3])
    assert len(new.profile.history.results()) == 2  # as a window that is open has read them
    assert (new.add(old.save()).games, old.add(new.save()).games) == (2, 2)
    for profile in (old.profile, new.profile):
        results = profile.history.results()
        assert [result.day.day for result in results] == [4, 5, 6, 7]
        assert Calendar(results, datetime(2027, 1, 7, 12, tzinfo=UTC)).streak == 4
        scores = {one.name: (one.wins, one.losses) for one in profile.rivals.all()}
        assert scores == {"Bo": (0, 2), "Cy": (1, 0), "Di": (1, 0)}
        assert profile.race_counts.of("tournament") == (2, 2, 2)
        assert profile.race_counts.of("friendly") == (2, 0, 0)
        assert {game.number for _, game in profile.saved_games()} == {10, 11}
        assert (profile.puzzles.solved, len(profile.library.recent())) == (2, 8)
        assert {one.name for one in profile.challenges.listed()} == {"Cy", "Di"}
        assert {club.id for club in profile.clubs.all} == {"Cy", "Di"}
        assert profile.preferences.lessons_done == set(profile.preferences.hosting_keys)
        assert profile.preferences.lessons_done == {"Cy", "Di"}
    before = old.everything(), new.everything()
    for _ in range(2):
        assert (new.add(old.save()).games, old.add(new.save()).games) == (0, 0)
    assert (old.everything(), new.everything()) == before


def test_wins_in_a_row_follow_the_order_of_play_and_an_accuracy_is_kept(computers):
    old, new = computers
    for day in (0, 1, 3):
        played(old.profile, 1 + day, MONDAY + timedelta(day))
    played(new.profile, 9, MONDAY + timedelta(2), won=False)
    new.add(old.save())
    old.profile.history.keep_accuracy(1, Accuracy(9, 10))
    new.add(old.save())
    totals = summarise(results := new.profile.history.results())
    assert (totals.streak, totals.best_streak, results[0].accuracy) == (1, 2, Accuracy(9, 10))


def test_a_game_in_progress_is_the_furthest_of_itself_until_it_ends(computers):
    old, new = computers
    old.profile.save(in_progress(3, 2))
    new.add(first := old.save())
    game = new.profile.game_in_progress()
    game.act((solve(deal(3)).moves[2],))
    new.profile.save(game)
    new.add(first)
    old.add(new.save())
    for one in computers:
        assert [len(game.actions) for _, game in one.profile.saved_games()] == [3]
    new.profile.close_game(game, MONDAY)
    new.add(old.save())
    old.add(new.save())
    assert (old.profile.saved_games(), new.profile.saved_games()) == ([], [])


def test_a_game_that_went_two_ways_is_kept_twice(computers):
    old, new = computers
    for one, move in zip(computers, deal(3).legal_moves(), strict=False):
        one.profile.save(in_progress(3, 1, move))
    new.add(old.save())
    assert len(new.profile.saved_games()) == 2


def test_a_club_knows_its_member_on_a_computer_with_a_secret_of_its_own(computers):
    old, new = computers
    old.profile.clubs.keep(KnownClub("https://cards.example", "key", id="Holm", member=3))
    new.profile.clubs.keep(KnownClub("https://cards.example", "key", id="Holm"))
    known_as, at_work = old.profile.device_for("Holm"), new.profile.device_for("Work")
    new.add(old.save())
    assert [club.member for club in new.profile.clubs.all] == [3]
    assert (new.profile.device_for("Holm"), new.profile.device_for("Work")) == (known_as, at_work)


def test_a_clubs_links_are_those_of_the_computer_that_was_there_last(computers):
    first = KnownClub("https://cards.example", "k1", "o1", "m1", id="Holm", member=3, opened_at=1)
    later = replace(first, key="k2", organiser_key="o2", member_key="m2", opened_at=2)
    old, new = computers
    old.profile.clubs.keep(first)
    new.profile.clubs.keep(later)
    new.add(old.save())
    old.add(new.save())
    for computer in computers:
        (club,) = computer.profile.clubs.all
        assert (club.key, club.organiser_key, club.member_key) == ("k2", "o2", "m2")


def test_a_puzzle_that_was_missed_there_is_due_here(computers):
    old, new = computers
    old.profile.puzzles.add([puzzle := Puzzle(format_board(deal(2)), deal=2)])
    old.profile.puzzles.tried(puzzle, solved=False)
    new.add(old.save())
    assert new.profile.puzzles.missed() == [puzzle]


def test_a_result_with_a_time_that_no_window_wrote_is_refused(computers):
    old, new = computers
    live_a_little(old.profile, "Bo", [0])
    file = old.save()
    with old.profile.database.transaction() as db:
        db.execute("UPDATE results SET result = json_set(result, '$.began', '0001-01-01T00:00:00')")
    with old.profile.database.transaction() as db:
        db.execute("VACUUM INTO ?", (str(copy := file.with_suffix(".sqlite3")),))
    rewritten(file, {"profile.sqlite3": copy.read_bytes()})
    with pytest.raises(InputError, match="damaged"):
        new.add(file)


def test_settings_come_along_unless_they_are_chosen_here_or_belong_to_the_screen(computers):
    old, new = computers
    old.profile.prefer(name="Åse", large_text=True, full_screen=True)
    new.profile.prefer(name="Åse Holm")
    new.add(old.save())
    chosen = new.profile.preferences
    assert (chosen.name, chosen.large_text, chosen.full_screen) == ("Åse Holm", True, False)


def test_rivals_who_were_merged_either_way_or_forgotten_stay_so(computers):
    old, new = computers
    for friend in ("Bo", "Bosse", "Cy"):
        old.profile.keep_race(race(friend, won=True), friend)
    new.add(old.save())
    old.profile.rivals.merge("Bo", "Bosse")
    new.profile.rivals.merge("Bosse", "Bo")
    new.profile.rivals.forget("Cy")
    new.add(old.save())
    assert [(one.name, one.wins) for one in new.profile.rivals.all()] == [("Bo", 2)]


def test_a_challenge_that_was_answered_there_waits_no_longer_here(computers):
    old, new = computers
    challenge = challenge_on(1, "Bo")
    new.profile.challenges.opened(challenge)
    players = [run("Ann", deal(1), []), challenge.challenger]
    old.profile.challenges.answered(answer_from(recording_of(deal(1), 1, players), 1))
    new.add(old.save())
    assert [one.state for one in new.profile.challenges.listed()] == ["answered"]


def test_the_quicker_best_stays_and_a_new_game_pushes_out_only_one_race(computers, monkeypatch):
    old, new = computers
    monkeypatch.setattr(library, "KEPT", 2)
    for one, times in zip(computers, [(100, 400), (200, 300)], strict=True):
        for number, seconds in enumerate(times, start=1):
            played(one.profile, number, MONDAY, seconds=seconds)
    new.add(old.save())
    assert [new.profile.library.best_ms(n, STANDARD) for n in (1, 2)] == [100_000, 300_000]
    played(new.profile, 3, MONDAY)
    assert len(new.profile.library.own_files()) == 4


def rewritten(file, changes):
    with zipfile.ZipFile(file) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    contents = json.loads(entries["contents.json"]) | changes.pop("contents", {})
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in (entries | {"contents.json": json.dumps(contents)} | changes).items():
            if data is not None:
                archive.writestr(name, data)


@pytest.mark.parametrize("release", VERSIONS)
def test_a_profile_of_an_older_format_is_brought_up_to_date(computers, tmp_path, release):
    old, new = computers
    copy_folder(DATA / "versions" / release / "home", home := tmp_path / "earlier")
    with closing(sqlite3.connect(home / "profile.sqlite3")) as db:
        db.execute("VACUUM INTO ?", (str(copy := tmp_path / "copy"),))
    rewritten(file := old.save(), {"profile.sqlite3": copy.read_bytes()})
    new.add(file)
    earlier = Profile(home)
    assert new.profile.history.results() == earlier.history.results() != []
    earlier.database.close()


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file.write_text("Dear Bo"), "not a file with a player's games"),
        (lambda file: rewritten(file, {"contents.json": None}), "not a file with a player's"),
        (lambda file: file.write_bytes(file.read_bytes()[:-200]), "cut short"),
        (lambda file: file.write_bytes(file.read_bytes().replace(b"\x01", b"\x02", 9)), "damaged"),
        (lambda file: rewritten(file, {"profile.sqlite3": b"x" * 9000}), "damaged"),
        (lambda file: rewritten(file, {"contents.json": "[" * 100_000}), "damaged"),
        (lambda file: rewritten(file, {"contents": {"races": {"../x": 1}}, "../x": ""}), "damaged"),
        (lambda file: rewritten(file, {"contents": {"version": 2, "races": 7}}), "newer eightoff"),
        (lambda file: rewritten(file, {"contents": {"profile": 99}}), "newer eightoff"),
        (lambda file: rewritten(file, {"more": b"x" * (2 << 20)}), "too large"),
        (lambda file: file.unlink(), "Cannot read"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(
    computers, monkeypatch, spoil, said
):
    old, new = computers
    live_a_little(old.profile, "Cy", [0])
    spoil(file := old.save())
    monkeypatch.setattr(player_file, "_LARGEST_UNPACKED", 1 << 20)
    before = new.everything()
    with pytest.raises(InputError, match=said):
        new.add(file)
    assert (new.everything(), list(new.folder.glob("moving-*"))) == (before, [])


def test_a_flipped_bit_is_refused_or_harmless(computers):
    old, new = computers
    played(old.profile, 1, MONDAY)
    sound, chance, outcomes = old.save().read_bytes(), random.Random(1), set()
    # The file differs from run to run, so chance alone may hit no byte that is harmless.
    time_of_first_entry = 10
    for at in (time_of_first_entry, *chance.choices(range(len(sound)), k=sample(60, 3000))):
        data = bytearray(sound)
        data[at] ^= 1 << chance.randrange(8)
        old.file.write_bytes(data)
        try:
            new.add(old.file)
            outcomes.add(new.profile.history.results() == old.profile.history.results())
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
