"""The tour of a club: two evenings at the desk, the club's own screen, and a player's evening."""

import pygame

from eightoff.client.ui.screens.tournament.latecomers import enter_list
from eightoff.shared.protocol.messages import Direct, Enter
from tests.client.steps import at_the_desk
from tests.recordings import neat_win
from tests.scenarios.steps import gather

NAMES = ["Bo", "Søren", "Åse Holm", "Cy", "Didde", "Emil", "Freja"]
LONG = "Anne-Marie Vestergaard Christiansen "


TWENTY = [
    f"{first} {last}"
    for first in ("Kirsten", "Bent", "Inge-Lise", "Jørgen", "Åse")
    for last in ("Vestergaard", "Holm", "Christiansen", "Møller")
]


def twenty(ui, **plan):
    """A whole club's first round, from the check-in to its members."""
    organiser = at_the_desk(ui, *TWENTY, **plan)
    players = [ui.world.join(name, organiser.code) for name in TWENTY[:-1]]
    players[3].link.cut()
    ui.wait()
    yield "twenty at check-in"
    ui.push("start", "yes")
    ui.wait(4)
    for player in players[4:12]:
        player.win()
    ui.wait()
    yield "twenty in a round"
    ui.push("end", "yes")
    ui.wait()
    ui.choose("list", "people")
    yield "twenty in the standings"
    ui.choose("list", "round")
    if ui.control("void") is None:  # the next round's draw is shown
        ui.push("earlier")
    yield "twenty in the results"
    ui.push("organise", "finish")
    ui.wait()
    ui.push("season")
    ui.keys("return")
    ui.wait()
    ui.push("close room", "yes")
    ui.wait(1)
    ui.choose("tab", "members")
    ui.push("add members")
    pygame.scrap.put_text("\n".join(TWENTY))
    ui.push("paste", "add")
    ui.wait()
    yield "twenty members"


def knockout(ui):
    world = ui.world
    ui.have_own_server()
    ui.push("new club", "restore")
    ui.wait()
    ui.keys("escape")
    yield "club at first"
    ann = ui.host_for_the_club()
    yield "desk at first"
    ui.push("plan")
    ui.type("Juleturnering")
    ui.keys("tab right")
    yield "tournament plan"
    ui.choose("tab", "races")
    yield "tournament races"
    ui.choose("tab", "entry")
    yield "tournament entry"
    ui.push("save")
    ui.wait()
    pygame.scrap.put_text("Navn\n" + "\n".join(NAMES))
    ui.push("add first", "paste")
    yield "tournament entrants"
    ui.push("add")
    ui.wait()
    ui.push("entrants")
    yield "typing entrants"
    ui.push("cancel", "play")
    yield "the organiser's own name"
    ui.push("new")
    players = [world.join(name, ann.code) for name in NAMES[:-1]]
    players[4].link.cut()
    ui.wait()
    yield "desk at check-in"
    players[4].connect()
    ui.wait()
    ui.push("start")
    yield "tournament without some"
    ui.push("yes")
    ui.wait(4)
    ui.keys("escape")
    ui.push("desk")
    yield "desk while playing"
    ui.push("cards")
    ann.win()
    players[0].win()
    players[1].act(neat_win(ann.game.start)[:1])
    ui.wait(5)
    yield "desk in a round"
    ui.push("end")
    ui.wait()
    yield "ending a round"
    ui.keys("escape")
    for player in players[1:]:
        player.win()
    ui.push("organise", "announce")
    ui.type("Kaffe og kage i pausen")
    ui.keys("return")
    ui.wait()
    ui.push("organise")
    yield "desk menu"
    ui.push("dismiss", "earlier", f"result {players[3].player}")
    yield "tournament correction"
    ui.push("place 1")
    ui.wait()
    yield "desk in a break"
    ui.choose("list", "people")
    ui.push(f"entrant {ann.tournament.standings[0].player}")
    yield "entrant menu"
    ui.push("merge")
    yield "merging"
    ui.push("close", f"entrant {players[2].player}", "other")
    ui.type("Carl")
    yield "who played"
    ui.push("close")
    late = world.join("Gustav", ann.code)
    ui.wait()
    yield "desk with a latecomer"
    ui.push("latecomer")
    ui.wait()
    yield "tournament new draw"
    ui.push("cancel")
    late.leave()
    ui.wait()
    ui.push("start")
    if ui.control("yes"):
        ui.push("yes")
    ui.wait(4)
    for player in (ann, *players):
        world.wait(20)
        if player.can_play:
            player.win()
    ui.wait(5)
    yield "desk afterwards"
    ui.push("season")
    ui.type("Vinter 2027")
    ui.keys("return")
    ui.wait()
    ui.push("send")
    yield "sending the standings"
    ui.push("close")
    ui.push("organise", "corrections", "undo 0")
    ui.wait()
    yield "tournament asks first"
    ui.push("cancel", "export")
    ui.wait(1)
    yield "tournament export"
    for player in players:
        player.leave()


