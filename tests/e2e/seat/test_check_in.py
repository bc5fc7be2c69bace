"""A tournament's check-in, on a phone."""

import pytest

from eightoff.shared.protocol.club_messages import AddMembers, AskOwnLink
from eightoff.shared.protocol.messages import Direct, Enter, FreeSeat, SetPlan
from eightoff.shared.tournament.values import Plan
from tests.e2e.seat.samples import MARKUP


def set_up(evening, *names, **plan):
    organiser = evening.club_night()
    organiser.ask(SetPlan(Plan("Club night", **plan)), Enter(names))
    organiser.seat_of(names[-1])
    return organiser


def is_here(organiser, name):
    seat = organiser.seat_of(name)
    return not (seat.expected or seat.asks_to_enter)


def test_the_list_follows_who_has_come_and_is_searched_by_any_spelling(evening):
    organiser = set_up(evening, "Åse Holm", "Bo Holm", "Søren", MARKUP)
    guest = evening.phone()
    guest.pick_from(MARKUP, "Bo Holm", "Søren", "Åse Holm")
    assert guest.page.locator("img").count() == 0
    evening.friend("Søren")
    guest.pick_from(MARKUP, "Bo Holm", "Åse Holm")
    for typed, found in {"holm": ("Bo Holm", "Åse Holm"), "aase h": ("Åse Holm",)}.items():
        guest.page.get_by_label("Your name").fill(typed)
        guest.pick_from(*found)
    guest.pick("Åse Holm")
    organiser.sees(lambda: is_here(organiser, "Åse Holm"))


@pytest.mark.parametrize(("typed", "seated_as"), [("  åse HOLM", "Åse Holm"), ("Cy", "Cy")])
def test_a_typed_name_and_enter_still_joins(evening, typed, seated_as):
    organiser = set_up(evening, "Åse Holm", "Bo")
    evening.guest(typed)
    organiser.sees(lambda: is_here(organiser, seated_as))


def test_someone_else_with_a_name_like_a_listed_one(evening):
    organiser = set_up(evening, "Joe")
    guest = evening.phone()
    guest.type_name("Jo")
    guest.press("Not on the list? Join as Jo")
    assert (is_here(organiser, "Jo"), is_here(organiser, "Joe")) == (True, False)


def test_a_wrong_name_is_given_back_by_the_guest_or_by_the_organiser(evening):
    organiser = set_up(evening, "Bo", "Cy")
    guest = evening.phone().pick("Bo")
    guest.press("Not you?")
    guest.pick_from("Bo", "Cy")
    guest.pick("Cy")
    organiser.ask(FreeSeat(organiser.seat_of("Cy").player))
    guest.shows("You are no longer checked in as Cy.")
    guest.pick_from("Bo", "Cy")


def test_a_phone_that_was_let_in_is_offered_its_name_and_let_in_next_time(evening):
    organiser = set_up(evening, "Bo", "Cy", approval=True)
    guest = evening.phone().pick("Cy")
    guest.shows("You can race once the organiser has said yes.")
    organiser.ask(Enter(("Cy",)))
    guest.shows("You are checked in")
    rival = evening.friend("Bo")
    organiser.ask(Enter(("Bo",)))
    organiser.start()
    rival.win()
    guest.at_the_table()
    guest.press("Menu", "Give up", "Give up")
    organiser.ask(Direct("close"))
    guest.shows("The room has closed.")

    organiser = set_up(evening, "Bo", "Cy", approval=True)
    guest.open(evening.link()).pick_from("Cy", "Bo")
    guest.pick("Cy").shows("You are checked in")
    evening.phone().pick("Bo").shows("You can race once the organiser has said yes.")


def test_one_phone_serves_a_player_in_each_heat(evening):
    organiser = set_up(evening, "Bo", "Cy", "Di", "Eva", in_turns=True, heat_size=2, rounds=1)
    phone, names, losers = evening.phone(), organiser.tournament.names, set()
    for turn in (1, 2):
        organiser.sees(lambda turn=turn: organiser.tournament.next.turn == turn)
        on_the_phone, other = (names[player] for player in organiser.tournament.next.players)
        phone.pick(on_the_phone).shows("It is your turn")
        rival = evening.friend(other)
        organiser.start()
        rival.win()
        phone.at_the_table()
        phone.press("Menu", "Give up", "Give up")
        if turn == 1:
            phone.press("Pass this device on")
        losers.add(on_the_phone)
    organiser.sees(lambda: organiser.tournament.status == "finished")
    assert {row.name for row in organiser.tournament.standings if row.total == 2} == losers


def test_a_wrong_name_that_was_typed_in_turns_is_gone(evening):
    organiser = set_up(evening, "Bo", "Hanne", in_turns=True)
    guest = evening.guest("Hanna")
    guest.press("Not you?")
    guest.pick_from("Bo", "Hanne")
    organiser.sees(lambda: sorted(organiser.tournament.names.values()) == ["Bo", "Hanne"])


@pytest.mark.parametrize("listed", [("Bo",), ()])
def test_typing_finds_a_member_who_is_not_on_the_list(evening, listed):
    organiser = evening.club_night()
    organiser.ask(Enter(listed))
    evening.ask_the_club(AddMembers(("Lisbeth Holm",)), "club")
    guest = evening.phone()
    guest.type_name("Lis")
    guest.pick_from("Lisbeth Holm")
    guest.pick("Lisbeth Holm")
    organiser.sees(lambda: is_here(organiser, "Lisbeth Holm"))


def test_a_members_own_link_checks_a_new_phone_in_with_one_tap(evening):
    organiser = set_up(evening, "Bo", approval=True)
    evening.ask_the_club(AddMembers((MARKUP,)), "club")
    link = evening.ask_the_club(AskOwnLink(1), "own_link")["link"]
    phone = evening.phone(evening.link().removesuffix(f"/{evening.code}/play") + link)
    phone.shows("Club night")
    phone.press("Check in")
    phone.shows("You are checked in")
    assert is_here(organiser, MARKUP)
    phone.press("Back to the club", "Back to the tournament")
    phone.shows("You are checked in")
    phone.press("Back to the club", "Invite")
    phone.shows("The link works only while Eight Off is open on the organiser's computer.")


def test_one_who_waits_in_a_racers_seat_gets_the_cards_only_with_the_yes(evening):
    organiser = set_up(evening, "Bo", "Cy", approval=True)
    for name in ("Bo", "Cy"):
        racer = evening.friend(name)
        organiser.ask(Enter((name,)))
    organiser.start()
    racer.sees(lambda: racer.game)
    organiser.ask(FreeSeat(racer.player))
    guest = evening.phone().pick("Cy")
    guest.shows("You can race once the organiser has said yes.")
    assert guest.page.locator(".card").count() == 0
    organiser.ask(Enter(("Cy",)))
    guest.at_the_table()
