"""Each member gets one attempt at cards unseen, whatever a clock, a backup or a namesake does."""

import pytest

from eightoff.server.runtime.admin.copying import copy_of
from eightoff.shared.club.daily import days_after
from eightoff.shared.protocol.club_messages import EditMember, MergeMembers, StrikeAttempt
from eightoff.shared.protocol.home_messages import PlayDaily
from tests.scenarios.members.family import TOKEN, Family, crash, finish, next_day, step


@pytest.fixture
def family(world):
    return Family(world)


def racers(player):
    return sorted(racer.name for racer in player.room.race.racers)


def strike(family, name, days_ago=0):
    organiser = family.organiser()
    date = days_after(family.world.today, -days_ago)
    return organiser.ask(StrikeAttempt(organiser.member(name).id, date))


@pytest.mark.parametrize("days_back", [1, 2, 30])
def test_a_day_whose_deal_has_been_shown_does_not_come_back(world, family, days_back):
    ann, bo = family.members("Ann", "Bo")
    ann.win(after=10)
    next_day(world)
    assert bo.home.yesterday.deal
    next_day(world, days_back - 1)
    latest = bo.home.today.date
    next_day(world, -days_back)
    crash(world, 5, bo)
    assert bo.home.today.date == latest


def test_a_clock_that_was_years_ahead_does_not_stop_the_club(world, family):
    (ann,) = family.members("Ann")
    next_day(world, 3000)
    ann.win(after=10)
    next_day(world, -3000)
    assert (ann.home.today.date, ann.you.attempt) == (world.today, "open")
    ann.win(after=10)
    assert (ann.home.today.date, ann.you.attempt) == (world.today, "over")


def test_an_attempt_under_anothers_name_is_struck_out_and_the_member_plays(world, family):
    mette, bo = family.members("Mette", "Bo")
    mette.win(after=10)
    next_day(world)
    other = family.device("another phone").say("Mette")
    other.win(after=5)
    own_link, looking = other.you.own_link, bo.win(after=20)
    assert (mette.you.attempt, racers(looking)) == ("over", ["Bo", "Mette"])
    assert family.organiser().member("Mette").attempts == (world.today, "2026-12-25")

    assert strike(family, "Mette") is None
    assert (bo.today, racers(looking), looking.room.phase) == ([(1, "Bo")], ["Bo"], "results")
    assert family.device("a third", member_key=own_link.split("/")[-1]).you.member == 0
    number = family.organiser().member("Mette").id
    crash(world, 5, mette, bo)
    assert family.device("another phone", member=number).you.member == 0

    assert (mette.say("Mette").you.attempt, mette.you.streak) == ("open", 1)
    assert racers(mette.win(after=30)) == ["Bo", "Mette"]
    assert (mette.today, mette.you.streak) == ([(1, "Bo"), (2, "Mette")], 2)
    assert mette.you.own_link not in ("", own_link)


def test_one_that_is_under_way_is_stopped_and_a_race_with_its_ghost_goes_on(world, family):
    mette, bo, cy = family.members("Mette", "Bo", "Cy")
    cy.win(after=5)
    step(intruder := (other := family.device("another phone").say("Mette")).begin(), 3)
    step(racing := bo.begin(), 3)
    assert (strike(family, "Mette"), strike(family, "Cy")) == (None, None)
    assert (intruder.ending.code, other.you.member) == ("room_closed", 0)
    assert (mette.you.name, mette.you.attempt) == ("Mette", "open")
    crash(world, 5, racing, bo)
    finish(racing)
    assert (bo.today, racers(racing)) == ([(1, "Bo")], ["Bo"])


def test_yesterdays_leaves_the_table_and_the_streak_and_no_older_can_go(world, family):
    (mette,) = family.members("Mette")
    for day in range(3):
        next_day(world, min(day, 1))
        mette.win(after=10)
    assert strike(family, "Mette", days_ago=2) == "no_such_result"
    assert strike(family, "Mette", days_ago=1) is None
    assert strike(family, "Mette", days_ago=1) == "no_such_result"
    (line,) = mette.home.month.table
    assert (line.days, line.streak) == (2, 1)


def backup_of(world, family):
    return copy_of(world.store._db, world.hub.clubs.organised_by(family.organiser_key).number)


def restore(world, family, backup):
    restorer, old = world.hub.gateway.restorer, world.hub.clubs.organised_by(family.organiser_key)
    restorer.restore(restorer.placed(backup, old, keeping_codes=True), old, world.now)
    world.hub.gateway.settle()
    world.perform(world.hub.take_effects())
    world.wait()


def test_an_older_backup_keeps_todays_attempts_also_of_newcomers_and_the_renamed(world, family):
    ann, bo, _ = family.members("Ann", "Bo", "Di")
    deal = ann.win(after=10).game.start
    backup = backup_of(world, family)
    bo.win(after=20)
    family.members("Cy")[0].win(after=30)
    family.organiser().ask(EditMember(bo.you.member, "Bo Holm"))
    restore(world, family, backup)
    bo, cy, di = family.members("Bo", "Cy", "Di")
    assert di.today == [(1, "Ann"), (2, "Bo"), (3, "Cy")]
    assert {one.ask(PlayDaily(TOKEN)) for one in (bo, cy)} == {"played_today"}
    racing = di.begin()
    assert (racing.game.start, racers(racing)) == (deal, ["Ann", "Bo", "Cy", "Di"])


def test_a_result_does_not_go_to_whoever_has_that_number_in_a_newer_backup(world, family):
    family.members("Ann")
    older = backup_of(world, family)
    family.members("Bo")
    newer = backup_of(world, family)
    restore(world, family, older)
    family.members("Cy")[0].win(after=10)
    restore(world, family, newer)
    (bo,) = family.members("Bo")
    assert (bo.today, bo.you.attempt) == ([(1, "Cy")], "open")


def test_no_phone_becomes_another_member_by_a_restore(world, family):
    family.members("Ann")
    backup = backup_of(world, family)
    cy, di = family.members("Cy", "Di")
    numbers = cy.you.member, di.you.member
    di.win(after=10)
    restore(world, family, backup)
    family.members("Eva")
    phones = [family.device("a phone", member=number) for number in numbers]
    assert [phone.you.name for phone in phones] == ["", "Di"]


def test_a_backup_brings_no_attempt_back_that_was_struck_out(world, family):
    family.members("Mette")[0].win(after=10)
    backup = backup_of(world, family)
    strike(family, "Mette")
    restore(world, family, backup)
    (mette,) = family.members("Mette")
    assert (mette.today, mette.you.attempt) == ([], "open")


@pytest.mark.parametrize("saved", ["before", "after"])
def test_a_backup_gives_no_second_attempt_to_one_who_played_as_a_double(world, family, saved):
    family.members("Ann")
    backups = {"before": backup_of(world, family)}
    family.members("Zed")[0].win(after=10)
    backups["after"] = backup_of(world, family)
    organiser = family.organiser()
    organiser.ask(MergeMembers(organiser.member("Zed").id, into=organiser.member("Ann").id))
    restore(world, family, backups[saved])
    (ann,) = family.members("Ann")
    assert (ann.today, ann.you.attempt) == ([(1, "Ann")], "over")


def test_a_backup_brings_no_earlier_day_back(world, family):
    (ann,) = family.members("Ann")
    ann.win(after=10)
    backup = backup_of(world, family)
    next_day(world)
    next_day(world, -1)
    restore(world, family, backup)
    assert family.members("Bo")[0].home.today.date == "2026-12-26"
