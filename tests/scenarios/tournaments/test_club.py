"""Members, seasons and ratings, from whole evenings."""

from contextlib import closing

from eightoff.server.core.effects import ComputeTally, FindDeal
from eightoff.server.runtime.storage.backup import back_up, restore_from
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol.messages import (
    Configure,
    Correct,
    Direct,
    Fetch,
    SetDelays,
    SetEntrant,
    SetHandicap,
)
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import ClubWorld, Secretary, number_of
from tests.support import DATA, copy_folder


def ratings(club):
    return {member.name: member.rating for member in club.secretary.club.members}


def test_two_evenings_make_a_table_that_outlasts_a_crash(club):
    club.evening(["Ann", "Bo", "Cy"])
    club.today = "2027-01-01"
    club.evening(["Cy", "Bo", "Di", "Eva"])
    table = [(1, "Bo", 110), (2, "Cy", 105), (3, "Ann", 75), (4, "Di", 40), (5, "Eva", 20)]
    before = club.secretary.club
    assert club.secretary.table() == table
    assert [(e.date, e.winners) for e in before.evenings] == [
        ("2027-01-01", ("Cy",)),
        ("2026-12-25", ("Ann",)),
    ]
    club.crash()
    club.restart()
    assert club.secretary.club == before
    club.secretary.ask(orders.SetSeason("winter", "Winter 2027", best=1))
    assert [name for _, name, _ in club.secretary.table()] == ["Cy", "Ann", "Bo", "Di", "Eva"]


def test_an_evening_counts_only_once_it_is_over_and_in_a_season(club):
    club.evening(["Ann", "Bo"], season="")
    organiser = club.set_up("Cy", "Di", season="Winter", rounds=2)
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Cy", "Di")])
    assert club.secretary.table() == []
    organiser.ask(Direct("close"))
    assert club.secretary.table() == [(1, "Cy", 66.7), (2, "Di", 33.3)]
    club.secretary.ask(orders.CountEvening(1, "WINTER"))
    assert len(club.secretary.table()) == 4


def test_correcting_or_voiding_an_old_round_reaches_the_table_and_every_later_rating(club):
    first = club.evening(["Ann", "Bo"], rounds=2)
    club.evening(["Bo", "Cy"])
    table, before = club.secretary.table(), ratings(club)
    organiser = club.secretary.reopen(first)
    for race in (1, 2):
        organiser.ask(Correct(Correction("place", number_of(organiser, "Bo"), race, place=1)))
    assert club.secretary.table()[0] == (1, "Bo", 133.4)
    # Cy was not there, but has now lost to someone stronger.
    assert ratings(club)["Cy"].value > before["Cy"].value
    for race in (1, 2):
        organiser.ask(Correct(Correction("void", race=race)))
    assert club.secretary.table() == [(1, "Bo", 66.7), (2, "Cy", 33.3)] != table
    assert ratings(club)["Bo"].races == 1


def test_an_earlier_tournament_opens_with_its_date_and_its_races(club):
    number = club.evening(["Ann", "Bo"])
    club.today = "2027-06-01"
    while club.store.forget_some_races(older_than_days=-1):
        pass
    assert club.store._db.execute("SELECT count(*) FROM races").fetchone() == (0,)
    organiser = club.secretary.reopen(number)
    shown = organiser.tournament
    assert (shown.date, shown.season, shown.status) == ("2026-12-25", "Winter", "finished")
    assert organiser.is_host
    assert organiser.room.settings.private
    organiser.ask(Fetch(1))
    assert [one.name for one in parse_packed(organiser.race_files[1]).players] == ["Ann", "Bo"]
    assert len(club.secretary.table()) == 2


def test_a_closed_evening_is_out_of_reach_of_its_code_and_its_seats(club):
    organiser = club.set_up(season="Winter")
    players = [club.join(name, organiser.code) for name in ("Ann", "Bo")]
    club.play_round(organiser, players)
    organiser.ask(Direct("close"))
    assert club.get(f"/{organiser.code}/state.json").status == 404
    assert club.secretary.reopen(1).code == organiser.code
    old = club.join("Ann", organiser.code, token=players[0].token, resume=True)
    assert old.ending.code == "seat_gone"


def test_a_round_that_is_on_when_the_room_is_closed_counts_as_it_stands(club):
    organiser = club.set_up(season="Winter")
    ann, _ = (club.join(name, organiser.code) for name in ("Ann", "Bo"))
    club.play_round(organiser, [ann])
    organiser.ask(Direct("close"))
    assert club.secretary.table() == [(1, "Ann", 66.7), (2, "Bo", 33.3)]


