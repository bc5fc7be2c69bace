"""Steps that scenarios of several subjects take."""

from eightoff.shared.i18n.language import language
from eightoff.shared.protocol.messages import SetPlan
from eightoff.shared.tournament.values import Plan


def gather(world, *names, **plan):
    organiser = world.join("Organiser", tournament=True)
    organiser.ask(SetPlan(Plan(**plan)))
    return organiser, *(world.join(name, organiser.code) for name in names)


def race(world, organiser, *in_order):
    world.start(organiser)
    for player in in_order:
        player.win()


def standings(session):
    return [(row.name, row.place) for row in session.tournament.standings]


def last_refusal(session):
    return session.refusals.pop().code


def refusal(player, request):
    player.refusals.clear()
    player.ask(request)
    return player.refusals.pop().code if player.refusals else None


def outage(world, players, seconds, meanwhile=lambda: None):
    world.crash()
    world.wait(seconds / 2)
    meanwhile()
    world.wait(seconds / 2)
    world.restart()
    for player in players:
        player.connect()
    world.wait()


def said(*phrases):
    return " · ".join(map(language("en").say, phrases))
