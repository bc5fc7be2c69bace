"""The window as a member of a club that is kept elsewhere."""

import pygame
import pytest
from msgspec.structs import replace

from eightoff.client.ui.parts.standings import live_lines
from eightoff.client.ui.screens.club.club import ClubScreen
from eightoff.client.ui.screens.menu.menu import Menu
from eightoff.shared.formats.racefiles import format_race
from eightoff.shared.protocol.club_messages import RemoveMember, RenewLink
from tests.client.family import SERVER, Relatives, begin_the_daily_race, enter, paste
from tests.client.steps import win
from tests.recordings import neat_win


@pytest.fixture
def holms(ui):
    return Relatives(ui.world, "Bo", "Åse Holm")


def reopened(ui, open_window):
    ui.app.close()
    return open_window(world=ui.world)


def you(ui):
    return ui.table.connection.you


def test_a_link_is_pasted_once_and_a_name_is_said_once(ui, holms, open_window):
    paste(ui, f"Kom og spil med: {holms.link} !")
    assert ui.control("name").line.text == "Ann"
    ui.keys("return")
    ui.wait()
    ui.keys("return")
    assert (you(ui).name, you(ui).attempt, ui.go.visit) == ("Ann", "open", None)
    again = reopened(ui, open_window)
    assert again.control("club").text == "Holm"
    again.push("club")
    again.wait()
    assert "Not Ann?" in again.text


def test_join_takes_a_seasons_link_too(ui, holms):
    pygame.scrap.put_text(holms.link.removesuffix("/home"))
    ui.push("join", "paste", "go")
    ui.wait(1)
    assert (ui.table.title, ui.shell.dialogs) == ("Holm", [])


def test_several_clubs_are_each_in_the_menu_once_and_one_is_forgotten(ui, holms):
    others = [Relatives(ui.world, called=name) for name in ("Work", "School")]
    for link in (holms.link, *(one.link for one in others), holms.organiser_link, holms.link):
        paste(ui, link)
        ui.push("back")
    assert [(c.name, c.is_organised) for c in ui.profile.clubs.all] == [
        ("Holm", True),
        ("School", False),
        ("Work", False),
    ]
    ui.push("clubs", "club 3")
    ui.wait()
    ui.push("more", "forget", "yes")
    assert [ui.control(name).text for name in ("club", "club 2")] == ["Holm", "School"]


def test_a_wrong_link_says_so_and_is_not_kept(ui, holms):
    paste(ui, f"{SERVER}/club/nonsense/home")
    assert ("This link is wrong" in ui.text, ui.profile.clubs.all) == (True, [])


def test_another_server_that_claims_to_be_the_club_gets_none_of_its_keys(ui, holms):
    paste(ui, holms.organiser_link)
    ui.push("back")
    paste(ui, holms.link.replace("club.example", "other.example"))
    assert (you(ui).organiser, len(ui.profile.clubs.all)) == (False, 2)


def test_a_member_follows_a_club_to_a_new_address(ui, holms):
    enter(ui, holms.link)
    ui.push("back")
    paste(ui, holms.link.replace("club.example", "other.example"))
    (club,) = ui.profile.clubs.all
    assert (you(ui).name, club.server) == ("Ann", "http://other.example:8808")


def test_a_renewed_link_is_pasted_anew_and_the_member_is_still_known(ui, holms):
    enter(ui, holms.link)
    secretary = holms.organiser()
    secretary.ask(RenewLink())
    ui.wait()
    assert "has been replaced" in ui.text
    ui.push("back")
    paste(ui, SERVER + secretary.club.home_link)
    assert (you(ui).name, len(ui.profile.clubs.all)) == ("Ann", 1)


@pytest.mark.parametrize(("answer", "name"), [("yes", "Åse Holm"), ("no", "Aase")])
def test_a_name_like_a_members_raises_the_question(ui, holms, answer, name):
    enter(ui, holms.link, "Aase")
    assert "Are you Åse Holm?" in ui.text
    ui.push(answer)
    ui.wait()
    assert you(ui).name == name


def test_an_own_link_needs_no_name_until_the_computer_is_passed_on(ui, holms):
    holms.plays("Bo", moves=3)
    paste(ui, SERVER + holms.homes["Bo"].you.own_link)
    assert (you(ui).name, you(ui).can_look_back) == ("Bo", True)
    ui.push("another")
    ui.type("Cy")
    ui.keys("return")
    ui.wait()
    ui.push("back", "club")
    ui.wait()
    assert (you(ui).name, ui.profile.clubs.all[0].member_key) == ("Cy", "")


def test_a_removed_member_is_asked_who_they_are(ui, holms):
    enter(ui, holms.link)
    holms.organiser().ask(RemoveMember(you(ui).member))
    ui.wait()
    assert "Who are you?" in ui.text