def test_one_that_was_never_played_leaves_no_trace(club):
    club.set_up("Ann", "Bo", season="Winter").ask(Direct("close"))
    view = club.secretary.club
    assert (view.evenings, view.members, view.seasons) == ((), (), ())


def test_two_members_are_merged_unless_they_raced_on_one_evening(club):
    club.evening(["Kirsten", "Bo"])
    club.evening(["Kis", "Bo"])
    secretary = club.secretary
    kirsten, kis, bo = (secretary.member(name).id for name in ("Kirsten", "Kis", "Bo"))
    assert secretary.ask(orders.MergeMembers(bo, kis)) == "played_together"
    secretary.ask(orders.MergeMembers(kis, kirsten))
    club.evening(["Kis", "Bo"])
    secretary.reopen(2)  # which writes its page anew, from a book that says Kis
    assert secretary.table() == [(1, "Kirsten", 200.1), (2, "Bo", 99.9)]
    assert ratings(club)["Kirsten"].races == 3


def test_a_misspelling_that_is_mended_makes_no_member(club):
    club.evening(["Kirsten", "Bo"])
    organiser = club.secretary.reopen(club.evening(["Krsten", "Bo"]))
    organiser.ask(Correct(Correction("rename", number_of(organiser, "Krsten"), name="Kirsten")))
    assert club.secretary.table() == [(1, "Kirsten", 133.4), (2, "Bo", 66.6)]
    assert list(ratings(club)) == ["Kirsten", "Bo"]


def test_guests_and_bots_take_a_place_but_become_no_members(club):
    club.secretary.ask(orders.AddMembers(("Ann", "Idle")))
    organiser = club.set_up(season="Winter", guests=True)
    players = [club.join(name, organiser.code, bot=name == "Bot") for name in ("Gus", "Ann", "Bot")]
    club.play_round(organiser, players)
    assert club.secretary.table() == [(1, "Ann", 50)]
    assert list(ratings(club)) == ["Ann", "Idle"]
    organiser.ask(SetEntrant(players[0].player, guest=False))
    assert club.secretary.table() == [(1, "Gus", 75), (2, "Ann", 50)]


def test_a_class_follows_the_member_and_has_its_own_places(club):
    club.evening(["Ann", "Bo", "Cy"])
    secretary = club.secretary
    secretary.ask(orders.EditMember(secretary.member("Bo").id, "Bo", "Beginners"))
    organiser = club.set_up("Ann", "Bo", "Cy", season="Winter")
    organiser.ask(SetEntrant(number_of(organiser, "Cy"), "Beginners"))
    club.play_round(organiser, [club.join(name, organiser.code) for name in ("Ann", "Cy", "Bo")])
    in_class = [(row.name, row.class_place) for row in organiser.tournament.standings]
    assert in_class == [("Ann", None), ("Cy", 1), ("Bo", 2)]
    assert [line.class_place for line in secretary.club.seasons[0].table] == [None, 1, 2]


def test_ratings_seed_a_knockout_and_a_newcomer_goes_in_the_middle(club):
    club.evening(["Ann", "Bo", "Cy", "Di"], rounds=2)
    organiser = club.set_up("Di", "New", "Ann", format="knockout", heat_size=2, by_rating=True)
    assert list(organiser.tournament.names.values()) == ["Ann", "New", "Di"]
    assert organiser.tournament.next.byes == (number_of(organiser, "Ann"),)


def test_handicaps_are_proved_winnable_and_kept_with_the_result(club):
    organiser = club.set_up(season="Winter")
    ann, bo, cy = (club.join(name, organiser.code) for name in ("Ann", "Bo", "Cy"))
    organiser.ask(SetHandicap(cy.player, Handicap(cells=6)))
    organiser.ask(SetDelays(((ann.player, 60),)))
    club.start(organiser)
    assert [job.rules.cells for job in club.jobs if isinstance(job, FindDeal)] == [6]
    assert ann.game is None
    club.wait(40)
    bo.win()
    club.wait(30)
    ann.win()
    cy.win()
    (heat,) = organiser.tournament.played[0].heats
    assert [result.handicap for result in heat] == [Handicap(), Handicap(delay=60), Handicap(6)]
    assert club.secretary.table()[0][1] == "Bo"
    assert ratings(club)["Ann"].value > ratings(club)["Bo"].value  # by her own ten seconds


