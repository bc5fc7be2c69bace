"""Par, the daily deal and the statistics, in the window."""

from datetime import date

import pygame
import pytest

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage import history
from eightoff.client.storage.profile import Profile
from eightoff.client.ui.screens.progress import pars
from eightoff.shared.api import Rules, deal, solve, solve_shortest
from eightoff.shared.engine.game import Game
from eightoff.shared.solver.choosing import daily_deal
from tests.client.progress_tour import played
from tests.client.steps import race_as_guest


def win(ui, moves=None):
    for move in moves or solve(ui.table.position).moves:
        ui.table.play(move)
    ui.wait(9, frame=1.5)


@pytest.mark.parametrize(
    ("keys", "heading"), [("", "A perfect game!"), ("t", "You won, with help")]
)
def test_matching_a_proved_par_without_help_is_a_perfect_game(ui, home, monkeypatch, keys, heading):
    ui.prove_pars()
    ui.play(29)
    assert "Shortest win: 73 moves" in ui.text
    ui.keys(keys)
    win(ui, solve_shortest(deal(29)).moves)
    assert heading in ui.text
    (kept,) = Profile(home).history.results()
    assert (kept.par, kept.proved, kept.perfect) == (73, True, not keys)
    monkeypatch.setattr(pars, "par_of", None)  # it is kept, and not worked out again
    ui.play(29)
    assert "Shortest win: 73 moves" in ui.text


def test_a_win_that_is_not_proved_shortest_is_no_par_and_makes_no_game_perfect(ui):
    ui.prove_pars()
    ui.play(5, rules := Rules(empty="any"))
    win(ui, solve_shortest(deal(5, rules), budget=60_000).moves)
    assert ("Computer's best" in ui.text, "You won!" in ui.text) == (True, True)
    assert "Par" not in ui.text
    assert [result.over_par for result in ui.profile.history.results()] == [None]


def test_the_statistics_prove_the_par_of_earlier_wins(ui):
    played(ui.profile, 29, date(2026, 12, 1))
    ui.prove_pars()
    ui.push("statistics")
    ui.wait()
    (result,) = ui.profile.history.results()
    assert (result.par, result.proved) == (73, True)
    assert f"+{result.moves - 73}" in ui.text


def test_a_deal_that_was_played_before_has_only_its_own_best(ui):
    played(ui.profile, 3, date(2026, 12, 1), seconds=300)
    ui.play(3)
    win(ui)
    assert "A new best on this deal!" in ui.text
    assert "it sets no record" in ui.text
    ui.go.statistics()
    ui.wait()
    assert "5:00" in ui.text


def test_a_deal_that_was_raced_online_has_been_played_before(ui):
    session = ui.host()
    ui.world.start(session)
    session.win()
    ui.wait(9)
    number = session.race.deal
    ui.go.menu()
    played(ui.profile, number, date(2026, 12, 1))
    assert ui.profile.history.results()[0].again


def test_each_game_leads_to_its_review_and_to_its_deal(ui):
    for number in (3, 4):
        played(ui.profile, number, date(2026, 12, 1), won=number == 3)
    ui.push("statistics")
    ui.choose("tab", "games")
    for row, number in enumerate((4, 3)):
        ui.push(f"review {row}")
        assert ui.table.analysis.recording.deal == number
        ui.keys("escape")
    ui.push("again 1")
    assert ui.table.position == deal(3)


def test_a_best_win_keeps_its_review_when_the_recent_files_have_gone(ui):
    for number in (3, 4):
        played(ui.profile, number, date(2026, 12, 1), won=number == 3)
    for file in ui.profile.library.own_files():
        file.unlink()
    ui.push("statistics")
    ui.choose("tab", "games")
    assert ui.control("review 0") is None
    ui.push("review 1")
    assert ui.table.analysis.recording.deal == 3


