"""Every request of the protocol."""

import os
import zlib
from contextlib import closing

from msgspec.structs import replace

from eightoff.server.runtime.admin import uploads
from eightoff.server.runtime.admin.copying import as_database, copy_of
from eightoff.server.runtime.storage.reading import reading
from eightoff.shared.protocol import club_messages as club
from eightoff.shared.protocol import home_messages as home
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.wire import REQUESTS
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.tournament.values import Correction, Plan
from tests.bench.clubs import key_of, organiser_key_of
from tests.bench.tenfold import samples
from tests.bench.tenfold.samples import DEAL
from tests.bench.tenfold.timed_world import Client, TimedWorld, hello, new_token
from tests.scenarios.club import OWNER_KEY
from tests.scenarios.large import fill_in_results


def friendly(world, scale):
    """A room of eight."""
    host = world.seat("Host")
    code, moves = host.heard(messages.Welcome).code, samples.race(1).players[0].actions
    racers = [host, *(world.seat(name, code) for name in samples.names(scale)[: 8 * scale - 1])]
    world.time(host, messages.Say("Good luck!"))
    world.time(Client(world), hello("Bo"), "for a new room")
    watcher = world.time(Client(world, code), hello("Late"))
    world.time(watcher, messages.SetWatcher())
    for request in (
        messages.Ready(),
        messages.AskWarmUp(),
        messages.Configure(deal=DEAL),
        messages.SetHandicap(2, Handicap(delay=1)),
        messages.SetDelays(tuple((player, 0) for player in range(1, len(racers) + 1))),
        messages.SetMatch(3),
        messages.OpenUp(OWNER_KEY, "home"),
        messages.Start(),
    ):
        world.time(host, request)
    with world.timing("the countdown's end"):
        world.wait(messages.COUNTDOWN_SECONDS)
    world.time(watcher, messages.Watch(1, tuple(range(1, 9))))
    for seq, (_, action) in enumerate(moves[:30], 1):
        for racer in racers[1:]:
            racer.ask(messages.Act(1, seq, action), wait=0.001)
        world.time(host, messages.Act(1, seq, action))
    for request in (
        messages.PreviewEnd(1),
        messages.EndRace(1),
        messages.Fetch(1),
        messages.AskLesson(1),
        messages.Rematch(1),
        messages.Remove(2),
        messages.Leave(),
    ):
        world.time(host, request)


def evening(world, scale):
    """A club's series of 20, who are all there, with five rounds played and one to go."""
    names = samples.names(scale)
    organiser = world.seat("Olga", tournament=True, owner_key=OWNER_KEY)
    code = organiser.heard(messages.Welcome).code
    world.time(organiser, messages.SetPlan(Plan(rounds=6)))
    for start in range(0, len(names), 100):
        world.time(organiser, messages.Enter(tuple(names[start : start + 100])))
    for name in names[1:]:
        world.seat(name, code, device=name)
    world.time(Client(world, code), messages.CheckInQuery(typed=names[0][:3]))
    world.time(Client(world, code), hello(names[0]), "at check-in")
    fill_in_results(world, world.hub.rooms[code], rounds=5)
    world.wait()
    return organiser, code


def tournament(world, scale):
    organiser, code = evening(world, scale)
    passer_by = world.time(Client(world, code), hello("Passer-by"), "of a walk-in")
    world.time(passer_by, messages.Leave(), "of a walk-in")
    for request in (
        messages.PreviewEntry(("Latecomer",)),
        messages.Correct(Correction("place", 5, race=1, place=1)),
        messages.Uncorrect(0),
        messages.SetEntrant(5, "Juniors"),
        messages.FreeSeat(5),
        messages.Announce("Coffee"),
        messages.PlayAs("Olga"),
    ):
        world.time(organiser, request)
    world.time(organiser, messages.Start(), "of a round")
    world.wait(messages.COUNTDOWN_SECONDS)
    world.time(organiser, messages.EndRace(1), "of a round")
    world.time(organiser, messages.Direct("close"))


