from collections import Counter

import pytest

from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol.messages import Configure, Rematch, Say, Start
from tests.scenarios.simulation import simulate
from tests.scenarios.steps import outage
from tests.scenarios.world import solution
from tests.support import sample


def finish_of(player):
    return player.standings[player.player].time_ms


@pytest.mark.parametrize("first", range(0, sample(40, 400), 40))
def test_the_simulation(first):
    total = sum(map(simulate, range(first, first + 40)), Counter())
    faults = (
        "drops",
        "repeats",
        "restarts",
        "illegal moves",
        "sleeps",
        "intruders",
        "corrections",
        "second thoughts",
    )
    mix_ups = ("wrong names", "swapped phones", "denials", "renames", "undos", "merges", "removals")
    days = ("midnights", "second devices", "live races", "attempts finished", "views with ghosts")
    assert min(total[kind] for kind in (*faults, *mix_ups, *days)) > 3


def test_a_room_is_the_same_after_a_restart(world):
    players = ann, bo = world.race("Ann", "Bo", rules=Rules(7), undo=False)
    ann.win()
    bo.give_up()
    bo.ask(Say("well done"))
    bo.ask(Rematch(1))
    ann.ask(Configure(deal=465))
    before = bo.room
    outage(world, players, 60)
    assert (bo.room.seats, bo.room.settings, bo.race.racers) == (
        before.seats,
        before.settings,
        before.race.racers,
    )
    assert (bo.room.deal_check, bo.chat[0].text, ann.is_host) == ("lost", "well done", True)


@pytest.mark.parametrize("phase", ["dealing", "countdown"])
def test_a_start_goes_on_after_a_restart(world, phase):
    (ann,) = world.room("Ann")
    ann.request(Start())
    world.wait(0.025 if phase == "dealing" else 1)
    assert ann.room.phase == phase
    world.crash()
    world.down_at -= 600  # the time is not noted while all rooms are between races
    world.restart()
    ann.connect()
    world.wait()
    assert ann.room.phase == "countdown"
    world.wait(3)
    assert ann.can_play
    assert 0 < ann.clock_ms(world.now) < 2000


def test_deadlines_move_by_the_length_of_an_outage(world):
    (ann,) = world.race("Ann", time_limit=60)
    outage(world, [ann], 500)
    assert (ann.race.ends_at_ms, ann.can_play) == (560_000, True)


def test_a_finish_during_an_outage_keeps_its_time_whoever_returns_first(world):
    ann, bo = world.race("Ann", "Bo", grace=5)
    world.crash()
    world.wait(20)
    won_at = ann.clock_ms(world.now)
    ann.win(wait=20)
    bo.win(wait=20)
    world.restart()
    for player in (bo, ann):
        player.connect()
        world.wait(2)
    assert (finish_of(ann), ann.results) == (won_at, {"Ann": 1, "Bo": 2})


@pytest.mark.parametrize("back_after", [0, 4, 25])
def test_the_time_after_a_winner_who_comes_back_late_is_given_in_full(world, back_after):
    ann, bo = world.race("Ann", "Bo", grace=20)
    world.crash()
    ann.win(wait=10)
    world.restart()
    bo.connect()
    world.wait(back_after)
    ann.connect()
    world.wait(1)
    time_left = bo.race.ends_at_ms - bo.clock_ms(world.now)
    assert (bo.can_play, time_left) == (True, pytest.approx(19_000, abs=100))


@pytest.mark.parametrize(("wait", "believed"), [(1, True), (3, False), (40, False)])
def test_a_claimed_time_is_clamped_to_the_outage_and_only_heard_just_after(world, wait, believed):
    (ann,) = world.race("Ann")
    world.wait(50)
    down = ann.clock_ms(world.now)
    outage(world, [ann], 20)
    world.wait(wait)
    arrival = ann.clock_ms(world.now)
    for seq, move in enumerate(solution(ann.game.position), start=1):
        ann.send_raw(type="act", race=1, seq=seq, action=str(move), at_ms=1, wait=0)
    world.wait()
    assert finish_of(ann) == pytest.approx(down if believed else arrival, abs=30)


def backdated_win(player, at_ms=1):
    """Returns when it arrived."""
    arrival = player.clock_ms(player.world.now)
    for seq, move in enumerate(solution(player.game.position), start=1):
        player.send_raw(type="act", race=1, seq=seq, action=str(move), at_ms=at_ms, wait=0)
    player.world.wait()
    return pytest.approx(arrival, abs=30)


@pytest.mark.parametrize(("back_after", "recorded"), [(4, 1), (25, 21)])
def test_no_time_is_better_than_its_arrival_less_the_outage_and_5_s(world, back_after, recorded):
    (ann,) = world.race("Ann")
    world.wait(1 - ann.clock_ms(world.now) / 1000)
    ann.link.cut()
    world.sleep(10)
    world.wait(back_after - 0.3)
    ann.connect()
    world.wait()
    backdated_win(ann)
    assert finish_of(ann) == pytest.approx(1000 * recorded, abs=50)


def test_coming_back_a_second_time_brings_no_second_backlog(world):
    (ann,) = world.race("Ann")
    outage(world, [ann], 2)
    ann.link.cut()
    world.wait(20)
    ann.connect()
    world.wait()
    assert backdated_win(ann) == finish_of(ann)


def test_a_second_outage_does_not_reopen_the_first(world):
    (ann,) = world.race("Ann")
    outage(world, [ann], 2)
    world.wait(20)
    second = ann.clock_ms(world.now)
    outage(world, [ann], 2)
    backdated_win(ann)
    assert finish_of(ann) == pytest.approx(second, abs=30)


