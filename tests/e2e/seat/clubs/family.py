"""A club that is started from the front page, and its members on their phones."""

from eightoff.shared.solver.solving import solve

NAME = "The Holms <b>"
# Exactly a day apart, so a club that moves from the first to the second is in its next day.
TODAY_IN, TOMORROW_IN = "Pacific/Honolulu", "Pacific/Kiritimati"


def start_club(evening, name=NAME, link=None, **options):
    """Gives the organiser's phone, at the home, whose address is the members' link."""
    evening.server = evening.server or evening.processes.server()
    organiser = evening.phone(link or evening.front_page(), timezone_id=TODAY_IN, **options)
    organiser.press("Start a club")
    organiser.type_name(name)
    organiser.waits_for_page("/home")
    organiser.shows("Send this link to the members")
    return organiser


def joined(phone, name):
    phone.type_name(name)
    phone.waits_for(f'header button[aria-label^="{name}"]')
    return phone


def member(evening, link, name, **options):
    return joined(evening.phone(link, **options), name)


def start_daily(phone):
    """Gives the opening, which only the table tells, and a win from it."""
    phone.press("Play today's race")
    phone.at_the_table()
    opening = phone.opening()
    return opening, solve(opening).moves


def give_up(phone):
    phone.press("Menu", "Give up", "Give up")
    phone.shows("Share the result")


def back_home(phone):
    phone.press("Back to the club")
    phone.waits_for("main.home")


def shown_link(phone):
    """In the dialog that is open."""
    phone.waits_for("dialog[open] .link")
    return phone.page.locator("dialog[open] .link").text_content()


def go_on_to_tomorrow(organiser):
    organiser.press("Run the club", "Name and time zone")
    organiser.page.select_option("#zone", TOMORROW_IN)
    organiser.press("Save")
    organiser.shows("Saved.")
    back_home(organiser)
