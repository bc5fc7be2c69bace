"""Steps that the tests of several screens take in a window."""

from eightoff.client.ui.screens.tournament.latecomers import enter_list
from eightoff.shared.protocol.messages import Configure, SetPlan, Start
from eightoff.shared.tournament.values import Plan
from tests.recordings import neat_win


def win(ui, seconds_a_move=0.25):
    for move in neat_win(ui.table.position):
        ui.table.play(move)
        ui.world.wait(seconds_a_move)
        ui.shell.now = ui.world.now
    ui.wait(5)


def race_as_guest(ui):
    bo = ui.world.join("Bo")
    ui.join(bo.code)
    bo.ask(Configure(deal=1))
    bo.ask(Start())
    ui.wait(4)
    return ui.go.visit.session, bo


def at_the_desk(ui, *names, **plan):
    ui.have_own_server()
    organiser = ui.host_for_the_club()
    organiser.ask(SetPlan(Plan("Fredag", **plan)))
    enter_list(ui.shell, ui.go.visit, names)
    ui.wait()
    return organiser
