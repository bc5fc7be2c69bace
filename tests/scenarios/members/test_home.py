import pytest

from eightoff.shared.i18n.language import language
from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.home_messages import PlayDaily, SayWho
from tests.scenarios.club import OWNER_KEY, ClubWorld
from tests.scenarios.members.family import Device, Family, next_day, start_club, step
from tests.scenarios.world import World

say = language("en").say
TABLES = [
    "club",
    "clubs",
    "club_keys",
    "evenings",
    "days",
    "daily_moves",
    "rooms",
    "shelf",
    "files",
    "races",
    "sizes",
]


@pytest.fixture
def family(world):
    return Family(world)


def rows(world):
    query = "SELECT count(*) FROM {}"
    return sum(world.store._db.execute(query.format(table)).fetchone()[0] for table in TABLES)


def expire(world):
    while world.hub.expire_some_clubs(world.now):
        world.perform(world.hub.take_effects())


def test_a_device_says_once_who_it_is(world, family):
    phone = family.device("a phone")
    assert phone.ask(PlayDaily("a token that is long enough")) == "say_who_first"
    assert phone.say(" Anna  Holm ").you.name == "Anna Holm"
    family.organiser().ask(orders.EditMember(phone.you.member, "Anna Berg"))
    assert family.device("a phone", member=phone.you.member).you.name == "Anna Berg"
    assert family.device("a phone").you.member == 0
    phone.win(5)
    assert family.device("a phone").you.name == "Anna Berg"


def test_each_club_has_its_own_name_on_the_page_and_it_stays_text(world):
    families = [Family(world, name=name) for name in ('"><b>Holm \\1 {x}', "Berg")]
    first, second = (world.get(f"/club/{one.key}/home").body.decode() for one in families)
    assert "<title>&quot;&gt;&lt;b&gt;Holm \\1 {x}</title>" in first
    assert ("<b>" in first, "Holm" in second, "\0" in first) == (False, False, False)
    assert '<meta property="og:title" content="Berg">' in second
    assert b"<title>Eight Off</title>" in world.get("/club/wrong/home").body


def test_a_likeness_only_raises_the_question(family):
    (anna,) = family.members("Søren Holm")
    other = family.device("another").say("Soren Holm")
    assert (other.may_mean, other.you.member) == (("Søren Holm",), 0)
    assert other.say("Soren Holm", is_new=True).you.member not in (0, anna.you.member)


def test_a_live_race_is_one_tap_away_and_counts_head_to_head(world, family):
    ann, bo = family.members("Ann", "Bo")
    host = ann.race_live()
    assert [say(one.text) for one in bo.home.on] == ["A race with Ann"]
    rival, guest = bo.race_live(), world.join("Cy", host.code)
    world.start(host)
    for player in (guest, rival, host):
        player.win(wait=2)
    ann.win(after=5), bo.win(after=9)
    next_day(world)
    ann.win(after=5), bo.win(after=9)
    (record,) = ann.look_up().against
    assert (record.name, record.won, record.lost, record.tied) == ("Bo", 2, 1, 0)
    assert [name for _, name in ann.home.members] == ["Ann", "Bo"]


def test_a_live_race_outlasts_a_crash_and_a_removal(world, family):
    ann, bo = family.members("Ann", "Bodil")
    host, rival = ann.race_live(), bo.race_live()
    world.start(host)
    rival.win()
    world.crash()
    world.restart()
    host.connect()
    world.wait()
    assert host.names == ["Ann", "Bodil"]
    family.organiser().ask(orders.RemoveMember(bo.you.member))
    host.win()
    assert (host.names, host.results) == (["Ann"], {"N.N.": 1, "Ann": 2})
    assert "Bodil" not in "".join(world.store._db.iterdump())


@pytest.mark.parametrize("order", [orders.RenewLink(), orders.RemoveMember(2)])
def test_one_who_is_shut_out_does_not_get_back_by_the_live_races_code(world, family, order):
    ann, bo, cy = family.members("Ann", "Bo", "Cy")
    cy.win(5)
    code = ann.race_live().code
    bo.race_live().ask(messages.Leave())
    family.organiser().ask(order)
    world.crash()
    world.restart()
    assert world.join("Bo", code, device="Bo's phone").ending.code == "only_from_the_club"
    assert world.join("Cy", code, device="Cy's phone").names == ["Ann", "Cy"]


