"""Nobody takes another's place unnoticed."""

import pytest

from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.messages import Direct, EndRace, Enter, FreeSeat
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import entrants, rename


def gets_in(club, name, device, **plan):
    organiser = club.set_up(name, approval=True, **plan)
    return not club.join(name, organiser.code, device=device).seat.asks_to_enter


def own_link(club, name):
    club.secretary.ask(orders.AskOwnLink(club.secretary.member(name).id))
    return club.secretary.own_link.link


GOING = {
    "leaves": lambda phone: phone.leave(),
    "is someone else": lambda phone: phone.leave(wrong_name=True),
    "hangs up": lambda phone: phone.link.cut(),
}


@pytest.mark.parametrize("go", GOING.values(), ids=GOING)
def test_a_phone_that_only_tapped_a_name_is_not_known(club, go):
    club.evening(["Ann", "Bo"])
    organiser = club.set_up("Ann", "Bo", "Cy")
    go(club.join("Ann", organiser.code, device="tapper"))
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Bo", "Cy")])
    organiser.ask(EndRace(1))
    assert (gets_in(club, "Ann", "tapper"), gets_in(club, "Ann", "Ann")) == (False, True)


def test_a_phone_that_is_passed_on_before_the_race_ends_is_known(club):
    organiser = club.set_up("Ann", "Bo", in_turns=True)
    ann, bo = (club.join(name, organiser.code, device=name) for name in ("Ann", "Bo"))
    club.play_round(organiser, [ann])
    ann.leave()
    bo.win()
    assert gets_in(club, "Ann", "Ann")


@pytest.mark.parametrize("leaves", [False, True])
def test_a_phone_that_taps_a_name_earns_nothing_by_the_last_ones_moves(club, leaves):
    organiser = club.set_up("Ann", "Bo", in_turns=True)
    ann, bo = (club.join(name, organiser.code, device=name) for name in ("Ann", "Bo"))
    club.play_round(organiser, [ann])
    ann.leave()
    club.wait()
    tapper = club.join("Ann", organiser.code, device="tapper")
    if leaves:
        tapper.leave()
    bo.win()
    assert not gets_in(club, "Ann", "tapper")


def test_moving_one_evenings_entry_leaves_what_the_others_earned(club):
    for _ in range(5):
        last = club.evening(["Ann", "Bo"])
    rename(club.secretary.reopen(last), "Ann", "Carl")
    assert (gets_in(club, "Ann", "Ann"), gets_in(club, "Carl", "Ann")) == (True, True)
    assert len(club.hub.clubs.own.devices.trusted) == 6


def test_a_phone_that_is_forgotten_in_a_race_stays_forgotten(club):
    club.evening(["Ann", "Bo"])
    organiser = club.set_up("Ann", "Bo")
    ann, bo = (club.join(name, organiser.code, device=name) for name in ("Ann", "Bo"))
    club.play_round(organiser, [ann])
    club.secretary.ask(orders.ForgetDevices(1))
    bo.win()
    assert not gets_in(club, "Ann", "Ann")


def test_a_list_says_no_yes_if_the_organiser_plays_or_the_stranger_has_gone(club):
    organiser = club.set_up("Olga", "Ann", "Bo", approval=True)
    ann, bo = (club.join(name, organiser.code, device="x") for name in ("Ann", "Bo"))
    organiser.ask(Enter(("Ann", "Bo")))
    bo.link.cut()
    organiser.ask(Enter(("Bo",)))
    assert ann.seat.asks_to_enter
    assert club.join("Bo", organiser.code, device="x").seat.asks_to_enter


def test_a_merge_keeps_the_one_who_was_let_in_and_not_the_one_who_waits(club):
    organiser = club.set_up("Ann", "Annie", approval=True)
    stranger, annie = (club.join(name, organiser.code) for name in ("Ann", "Annie"))
    organiser.ask(Enter(("Annie",)))
    organiser.ask(messages.Correct(Correction("withdraw", annie.player, into=stranger.player)))
    assert (annie.seat.name, annie.status, stranger.status) == ("Ann", "online", "ended")


def test_the_organiser_forgets_a_members_devices_and_own_link(club):
    club.evening(["Ann", "Bo"])
    link, ann = own_link(club, "Ann"), club.secretary.member("Ann")
    assert (ann.devices, club.get(link).status) == (1, 200)
    club.secretary.ask(orders.ForgetDevices(ann.id))
    assert (club.secretary.member("Ann").devices, club.get(link).status) == (0, 404)
    assert (gets_in(club, "Ann", "Ann"), gets_in(club, "Bo", "Bo")) == (False, True)
    assert own_link(club, "Ann") != link


def test_the_desk_is_shown_a_member_on_another_device_than_usual(club):
    club.evening(["Ann", "Bo"])
    club.secretary.ask(orders.AddMembers(("Cy",)))
    organiser = club.set_up("Ann", "Cy")
    for name in ("Ann", "Bo", "Cy"):
        club.join(name, organiser.code, device="Bo" if name == "Bo" else "new")
    organiser.ask(Enter(("Ann", "Cy")))
    assert [(s.name, s.asks_to_enter) for s in organiser.seats if s.new_device] == [("Ann", False)]
    assert not gets_in(club, "Ann", "new")
    organiser.ask(Enter(("Ann",)))
    assert not any(seat.new_device for seat in organiser.seats)
    assert gets_in(club, "Ann", "new")


