"""The window's side of checking in, coming late and being found."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from eightoff.client.network.invites import Invite
from eightoff.client.ui.screens.tournament.latecomers import enter_list
from eightoff.shared.protocol.messages import Configure, SetPlan, Start
from eightoff.shared.tournament.values import Plan
from tests.scenarios.steps import race


def organise(ui, *names, **plan):
    ui.host(tournament=True)
    organiser = ui.go.visit.session
    organiser.ask(SetPlan(Plan(**plan)))
    return organiser, *(ui.world.join(name, organiser.code) for name in names)


@pytest.fixture
def before_the_final(ui):
    organiser, *players = organise(ui, *"ABCD", format="knockout", heat_size=2)
    race(ui.world, organiser, *players)
    ui.world.join("Late", organiser.code)
    ui.wait()
    return organiser


@pytest.mark.parametrize("answer", ["yes", "cancel"])
def test_a_latecomer_is_let_in_only_by_a_yes(ui, before_the_final, answer):
    ui.push("latecomer")
    ui.wait()
    assert ("Go on without racing" in ui.text, before_the_final.tournament.next.kind) == (
        True,
        "final",
    )
    ui.push(answer)
    ui.wait()
    assert ("Late" in before_the_final.tournament.names.values()) == (answer == "yes")


def test_a_draw_that_is_out_of_date_cannot_be_agreed_to(ui, before_the_final):
    enter_list(ui.shell, ui.go.visit, ["Someone"])
    ui.wait()
    assert ui.control("yes")
    before_the_final.ask(Start())
    ui.wait()
    assert ui.control("yes") is None


def test_more_time_is_offered_only_while_there_is_a_deadline(ui):
    organiser, bo, _ = organise(ui, "Bo", "Cy")
    organiser.ask(Configure(time_limit=0))
    ui.world.start(organiser)
    ui.wait()
    assert ui.control("extend") is None
    bo.win()
    ui.wait()
    deadline = bo.race.ends_at_ms
    ui.push("extend")
    ui.wait()
    assert bo.race.ends_at_ms == deadline + 120_000


@pytest.mark.parametrize("tournament", [False, True])
def test_the_host_picks_the_address_of_the_invite(ui, tournament):
    ui.host(tournament=tournament)
    visit, addresses = ui.go.visit, [Invite(host, 8808, "") for host in ("10.8.0.2", "192.168.1.5")]
    visit.ticket = replace(visit.ticket, shared_as=addresses)
    ui.wait()
    ui.push("invite", "address", "address 1")
    assert f"192.168.1.5:8808/{visit.session.code}" in ui.text
    restarted = visit.ticket.moved_to(SimpleNamespace(nearby=addresses[0], addresses=addresses))
    assert restarted.shared_as == addresses[::-1]
