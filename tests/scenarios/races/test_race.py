from functools import partial

import msgpack
import pytest

from eightoff.client.bots.bot import Bot
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command
from eightoff.shared.protocol.messages import (
    Ack,
    EndRace,
    Progress,
    Refused,
    Rematch,
    Snapshot,
    Start,
)
from tests.scenarios.world import solution
from tests.support import moves

ONE_UP = ("3D-e", "2C-f", "AC-up")  # in deal 1


def test_the_deal_is_secret_until_everyone_gets_it_at_once(world):
    number = 123_456_789
    ann, bo = world.room("Ann", "Bo", deal=number)
    ann.ask(Start())
    world.wait(2.6)
    assert bo.room.phase == "countdown"
    assert -150 < bo.clock_ms(world.now) < 0
    assert not bo.heard(Snapshot)
    assert not any(msgpack.packb(number) in frame for frame in bo.frames)
    world.wait(0.2)
    assert ann.game.position == bo.game.position == deal(number)
    assert bo.race.deal == number


def test_a_move_shows_at_once_and_reaches_the_rivals(world):
    ann, bo = world.race("Ann", "Bo")
    for move in ONE_UP:
        ann.act(moves(move))
    assert (ann.game.position.home, ann.on_server.position.home) == (1, 0)
    world.wait(0.15)
    assert (bo.standings[ann.player].home, bo.standings[ann.player].moves) == (1, 3)
    assert ann.on_server == ann.game
    assert not ann.pending
    assert bo.on_server.position == deal(1)


def test_a_burst_of_moves_is_not_a_burst_of_updates(world):
    ann, bo, _ = world.race("Ann", "Bo", "Cy")
    ann.play(*["3D-e", "undo"] * 50, "TC-e")
    updates = bo.heard(Progress)
    assert len(updates) == 2  # the first move, and all the rest
    assert [(s.player, s.moves) for s in updates[-1].standings] == [(ann.player, 1)]


def test_finishers_by_time_then_the_rest_by_cards_and_who_was_first(world):
    players = ann, bo, cy, di, ed, fe = world.race("Ann", "Bo", "Cy", "Di", "Ed", "Fe")
    ed.play(*ONE_UP)
    di.play(*ONE_UP)
    ed.play("undo", "redo")
    cy.play(*ONE_UP, "AS-up")
    cy.give_up()
    bo.win()
    ann.win()
    for player in (di, ed, fe):
        player.give_up()
    world.wait()
    for player in players:
        assert player.results == {"Bo": 1, "Ann": 2, "Cy": 3, "Ed": 4, "Di": 5, "Fe": 6}


def test_a_finish_is_timed_by_the_server(world):
    (ann,) = world.race("Ann")
    world.wait(100)
    sent_at = ann.clock_ms(world.now)
    ann.win()
    assert ann.standings[ann.player].time_ms == pytest.approx(sent_at, abs=25)


def test_equal_results_share_a_place_on_every_screen(world):
    players = ann, bo, cy, di = world.race("Ann", "Bo", "Cy", "Di")
    ann.win(wait=0)
    bo.win(wait=0)
    cy.give_up()
    di.give_up()
    world.wait()
    for player in players:
        assert player.results == {"Ann": 1, "Bo": 1, "Cy": 3, "Di": 3}
    assert [seat.score for seat in ann.room.seats] == [2, 2, 0, 0]


def test_the_time_limit_ends_the_race_and_grace_does_not_extend_it(world):
    ann, bo = world.race("Ann", "Bo", time_limit=60)
    ann.win()
    bo.delay = 2
    world.wait(58)
    assert bo.act(moves("3D-e"))
    world.wait(5)
    assert bo.heard(Refused)[-1].code == "race_over"
    assert (bo.results, bo.game.position, bo.can_play) == ({"Ann": 1, "Bo": 2}, deal(1), False)


def test_beginners_get_ten_minutes_after_the_first_finish(world):
    ann, bo = world.race("Ann", "Bo")
    ann.win()
    assert bo.race.ends_at_ms == bo.standings[ann.player].time_ms + 600_000
    world.wait(590)
    bo.win()
    assert ann.standings[bo.player].state == "finished"


def test_the_host_can_end_a_race(world):
    ann, bo = world.race("Ann", "Bo")
    bo.play(*ONE_UP)
    ann.ask(EndRace(1))
    assert bo.results == {"Bo": 1, "Ann": 2}


