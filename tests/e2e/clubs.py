"""Clubs with a history in a server's folder, and their people at a real server."""

import json
from contextlib import closing, contextmanager
from types import SimpleNamespace

from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.invites import parse_invite
from eightoff.client.play.club_session import ClubSession
from eightoff.client.play.home_session import ClubStarter, HomeSession
from eightoff.server.runtime.clock import today
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.club.daily import days_after
from eightoff.shared.protocol.club_messages import SetClub
from eightoff.shared.protocol.home_messages import StartClub
from tests.e2e.processes import server_command, wait_for
from tests.scenarios.club import ClubWorld
from tests.scenarios.members.family import Device, Family, next_day


def laptop_with_two_clubs(folder, seed=0):
    """The own one has an evening that is over, one that is on, and two days. Then the Holms."""
    with closing(Store(folder)) as store:
        world = ClubWorld(seed=seed, store=store)
        world.today = days_after(today(), -1)
        world.secretary.ask(SetClub("Friday Club"))
        world.evening(["Åse", "Bo"])
        key = world.secretary.club.link.split("/")[-1]
        ase, bo = (Device(world, key, name).say(name) for name in ("Åse", "Bo"))
        bo.win(after=70)
        next_day(world)
        ase.win(after=80)
        bo.win(after=90)
        organiser = world.set_up("Åse", "Bo", season="Winter", rounds=2, title="Tonight")
        players = [world.join(name, organiser.code, device=name) for name in ("Åse", "Bo")]
        world.play_round(organiser, players)
        holms = Family(world, address="203.0.113.9")
        holms.members("Zenobia")[0].win(after=60)
        world.join("Stranger", address="203.0.113.7")
        world.wait(5)
        store.commit(clock=world.now)
    return SimpleNamespace(key=key, own_link=ase.you.own_link, code=organiser.code, holms=holms)


def club_json(*arguments):
    done = server_command("club", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def key_in(link):
    return link.removesuffix("/home").rpartition("/")[2]


@contextmanager
def connected(url, session, path=""):
    """Gives the session a `sees`, which waits for a condition."""
    connection = BackgroundConnection(parse_invite(url)._replace(path=path), session, lambda: None)

    def sees(condition):
        return wait_for(lambda: (connection.poll(), condition())[1], lambda: session.ending)

    session.sees = sees
    try:
        yield session
    finally:
        connection.close()


@contextmanager
def at_home(url, link, device="a new phone"):
    with connected(url, HomeSession(key_in(link), device), link.partition("/club/")[0]) as session:
        session.sees(lambda: session.you)
        yield session


@contextmanager
def organising(url, link):
    with connected(url, ClubSession(lambda: key_in(link))) as session:
        session.sees(lambda: session.club and not session.club.tallying)
        yield session


def started_by_a_visitor(url, name):
    with connected(url, ClubStarter(StartClub(name))) as starter:
        return starter.sees(lambda: starter.started)
