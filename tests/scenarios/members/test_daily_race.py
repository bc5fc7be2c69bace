import zlib
from math import inf

import msgspec
import pytest

from eightoff.server.club.days import PlayedMoves
from eightoff.shared.engine.deals import deal
from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.club_messages import EditMember, MergeMembers, RemoveMember
from eightoff.shared.protocol.home_messages import PlayDaily
from tests.scenarios.members.family import TOKEN, Family, crash, finish, next_day, step
from tests.scenarios.world import World

say = language("en").say


@pytest.fixture
def family(world):
    return Family(world)


def seconds_of(device):
    return [round(line.time_ms / 1000) for line in device.home.today.results]


def test_all_get_one_deal_and_are_placed_by_their_own_times(family):
    ann, bo, cy = family.members("Ann", "Bo", "Cy")
    first, second = ann.win(after=90), bo.win(after=40)
    assert first.game.start == second.game.start
    assert (cy.today, seconds_of(cy)) == ([(1, "Bo"), (2, "Ann")], [40, 90])
    assert cy.home.today.yet_to_play == ("Cy",)
    assert (ann.you.attempt, cy.you.attempt, cy.you.for_chat) == ("over", "open", ())
    assert say(second.race.recap.margin) == "Bo is first so far"
    assert say(second.friendly.title) == "So far you are 1st of 2"
    assert [say(line)[:13] for line in ann.you.for_chat] == [
        "Eight Off · T",
        "1st: Bo · 0:4",
        "2nd: Ann · 1:",
        "Yet to play: ",
    ]


def test_each_club_and_each_day_has_its_own_deal(world, family):
    (ann,), (bo,) = family.members("Ann"), Family(world).members("Bo")
    openings = [ann.win(5).game.start, bo.win(5).game.start]
    next_day(world)
    assert len({*openings, ann.win(5).game.start}) == 3


def test_the_number_is_told_only_when_the_day_is_over_for_all(world, family):
    ann, bo = family.members("Ann", "Bo")
    done, late = ann.win(5), bo.begin()
    files = [parse_packed(file.data) for file in done.heard(messages.RaceFile)]
    assert [file.deal for file in files] == [None]
    assert {view.race.deal for view in done.heard(messages.RoomView) if view.race} == {None}
    next_day(world)
    assert (ann.home.yesterday.deal, ann.home.yesterday.playing) == (None, ("Bo",))
    assert bo.you.attempt == "under_way"
    finish(late)
    assert deal(ann.home.yesterday.deal) == done.game.start
    assert [line.name for line in ann.home.yesterday.results] == ["Ann", "Bo"]
    assert (bo.you.attempt, bo.today) == ("open", [])


def test_earlier_players_race_as_ghosts_with_banners_and_show_no_cards(world, family):
    ann, bo = family.members("Ann", "Bo")
    step(ann.begin(), 1000, pause=0.5)
    player = bo.begin()
    ghost = next(racer for racer in player.race.racers if racer.ghost)
    assert (ghost.name, ghost.standing.home) == ("Ann", 0)
    world.wait(20)
    assert 20 < player.standings[ghost.standing.player].moves < 45
    for request in (messages.Fetch(1), messages.Watch(1, (ghost.standing.player,))):
        player.ask(request)
        assert player.refusals.pop().code == "still_racing"
    world.wait(900)
    assert "Ann has finished 1st" in [say(one.text) for one in player.heard(messages.News)]
    assert player.room.phase == "racing"
    player.win()
    file = parse_packed(player.heard(messages.RaceFile)[-1].data)
    assert [(p.name, p.ghost, p.place) for p in file.players] == [
        ("Bo", False, 2),
        ("Ann", True, 1),
    ]


def test_a_slow_ghost_is_not_waited_for(family):
    ann, bo = family.members("Ann", "Bo")
    ann.win(after=600)
    player = bo.win(after=10)
    assert (player.room.phase, player.results) == ("results", {"Bo": 1, "Ann": 2})
    player.ask(messages.AskLesson(player.friendly.lesson))
    assert player.heard(messages.GameLesson)


def test_in_a_large_club_the_best_are_the_ghosts_and_the_place_is_the_days(family):
    *others, last = family.members(*(f"Player {n}" for n in range(20)))
    for index, device in enumerate(others):
        device.win(after=40 - index)
    player = last.win(after=50)
    places = {racer.name: racer.place for racer in player.race.racers}
    assert places == {f"Player {18 - n}": n + 1 for n in range(15)} | {"Player 19": 20}


