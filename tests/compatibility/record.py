"""Keeps a sample of everything that this version stores, says and promises.

python -m tests.compatibility.record VERSION  makes `tests/data/versions/VERSION`. Do so when a
release changes a format, and never touch the samples of an earlier one.
"""

import json
import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from eightoff.client.bots.opponents import ghosts
from eightoff.client.moving.player_file import save_player_file
from eightoff.client.network.invites import Invite
from eightoff.client.play.check_in import CheckInLookup
from eightoff.client.play.results import Par
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.tickets import Ticket
from eightoff.server.runtime.admin.club_backups import back_up_club
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.coaching.puzzles import Puzzle
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game, parse_action
from eightoff.shared.engine.rules import Rules
from eightoff.shared.formats import exports
from eightoff.shared.formats.challenges import format_challenge
from eightoff.shared.formats.club import exports as club_exports
from eightoff.shared.formats.club.results import ClubResults
from eightoff.shared.protocol import club_messages, messages
from eightoff.shared.protocol.wire import REPORTS, REQUESTS
from eightoff.shared.race.challenge import answer_from
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.race.recording import recording_of
from eightoff.shared.tournament.values import Correction, Plan
from tests.compatibility import surface
from tests.compatibility.exchange import Tap, message_of
from tests.recordings import RACE, challenge_on, run, winning
from tests.scenarios.club import OWNER_KEY, ClubWorld, Secretary
from tests.scenarios.members.family import Family, step
from tests.scenarios.world import Caller, World
from tests.support import DATA

TOKENS = {name: f"the sample token of {name}" for name in ("Ann", "Bo", "Org", "Åse", "Emil")}
NOT_THE_HUBS = {"beat", *(tag for tag in (*REQUESTS, *REPORTS) if "backup" in tag)}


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


def tournament(world):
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


def club(world):
    """A season of two closed evenings, the first of them corrected; and half a match."""
    secretary = world.secretary
    secretary.ask(club_messages.AddMembers(("Åse", "Emil", "Emil H", "Gone")))
    secretary.ask(club_messages.EditMember(secretary.member("Åse").id, "Åse", "Senior"))
    double, emil = secretary.member("Emil H"), secretary.member("Emil")
    secretary.ask(club_messages.MergeMembers(double.id, into=emil.id))
    secretary.ask(club_messages.RemoveMember(secretary.member("Gone").id))
    first = world.evening(["Åse", "Emil", "Freja"], season="Vinter")

    organiser = world.set_up("Åse", "Emil", "Freja", season="Vinter", format="knockout")
    Caller(world, CheckInLookup("Åse"), organiser.code)
    players = [world.join(name, organiser.code) for name in ("Emil", "Åse", "Freja", "Ib")]
    organiser.ask(messages.PreviewEntry(("Jens",)))
    organiser.ask(messages.SetEntrant(players[3].player, guest=True))
    organiser.ask(messages.SetDelays(((players[2].player, 5),)))
    world.play_round(organiser, players)
    organiser.ask(messages.Direct("close"))

    organiser = secretary.reopen(first)
    winner = organiser.tournament.standings[0].player
    organiser.ask(messages.Correct(Correction("place", winner, race=1, place=3)))
    organiser.ask(messages.Direct("close"))
    secretary.ask(club_messages.SetSeason("Vinter", "Vinter", best=2))
    secretary.ask(club_messages.RenewLink())

    ann = world.join("Ann", token=TOKENS["Ann"], owner_key=OWNER_KEY)
    bo = world.join("Bo", ann.code, token=TOKENS["Bo"])
    ann.ask(messages.SetMatch(2))
    world.play_round(ann, [bo, ann])
    mistake = world.set_up("Aase", "Olga Holm")
    mistake.ask(messages.PlayAs("Olga Holm"))
    (asked,) = secretary.club.questions
    secretary.answer(asked.name, same_person=True)
    secretary.ask(club_messages.UnmergeMember(asked.member))
    secretary.ask(club_messages.ForgetDevices(asked.other))
    secretary.ask(club_messages.AskOwnLink(asked.other))
    secretary.ask(club_messages.DeleteEvening(secretary.evening_in(mistake.code).number))
    ann.ask(messages.OpenUp(OWNER_KEY, "address", "https://club.example"))


