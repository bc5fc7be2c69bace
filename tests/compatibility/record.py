"""Keeps a sample of everything that this version stores, says and promises.

python -m tests.compatibility.record VERSION  makes `tests/data/versions/VERSION`. Do so when a
release changes a format, and never touch the samples of an earlier one.
"""

import json
import shutil
import sys
import tempfile
from datetime import date
from pathlib import Path

from eightoff.client.bots.rivals import ghosts
from eightoff.client.network.invites import Invite
from eightoff.client.play.results import Par
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.tickets import Ticket
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game, parse_action
from eightoff.shared.engine.rules import Rules
from eightoff.shared.formats import exports
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.wire import REPORTS, REQUESTS
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.tournament.values import Correction, Plan
from tests.compatibility import surface
from tests.compatibility.exchange import Tap, message_of
from tests.recordings import RACE, winning
from tests.scenarios.world import World
from tests.support import DATA

TOKENS = {name: f"the sample token of {name}" for name in ("Ann", "Bo", "Org", "Åse", "Emil")}


def friends(world):
    """Left in the middle of their second race."""
    ann = world.join("Ann", token=TOKENS["Ann"])
    bo = world.join("Bo", ann.code, token=TOKENS["Bo"])
    cy, di = (world.join(name, ann.code) for name in ("Cy", "Di"))
    world.join("ann", ann.code)
    cy.ask(messages.SetWatcher())
    bo.ask(messages.Ready())
    bo.ask(messages.Say("Held og lykke!"))
    ann.ask(messages.Remove(di.player))
    ann.ask(messages.Configure(deal=617, time_limit=600))
    ann.ask(messages.SetHandicap(bo.player, Handicap(7, 2)))
    world.start(ann)
    cy.watch([ann.player])
    ann.play("4S-e", "undo", "redo")
    ann.ask(messages.Act(1, 4, "KS-up"))
    world.wait(2)
    bo.win()
    bo.ask(messages.Fetch(1))
    ann.ask(messages.EndRace(1))
    cy.ask(messages.Leave())
    for player in (ann, bo):
        player.ask(messages.Rematch(1))
    world.wait(6)
    bo.link.cut()
    bo.play("3D-e", "2C-f AC-up")
    bo.connect()
    world.wait()


def club(world):
    """Left after its first round, whose result has been corrected."""
    organiser = world.join("Org", token=TOKENS["Org"], tournament=True)
    organiser.ask(messages.SetPlan(Plan("Juleturnering", rounds=3)))
    organiser.ask(messages.Enter(("Åse", "Emil", "Freja")))
    players = [world.join(name, organiser.code, token=TOKENS[name]) for name in ("Åse", "Emil")]
    world.start(organiser)
    for player in players:
        player.win()
    organiser.ask(messages.Correct(Correction("withdraw", players[0].player)))
    organiser.ask(messages.Uncorrect(0))
    organiser.ask(messages.Correct(Correction("place", players[1].player, race=1, place=1)))
    organiser.ask(messages.FreeSeat(players[0].player))
    organiser.ask(messages.Announce("Kaffe"))
    organiser.ask(messages.Direct("pause"))
    return organiser.tournament


def player(home):
    profile = Profile(home)
    profile.prefer(name="Åse", language="da", table="light", rules=Rules(7), level="strong")
    won = Solitaire(Game.begin(deal(1)), 1)
    for move in winning(deal(1)):
        won.seconds += 2
        won.act(parse_action(move))
    profile.close_game(won, date(2026, 12, 25))
    profile.history.keep_par(1, won.game.start.rules, Par(80))
    profile.note_help(617)
    racing = Solitaire(Game.begin(deal(1)), 1, seconds=42, rivals=ghosts(RACE))
    for action in ("3D-e", "2C-f AC-up", "undo"):
        racing.act(parse_action(action))
    profile.save(racing)
    invite = Invite("club.example", 8808, "KMQRW")
    profile.tickets.hold(ticket := Ticket(invite, "Åse", TOKENS["Åse"], [invite], tournament=True))
    profile.tickets.release(ticket)
    profile.database.close()


def record(folder):
    world = World()
    world.hub, world.store = Tap(), Store(folder / "server")
    friends(world)
    (folder / "results.json").write_bytes(exports.as_json(club(world)))
    world.store.commit(clock=world.now)
    world.store.close()
    lines = world.hub.lines
    assert {message_of(line)["type"] for line in lines if "frame" in line} == {*REQUESTS, *REPORTS}
    (folder / "exchange.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    player(folder / "home")
    promised = {"python": surface.python_api(), "flags": surface.flags()}
    (folder / "surface.json").write_text(json.dumps(promised, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(scratch))
        shutil.copytree(
            scratch, DATA / "versions" / sys.argv[1], ignore=shutil.ignore_patterns("*lock")
        )
