import pytest

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.formats.racefiles import parse_race, unpack
from eightoff.shared.protocol.messages import (
    Act,
    Configure,
    Leave,
    SetHandicap,
    SetWatcher,
    Snapshot,
    Start,
)
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.solver.solving import solve
from tests.scenarios.steps import refusal

NEEDS_SIX_CELLS = next(
    n
    for n in range(1, 99)
    if [solve(deal(n, Rules(cells))).verdict for cells in (5, 6)] == ["lost", "winnable"]
)


def test_a_random_deal_can_be_won_with_the_fewest_cells(world):
    parent, child = world.room("Parent", "Child")
    parent.ask(SetHandicap(parent.player, Handicap(cells=4)))
    assert child.room.seats[0].handicap == Handicap(cells=4)
    for _ in range(8):
        world.start(parent)
        assert [len(p.game.position.cells) for p in (parent, child)] == [4, 8]
        assert parent.game.start.columns == child.game.start.columns
        parent.win()
        child.win()
        assert parent.results == {"Parent": 1, "Child": 2}
    assert child.race.racers[0].handicap == Handicap(cells=4)


def test_the_server_holds_a_player_to_the_cells_that_are_left(world):
    ann, _ = world.room("Ann", "Bo", deal=NEEDS_SIX_CELLS)
    ann.ask(SetHandicap(ann.player, Handicap(cells=6)))
    world.start(ann)
    card = ann.game.position.columns[0][-1]
    ann.ask(Act(1, 1, f"{card}-g"))
    assert ann.on_server.moves == 0
    ann.ask(Act(1, 2, f"{card}-f"))
    assert ann.on_server.moves == 1


@pytest.mark.parametrize("checked_first", [True, False])
def test_a_chosen_deal_is_not_raced_unless_everyone_can_win_it(world, checked_first):
    ann, bo = world.room("Ann", "Bo", deal=NEEDS_SIX_CELLS)
    ann.request(SetHandicap(bo.player, Handicap(cells=5)))
    pause = 0.3 if checked_first else 0
    world.wait(pause)
    assert (refusal(ann, Start()), ann.room.phase) == ("handicap_not_winnable", "lobby")
    ann.request(SetHandicap(bo.player, Handicap(cells=6)))
    world.wait(pause)
    world.start(ann)
    assert bo.game.start == deal(NEEDS_SIX_CELLS, Rules(6))


def test_the_deal_is_checked_again_when_the_player_with_the_handicap_goes(world):
    ann, bo = world.room("Ann", "Bo", deal=NEEDS_SIX_CELLS)
    ann.ask(SetHandicap(bo.player, Handicap(cells=5)))
    assert ann.room.deal_check == "lost"
    bo.ask(Leave())
    assert ann.room.deal_check == "winnable"


@pytest.mark.parametrize("restart", [False, True])
def test_a_late_starter_learns_nothing_of_the_deal_until_then(world, restart):
    ann, bo = world.room("Ann", "Bo", deal=617)
    ann.ask(SetHandicap(bo.player, Handicap(delay=30)))
    world.start(ann)
    ann.win()
    bo.link.cut()
    if restart:
        world.crash()
        world.wait()
        world.restart()
        ann.connect()
    bo.connect()
    world.wait(25)
    bo.ask(Act(1, 1, "5D-e"))
    assert (bo.heard(Snapshot), bo.race.deal, bo.on_server.moves) == ([], None, 0)
    assert not any(b"\xcd\x02\x69" in frame for frame in bo.frames)  # 617 in msgpack
    world.wait(5)
    assert (bo.game.start, bo.race.deal) == (deal(617), 617)
    bo.win()
    assert 30_000 <= bo.standings[bo.player].time_ms < 32_000
    recording = parse_race(unpack(ann.race_files[1]))
    assert [run.handicap for run in recording.players] == [Handicap(), Handicap(delay=30)]


def test_only_the_host_gives_one_and_only_between_races(world):
    ann, bo = world.room("Ann", "Bo")
    assert refusal(bo, SetHandicap(ann.player, Handicap(4))) == "not_host"
    assert refusal(ann, SetHandicap(99, Handicap(4))) == "no_such_player"
    world.start(ann)
    assert refusal(ann, SetHandicap(bo.player, Handicap(4))) == "race_running"


@pytest.mark.parametrize(
    ("setting", "handicap", "code"),
    [
        (Configure(grade="hard"), Handicap(cells=6), "grade_needs_cells"),
        (Configure(time_limit=60), Handicap(delay=60), "delay_too_long"),
    ],
)
def test_settings_and_handicaps_that_clash_are_refused_in_either_order(
    world, setting, handicap, code
):
    for order in (1, -1):
        (ann,) = world.room("Ann")
        requests = (setting, SetHandicap(ann.player, handicap))[::order]
        assert [refusal(ann, request) for request in requests] == [None, code]


def test_the_time_to_finish_begins_no_sooner_than_the_last_start(world):
    ann, bo = world.room("Ann", "Bo", grace=60)
    ann.ask(SetHandicap(bo.player, Handicap(delay=300)))
    world.start(ann)
    ann.win()
    assert ann.race.ends_at_ms == 360_000


def test_an_entrant_can_have_a_handicap_but_cannot_turn_watcher(world):
    organiser = world.join("Org", tournament=True)
    bo = world.join("Bo", organiser.code)
    organiser.ask(SetHandicap(bo.player, Handicap(6)))
    assert bo.seat.handicap == Handicap(6)
    assert refusal(bo, SetWatcher()) == "bad_message"


def test_the_handicap_of_one_who_only_watches_does_not_narrow_the_deals(world):
    ann, bo = world.room("Ann", "Bo", deal=NEEDS_SIX_CELLS)
    ann.ask(SetHandicap(bo.player, Handicap(cells=5)))
    bo.ask(SetWatcher())
    assert ann.room.deal_check == "winnable"


def test_the_allowance_for_a_slow_line_times_no_move_before_the_players_start(world):
    (ann,) = world.room("Ann", deal=22001)
    ann.ask(SetHandicap(ann.player, Handicap(delay=1)))
    world.hub.measured(ann.link.id, 0.25, world.now)
    ann.request(Start())
    while not ann.can_play:
        world.wait(0.01)
    ann.play("AS-up")
    assert ann.standings[ann.player].time_ms == 1000