def test_in_turns_a_known_device_gets_in_as_anyone_only_if_the_organiser_chooses(club):
    club.evening(["Ann", "Bo"])
    assert not gets_in(club, "Bo", "Ann", in_turns=True)
    assert gets_in(club, "Bo", "Ann", in_turns=True, shared_devices=True)
    assert not gets_in(club, "Bo", "new", in_turns=True, shared_devices=True)
    assert not gets_in(club, "Bo", "Ann", shared_devices=True)


LISTS = [
    Enter(("Ann", "Bo")),
    Enter(("Ann", "Bo", "Gus", "Wat")),
    Enter(("Ann",), as_list=True),
    Enter(("Gus",), as_list=True),
    Direct("repeat"),
]


@pytest.mark.parametrize("again", LISTS, ids=str)
def test_a_list_says_yes_to_nobody(club, again):
    organiser = club.set_up("Ann", "Bo", "Wat", season="Winter", approval=True)
    ann = club.join("Ann", organiser.code)
    organiser.ask(Enter(("Ann",)))
    club.play_round(organiser, [ann])
    organiser = club.set_up("Ann", "Bo", approval=True)
    strangers = [club.join(name, organiser.code, device="x") for name in ("Ann", "Bo", "Gus")]
    watcher = club.join("Wat", organiser.code, watcher=True)
    organiser.ask(again)
    assert all(stranger.seat.asks_to_enter for stranger in strangers)
    assert watcher.seat.watcher or watcher.seat.asks_to_enter
    assert not organiser.refusals


@pytest.fixture
def waiting_in_anns_seat(club):
    """In the middle of a round, in which Ann has made a move and Cy has finished."""
    organiser = club.set_up(approval=True, rounds=2)
    organiser.ask(messages.Configure(open_boards=True))
    ann, _, cy = players = [club.join(name, organiser.code) for name in ("Ann", "Bo", "Cy")]
    for name in ("Ann", "Bo", "Cy"):
        organiser.ask(Enter((name,)))
    club.play_round(organiser, players)
    club.play_round(organiser, [cy])
    organiser.ask(FreeSeat(ann.player))
    return organiser, club.join("Ann", organiser.code, device="stranger")


def test_whoever_waits_can_do_nothing(club, waiting_in_anns_seat):
    organiser, in_the_seat = waiting_in_anns_seat
    for guest in (in_the_seat, club.join("Gus", organiser.code)):
        asked = messages.Watch(2, (3, 4)), messages.Fetch(1), messages.Fetch(2), messages.Say("Hi")
        for request in (*asked, messages.Act(2, 99, "give_up")):
            guest.ask(request)
        assert [refusal.code for refusal in guest.heard(messages.Refused)] == ["not_let_in"] * 5
        assert guest.heard((messages.Snapshot, messages.BoardView, messages.RaceFile)) == []
        assert (guest.racer, guest.can_watch) == (None, False)
        guest.leave()
    club.wait()
    assert organiser.standings[in_the_seat.player].state == "racing"
    organiser.ask(EndRace(2))
    assert not gets_in(club, "Ann", "stranger")


def test_the_yes_brings_the_cards_as_they_lay(waiting_in_anns_seat):
    organiser, guest = waiting_in_anns_seat
    organiser.ask(Enter(("Ann",)))
    guest.win()
    assert organiser.standings[guest.player].state == "finished"


def test_a_members_own_link_makes_a_new_phone_known_as_that_member_alone(club):
    club.evening(["Ann", "Bo"])
    link = own_link(club, "Ann")
    organiser = club.set_up("Bo", approval=True)
    page, key = club.get(link), link.rpartition("/")[2]
    assert (page.secret, key.encode() in page.body) == (True, False)
    assert club.join("Bo", organiser.code, device="new", member_key=key).seat.asks_to_enter
    ann = club.join("Ann", organiser.code, device="new", member_key=key)
    assert (ann.seat.asks_to_enter, ann.seat.new_device) == (False, False)
    assert entrants(organiser) == ["Ann", "Bo"]
    assert gets_in(club, "Ann", "new")


def test_the_own_link_takes_back_a_seat_whose_phone_is_lost_in_a_race(club):
    club.evening(["Ann", "Bo"])
    keys = {name: own_link(club, name).rpartition("/")[2] for name in ("Ann", "Bo")}
    organiser = club.set_up("Ann", "Bo")
    ann, _ = (club.join(name, organiser.code) for name in ("Ann", "Bo"))
    club.start(organiser)
    assert club.join("Ann", organiser.code, member_key=keys["Ann"]).ending.code == "name_taken"
    ann.link.cut()
    assert club.join("Ann", organiser.code, member_key=keys["Bo"]).ending.code == "name_checked_in"
    assert club.join("Ann", organiser.code, member_key=keys["Ann"]).game == ann.game


def test_guessing_at_own_links_counts_as_wrong_codes(club):
    club.evening(["Ann", "Bo"])
    link, statuses = own_link(club, "Ann"), []
    for number in range(125):
        statuses.append(club.get(f"/club/me/{number}").status)
        club.wait(0.011)
    assert (statuses[0], statuses[-1], club.get(link).status) == (404, 429, 429)
