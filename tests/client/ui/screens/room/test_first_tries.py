"""A challenge on cards that the player has seen, in whatever way, is no first try."""

from datetime import date

import pytest

from eightoff.client.storage.profile import Profile
from eightoff.client.ui.screens.room.watching import Watching
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol.messages import Configure, SetWatcher
from eightoff.shared.race.challenge import answer_from
from eightoff.shared.race.recording import recording_of
from eightoff.shared.solver.choosing import daily_deal
from tests.client.steps import win
from tests.recordings import challenge_on, run
from tests.support import DATA, copy_folder

NUMBER = daily_deal(date(2027, 3, 1))


def won_as_the_deal_of_the_day(ui):
    ui.go.dealer.daily(date(2027, 3, 1))
    ui.wait(1)
    win(ui)


def only_looked_at(ui):
    ui.play(NUMBER)
    ui.play(2)


def under_other_rules(ui):
    ui.play(NUMBER, Rules(6, "any"))


def as_a_board(ui):
    ui.play(deal(NUMBER))


def in_a_race_that_was_left(ui):
    bo = ui.world.join("Bo")
    bo.ask(Configure(deal=NUMBER))
    ui.join(bo.code)
    ui.world.start(bo)
    ui.wait()


def watched(ui):
    bo = ui.world.join("Bo")
    bo.ask(Configure(deal=NUMBER, open_boards=True))
    ui.join(bo.code)
    ui.go.visit.ask(SetWatcher())
    ui.wait()
    ui.world.start(bo)
    ui.wait(2)
    assert isinstance(ui.table, Watching)


def in_a_friends_race_file(ui):
    ui.go.review(challenge_on(NUMBER, "Cy").recording)


def in_another_friends_challenge(ui):
    ui.go.challenged(challenge_on(NUMBER, "Cy"))
    ui.wait()
    ui.push("start")


def in_someone_elses_answer(ui):
    players = [run("Cy", deal(NUMBER), []), challenge_on(NUMBER, "Bo").challenger]
    ui.go.challenged(answer_from(recording_of(deal(NUMBER), NUMBER, players), 1))
    ui.wait()
    ui.push("review")


def only_another_deal_and_the_challenges_page(ui):
    ui.play(2)
    ui.go.challenged(challenge_on(NUMBER, "Bo"))
    ui.wait()
    ui.push("cancel")


@pytest.mark.parametrize(
    ("seen", "try_number"),
    [
        (won_as_the_deal_of_the_day, 2),
        (only_looked_at, 2),
        (under_other_rules, 2),
        (as_a_board, 2),
        (in_a_race_that_was_left, 2),
        (watched, 2),
        (in_a_friends_race_file, 2),
        (in_another_friends_challenge, 2),
        (in_someone_elses_answer, 2),
        (only_another_deal_and_the_challenges_page, 1),
    ],
)
def test_only_new_cards_make_a_first_try(open_window, seen, try_number):
    seen(ui := open_window())
    ui.app.close()
    ui = open_window()
    ui.go.challenged(challenge_on(NUMBER, "Bo"))
    ui.wait()
    assert ("marked as your 2nd try" in ui.text) == (try_number == 2)
    ui.push("start")
    ui.wait(4)
    assert ui.table.solitaire.try_number == try_number
    ui.push("give up", "yes")
    assert (ui.profile.rivals.against("Bo") is not None) == (try_number == 1)


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_what_was_played_with_an_earlier_release_has_been_seen(version, tmp_path):
    profile = Profile(copy_folder(DATA / "versions" / version / "home", tmp_path / "old"))
    assert [deal(number) in profile.seen for number in (1, 617, 5)] == [True, True, False]