def test_a_new_tournament_can_start_from_the_last(club):
    organiser = club.set_up("Ann", "Bo", "Cy", season="Winter", title="Fredag", guests=True)
    organiser.ask(Configure(time_limit=300))
    club.play_round(organiser, [club.join(n, organiser.code) for n in ("Bo", "Ann", "Cy", "Gus")])
    plan, secretary = organiser.tournament.plan, club.secretary
    secretary.ask(orders.EditMember(secretary.member("Bo").id, "Bo Berg"))
    secretary.ask(orders.RemoveMember(secretary.member("Cy").id))
    organiser = club.set_up(title="", rounds=9)
    organiser.ask(Direct("repeat"))
    shown = organiser.tournament
    assert (shown.plan, shown.season, organiser.room.settings.time_limit) == (plan, "Winter", 300)
    assert list(shown.names.values()) == ["Ann", "Bo Berg"]
    club.join("Ann", organiser.code)
    organiser.ask(Direct("drop_absent"))
    assert list(organiser.tournament.names.values()) == ["Ann"]


def test_an_evening_is_not_deleted_in_the_middle_of_its_own_race_but_of_any_other(club):
    club.evening(["Ann", "Bo"])
    organiser = club.set_up()
    club.join("Cy", organiser.code), club.join("Di", organiser.code)
    club.start(organiser)
    assert club.secretary.ask(orders.DeleteEvening(2)) == "race_running"
    assert club.secretary.ask(orders.DeleteEvening(1)) is None


def test_a_deleted_evening_takes_its_results_its_races_and_its_members_with_it(club):
    club.evening(["Ann", "Bo"])
    club.secretary.ask(orders.DeleteEvening(club.evening(["Cy", "Ann"])))
    assert club.secretary.table() == [(1, "Ann", 66.7), (2, "Bo", 33.3)]
    assert list(ratings(club)) == ["Ann", "Bo"]
    for table in ("shelf", "files", "evenings"):
        assert club.store._db.execute(f"SELECT count(*) FROM {table}").fetchone() == (1,)


def test_only_the_owner_opens_the_club_and_only_the_owners_tournaments_are_in_it(club):
    stranger = club.join("Eve", tournament=True)
    assert Secretary(club, stranger.token).ending.code == "not_the_owner"
    assert Secretary(club, "").ending.code == "not_the_owner"
    assert club.secretary.club.evenings == ()
    stranger.ask(orders.RenewLink())
    assert stranger.refusals.pop().code == "bad_message"


def test_ratings_are_worked_out_elsewhere_and_not_for_each_check_in(club):
    club.evening(["Ann", "Bo"])
    club.jobs.clear()
    organiser = club.set_up(season="Winter", rounds=2)
    players = [club.join(name, organiser.code) for name in ("Ann", "Bo")]
    club.play_round(organiser, players)
    assert not any(isinstance(job, ComputeTally) for job in club.jobs)
    club.play_round(organiser, players)
    assert sum(isinstance(job, ComputeTally) for job in club.jobs) == 1


def test_the_whole_club_comes_back_from_one_file(tmp_path):
    with closing(Store(tmp_path / "old")) as store:
        club = ClubWorld(store=store)
        club.evening(["Ann", "Bo"])
        back_up(tmp_path / "old", tmp_path / "club.sqlite3")
    restore_from(tmp_path / "club.sqlite3", tmp_path / "new")
    with closing(Store(tmp_path / "new")) as store:
        elsewhere = ClubWorld(store=store, seed=1)
        assert elsewhere.secretary.club == club.secretary.club
        assert elsewhere.secretary.reopen(1).tournament.status == "finished"


def test_a_tournament_of_the_first_release_can_be_added_to_a_season(tmp_path):
    sample = copy_folder(DATA / "versions" / "0.1.0" / "server", tmp_path / "server")
    with closing(Store(sample)) as store:
        club = ClubWorld(store=store)
        club.today, club.down_at = "2030-01-01", store.notes()["clock"]
        club.restart()
        (evening,) = club.secretary.club.evenings
        assert (evening.title, evening.players) == ("Juleturnering", 2)
        club.secretary.ask(orders.CountEvening(evening.number, "Winter"))
        assert club.secretary.table() == [(1, "Emil", 66.7), (2, "Åse", 33.3)]
        assert club.secretary.reopen(evening.number).tournament.date == evening.date < "2030"


def test_a_walk_in_who_mistypes_a_members_name_is_asked_about_it(club):
    club.evening(["Mette", "Bo"])
    code = club.set_up().code
    assert club.join("Mete", code).ending.code == "name_like_listed"
    assert club.join("Mete", code, is_not=("Mette",)).seat.name == "Mete"