def test_giving_up_and_running_out_of_time_each_spend_the_attempt():
    world = World(daily_seconds=120)
    ann, bo = Family(world).members("Ann", "Bo")
    quitter, sleeper = ann.begin(), bo.begin()
    step(quitter, 30)
    quitter.give_up()
    sleeper.link.cut()
    world.wait(120)
    states = {line.name: line.state for line in ann.home.today.results}
    assert states == {"Ann": "gave_up", "Bo": "out_of_time"}
    again = ann.sit()
    assert (again.room.phase, again.game.depth) == ("results", 30)
    assert [racer.name for racer in again.race.racers] == ["Ann", "Bo"]


def test_a_drop_in_the_countdown_costs_nothing(world, family):
    (ann,) = family.members("Ann")
    player = ann.sit()
    player.link.cut()
    world.wait(3600)
    assert (player.game, ann.you.attempt, ann.home.today.playing) == (None, "open", ())
    assert not world.hub.rooms
    ann.win(after=7)
    assert seconds_of(ann) == [7]


def test_a_second_device_takes_the_same_game_over(world, family):
    (ann,) = family.members("Ann")
    step(first := ann.begin(), 10)
    world.wait(20)
    tablet = family.device("a tablet").say("ann")
    assert (tablet.you.attempt, tablet.you.own_link) == ("under_way", "")
    second = tablet.sit()
    assert (first.ending.code, second.game.depth) == ("replaced", 10)
    finish(second)
    assert (ann.today, seconds_of(ann)) == ([(1, "Ann")], [22])
    assert ann.you.own_link == tablet.you.own_link != ""


def test_typing_the_name_of_one_who_has_played_shows_no_cards(family):
    (ann,) = family.members("Ann")
    ann.win(5)
    snoop = family.device("Bo's other browser").say("Ann")
    assert (snoop.ask(PlayDaily(TOKEN)), snoop.you.can_look_back) == ("played_today", False)
    own = family.device("Ann's new phone", member_key=ann.you.own_link.split("/")[-1])
    assert own.sit().room.phase == "results"


def test_nobody_gets_in_by_the_rooms_code(world, family):
    (ann,) = family.members("Ann")
    code = ann.begin().code
    for options in ({}, {"watcher": True}):
        assert world.join("Ann", code, **options).ending.code == "only_from_the_club"


@pytest.mark.parametrize(("down", "away"), [(61, 0), (3 * 3600, 0), (2, 5 * 3600)])
def test_a_killed_server_costs_no_time_and_keeps_the_ghosts(world, family, down, away):
    ann, bo = family.members("Ann", "Bo")
    ann.win(after=100)
    player = bo.begin()
    world.wait(30)
    step(player, 10)
    crash(world, down)
    world.wait(away)
    bo.come_back()
    player.connect()
    world.wait(10)
    assert [one.state for one in player.standings.values()] == ["racing", "racing"]
    finish(player)
    assert (bo.today, seconds_of(bo)) == ([(1, "Bo"), (2, "Ann")], [41, 100])
    crash(world, 5, bo, player)
    assert (bo.you.attempt, player.results) == ("over", {"Bo": 1, "Ann": 2})
    assert parse_packed(player.heard(messages.RaceFile)[-1].data).players[0].time_ms < 42_000


def test_a_short_outage_is_played_through_on_the_clock_that_the_player_sees(world, family):
    (ann,) = family.members("Ann")
    player = ann.begin()
    world.wait(30)
    crash(world, 8, ann, player)
    finish(player)
    assert seconds_of(ann) == [39]


def test_a_game_that_was_finished_while_the_laptop_slept_has_its_real_time(world, family):
    (ann,) = family.members("Ann")
    player = ann.begin()
    world.wait(30)
    world.crash()
    world.wait(45)
    finish(player)
    world.wait(8 * 3600)
    world.restart()
    world.wait(1800)
    player.connect()
    ann.come_back()
    assert seconds_of(ann) == [75]


def test_a_sleep_that_the_connection_outlasts_leaves_the_time_that_was_left():
    world = World(daily_seconds=100)
    (ann,) = Family(world).members("Ann")
    player = ann.begin()
    world.wait(40)
    world.sleep(500)
    world.wait(55)
    assert player.room.phase == "racing"
    world.wait(10)
    assert player.room.phase == "results"


