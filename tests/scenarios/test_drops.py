import pytest

from eightoff.shared.engine.game import Command
from eightoff.shared.protocol.messages import Remove, Start
from tests.scenarios.world import Player, World
from tests.support import moves


def test_a_dropped_player_returns_to_the_same_seat_and_board(world):
    ann, bo = world.race("Ann", "Bo")
    bo.play("3D-e", "2C-f")
    seat = bo.player
    bo.link.cut()
    world.wait()
    assert (bo.status, [s.away for s in ann.room.seats]) == ("reconnecting", [False, True])
    bo.play("AC-up", "undo", "redo")
    bo.connect()
    world.wait()
    assert (bo.status, bo.player, [s.away for s in ann.room.seats]) == ("online", seat, [False] * 2)
    assert bo.on_server == bo.game
    assert ann.standings[seat].moves == 3


def test_a_move_whose_answer_was_lost_is_played_once(world):
    (ann,) = world.race("Ann")
    ann.play("3D-e", "2C-f")
    ann.act(Command.UNDO)
    world.wait(0.015)
    assert (ann.on_server.moves, len(ann.pending)) == (1, 1)
    ann.link.cut()
    ann.connect()
    world.wait()
    assert ann.on_server.moves == ann.game.moves == 1


def test_a_move_made_while_reconnecting_keeps_its_turn(world):
    (ann,) = world.race("Ann")
    ann.link.cut()
    ann.play("3D-e")
    ann.connect()
    ann.act(moves("2C-f"))
    world.wait()
    assert ann.on_server.moves == ann.game.moves == 2


def test_a_hello_whose_answer_was_lost_takes_one_seat(world):
    (ann,) = world.room("Ann")
    bo = Player(world, "Bo", ann.code, 0.01)
    bo.connect()
    world.wait(0.015)
    bo.link.cut()
    bo.connect()
    world.wait()
    assert bo.names == ["Ann", "Bo"]


def test_a_return_takes_over_from_a_socket_that_still_seems_open(world):
    ann, bo = world.race("Ann", "Bo")
    old = bo.link
    old.cut(server_notices=False)
    bo.connect()
    world.wait()
    old.cut()
    bo.play("3D-e")
    assert ([s.away for s in ann.room.seats], bo.on_server.moves) == ([False, False], 1)


def test_a_drop_across_the_start_still_gets_the_deal(world):
    ann, bo = world.room("Ann", "Bo")
    ann.ask(Start())
    bo.link.cut()
    world.wait(10)
    bo.connect()
    world.wait()
    assert bo.game == ann.game
    assert abs(bo.clock_ms(world.now) - ann.clock_ms(world.now)) < 5


def test_moves_made_after_the_end_are_taken_back(world):
    ann, bo = world.race("Ann", "Bo", grace=5)
    bo.link.cut()
    ann.win()
    world.wait(6)
    bo.win()
    bo.connect()
    world.wait()
    assert (bo.game.moves, len(bo.pending), bo.results) == (0, 0, {"Ann": 1, "Bo": 2})


def test_someone_removed_while_away_does_not_come_back(world):
    ann, bo = world.room("Ann", "Bo")
    bo.link.cut()
    ann.ask(Remove(bo.player))
    bo.connect()
    world.wait()
    assert (bo.ending.code, ann.names) == ("seat_gone", ["Ann"])


def test_a_seat_is_given_up_in_the_end_and_the_room_with_it():
    world = World(away_seconds=60)
    ann, bo = world.race("Ann", "Bo")
    bo.link.cut()
    ann.win()
    world.wait(60)
    assert (ann.names, ann.results) == (["Ann"], {"Ann": 1, "Bo": 2})
    ann.link.cut()
    world.wait(61)
    assert not world.hub.rooms


@pytest.mark.parametrize("restarted", [False, True])
def test_controls_that_were_inherited_come_back_too(world, restarted):
    ann, bo, cy, di = world.room("Ann", "Bo", "Cy", "Di")
    ann.leave()
    world.wait()
    for host in (bo, cy):
        host.link.cut()
        world.wait(16)
    assert di.is_host
    if restarted:
        world.crash()
        world.restart()
        di.connect()
    for host in (cy, bo):
        host.connect()
        world.wait()
        assert di.room.host == host.player


@pytest.mark.parametrize("lost", ["the line", "its echo"])
def test_chat_that_meets_a_stall_is_said_once(world, lost):
    ann, bo = world.room("Ann", "Bo")
    bo.say("Hi")
    bo.say("\0")  # which is refused
    world.wait()
    bo.say("Hi")
    world.wait(0.015 if lost == "its echo" else 0)
    bo.link.cut()
    bo.say("Still here")
    ann.say("Bo?")
    world.wait()
    bo.connect()
    world.wait()
    assert [said.text for said in ann.chat if said.name == "Bo"] == ["Hi", "Hi", "Still here"]
    assert (list(bo.chat), list(bo.chat_log.unconfirmed)) == (list(ann.chat), [])


@pytest.mark.parametrize(("moves", "told"), [(["3D-e"], 1), ([], 0)])
def test_a_player_is_told_of_moves_that_came_too_late(world, moves, told):
    ann, bo = world.race("Ann", "Bo", grace=5)
    bo.play("TC-f")
    bo.link.cut()
    bo.play(*moves)
    ann.win(wait=10)
    bo.connect()
    world.wait()
    assert (bo.too_late_for, ann.too_late_for) == (told, 0)