def test_a_late_order_to_end_a_race_neither_scores_it_again_nor_ends_the_next(world):
    ann, bo = world.race("Ann", "Bo")
    bo.play(*ONE_UP)
    ann.ask(EndRace(1))
    ann.ask(EndRace(1))
    assert (bo.seat.score, bo.race.deal) == (1, 1)
    world.start(ann)
    ann.ask(EndRace(1))
    assert bo.can_play


def test_giving_up_is_final(world):
    ann, bo = world.race("Ann", "Bo")
    ann.give_up()
    ann.send_raw(type="act", race=1, seq=2, action="3D-e")
    assert [refusal.code for refusal in ann.heard(Refused)] == ["race_over"]
    assert bo.standings[ann.player].state == "gave_up"


def test_leaving_is_giving_up(world):
    ann, bo = world.race("Ann", "Bo")
    bo.leave()
    ann.win()
    assert (ann.results, ann.standings[bo.player].state) == ({"Ann": 1, "Bo": 2}, "gave_up")


@pytest.mark.parametrize(
    "action", ["KS-up", "3D-1", "3D-e 2C-f", "3D-e KS-up", "nonsense", "", "redo"]
)
def test_an_illegal_move_is_refused_with_the_true_board(world, action):
    ann, bo = world.race("Ann", "Bo")
    ann.send_raw(type="act", race=1, seq=1, action=action)
    (refusal,) = ann.heard(Refused)
    assert (refusal.code, refusal.seq) == ("illegal_move", 1)
    assert refusal.snapshot.game.replay().position == ann.on_server.position == deal(1)
    assert bo.standings[ann.player].moves == 0
    ann.play("3D-e")
    assert ann.on_server.moves == 1


def test_a_move_for_another_player_moves_nothing(world):
    ann, bo = world.race("Ann", "Bo")
    ann.send_raw(type="act", race=1, seq=1, action="3D-e", player=bo.player)
    assert "unknown field `player`" in ann.heard(Refused)[0].message
    assert ann.on_server.moves == bo.on_server.moves == 0


def test_a_move_before_the_start_is_refused_and_shows_no_cards(world):
    ann, bo = world.room("Ann", "Bo", deal=1)
    bo.send_raw(type="act", race=1, seq=1, action="3D-e")
    ann.ask(Start())
    bo.send_raw(type="act", race=1, seq=2, action="3D-e")
    assert [(r.code, r.snapshot) for r in bo.heard(Refused)] == [("not_started", None)] * 2
    world.wait(3)
    assert bo.on_server.position == deal(1)


def test_a_repeat_changes_nothing(world):
    (ann,) = world.race("Ann")
    ann.play("3D-e", "2C-f", "undo")
    ann.send_raw(type="act", race=1, seq=3, action="undo")
    assert (ann.heard(Ack)[-1], ann.on_server.moves) == (Ack(1, 3, repeat=True), 1)


@pytest.mark.parametrize("command", ["undo", "restart"])
def test_without_undo(world, command):
    (ann,) = world.race("Ann", undo=False)
    ann.play("3D-e")
    assert not ann.act(Command(command))
    ann.send_raw(type="act", race=1, seq=2, action=command)
    assert (ann.heard(Refused)[0].code, ann.on_server.moves) == ("undo_not_allowed", 1)


def test_rematches_keep_a_running_score(world):
    players = ann, bo, cy = world.race("Ann", "Bo", "Cy")
    for player in (ann, bo, cy):
        player.win()
    for player in players:
        player.request(Rematch(1))
        player.request(Rematch(1))
    world.wait(4)
    assert [(p.race.number, p.can_play, len(p.race.racers)) for p in players] == [(2, True, 3)] * 3
    assert ann.game == bo.game == cy.game
    assert ann.race.deal != 1
    for player in (bo, cy, ann):
        player.win()
    assert [seat.score for seat in cy.room.seats] == [2, 3, 1]


def test_a_rematch_waits_for_everyone_unless_the_host_starts(world):
    ann, bo = world.race("Ann", "Bo")
    ann.win()
    bo.win()
    ann.ask(Rematch(1))
    world.wait(30)
    assert ann.room.phase == "results"
    ann.request(Start())
    bo.request(Rematch(1))
    world.wait(4)
    assert (bo.race.number, bo.can_play, bo.seat.ready, list(bo.refusals)) == (2, True, False, [])