def test_no_move_is_dated_before_its_cards_were_sent(world):
    ann, bo = world.room("Ann", "Bo", deal=1)
    ann.ask(Start())
    bo.link.cut()
    world.wait(5)
    outage(world, [ann, bo], 20)
    backdated_win(bo)
    assert finish_of(bo) == pytest.approx(bo.clock_ms(world.now) - 600, abs=30)


@pytest.mark.parametrize("drops", [False, True])
def test_a_sleep_past_the_time_limit_is_an_outage(world, drops):
    ann, bo = world.race("Ann", "Bo", time_limit=60)
    won_at = ann.clock_ms(world.now + 50)
    if drops:
        world.at(world.now + 8, lambda: ann.link.cut(server_notices=False))
    world.sleep(100, meanwhile=lambda: ann.win(wait=0))
    world.wait(10)
    if drops:
        ann.connect()
    world.wait()
    assert (finish_of(ann), bo.can_play, bo.race.ends_at_ms) == (won_at, True, 160_000)
    assert backdated_win(bo) == finish_of(bo)


def test_a_sleep_costs_nobody_a_seat_or_a_room(world):
    ann, bo = world.room("Ann", "Bo")
    bo.link.cut()
    world.sleep(86400)
    bo.connect()
    world.wait()
    assert (ann.status, bo.status) == ("online", "online")


def test_a_sleep_in_the_countdown_begins_it_again(world):
    (ann,) = world.room("Ann", time_limit=60)
    ann.ask(Start())
    world.sleep(100)
    world.wait(4)
    assert (ann.can_play, ann.clock_ms(world.now)) == (True, pytest.approx(1000, abs=30))


def test_a_claimed_time_after_the_outage_is_not_believed(world):
    (ann,) = world.race("Ann")
    outage(world, [ann], 20)
    claimed = ann.clock_ms(world.now)
    world.wait(10)
    for seq, move in enumerate(solution(ann.game.position), start=1):
        ann.send_raw(type="act", race=1, seq=seq, action=str(move), at_ms=claimed, wait=0)
    world.wait()
    assert finish_of(ann) == pytest.approx(claimed + 10_000, abs=30)


def test_a_finish_keeps_its_time_through_two_outages_in_a_row(world):
    (ann,) = world.race("Ann")
    won_at = ann.clock_ms(world.now + 10)
    outage(world, [], 20, meanwhile=ann.win)
    outage(world, [ann], 100)
    assert finish_of(ann) == won_at


def test_an_outage_cannot_have_begun_before_the_last_move(world):
    (ann,) = world.race("Ann", time_limit=60)
    world.wait(20)
    ann.play("3D-e")
    world.crash()
    world.down_at -= 10  # the time is noted only now and then
    world.wait(100)
    world.restart()
    ann.connect()
    world.wait()
    assert ann.race.ends_at_ms == pytest.approx(160_000, abs=500)


def test_a_players_own_drop_earns_no_time(world):
    (ann,) = world.race("Ann")
    ann.link.cut()
    ann.win(wait=30)
    returned_at = ann.clock_ms(world.now)
    ann.connect()
    world.wait()
    assert finish_of(ann) == pytest.approx(returned_at, abs=50)


def test_the_round_trip_is_taken_off_up_to_a_quarter_second(world):
    players = world.race("Near", "Far", "Farther")
    world.wait(10)
    for player, round_trip in zip(players, (0, 0.12, 3), strict=True):
        world.hub.measured(player.link.id, round_trip, world.now)
        player.win(wait=0)
    world.wait()
    assert [finish_of(players[0]) - finish_of(player) for player in players] == [0, 120, 250]


def test_a_longer_round_trip_cannot_date_a_finish_before_an_earlier_move(world):
    ann, bo = world.race("Ann", "Bo")
    world.wait(10)
    ann.act(solution(ann.game.position)[:1])
    bo.win(wait=0.05)
    world.hub.measured(ann.link.id, 0.25, world.now)
    ann.win()
    assert finish_of(ann) == finish_of(bo)


def test_a_client_supplies_what_a_power_cut_took_from_the_disk(world):
    (ann,) = world.race("Ann")
    ann.play("3D-e", "2C-f", "AC-up")
    world.store._db.execute("DELETE FROM actions WHERE seq > 1")
    outage(world, [ann], 10)
    assert ann.on_server.moves == ann.game.moves == 3


def test_a_relaunched_client_gets_its_board_history_and_clock(world):
    ann, bo = world.race("Ann", "Bo")
    ann.play("3D-e", "2C-f", "undo")
    world.wait(30)
    again = world.join("Ann", ann.code, token=ann.token, resume=True)
    assert (again.game, again.clock_ms(world.now)) == (ann.game, bo.clock_ms(world.now))
    assert ann.ending.code == "replaced"
    again.play("redo")
    assert again.on_server.moves == 2


def test_a_closed_window_hands_on_the_controls_and_holds_up_no_race(world):
    ann, bo = world.room("Ann", "Bo")
    ann.leave(keep_seat=True)
    world.wait()
    world.start(bo)
    assert (bo.names, [racer.name for racer in bo.race.racers]) == (["Ann", "Bo"], ["Bo"])


def test_a_restart_starts_no_rematch_that_only_one_asked_for(world):
    ann, bo = world.race("Ann", "Bo")
    ann.win()
    bo.win()
    ann.ask(Rematch(1))
    outage(world, [ann], 10)
    world.wait(5)
    assert ann.room.phase == "results"
    world.wait(15)
    assert ann.race.number == 2  # Bo is not waited for for ever