def family(world):
    """A live race, and a day on which one has played and another is three moves in."""
    holms = Family(world)
    aase, bo, cy = holms.members("Åse", "Bo", "Cy")
    holms.device("a tablet").say("Aase")
    host, guest = aase.race_live(), bo.race_live()
    guest.ask(messages.AskWarmUp())
    world.start(host)
    step(guest, 3)
    host.win()
    host.ask(messages.PreviewEnd(1))
    host.ask(messages.EndRace(1))
    guest.ask(messages.AskLesson(1))
    aase.win(5)
    cy.win(9)
    organiser = holms.organiser()
    organiser.ask(club_messages.StrikeAttempt(cy.you.member, world.today))
    organiser.ask(club_messages.SetClub("The Holms", "Europe/Copenhagen"))
    aase.look_up()
    attempt = bo.begin()
    world.wait(20)
    step(attempt, 3)

    other = Family(world, name="A mistake").organiser()
    other.ask(club_messages.RenewLink(organiser=True))
    other.ask(club_messages.DeleteClub())
    return holms.key


def season_of(world):
    return club_exports.as_json(
        ClubResults(world.hub.clubs.own.ledger()).season("Vinter"), world.today
    )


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
    profile.prefer(large_text=True, lessons_done=frozenset({"building"}))
    profile.puzzles.add([Puzzle(format_board(deal(2)), deal=2)])
    profile.challenges.made(challenge := challenge_on(1, "Åse"))
    theirs = run("Bo", deal(1), winning(deal(1))[:9])
    answer = answer_from(recording_of(deal(1), 1, [theirs, challenge.challenger]), 1)
    profile.challenges.received(answer)
    (home.parent / "answer.txt").write_text(format_challenge(answer), "utf-8")
    profile.challenges.opened(challenge_on(2, "Søren"))
    profile.race_counts.note("a race", replace(RACE, race=1, owner=0), "friendly")
    profile.clubs.keep(KnownClub("club.example:8808", "a key", name="The Holms", member=1))
    profile.database.close()


@contextmanager
def recorded(folder, world, hub):
    """Leaves the world's database, and all that was said in it, in the folder."""
    world.hub, world.store = hub, Store(folder / "server")
    world.links.clear()
    yield world
    world.store.commit(clock=world.now)
    world.store.close()
    lines = (json.dumps(line) + "\n" for line in world.hub.lines)
    (folder / "exchange.jsonl").write_text("".join(lines))


def record(folder):
    with recorded(folder, World(), Tap()) as public:
        friends(public)
        (folder / "results.json").write_bytes(exports.as_json(tournament(public)))
    with recorded(folder / "club", ClubWorld(), Tap(OWNER_KEY)) as personal:
        personal.secretary = Secretary(personal)
        club(personal)
        (folder / "club" / "results.json").write_bytes(season_of(personal))
    with recorded(folder / "family", World(), Tap(dice=Random(0))) as shared:
        (folder / "family" / "key.txt").write_text(family(shared))
    lines = public.hub.lines + personal.hub.lines + shared.hub.lines
    said = {message_of(line)["type"] for line in lines if "frame" in line}
    assert not (missing := {*REQUESTS, *REPORTS} - said - NOT_THE_HUBS), missing
    player(folder / "home")
    with patch.dict(os.environ, EIGHTOFF_HOME=str(folder / "home")):
        save_player_file(folder / "player.eightoff")
    back_up_club(folder / "family" / "server", "The Holms", folder / "family" / "backup.sqlite3")
    promised = {"python": surface.python_api(), "flags": surface.flags()}
    (folder / "surface.json").write_text(json.dumps(promised, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(scratch))
        shutil.copytree(
            scratch, DATA / "versions" / sys.argv[1], ignore=shutil.ignore_patterns("*lock")
        )