def test_a_move_for_the_last_race_does_not_land_in_this_one(world):
    (ann,) = world.race("Ann")
    ann.win()
    ann.ask(Rematch(1))
    world.wait(4)
    ann.send_raw(type="act", race=1, seq=500, action="give_up")
    assert (ann.heard(Refused)[0].code, ann.can_play) == ("race_over", True)


def test_a_move_for_the_next_race_does_not_land_in_this_one(world):
    (ann,) = world.race("Ann")
    ann.send_raw(type="act", race=2, seq=1, action="give_up")
    assert ([refusal.code for refusal in ann.heard(Refused)], ann.can_play) == (
        ["not_started"],
        True,
    )


def test_a_rematch_is_asked_for_after_playing_and_for_that_race_only(world):
    (ann,) = world.race("Ann")
    ann.ask(Rematch(1))
    assert [refusal.code for refusal in ann.refusals] == ["race_running"]
    ann.win()
    world.start(ann)
    ann.win()
    ann.ask(Rematch(1))
    assert (ann.race.number, ann.room.phase) == (2, "results")


def test_someone_who_joins_mid_race_watches_and_plays_the_next(world):
    (ann,) = world.race("Ann")
    ann.play(*ONE_UP)
    bo = world.join("Bo", ann.code)
    assert (bo.game, bo.can_play, bo.standings[ann.player].home) == (None, False, 1)
    bo.send_raw(type="act", race=1, seq=1, action="3D-e")
    assert bo.heard(Refused)[0].code == "not_racing"
    ann.win()
    assert bo.results == {"Ann": 1}
    ann.request(Rematch(1))
    bo.request(Rematch(1))
    world.wait(4)
    assert bo.can_play


def test_someone_who_joins_in_the_countdown_races(world):
    (ann,) = world.room("Ann")
    ann.ask(Start())
    bo = world.join("Bo", ann.code)
    world.wait(3)
    assert bo.can_play


def test_a_rematch_does_not_wait_for_bots(world):
    (ann,) = world.room("Ann", deal=1)
    world.join("Bot", ann.code, bot=True)
    world.start(ann)
    ann.win()
    ann.ask(Rematch(1))
    world.wait(4)
    assert (ann.race.number, ann.seat.score) == (2, 1)


@pytest.mark.parametrize(("number", "state"), [(1, "finished"), (465, "gave_up")])
def test_a_bot_plays_at_its_pace_or_gives_up_a_lost_deal(world, number, state):
    (player,) = world.race("Bot", deal=number)
    bot = Bot(player, pace=2, random=world.rng.random)
    while player.can_play:
        world.wait(min(bot.step(world.now) - world.now, 1))
    world.wait()
    standing = player.standings[player.player]
    assert standing.state == state
    if state == "finished":
        assert standing.moves / (standing.time_ms / 1000) == pytest.approx(2, rel=0.15)


def test_a_move_after_a_lull_is_published_at_once_and_quick_ones_share_an_update(world):
    ann, bo = world.race("Ann", "Bo")
    ann.delay = bo.delay = 0
    world.wait(1)
    before = len(bo.heard(Progress))

    def updates():
        return [update.standings[0].moves for update in bo.heard(Progress)[before:]]

    for seq, action in enumerate(ONE_UP, start=1):
        ann.send_raw(wait=0.01, type="act", race=1, seq=seq, action=action)
        assert updates() == [1]
    world.wait(0.1)
    assert updates() == [1, 3]


@pytest.mark.parametrize("pause", [0.013, 0.057, 0.104, 0.19])
def test_no_move_waits_more_than_a_tenth_of_a_second_for_its_update(world, pause):
    ann, bo = world.race("Ann", "Bo")
    ann.delay = bo.delay = 0
    world.wait(1)

    def check_that_bo_knows_of(count):
        assert bo.standings[ann.player].moves >= count

    for seq, move in enumerate(solution(deal(1))[:30], start=1):
        world.at(world.now + 0.1001, partial(check_that_bo_knows_of, seq))
        if seq % 7 == 0:  # which has the whole room shown again
            bo.send_raw(wait=0, type="ready", ready=seq % 2 == 0)
        ann.send_raw(wait=pause, type="act", race=1, seq=seq, action=str(move))
    world.wait()
