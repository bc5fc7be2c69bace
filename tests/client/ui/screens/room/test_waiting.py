"""Warming up in the window, its page of rules in a variant, and the results for a chat."""

import pytest

from eightoff.client.ui.screens.room.lobby import Lobby
from eightoff.client.ui.screens.room.race import RaceTable
from eightoff.client.ui.screens.table.warm_up import WarmUpTable
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.widgets import Label, Paragraph
from eightoff.shared.engine.rules import Rules
from eightoff.shared.formats.challenges import parse_challenge
from eightoff.shared.protocol.messages import Configure, EndRace, Remove, SetHandicap, Start
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.solver.solving import solve
from eightoff.shared.system.race_reading import read_race
from tests.client.steps import race_as_guest, win
from tests.scenarios.steps import gather, said
from tests.scenarios.world import World


def warm_up_as_guest(ui):
    bo = ui.world.join("Bo")
    ui.join(bo.code)
    ui.push("warm up")
    ui.wait()
    return ui.go.visit.session, bo


def words(ui):
    return " ".join(w.text for w in ui.shell.widgets if isinstance(w, Label | Paragraph))


def test_a_guest_says_ready_from_it_is_fetched_to_race_and_finds_it_again(ui):
    ann, bo = warm_up_as_guest(ui)
    first, second = solve(ui.table.position).moves[:2]
    ui.table.play(first)
    left = ui.table.position
    assert "Players: 2 · The host starts the race." in words(ui)
    ui.push("ready")
    ui.wait()
    assert ann.seat.ready
    ui.press(ui.card(second.card))
    bo.ask(Start())
    ui.wait(4)
    ui.release(ui.layout.zone(second.to).centre)
    assert (type(ui.table), ui.played) == (RaceTable, "")
    bo.ask(EndRace(1))
    ui.wait()
    ui.push("warm up")
    assert ui.table.position == left


def test_it_follows_the_players_own_rules_and_so_does_how_to_play(ui):
    ann, bo = warm_up_as_guest(ui)
    bo.ask(Configure(rules=Rules(8, "any", "alternating")))
    bo.ask(SetHandicap(ann.player, Handicap(cells=5)))
    ui.wait()
    assert "New rules. Choose Another deal." in words(ui)
    ui.push("another")
    ui.wait()
    assert ui.table.position.rules == Rules(5, "any", "alternating")
    ui.push("menu", "rules")
    for true in ("Each of the 5 cells", "in alternating colours", "takes any card", "doubles"):
        assert true in words(ui)
    for false in ("same suit", "only a king", "adds none"):
        assert false not in words(ui)


def test_a_win_is_cheered_and_counts_in_no_statistics(ui):
    warm_up_as_guest(ui)
    win(ui)
    assert "Well played!" in words(ui)
    assert ui.profile.history.results() == []


def test_a_host_starts_from_it(ui):
    ui.host()
    ui.push("warm up")
    ui.wait()
    ui.push("start")
    ui.wait()
    assert isinstance(ui.table, RaceTable)


def test_with_no_deal_or_no_seat_the_player_is_not_left_at_an_empty_table(ui):
    answer_to, ui.world.answer_to = ui.world.answer_to, lambda job: None
    ann, bo = warm_up_as_guest(ui)
    assert isinstance(ui.table, Lobby)
    assert "No deal was found to warm up on." in words(ui)
    ui.world.answer_to = answer_to
    ui.push("warm up")
    bo.ask(Remove(ann.player))
    ui.wait()
    assert not isinstance(ui.table, WarmUpTable)
    assert "You are out of the room" in words(ui)


def test_a_races_results_are_copied(ui):
    ann, bo = race_as_guest(ui)
    win(ui)
    assert ui.control("share") is None
    bo.give_up()
    ui.wait()
    ui.push("share", "copy")
    assert clipboard.paste().splitlines() == list(map(said, ann.friendly.for_chat))
    assert clipboard.paste().startswith("Eight Off · Deal 1\n1st: Ann · ")
    ui.push("share")
    ui.choose("form", True)
    ui.push("copy")
    challenge = parse_challenge(clipboard.paste())
    assert (ui.profile.challenges.history(challenge).own, "Deal 1" in clipboard.paste()) == (
        True,
        False,
    )


@pytest.mark.parametrize("way_out", ["leave", "close_window"])
def test_a_race_is_read_by_the_worker_and_kept_even_if_that_is_not_done(ui, way_out):
    _, bo = race_as_guest(ui)
    handed_over = []
    ui.app.solver.submit = lambda work, then: handed_over.append(work)
    bo.win()
    win(ui)
    assert (len(handed_over), ui.profile.library.own_files()) == (1, [])
    getattr(ui.go.visit, way_out)()
    (path,) = ui.profile.library.own_files()
    assert [attempt.state for attempt in read_race(path).players] == ["finished"] * 2


def test_a_tournament_offers_a_warm_up_until_it_has_results_to_copy(ui):
    organiser, bo = gather(ui.world, "Bo", format="knockout")
    ui.join(organiser.code)
    ui.wait()
    assert ui.control("warm up")
    ui.world.start(organiser)
    bo.win()
    ui.go.visit.session.give_up()
    ui.wait()
    assert ui.control("warm up") is None
    ui.push("share")
    assert clipboard.paste().splitlines()[1:] == ["1st: Bo", "2nd: Ann"]


def test_two_lines_of_chat_that_come_together_are_both_shown_at_the_table(ui):
    ann = ui.host()
    bo = ui.world.join("Bo", ann.code)
    ui.push("start")
    ui.wait(5)
    bo.say("One")
    bo.say("Two")
    shown = set()
    for _ in range(20):
        ui.wait()
        shown |= set(ui.text.splitlines())
    assert {"Bo: One", "Bo: Two"} <= shown


@pytest.mark.parametrize("limit", [20, 400])
def test_the_chat_takes_as_much_as_the_server_does(open_window, limit):
    ui = open_window(world=World(chat_length=limit))
    ann = ui.host()
    ui.push("chat")
    ui.type(500 * "a")
    ui.keys("return")
    ui.wait()
    assert ann.chat[-1].text == limit * "a"
