import random
from itertools import pairwise
from statistics import median

import pytest
from msgspec.structs import replace

from eightoff.client.bots.opponents import MOST_RIVALS, bots, ghosts, standing_at
from eightoff.client.bots.pacing import LEVELS, MINUTES_A_DEAL, turns
from eightoff.client.storage.library import KEPT, Library
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.formats.racefiles import format_race, parse_race
from eightoff.shared.race.recording import recording_of
from eightoff.shared.system.files import write_file
from tests.recordings import RACE, run, winning


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_about_the_time_that_its_level_promises_in_fits_and_starts(level):
    rng = random.Random(1)
    runs = [bots(deal(n), [("Bot", level)], rng.random)[0] for n in range(1, 31)]
    assert {(run.state, run.bot) for run in runs} == {("finished", True)}
    assert median(run.time_ms for run in runs) / 60_000 == pytest.approx(
        MINUTES_A_DEAL[level], rel=0.2
    )
    gaps = [b - a for run in runs for (a, _), (b, _) in pairwise(run.actions)]
    assert max(gaps) > 8 * median(gaps)
    assert any(action == "undo" for run in runs for _, action in run.actions)
    parse_race(format_race(recording_of(deal(1), 1, runs[:1])))


def test_a_bot_makes_no_false_start_where_it_could_not_undo_it():
    actions = [action for _, action in turns(deal(1), "beginner", lambda: 0.1, undo=False)]
    assert Command.UNDO not in actions


def test_a_bot_gives_up_a_deal_that_cannot_be_won():
    assert bots(deal(465), [("Bot", "expert")], random.random)[0].state == "gave_up"


def test_a_ghost_shows_only_what_had_happened_by_then():
    ghost = ghosts(RACE)[1]
    moments = ghost.moments(RACE.opening)
    seen = [standing_at(ghost, moments, ms) for ms in (0, 31_999, 32_000, 33_000)]
    assert [(s.home, s.moves, s.state) for s in seen] == [
        (0, 0, "racing"),
        (0, 1, "racing"),
        (2, 4, "racing"),
        (0, 0, "gave_up"),
    ]


def test_of_a_large_race_the_owner_and_the_best_come_back_and_bots_stay_bots():
    runs = [replace(RACE.players[0], name=str(n), time_ms=n, bot=n == 0) for n in range(40)]
    rivals = ghosts(replace(recording_of(deal(1), 1, runs), owner=39))
    assert [rival.name for rival in rivals] == ["39", *map(str, range(MOST_RIVALS - 1))]
    assert [(r.bot, r.ghost) for r in rivals[:2]] == [(False, True), (True, False)]


def won_in(step_ms, **changes):
    own = run("Ann", deal(1), winning(deal(1)), times=range(step_ms, 10**9, step_ms))
    return replace(recording_of(deal(1), 1, [replace(own, **changes)]), owner=0)


def test_the_best_on_a_deal_outlasts_the_recent_ones_and_so_do_the_users_own_files(tmp_path):
    library = Library(tmp_path, pytest.fail)
    write_file(own_file := library.folder / "mine.eightoff", format_race(RACE).encode())
    for recording in (won_in(900), won_in(500), won_in(700), won_in(100, helped=True)):
        library.keep(recording)
    for _ in range(KEPT):
        library.keep(replace(RACE, owner=1))
    assert len(library.recent()) == KEPT + 1
    assert own_file.exists()
    assert library.best(1, STANDARD).players == won_in(500).players
    assert library.best(1, Rules(cells=7)) is library.best(2, STANDARD) is None


def test_a_later_copy_of_a_race_replaces_the_first_and_a_damaged_file_is_passed_over(tmp_path):
    library = Library(tmp_path, pytest.fail)
    library.keep(won_in(900), "same")
    library.keep(RACE, "same")
    (library.folder / "torn.eightoff").write_text(format_race(RACE)[:99])
    assert [recording.players for _, recording in library.recent()] == [RACE.players]


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    problems = []
    (tmp_path / "races").touch()
    Library(tmp_path, problems.append).keep(RACE)
    assert "Cannot write" in str(problems[0])