def season(world, scale):
    organiser = world.time(Client(world), club.OpenClub(OWNER_KEY))
    world.time(organiser, club.AddMembers(("Anna Holm",)))
    own = world.hub.clubs.own
    anna = own.roll.named("Anna Holm")
    own.ask(anna, own.roll.get(6))
    for request in (
        club.Answer(anna.id, 6, same_person=False),
        club.EditMember(1, "Bo Berg"),
        club.MergeMembers(anna.id, 3),
        club.UnmergeMember(anna.id),
        club.AskOwnLink(1),
        club.ForgetDevices(1),
        club.RemoveMember(4),
        club.SetSeason("Winter", "Winter", best=5),
        club.CountEvening(1, "Spring"),
        club.OpenEvening(2, "Olga", new_token()),
        club.DeleteEvening(3),
        club.SetClub("The Holms"),
        club.RenewLink(),
    ):
        world.time(organiser, request)


def daily(world, scale):
    """Twenty have the home open."""

    def visit(member):
        return home.VisitClub(key_of(0), device=f"device {member}", member=member)

    world.time(Client(world), home.StartClub("The Bergs", owner_key=OWNER_KEY))
    first = world.time(Client(world), visit(1), "from disk")
    for member in range(2, 20 * scale + 1):
        world.time(Client(world), visit(member))
    world.time(first, home.SayWho("Member 1"))
    world.time(first, home.AskHistory())
    world.time(first, home.RaceLive(new_token()))
    code = world.time(first, home.PlayDaily(token := new_token())).heard(club.Opened).code
    with world.timing("hello for the daily race, and its countdown"):
        seat = world.seat("", code, token=token, resume=True)
        world.wait(messages.COUNTDOWN_SECONDS)
    world.time(seat, messages.Act(1, 1, messages.GIVE_UP), "that ends the daily race")
    organiser = Client(world).ask(club.OpenClub(organiser_key_of(0)))
    world.time(
        organiser, club.StrikeAttempt(1, world.hub.clubs.opened_by(key_of(0)).club.calendar.today())
    )


def backups(world, scale):
    """Of a club with a year of days, and then of one with 1.5 MB."""
    transfers, limits = world.hub.gateway.transfers, world.hub.limits

    def organiser():
        return Client(world).ask(club.OpenClub(organiser_key_of(0)))

    def finish(work):
        caller, sent = transfers.waiting.pop()
        transfers.finish(caller, world.in_a_worker(work, caller.club, sent), world.now)
        world.perform(world.hub.take_effects())
        world.wait(5)

    def restore(data, remark):
        sender = world.time(organiser(), club.OfferBackup(len(data)))
        size = sender.heard(club.ReadyForBackup).part_bytes
        with world.timing(f"backup_part {remark}"):
            for start in range(0, len(data), size):
                sender.ask(club.BackupPart(data[start : start + size]), wait=0.02)
            finish(
                lambda one, sent: uploads.check_backup(
                    sent, world.folder, one.links.club_id, limits
                )
            )
        sender.heard(club.BackupRestored)

    asker = organiser()
    with world.timing("ask_backup"):
        asker.ask(club.AskBackup())
        finish(lambda one, _: uploads.make_backup(world.folder, one.number, limits))
    restore(asker.heard(club.Backup).data, "of a year")
    with reading(world.folder) as db:
        copy = copy_of(db, world.hub.clubs.opened_by(key_of(0)).club.number)
    moves = tuple(
        day._replace(by_member={member: os.urandom(1900) for member in day.by_member})
        for day in copy.moves
    )
    restore(zlib.compress(as_database(replace(copy, moves=moves)), 1), "of 1.5 MB")
    world.time(organiser(), club.DeleteClub())


def measure(folder, scale):
    """the longest turn of the server's loop, with its commit"""
    world = TimedWorld(folder, scale)
    with closing(world.store):
        for scene in (friendly, tournament, season, daily, backups):
            scene(world, scale)
    assert world.asked == set(REQUESTS.values()), world.asked ^ set(REQUESTS.values())
    return world.rows.items()