def test_one_who_had_walked_away_is_not_waited_for_after_a_restart(world, family):
    (ann,) = family.members("Ann")
    ann.begin().link.cut()
    crash(world, 2, ann)
    world.wait(1800)
    assert ann.you.attempt == "over"


def test_an_attempt_whose_room_is_lost_gives_no_second_one(world, family):
    (ann,) = family.members("Ann")
    ann.begin()
    world.store._db.execute("UPDATE rooms SET room = 'damaged'")
    crash(world, 1, ann)
    assert [line.state for line in ann.home.today.results] == ["out_of_time"]
    assert ann.you.attempt == "over"


def test_names_follow_the_roll_and_leave_no_trace(world, family):
    ann, bo = family.members("Annelise", "Bo")
    ann.win(5)
    player, organiser = bo.begin(), family.organiser()
    organiser.ask(EditMember(ann.you.member, "Lise"))
    assert [racer.name for racer in player.race.racers] == ["Bo", "Lise"]
    organiser.ask(RemoveMember(ann.you.member))
    finish(player)
    assert (bo.today, ann.you.member) == ([(1, "Bo"), (2, "N.N.")], 0)
    assert "lise" not in "".join(world.store._db.iterdump()).lower()
    assert parse_packed(player.heard(messages.RaceFile)[-1].data).players[1].name == "N.N."


def test_of_two_who_are_one_the_first_attempt_counts(family):
    ann, double = family.members("Ann", "Mum")
    double.win(after=60)
    ann.win(after=5)
    family.organiser().ask(MergeMembers(double.you.member, ann.you.member))
    assert (ann.today, seconds_of(ann), double.you.name) == ([(1, "Ann")], [60], "Ann")
    assert ann.sit().results == {"Ann": 1}


def test_the_number_also_waits_for_an_attempt_that_a_merge_leaves_out(world, family):
    ann, double = family.members("Ann", "Annie")
    ann.win(5)
    late = double.begin()
    family.organiser().ask(MergeMembers(double.you.member, ann.you.member))
    next_day(world)
    assert ann.home.yesterday.deal is None
    finish(late)
    assert ann.home.yesterday.deal


def test_a_closed_attempt_leaves_only_its_result_and_its_moves(world, family):
    (ann,) = family.members("Ann")
    ann.win(5).ask(messages.Leave())
    counts = {
        table: world.store._db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
        for table in ("rooms", "races", "days", "daily_moves", "sizes")
    }
    assert counts == {"rooms": 0, "races": 0, "days": 1, "daily_moves": 1, "sizes": 1}
    world.store._db.execute("UPDATE daily_moves SET date = '2001-01-01'")
    while world.store.forget_some_races(30):
        pass
    assert not world.store._db.execute("SELECT * FROM daily_moves").fetchall()


@pytest.mark.parametrize("damage", ["unreadable", "illegal", "another deal"])
def test_a_ghost_whose_moves_are_damaged_costs_no_result(world, family, damage):
    ann, bo = family.members("Ann", "Bo")
    ann.win(5)
    number = world.hub.clubs.opened_by(family.key).club.days.on(world.today).deal
    played = PlayedMoves(number + (damage == "another deal"), ((1000, "undo"), (2000, "KS-f")))
    packed = b"?" if damage == "unreadable" else zlib.compress(msgspec.msgpack.encode(played))
    world.store._db.execute("UPDATE daily_moves SET moves = ?", (packed,))
    crash(world, 1, bo)
    bo.win(after=20)
    assert bo.today == [(1, "Ann"), (2, "Bo")]


def test_a_start_that_was_refused_does_not_carry_its_deal_past_midnight(world, family):
    ann, bo = family.members("Ann", "Bo")
    yesterdays = ann.win(5).game.start
    assert bo.ask(PlayDaily(TOKEN)) is None
    world.store.usage.free = 0
    player = world.join("Bo", bo.opened_room, token=TOKEN, resume=True)
    assert player.refusals.pop().code == "no_space"
    world.store.usage.free = inf
    next_day(world)
    player.connect()
    world.wait(4)
    assert player.game.start != yesterdays
    assert ann.begin().game.start == player.game.start


def test_attempts_count_against_the_rooms_of_the_address_that_plays_them():
    family = Family(World(rooms_per_address=1))
    ann, bo = family.members("Ann", "Bo")
    ann.begin()
    assert bo.ask(PlayDaily(TOKEN)) == "server_full"
    assert family.device("", address="elsewhere").say("Bo").begin().game
