import gc
import weakref
from dataclasses import fields

import msgpack
import pytest

from eightoff.server.core.limits import Limits
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.messages import Goodbye, Refused, Say
from eightoff.shared.text import name_key
from tests.scenarios.world import Link, Player, World
from tests.support import ROOT


def test_a_whole_club_can_share_one_address(world):
    host = world.join("Player 0")
    players = [Player(world, f"Player {n}", host.code, 0.01) for n in range(1, 256)]
    typists = [Player(world, "Slip", "XXXXX", 0.01) for _ in range(60)]
    for player in (*typists, *players):
        player.connect()
    world.wait()
    assert len(host.names) == 256


def test_the_longest_backlog_passes(world):
    (ann,) = world.race("Ann")
    ann.link.cut()
    ann.play(*["3D-e", "undo"] * 2499, "3D-e")
    ann.connect()
    world.wait()
    assert (ann.status, ann.on_server.moves, len(ann.pending)) == ("online", 1, 0)


def test_a_flood_is_cut_off_and_may_return_later():
    world = World(message_burst=500, message_rate=10)
    ann, bo = world.room("Ann", "Bo")
    for _ in range(1000):
        bo.request(Say("spam"))
    world.wait()
    assert (bo.heard(Goodbye)[0].code, bo.status) == ("too_fast", "reconnecting")
    assert len(ann.chat) == 20
    bo.connect()
    world.wait(30)
    assert bo.status == "reconnecting"
    bo.connect()
    world.wait()
    assert bo.status == "online"


def test_moves_per_game():
    (ann,) = (world := World(actions_per_game=3)).race("Ann")
    ann.play("3D-e", "undo", "TC-e", "3D-f")
    assert (ann.refusals[0].code, ann.game.moves) == ("too_many_moves", 1)
    ann.give_up()
    world.wait()
    assert ann.room.phase == "results"


def test_chat_length_and_nesting():
    (ann,) = World(chat_length=5, message_depth=1).room("Ann")
    ann.ask(Say("123456"))
    ann.send_raw(type="configure", rules={"cells": 5})
    assert [refusal.message for refusal in ann.heard(Refused)] == [
        "A message can have 1 to 5 characters.",
        "The server could not read a message: it is nested too deeply, or has too many parts.",
    ]


@pytest.mark.parametrize(
    ("limit", "code", "others_too"),
    [
        ("rooms", "server_full", True),
        ("rooms_per_address", "server_full", False),
        ("connections", "too_many_connections", True),
        ("connections_per_address", "too_many_connections", False),
    ],
)
def test_rooms_and_connections(limit, code, others_too):
    world = World(**{limit: 2})
    first, _, third = (world.join("Ann") for _ in range(3))
    assert third.ending.code == code
    assert (world.join("Bo", address="elsewhere").status == "ended") == others_too
    first.leave()
    first.world.wait()
    first.link.cut()
    assert world.join("Cy").status == "online"


def test_guessing_codes_shuts_out_that_address_for_a_while_but_no_seated_player():
    world = World(wrong_codes=3)
    (ann,) = world.room("Ann")
    endings = [world.join("Eve", code).ending.code for code in (*["XXXXX"] * 4, ann.code)]
    assert endings == ["no_such_room"] * 3 + ["too_many_wrong_codes"] * 2
    ann.link.cut()
    ann.connect()
    assert world.join("Bo", ann.code, address="elsewhere").status == ann.status == "online"
    world.wait(60)
    assert world.join("Eve", ann.code).status == "online"


def test_a_guesser_is_let_off_neither_by_claiming_a_seat_nor_by_anothers_slip():
    world = World(wrong_codes=3)
    (ann,) = world.room("Ann")
    for _ in range(3):
        world.join("Eve", "XXXXX")
    world.wait(10)
    world.join("Bo", "XXXXX", address="elsewhere")
    assert world.join("Eve", ann.code, resume=True).ending.code == "too_many_wrong_codes"


def test_the_first_message_must_be_a_hello(world):
    rude = Player(world, "Ann", "", 0.01)
    rude.link = Link(world, rude)
    world.perform(world.hub.opened(rude.link.id, "", world.now, world.visitor("club")))
    rude.send_raw(type="start")
    assert "must be a hello" in rude.heard(Goodbye)[0].message
    assert not rude.link.up


def test_time_to_say_hello(world):
    silent = Player(world, "Ann", "", 0.01)
    silent.link = Link(world, silent)
    world.perform(world.hub.opened(silent.link.id, "", world.now, world.visitor("club")))
    world.wait(9.9)
    assert silent.link.up
    world.wait()
    assert not silent.link.up


def test_an_idle_room_closes():
    world = World(idle_seconds=100)
    (ann,) = world.room("Ann")
    world.wait(90)
    ann.ask(Say("still here"))
    world.wait(90)
    assert ann.status == "online"
    world.wait(11)
    assert (ann.ending.code, world.store.open_rooms()) == ("room_closed", [])


@pytest.mark.parametrize("typed", ["rooms", "rooms=0", "rooms=-1", "rooms=many", "tables=3"])
def test_a_limit_that_is_mistyped(typed):
    with pytest.raises(InputError):
        Limits().changed([typed])


def test_every_limit_is_stated_with_its_default():
    page = (ROOT / "docs" / "technical" / "hosting.md").read_text(encoding="utf-8")
    for limit in fields(Limits):
        assert f"| `{limit.name}` | {limit.default:,} |" in page


@pytest.mark.parametrize(
    "frame",
    [
        b"\xc1",
        "text",
        msgpack.packb({"type": "room"}),
        msgpack.packb({"type": "goodbye", "code": "new", "message": "\x1b[2J{x}"}),
    ],
)
def test_a_client_ends_cleanly_on_nonsense_from_a_server(world, frame):
    (ann,) = world.room("Ann")
    ann.received(frame, world.now)
    assert ann.status == "ended"
    assert str(ann.ending).isprintable()


def test_a_closed_room_is_freed_without_waiting_for_the_collector(world):
    (ann,) = world.race("Ann")
    room = weakref.ref(world.hub.rooms[ann.code])
    gc.disable()
    try:
        ann.win()
        ann.leave()
        world.wait()
        assert room() is None
    finally:
        gc.enable()


def test_a_time_limit_in_which_nobody_can_play_is_refused(world):
    (ann,) = world.room("Ann", time_limit=1)
    assert (ann.refusals.pop().code, ann.room.settings.time_limit) == ("time_limit_too_short", 0)


def test_a_long_name_is_refused_before_it_is_compared_with_any(world):
    organiser = world.join("Org", tournament=True)
    name, compared = "x" * 4000, name_key.cache_info()[:2]
    assert world.join(name, organiser.code).ending.code == "bad_name"
    assert name_key.cache_info()[:2] == compared
