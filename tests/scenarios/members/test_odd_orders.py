"""What organisers and members do at awkward moments, or far too often."""

import pytest

from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.home_messages import PlayDaily
from tests.scenarios.members.family import TOKEN, Device, Family, crash
from tests.scenarios.world import Player


@pytest.fixture
def family(world):
    return Family(world)


def stored(world):
    return "".join(world.store._db.iterdump())


@pytest.mark.parametrize("drops", [False, True])
def test_a_seat_from_before_a_merge_gives_no_second_attempt(world, family, drops):
    ann, double = family.members("Ann", "Annie")
    assert double.ask(PlayDaily(f"{TOKEN}, too")) is None
    assert ann.ask(PlayDaily(TOKEN)) is None
    spare = ann.opened_room
    family.organiser().ask(orders.MergeMembers(double.you.member, ann.you.member))
    ann.win(5)
    again = world.join("Ann", spare, token=TOKEN, resume=True)
    if drops:
        again.link.cut()
    world.wait(5)
    assert (again.game, ann.today, again.ending.code) == (None, [(1, "Ann")], "played_today")


def test_two_seats_that_wait_for_the_deal_together_give_one_attempt(world, family):
    ann, double = family.members("Ann", "Annie")
    tokens = [TOKEN, f"{TOKEN}, too"]
    for device, token in zip((ann, double), tokens, strict=True):
        assert device.ask(PlayDaily(token)) is None
    family.organiser().ask(orders.MergeMembers(double.you.member, ann.you.member))
    players = [
        Player(world, "Ann", device.opened_room, 0.01, token=token, resume=True)
        for device, token in zip((ann, double), tokens, strict=True)
    ]
    for player in players:
        player.connect()
    world.wait(5)
    assert [player.game is not None for player in players] == [True, False]


@pytest.mark.parametrize("closed", [False, True])
def test_a_member_who_raced_live_as_a_guest_leaves_no_name_when_removed(world, family, closed):
    ann, bo = family.members("Ann", "Bodil")
    host = ann.race_live()
    guest = world.join("Bodil", host.code)
    for _ in range(2):
        world.start(host)
        guest.win(), host.win()
    if closed:
        guest.ask(messages.Leave()), host.ask(messages.Leave())
    family.organiser().ask(orders.RemoveMember(bo.you.member))
    assert "Bodil" not in stored(world)
    if not closed:
        host.ask(messages.Fetch(2))
        file = parse_packed(host.heard(messages.RaceFile)[-1].data)
        assert [player.name for player in file.players] == ["Ann", "N.N."]


def test_coming_and_going_does_not_swell_a_live_room(world, family):
    ann, bo, cy = family.members("Ann", "Bo", "Cy")
    host, rival = ann.race_live(), cy.race_live()
    world.start(host)
    rival.win(), host.win()
    rival.ask(messages.Leave())
    for _ in range(20):
        bo.race_live().ask(messages.Leave())
    assert len(world.hub.rooms[host.code].event.save().members) == 2
    family.organiser().ask(orders.EditMember(cy.you.member, "Cyril"))
    assert host.results == {"Cyril": 1, "Ann": 2}


def test_one_members_many_devices_crowd_out_only_each_other(world, family):
    ann, bo = family.members("Ann", "Bo")
    ann.win(5), bo.win(5)
    key = ann.you.own_link.split("/")[-1]
    for number in range(30):
        latest = Device(world, key, f"private window {number}")
    club = world.hub.clubs.opened_by(family.key).club
    assert len(club.devices.of(ann.you.member)) == 20
    assert (latest.you.can_look_back, bo.you.can_look_back) == (True, True)


def test_a_live_races_file_keeps_its_names_through_a_restart_while_dealing(world, family):
    ann, bo = family.members("Ann", "Bo")
    host, rival = ann.race_live(), bo.race_live()
    world.start(host)
    rival.win(), host.win()
    host.request(messages.Start())
    world.wait(0.015)
    crash(world, 1)
    host.connect()
    world.wait()
    file = parse_packed(host.heard(messages.RaceFile)[-1].data)
    assert (host.race.number, [player.name for player in file.players]) == (2, ["Ann", "Bo"])


@pytest.mark.parametrize("how", ["alone", "taken over", "against a member"])
def test_only_a_live_race_that_counts_makes_a_device_known(world, family, how):
    ann, bo = family.members("Ann", "Bo")
    ann.win(5)
    other = family.device("another browser").say("Ann")
    players = [other.race_live(), *([bo.race_live()] if how == "against a member" else [])]
    world.start(players[0])
    if how == "taken over":
        players = [family.device("a third").say("Ann").race_live()]
    for player in players:
        player.win()
    assert other.ask(PlayDaily(TOKEN)) == (None if how == "against a member" else "played_today")
