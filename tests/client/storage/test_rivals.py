import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from eightoff.client.storage.profile import Profile
from eightoff.shared.engine.deals import deal
from eightoff.shared.formats.racefiles import format_race, parse_packed
from eightoff.shared.race.challenge import answer_from
from eightoff.shared.race.recording import recording_of
from eightoff.shared.race.standings import Gap
from tests.recordings import challenge_on, run, winning
from tests.support import DATA, copy_folder

MOVES = winning(deal(1))


@pytest.fixture
def profile(home):
    return Profile(home)


def won_in(name, seconds):
    return run(name, deal(1), MOVES, times=[1000 * seconds] * len(MOVES))


def race(*attempts):
    return replace(recording_of(deal(1), 1, attempts), owner=0)


def scores(profile):
    return {one.name: (one.wins, one.losses) for one in profile.rivals.all()}


def test_wins_losses_the_run_and_the_best_margin(profile, home):
    for number, theirs in enumerate((130, 90, 101, 110)):
        profile.keep_race(race(won_in("Ann", 100), won_in("Bo", theirs)), str(number))
    rivalry = Profile(home).rivals.against("  bo")
    assert (rivalry.wins, rivalry.losses, rivalry.run) == (3, 1, 2)
    assert rivalry.best_margin == Gap(30_000, 0)
    assert parse_packed(profile.rivals.race_file(rivalry.meetings[0].race)).length_ms == 110_000


def test_a_race_counts_once_and_only_against_the_people_in_ones_own_heat(profile):
    others = [
        replace(won_in("Bot", 1), bot=True),
        replace(won_in("Ghost", 1), ghost=True),
        replace(won_in("Cy", 1), heat=1),
    ]
    for _ in range(2):
        profile.keep_race(race(won_in("Ann", 5), won_in("Bo", 9), *others), "the same")
    profile.keep_race(replace(race(won_in("Di", 1), won_in("Ed", 2)), owner=None), "watched")
    assert scores(profile) == {"Bo": (1, 0)}


def test_merged_names_stay_one_friend_until_that_is_forgotten(profile):
    def meet(name, key):
        profile.keep_race(race(won_in("Ann", 5), won_in(name, 9)), key)

    for name in ("Bo", "Bo's phone", "Bosse", "Cy"):
        meet(name, name)
    profile.rivals.merge("Bo's phone", "Bosse")
    profile.rivals.merge("Bosse", "Bo")
    meet("Bo's phone", "later")
    assert scores(profile) == {"Bo": (4, 0), "Cy": (1, 0)}
    profile.rivals.forget("Bo")
    meet("Bosse", "last")
    assert scores(profile) == {"Bosse": (1, 0), "Cy": (1, 0)}


def test_it_is_filled_once_from_the_race_files_that_were_kept(tmp_path):
    home = copy_folder(DATA / "versions/0.1.0/home", tmp_path / "old")
    for day, theirs in ((3, 9), (1, 2), (2, 9)):
        kept = replace(race(won_in("Åse", 5), won_in("Bo", theirs)), date=f"2026-05-0{day}T19:00")
        (home / "races" / f"deal-1-{day:012}.eightoff").write_text(format_race(kept))
    sent_by_bo = race(won_in("Bo", 5), won_in("Cy", 9))
    (home / "races" / "from Bo.eightoff").write_text(format_race(sent_by_bo))
    (home / "races" / f"deal-1-{4:012}.eightoff").write_text("{")
    profile = Profile(home)
    assert (scores(profile), profile.rivals.against("Bo").run) == ({"Bo": (2, 1)}, 2)
    profile.rivals.forget("Bo")
    assert scores(Profile(home)) == {}
    with closing(sqlite3.connect(home / "profile.sqlite3")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (6,)


def answer_to(challenge, name="Bo", try_number=1, **more):
    own = replace(won_in(name, 60), **more)
    return answer_from(recording_of(deal(1), 1, [own, challenge.challenger]), try_number)


def test_an_answer_counts_once_on_each_side(profile, tmp_path):
    challenge, friend = challenge_on(1), Profile(tmp_path / "bo")
    profile.challenges.made(challenge)
    friend.challenges.cards_shown(challenge)
    friend.challenges.answered(answer := answer_to(challenge))
    assert [profile.challenges.received(answer) for _ in range(2)] == [True, False]
    assert not friend.challenges.received(answer)
    assert profile.challenges.received(answer_to(challenge, "Cy"))
    assert (scores(profile), scores(friend)) == ({"Bo": (0, 1), "Cy": (0, 1)}, {"Ann": (1, 0)})


def test_a_second_try_help_or_a_strangers_challenge_does_not_count(profile):
    profile.challenges.made(challenge := challenge_on(1))
    profile.challenges.received(answer_to(challenge, try_number=2))
    profile.challenges.received(answer_to(challenge, helped=True))
    profile.challenges.received(answer_to(challenge_on(1, "Cy")))
    profile.challenges.answered(answer_to(challenge, "Ann"))
    assert scores(profile) == {}


def test_a_race_that_one_of_the_two_was_taken_out_of_is_no_meeting(profile):
    cheat = replace(won_in("Bo", 50), barred="disqualified")
    profile.keep_race(race(won_in("Ann", 100), cheat, won_in("Cy", 110)), "1")
    assert scores(profile) == {"Cy": (1, 0)}