def test_a_slower_win_does_not_get_the_review_of_the_best(ui):
    for seconds in (300, 400):
        played(ui.profile, 3, date(2026, 12, 1), seconds=seconds)
    for file in ui.profile.library.own_files():
        file.unlink()
    ui.push("statistics")
    ui.choose("tab", "games")
    assert [ui.control(f"review {row}") is None for row in (0, 1)] == [True, False]


def test_the_daily_deal_past_midnight_and_its_result_that_spoils_nothing(ui):
    played(ui.profile, daily_deal(date(2026, 12, 27)), date(2026, 12, 27))
    ui.set_clock("2026-12-28T23:58+01:00")
    ui.go.menu()
    ui.wait()
    assert ui.control("daily").note == "To play  ·  1 day in a row"
    ui.push("daily")
    ui.keys("return")
    number = ui.table.solitaire.number
    assert number == daily_deal(date(2026, 12, 28))
    ui.keys("1 space")
    ui.go.menu()
    ui.wait()
    assert ui.control("daily").note.startswith("Begun")
    ui.set_clock("2026-12-29T00:03+01:00")
    ui.wait()
    assert ui.control("daily").note.startswith("To play")
    ui.push("daily", "day 28")
    assert "it still counts for the streak" in ui.text
    ui.push("play")
    win(ui)
    assert "2 days in a row." in ui.text
    ui.push("next", "share", "copy")
    copied = pygame.scrap.get_text()
    assert copied.startswith("Eight Off  ·  28 December 2026\nWon in 0:0")
    assert str(number) not in copied
    ui.push("share")
    ui.choose("form", True)
    assert "challenges you" in ui.text


def test_a_past_day_is_played_late(ui):
    ui.set_clock("2026-12-29T12:00+01:00")
    ui.push("daily", "earlier", "day 5", "play")
    assert ui.table.solitaire.number == daily_deal(date(2026, 11, 5))
    win(ui)
    ui.push("next", "share", "copy")
    assert pygame.scrap.get_text().endswith("Played late")
    ui.push("later")
    assert (ui.control("later"), ui.control("day 30")) == (None, None)


def test_races_and_games_are_in_one_list_and_in_the_totals(ui):
    played(ui.profile, 3, date(2020, 12, 1))
    played(ui.profile, 4, date(2020, 12, 2), won=False)
    session, bo = race_as_guest(ui)
    session.win()
    bo.give_up()
    ui.wait(9)
    ui.go.menu()
    ui.wait()
    ui.push("statistics")
    assert {"50%", "won, of 2 games", "1 of 1 won"} <= set(ui.text.splitlines())
    ui.choose("tab", "games")
    assert (ui.control("again 2").text, ui.control("again 3")) == ("Play again", None)
    ui.push("again 0")
    assert [ghost.name for ghost in ui.table.solitaire.rivals] == ["Ann", "Bo"]


def test_the_menu_finds_a_streak_that_is_longer_than_its_first_look(ui, monkeypatch):
    monkeypatch.setattr(history, "_FIRST_STRETCH", 2)
    for day in (date(2026, 12, number) for number in (1, *range(10, 21))):
        played(ui.profile, daily_deal(day), day)
    ui.set_clock("2026-12-21T12:00+01:00")
    ui.go.menu()
    ui.wait()
    assert ui.control("daily").note.endswith("11 days in a row")


def test_a_game_that_was_played_alone_can_be_raced(ui):
    played(ui.profile, 3, date(2026, 12, 1))
    ui.push("rivals", "earlier", "again 0")
    assert (ui.table.position, len(ui.table.solitaire.rivals)) == (deal(3), 1)


def test_a_win_under_a_variant_is_not_taken_for_an_earlier_game_on_the_deal(ui):
    earlier = Solitaire(Game.begin(deal(5)), 5)
    earlier.act(solve(deal(5)).moves[:1])
    ui.profile.close_game(earlier, date(2027, 1, 1))
    ui.play(5, rules := Rules(empty="any"))
    win(ui, solve(deal(5, rules)).moves)
    assert ("You won!" in ui.text, "GOOD  MOVES" in ui.text) == (True, False)