def test_a_live_race_that_all_have_left_is_no_longer_on(world, family):
    ann, bo = family.members("Ann", "Bo")
    players = [ann.race_live(), bo.race_live()]
    world.start(players[0])
    for player in players:
        player.win()
    for player in players:
        assert len(ann.home.on) == 1
        player.ask(messages.Leave(keep_seat=True))
    assert ann.home.on == ()


def test_the_organisers_key_holds_a_tournament_that_the_members_see(world):
    world = World(hosting_key="secret")
    family = Family(world, hosting_key="secret")
    (ann,) = family.members("Ann")
    organiser = world.join("Olga", tournament=True, owner_key=family.organiser_key)
    assert [(one.kind, one.code) for one in ann.home.on] == [("tournament", organiser.code)]
    assert family.organiser().evening_in(organiser.code)
    assert not world.hub.clubs.own.evenings
    stranger = world.join("Bo", tournament=True, owner_key=family.key)
    assert stranger.ending.code == "hosting_key_needed"


def test_streaks_months_and_winners_follow_the_days(world, family):
    ann, bo = family.members("Ann", "Bo")
    for day in range(25, 32):
        assert world.today == f"2026-12-{day}"
        if day != 27:
            ann.win(after=5)
        bo.win(after=9)
        if day == 31:
            assert [round(points, 1) for points in ann.table.values()] == [400.2, 216.5]
        next_day(world)
    assert (ann.table, ann.you.streak, bo.you.streak) == ({}, 4, 7)
    (december,) = ann.look_up().months
    assert (december.month, [line.name for line in december.table]) == ("2026-12", ["Ann", "Bo"])
    assert (ann.history.days, ann.history.wins, ann.history.longest_streak) == (6, 6, 4)
    next_day(world)
    assert (ann.you.streak, bo.you.streak) == (0, 0)


def test_a_renewed_link_shuts_out_those_who_came_by_it(world, family):
    (ann,) = family.members("Ann")
    ann.win(5)
    own = Device(world, ann.you.own_link.split("/")[-1], "Ann's tablet")
    organiser, other = family.organiser(), family.organiser()
    own.race_live()  # whose room hears of the change first
    old_link = ann.home.link
    organiser.ask(orders.RenewLink())
    assert ann.home.link == old_link
    assert (ann.ending.code, family.device("x").ending.code) == ("no_such_club",) * 2
    assert (own.ending, own.home.link) == (None, organiser.club.home_link)
    organiser.ask(orders.RenewLink(organiser=True))
    assert (organiser.ending, other.ending.code) == (None, "no_such_club")
    assert family.organiser().ending.code == "not_the_organiser"


def test_a_deleted_club_leaves_nothing(world, family):
    ann, bo = family.members("Ann", "Bo")
    for closed in (True, False):
        desk = world.join("Olga", tournament=True, owner_key=family.organiser_key)
        players = [world.join(name, desk.code) for name in ("Ann", "Bo")]
        world.start(desk)
        for player in players:
            player.win()
        desk.ask(messages.Direct("close")) if closed else world.wait(7 * 3600)
    assert world.store.put_away_codes
    ann.win(5)
    seats, organiser = [bo.begin(), ann.race_live()], family.organiser()
    organiser.ask(orders.DeleteClub())
    assert [one.ending.code for one in (organiser, ann)] == ["club_deleted"] * 2
    assert [seat.ending.code for seat in seats] == ["room_closed"] * 2
    assert (rows(world), world.store.put_away_codes) == (0, set())
    assert family.device("x").ending.code == "no_such_club"


def test_the_owners_first_club_is_the_servers_own_and_can_begin_anew():
    world = World(owner_key=OWNER_KEY)
    first, second = (Family(world, owner_key=OWNER_KEY) for _ in range(2))
    assert world.hub.clubs.own.links.secret == first.key != second.key
    first.members("Ann")[0].win(5)
    first.organiser().ask(orders.DeleteClub())
    (bo,) = Family(world, owner_key=OWNER_KEY).members("Bo")
    assert (bo.today, bo.home.expires) == ([], "")


