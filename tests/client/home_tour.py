"""The tour of a family's club: starting one, joining one, and some days of its daily race."""

from tests.client.family import Relatives, begin_the_daily_race, paste
from tests.client.steps import win
from tests.recordings import neat_win
from tests.scenarios.club import OWNER_KEY


def family(ui):
    ui.go.menu()
    ui.wait()
    ui.push("new club")
    ui.choose_a_place(elsewhere=False)
    ui.push("name")
    ui.type("Familien Vestergaard")
    yield "starting a club"
    ui.push("go")
    ui.wait(1)
    yield "a new club"
    ui.push("invite")
    yield "the club's link"
    ui.push("close", "more")
    yield "the organiser's options"
    ui.push("organiser link")
    yield "the organiser's link"
    ui.push("close", "tournament")
    yield "a club's tournament"
    ui.push("cancel", "more", "delete")
    yield "deleting a club"
    ui.push("yes")
    ui.wait()
    yield "a deleted club"
    ui.push("back")
    yield from _as_a_member(ui)


def _as_a_member(ui):
    ui.world.make_personal("")
    holms = Relatives(
        ui.world, "Anna Holm", "Bedstefar", "Bo", "Didde", "Åse", called="Familien Holm"
    )
    for day, order in (
        ("2027-01-31", "Bo Åse"),
        ("2027-02-01", "Åse Bo"),
        ("2027-02-02", "Bo Åse"),
    ):
        holms.turn_to(day)
        for place, name in enumerate(order.split()):
            holms.plays(name, 1.5 + place)
        if day.endswith("01"):
            holms.plays("Anna Holm", moves=30)
    holms.plays("Bedstefar", 2, moves=20)
    paste(ui, holms.link)
    ui.type("Anna")
    yield "saying who"
    ui.keys("return")
    ui.wait()
    yield "are you a member"
    ui.push("yes")
    ui.wait()
    yield "a club's day"
    session = begin_the_daily_race(ui)
    for move in neat_win(session.game.position)[:25]:
        ui.table.play(move)
        ui.wait(1.5, frame=1.5)
    yield "the daily race"
    ui.push("give up")
    yield "giving the daily race up"
    ui.push("cancel", "menu", "leave", "yes")
    ui.wait()
    yield "a club's day under way"
    ui.push("back")
    yield "menu with clubs"
    ui.push("rejoin")
    ui.wait(1)
    win(ui, 1)
    yield "after the daily race"
    ui.push("review")
    ui.wait(2)
    yield "review of the daily race"
    ui.push("back", "leave")
    holms.homes["Bo"].race_live()
    ui.wait(1)
    yield "a club's day afterwards"
    ui.push("yesterday")
    yield "a club's yesterday"
    ui.push("close", "more", "own link")
    yield "one's own link"
    ui.push("close")
    ui.choose("tab", "month")
    ui.wait()
    yield "a club's month"
    ui.push(f"line {holms.homes['Bo'].you.member}")
    ui.wait()
    yield "head to head"
    ui.go.menu()
    ui.world.make_personal(OWNER_KEY)
    ui.wait()