def test_todays_race_is_against_ghosts_and_ends_in_the_standings(ui, holms):
    holms.plays("Bo", 0.5)
    enter(ui, holms.link)
    session = begin_the_daily_race(ui)
    assert {(one.name, one.icon) for one in live_lines(session)} == {("Ann", ""), ("Bo", "ghost")}
    assert ui.table.title == "Today's race"
    assert {c.id for c in ui.shell.controls} <= {"give up", "menu", "undo", "redo", "up"}
    win(ui, 1)
    assert ui.table.title == "So far you are 2nd of 2"
    ui.push("share")
    assert ui.shell.dialogs == []  # which would offer it as a challenge, and so show its cards
    assert "Yet to play: Åse Holm" in pygame.scrap.get_text()
    ui.push("review")
    ui.wait(2)
    assert (ui.table.title, "Practice board" in ui.text) == ("Review", False)
    assert "Share the result" not in ui.text
    ui.push("back", "leave")
    ui.wait()
    assert "You have played today." in ui.text
    holms.plays("Åse Holm", moves=5)
    ((path, first),) = ui.profile.library.recent()
    path.write_text(format_race(replace(first, date="2026-12-25T08:00:00+01:00")))
    ui.push("daily")
    ui.wait(1)
    assert ui.table.title == "So far you are 2nd of 3"
    ((_, kept),) = ui.profile.library.recent()
    assert (kept.deal, len(kept.players), kept.players[kept.owner].name) == (None, 3, "Ann")
    assert kept.date == "2026-12-25T08:00:00+01:00"
    assert ui.profile.rivals.all() == []
    ui.go.menu()
    ui.wait()
    ui.push("statistics")
    assert "of 1 finished" in ui.text
    ui.choose("tab", "games")
    assert "The daily race" in ui.text
    ui.push("review 0")
    ui.wait(1)
    assert ui.table.title == "Review"


@pytest.mark.parametrize("how", ["leaving", "closing"])
def test_going_away_does_not_give_up(ui, holms, open_window, how):
    enter(ui, holms.link)
    session = begin_the_daily_race(ui)
    for move in neat_win(session.game.position)[:5]:
        ui.table.play(move)
    position = ui.table.position
    ui.wait()
    if how == "leaving":
        ui.push("menu", "leave", "yes")
        ui.wait(60, frame=10)
        ui.push("daily")
    else:
        ui = reopened(ui, open_window)
        ui.wait(60, frame=10)
        assert ui.control("rejoin").text == "Carry on with today's race"
        ui.push("rejoin")
    ui.wait(1)
    assert (ui.table.playable, ui.table.position) == (True, position)
    assert (ui.profile.library.recent(), ui.profile.tickets.unclaimed()) == ([], [])


def test_an_attempt_that_ran_out_meanwhile_leads_to_the_club(ui, holms, open_window):
    enter(ui, holms.link)
    begin_the_daily_race(ui)
    ui = reopened(ui, open_window)
    ui.world.wait(3000)
    ui.push("rejoin")
    ui.wait(2)
    assert "You have played today." in ui.text
    assert ui.profile.tickets.unclaimed() == []


def test_an_attempt_goes_to_a_phone_and_comes_back(ui, holms):
    enter(ui, holms.link)
    begin_the_daily_race(ui)
    phone = holms.device("Ann's phone").say("Ann").sit()
    phone.act(neat_win(phone.game.position)[:1])
    ui.wait(1)
    assert "in use in another window" in ui.text
    ui.push("close", "daily")
    ui.wait(1)
    assert (ui.table.playable, ui.table.position) == (True, phone.game.position)


def test_a_killed_server_costs_no_move(ui, holms):
    enter(ui, holms.link)
    session = begin_the_daily_race(ui)
    ui.world.crash()
    for move in neat_win(session.game.position)[:5]:
        ui.table.play(move)
    ui.wait()
    ui.world.restart()
    session.connect()
    ui.wait()
    assert session.on_server.position == ui.table.position != session.game.start


def test_giving_up_warns_and_is_for_good(ui, holms):
    enter(ui, holms.link)
    begin_the_daily_race(ui)
    ui.push("give up")
    assert "your one attempt" in ui.text
    ui.keys("return")
    assert ui.table.playable
    ui.push("give up", "yes")
    ui.wait(1)
    ui.keys("escape")
    ui.wait()
    assert you(ui).attempt == "over"
    ui.keys("escape")
    assert (isinstance(ui.table, Menu), ui.control("rejoin")) == (True, None)


def test_the_month_has_its_table_the_earlier_winners_and_each_head_to_head(ui, holms):
    for day, first, second in (("2026-12-31", "Åse Holm", "Bo"), ("2027-01-01", "Bo", "Åse Holm")):
        holms.turn_to(day)
        holms.plays(first)
        holms.plays(second, moves=2)
    enter(ui, holms.link)
    assert "Yesterday: Åse Holm won" in ui.text
    ui.choose("tab", "month")
    ui.wait()
    assert "January 2027" in ui.text
    assert "Åse Holm\nDecember 2026" in ui.text
    ui.push("pick", f"person {holms.homes['Bo'].you.member}")
    ui.wait()
    assert ui.text.endswith("Åse Holm\n1\n1\n0")


def test_a_live_race_is_one_click_away_and_leads_back_to_the_club(ui, holms):
    enter(ui, holms.link)
    ui.push("live")
    ui.wait(1)
    bo = holms.homes["Bo"].race_live()
    assert bo.names == ["Ann", "Bo"]
    ui.wait()
    ui.push("leave", "yes")
    ui.wait()
    assert (isinstance(ui.table, ClubScreen), ui.control("live")) == (True, None)
    ui.push(f"on {bo.code}")
    ui.wait(1)
    assert bo.names == ["Bo", "Ann"]


def test_tonights_tournament_is_one_click_away(ui, holms):
    enter(ui, holms.link)
    olga = ui.world.join("Olga", tournament=True, owner_key=holms.organiser_key)
    ui.wait()
    ui.push(f"on {olga.code}")
    ui.wait(1)
    assert list(olga.tournament.names.values()) == ["Ann"]


def test_a_second_kind_of_race_waits_for_the_answer_to_the_first(ui, holms):
    enter(ui, holms.link)
    ui.push("daily", "live")
    ui.wait(1)
    assert ui.go.visit.session.daily
    assert ui.go.visit.ticket.daily


def test_a_link_is_found_at_the_end_of_a_long_message(ui, holms):
    ui.go.join(invite=f"{'Dear all, ' * 100}{holms.link}").submit()
    ui.wait(1)
    assert "Who are you?" in ui.text
