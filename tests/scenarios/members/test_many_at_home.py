"""What keeps a large club, or a long history, from holding up the races."""

import gc
import weakref

from eightoff.server.core.effects import LookBack, Send
from eightoff.shared.protocol.club_messages import EditMember, MergeMembers, UnmergeMember
from eightoff.shared.protocol.home_messages import AskHistory, HomeView
from tests.scenarios.members.family import Family, next_day


def homes_sent(world, monkeypatch):
    """A list that grows by the number that each round of effects has."""
    counts, send = [], world._send

    def counting(effects):
        homes = (one for one in effects if isinstance(one, Send) and type(one.report) is HomeView)
        counts.append(sum(len(one.to) for one in homes))
        send(effects)

    monkeypatch.setattr(world, "_send", counting)
    return counts


def test_a_crowd_is_told_a_share_at_a_time_and_skips_what_is_out_of_date(world, monkeypatch):
    family = Family(world)
    crowd, organiser = family.members(*(f"Member {n}" for n in range(90))), family.organiser()
    counts = homes_sent(world, monkeypatch)
    for number in range(10):
        organiser.request(EditMember(1, f"Ann {number}"))
    world.wait()
    assert {dict(one.home.members)[1] for one in crowd} == {"Ann 9"}
    assert (crowd[0].you.name, max(counts)) == ("Ann 9", 20)
    assert sum(counts) < 2 * len(crowd)


def test_midnight_comes_to_one_club_at_a_time(world, monkeypatch):
    homes = [Family(world).device("a phone") for _ in range(5)]
    counts = homes_sent(world, monkeypatch)
    next_day(world)
    assert ({one.home.today.date for one in homes}, max(counts)) == ({world.today}, 1)


def test_an_idle_club_is_freed_without_the_garbage_collector(world):
    family = Family(world)
    (ann,) = family.members("Ann")
    ann.look_up()
    club = weakref.ref(world.hub.clubs.opened_by(family.key).club)
    gc.disable()
    try:
        ann.caller.link.cut()
        world.wait(100)
        assert club() is None
    finally:
        gc.enable()


def test_a_long_streak_needs_none_of_its_months_read(world, monkeypatch):
    family = Family(world)
    (ann,) = family.members("Ann")
    days = world.hub.clubs.opened_by(family.key).club.days
    for _ in range(100):
        days.begin(world.today, ann.you.member)
        next_day(world)
    world.crash()
    world.restart()
    months, read = [], world.store.clubs.days
    monkeypatch.setattr(world.store.clubs, "days", lambda c, m: months.append(m) or read(c, m))
    ann.come_back()
    assert (ann.you.streak, ann.look_up().longest_streak, months) == (100, 100, ["2027-04"])


def test_a_streak_goes_back_and_forth_between_two_who_are_merged(world):
    family = Family(world)
    ann, double = family.members("Ann", "Annie")
    for players in ([ann], [], [double], [ann], [ann, double], [double], [ann]):
        for one in players:
            one.win(1)
        next_day(world)
    organiser = family.organiser()
    organiser.ask(MergeMembers(2, 1))
    assert ann.you.streak == 5
    organiser.ask(UnmergeMember(2))
    assert (ann.you.streak, double.you.streak) == (1, 0)


def test_a_club_has_one_history_worked_out_at_a_time_and_everyone_is_answered(world):
    ann, bo, cy = Family(world).members("Ann", "Bo", "Cy")
    for device, member in ((ann, 0), (cy, 0), (bo, 1), (bo, 2), (bo, 3)):
        device.request(AskHistory(member))
    world.wait(0.02)
    assert sum(isinstance(job, LookBack) for job in world.jobs) == 1
    cy.caller.link.cut()
    world.wait()
    assert (ann.history.name, bo.history.name) == ("Ann", "Cy")
    assert sum(isinstance(job, LookBack) for job in world.jobs) == 2


def test_a_history_that_fails_is_refused_and_can_be_asked_for_again(world, monkeypatch):
    (ann,) = Family(world).members("Ann")
    with monkeypatch.context() as patch:
        patch.setattr(world, "answer_to", lambda job: None)
        assert ann.ask(AskHistory()) == "unavailable"
    assert ann.look_up().name == "Ann"