def test_a_club_of_tournaments_has_a_home_that_knows_their_devices():
    world = ClubWorld()
    world.evening(["Ann", "Bo"])
    ann = Device(world, world.hub.clubs.own.links.secret, "Ann")
    assert (ann.you.name, ann.home.season_link) == ("Ann", world.secretary.club.link)


def test_an_idle_club_leaves_memory_and_comes_back_whole(world, family):
    (ann,) = family.members("Ann")
    ann.win(5).ask(messages.Leave())
    home, club = ann.home, world.hub.clubs.opened_by(family.key).club
    ann.caller.link.cut()
    world.wait(100)
    assert not world.hub.clubs.is_current(club)
    assert family.device("Ann's phone").home == home


def test_only_a_club_that_nobody_ever_played_in_expires(world):
    unused, used = Family(world), Family(world)
    assert unused.members("Ann")[0].home.expires == "2027-01-24"
    used.members("Bo")[0].win(5)
    next_day(world, 29)
    expire(world)
    assert unused.device("x").ending is None
    next_day(world)
    expire(world)
    assert (unused.device("x").ending.code, used.device("x").home.expires) == ("no_such_club", "")


def test_a_club_whose_first_evening_is_prepared_months_ahead_is_kept(world):
    family = Family(world)
    organiser = world.join("Olga", tournament=True, owner_key=family.organiser_key)
    organiser.ask(messages.Enter(("Ann", "Bo")))
    organiser.link.cut()
    world.wait(world.hub.limits.idle_seconds + 60)
    assert organiser.code not in world.hub.rooms
    next_day(world, 60)
    expire(world)
    assert family.device("x").home.expires == ""


def test_the_limits_on_clubs_and_members():
    world = World(clubs=3, clubs_per_address=2, members_per_club=3, members_per_address=2)
    family = Family(world, address="1.1.1.1")
    answers = [start_club(world, address=a) for a in ("1.1.1.1", "1.1.1.1", "2.2.2.2", "3.3.3.3")]
    assert [one.ending and one.ending.code for one in answers] == [None, "too_many_clubs"] * 2
    joins = [("Ann", "a"), ("Bo", "a"), ("Cy", "a"), ("Ann", "a"), ("Cy", "b"), ("Dan", "b")]
    refusals = [family.device("", address=where).ask(SayWho(name)) for name, where in joins]
    assert refusals == [None, None, "too_many_joined", None, None, "club_full"]


@pytest.mark.parametrize(("name", "code"), [(" ", "bad_name"), ("x" * 61, "too_long")])
def test_a_club_needs_a_name(world, name, code):
    assert (start_club(world, name).ending.code, rows(world)) == (code, 0)


def test_a_new_time_zone_brings_no_day_back(world, family):
    (ann,) = family.members("Ann")
    family.organiser().ask(orders.SetClub(time_zone="Pacific/Honolulu"))
    next_day(world, -1)
    assert ann.home.today.date == "2026-12-25"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        *((slip, ("Mette Holm",)) for slip in ("Mete", "Mettte", "Mtete", "Mutte", "Mette Hlom")),
        *((other, ()) for other in ("Mads", "Mete Lund", "Ib", "Player 2")),
    ],
)
def test_a_slip_of_the_finger_raises_the_question_who_is_meant(family, typed, offered):
    family.members("Mette Holm", "Bo", "Player 1")
    phone = family.device("a new phone").say(typed)
    assert (phone.may_mean, phone.you.name) == (offered, "" if offered else typed)


def test_the_day_says_why_as_many_cards_give_different_places(world, family):
    ann, bo = family.members("Ann", "Bo")
    for member, pause in ((ann, 1), (bo, 2)):
        assert bo.home.today.note is None
        step(player := member.begin(), 30, pause)
        player.give_up(world.now)
        world.wait()
    assert bo.today == [(1, "Ann"), (2, "Bo")]
    assert say(bo.home.today.note) == "With as many cards up, whoever got there first is ahead."
