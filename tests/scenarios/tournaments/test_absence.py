"""A round that someone misses the start of, or that a long outage interrupts."""

import pytest

from eightoff.shared.protocol.messages import (
    BoardView,
    Configure,
    EndRace,
    Enter,
    Fetch,
    SetHandicap,
)
from eightoff.shared.race.handicaps import Handicap
from tests.scenarios.steps import gather

HOUR = 3600


def interrupt(world, how, seconds, *returning):
    if how == "sleep":
        world.sleep(seconds)
    elif how == "restart":
        world.crash()
        world.wait(seconds)
        world.restart()
    for player in returning:
        if not (player.link and player.link.up):
            player.connect()
    world.wait()


def start_without(world, organiser, absent):
    organiser.ask(Enter((absent.seat.name,)))  # a walk-in would be struck off
    absent.link.cut()
    world.wait(20)
    world.start(organiser)


@pytest.mark.parametrize("how", ["sleep", "restart"])
def test_after_a_long_outage_no_finish_ends_the_round(world, how):
    everyone = organiser, ann, bo = gather(world, "Ann", "Bo", rounds=1)
    world.start(organiser)
    for player in everyone:
        player.link.cut()
    interrupt(world, how, 10 * HOUR)
    interrupt(world, "restart", 5, bo)
    bo.win()
    world.wait(HOUR)
    assert (bo.race.ends_at_ms, bo.tournament.status) == (None, "running")
    interrupt(world, "", 0, ann)
    ann.win()
    assert bo.results == {"Ann": 2, "Bo": 1}


@pytest.mark.parametrize("how", ["", "sleep", "restart"])
def test_an_entrant_who_missed_the_start_gets_the_cards(world, how):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    start_without(world, organiser, bo)
    interrupt(world, how, 60, ann, bo)
    assert (bo.can_play, bo.game.start) == (True, ann.game.start)


@pytest.mark.parametrize("how", ["", "restart"])
def test_an_absent_entrants_late_start_hides_the_deal(world, how):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    organiser.ask(Configure(open_boards=True))
    organiser.ask(SetHandicap(bo.player, Handicap(delay=60)))
    start_without(world, organiser, bo)
    interrupt(world, how, 5, ann)
    tab = world.join("Bo's other tab", ann.code, watcher=True)
    tab.watch([ann.player])
    tab.ask(Fetch(1))
    assert (tab.race.deal, tab.race_files, ann.can_play) == (None, {}, True)
    assert [view.board for view in tab.heard(BoardView)] == [None]

    bo.connect()
    world.wait(30)
    assert (tab.race.deal, bo.game) == (None, None)
    world.wait(30)
    assert (bo.can_play, bool(tab.race.deal), bool(tab.boards[ann.player][0])) == (True,) * 3


@pytest.mark.parametrize("ended", [False, True])
def test_the_deal_is_out_in_the_end_if_they_never_come(world, ended):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    organiser.ask(SetHandicap(bo.player, Handicap(delay=60)))
    start_without(world, organiser, bo)
    if ended:
        organiser.ask(EndRace(1))
        interrupt(world, "restart", 1, ann)
    else:
        world.wait(61)
    assert (bool(ann.race.deal), [racer.name for racer in ann.racers]) == (True, ["Ann"])


def test_nor_does_idleness_end_a_clubs_round_after_a_long_outage(club):
    organiser = club.set_up("Ann", "Bo")
    ann, bo = (club.join(name, organiser.code) for name in ("Ann", "Bo"))
    club.start(organiser)
    interrupt(club, "restart", 10 * HOUR, bo)
    bo.win()
    club.wait(48 * HOUR)
    interrupt(club, "", 0, ann)
    assert ann.can_play


def test_the_time_to_finish_begins_no_sooner_than_an_absent_entrants_start(world):
    organiser, ann, bo, _ = gather(world, "Ann", "Bo", "Cy")
    organiser.ask(Configure(grace=60))
    organiser.ask(SetHandicap(bo.player, Handicap(delay=300)))
    start_without(world, organiser, bo)
    ann.win()
    assert ann.race.ends_at_ms == 360_000


def test_one_who_is_back_only_to_leave_is_dealt_nothing(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    start_without(world, organiser, bo)
    again = world.join("Bo", ann.code, token=bo.token, resume=True, leaving=True)
    again.leave()
    ann.win()
    assert (again.game, ann.results) == (None, {"Ann": 1})