def next_week(ui):
    """The same people in a series, in turns, with classes and handicaps."""
    world = ui.world
    world.today = "2027-01-01"
    ui.go.menu()
    ui.wait()
    ann = ui.host_for_the_club()
    yield "desk next week"
    ui.push("repeat")
    ui.wait()
    enter_list(ui.shell, ui.go.visit, ["Aase"])
    ui.wait()
    yield "a name like a member's"
    ui.push(next(control.id for control in ui.shell.controls if control.id.startswith("same")))
    ui.wait()
    ui.push("entrant 3", "rename")
    ui.type("Carl")
    ui.keys("return")
    yield "the same person or another"
    ui.keys("escape")
    ui.push("plan")
    ui.type("Nytårsturnering")
    ui.choose("format", "series-final")
    ui.choose("turns", True)
    ui.choose("rounds", 1)
    yield "tournament plan in turns"
    ui.choose("tab", "entry")
    ui.choose("approval", True)
    ui.choose("guests", True)
    yield "tournament entry in turns"
    ui.push("save")
    ui.wait()
    ui.push("entrant 2", "class", "new")
    ui.type("Begyndere")
    ui.keys("return")
    ui.wait()
    ui.push("organise", "handicaps", "suggest")
    yield "suggested handicaps"
    ui.push("use" if ui.control("use") else "close")
    guests = [world.join(LONG + ending, ann.code) for ending in ("sr.", "jr.")]
    ui.wait()
    yield "desk with two at the door"
    for guest in guests:
        ui.push(f"let in {guest.player}")
        ui.wait()
    yield "desk in turns"
    ui.push("organise", "close room", "yes")
    ui.wait()


def club(ui):
    ui.wait()
    yield "club tournaments"
    ui.push("evening 1")
    yield "club tournament menu"
    ui.push("dismiss")
    ui.choose("tab", "seasons")
    yield "club season"
    ui.push("change")
    yield "club season settings"
    ui.push("cancel")
    ui.choose("tab", "members")
    yield "club members"
    ui.push("member 1", "own link")
    ui.wait()
    yield "a member's own link"
    ui.push("forget", "yes")
    ui.wait()
    yield "a link that is new"
    ui.push("close")
    ui.push("member 1", "remove")
    yield "removing a member"
    ui.push("cancel")
    ui.choose("tab", "evenings")
    ui.push("evening 1", "open")
    ui.wait(1)
    yield "an earlier tournament"
    ui.go.menu()
    ui.wait()


def player(ui):
    """On a computer that is passed on."""
    (organiser,) = gather(ui.world, title="Fredag", in_turns=True, heat_size=2, approval=True)
    organiser.ask(Enter((*NAMES[2:], "Bo")))  # the first heat is the last's
    ui.join(organiser.code)
    yield "check-in"
    ui.push("pick Bo")
    ui.wait()
    yield "waiting to be let in"
    organiser.ask(Enter(("Bo",)))
    ui.wait()
    yield "one's turn"
    ui.push("warm up")
    ui.wait(1)
    yield "warm-up before a round"
    ui.world.start(organiser)
    ui.wait()
    ui.go.visit.session.win()
    ui.wait(5)
    yield "after one's turn"
    ui.push("pass on")
    ui.wait(1)
    yield "the next player"
    organiser.ask(Direct("close"))
