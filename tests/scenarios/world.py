"""Real sessions joined to a real hub in memory, on a clock that the test turns."""

import heapq
import os
import random
from functools import cache, partial
from itertools import count
from math import inf

import msgpack

from eightoff.client.play.session import Session
from eightoff.server.core.effects import Close, DropJobs, FindDeal, FindWarmUp, Send
from eightoff.server.core.limits import Limits
from eightoff.server.rooms.access import AccessPolicy, ConnectionInfo
from eightoff.server.rooms.hub import Hub
from eightoff.server.runtime.dispatcher import Dispatcher
from eightoff.server.runtime.jobs.answers import answer_to
from eightoff.server.runtime.storage.failures import StorageError
from eightoff.server.runtime.storage.store import Store
from eightoff.server.web.page import DeferredPage, PageRequest, Site
from eightoff.server.web.routes import respond
from eightoff.shared.engine.game import parse_action
from eightoff.shared.protocol.messages import COUNTDOWN_SECONDS, Configure, Start
from eightoff.shared.protocol.wire import MSGPACK, decode_report
from eightoff.shared.race.standings import places
from eightoff.shared.solver.choosing import candidates, first_winnable, winnable_shuffle
from eightoff.shared.solver.solving import solve


@cache
def solution(position):
    return solve(position).moves


def answer_by_chance(job, randbelow):
    """As a server would answer, but with the test's own dice."""
    match job:
        case FindDeal():
            return first_winnable(candidates(randbelow), job.rules, job.grade)
        case FindWarmUp():
            return winnable_shuffle(randbelow, job.rules)
    return answer_to(job)


class Disk:
    """The world's store, in a server that may die with a commit still to make."""

    def __init__(self, world):
        self._world, self._changes = world, []
        self.add = self._changes.append

    @property
    def unsaved(self):
        return bool(self._changes) or self._world.store.unsaved

    def commit(self):
        if self._world.dies_before_commit:
            raise StorageError("The server was killed.")
        for change in self._changes:
            self._world.store.add(change)
        self._world.store.commit()


class World:
    def __init__(self, seed=0, store=None, owner_key="", hosting_key="", **limits):
        self.rng = random.Random(seed)
        self.store = store or Store(None)
        self.today, self._owner_key = "2026-12-25", owner_key
        self._hosting_key = hosting_key
        self.hub = self._new_hub(Limits(**limits))
        self.down_at = None
        self.dies_before_commit = False
        self.now = 1000.0
        self.links = {}
        self.jobs = []  # every one that was asked for
        self._runs = 0
        self._asleep = None
        self._ids = count(1)
        self._agenda = []

    def _new_hub(self, limits):
        keys = {"owner_key": self._owner_key, "hosting_key": self._hosting_key}
        access = AccessPolicy(**keys, personal=bool(self._owner_key))
        return Hub(self.rng.randrange, limits, self.store, self.date_in, access=access)

    def date_in(self, zone):
        return self.today

    def make_personal(self, owner_key):
        self._owner_key, access = owner_key, self.hub.access
        access.__init__(access.public_address, owner_key, personal=True)

    def at(self, time, event):
        heapq.heappush(self._agenda, (time, next(self._ids), event))

    def wait(self, seconds=0.3):
        end = self.now + seconds
        while True:
            event_at = self._agenda[0][0] if self._agenda else inf
            due = min(event_at, self.hub.next_deadline if self._asleep is None else inf)
            if due > end:
                break
            self.now = max(self.now, due)
            if due == event_at:
                heapq.heappop(self._agenda)[2]()
            else:
                self.perform(self.hub.advance(self.now))
        self.now = end

    def crash(self):
        """As `kill -9` does: all that is left is what was committed."""
        self.down_at, self.dies_before_commit = self.now, False
        self.hub = self._new_hub(self.hub.limits)
        self.store.put_away_codes = {
            code for (code,) in self.store._db.execute("SELECT code FROM shelf")
        }
        self._runs += 1
        links, self.links = self.links, {}
        for link in links.values():
            link.to_client(link.cut)  # what is already on its way still arrives

    def restart(self):
        down_at, self.down_at = self.down_at, None
        self.hub = self._new_hub(self.hub.limits)
        self.perform(self.hub.restore(self.store.open_rooms(), down_at, self.now))

    def sleep(self, seconds, meanwhile=lambda: None):
        """As a closed lid does: connections stay, and what is sent to the server waits."""
        down_at, self._asleep = self.now, []
        self.wait(seconds / 2)
        meanwhile()
        self.wait(seconds / 2)
        waiting, self._asleep = self._asleep, None
        self.perform(self.hub.woke(down_at, self.now))
        for event in waiting:
            event()
        for link in list(self.links.values()):
            link.ping()

    def on_server(self, event):
        if self._asleep is None:
            event()
        else:
            self._asleep.append(event)

    def perform(self, effects):
        """Through the server's own dispatcher, so that the order of commit and send is its."""
        dispatcher = Dispatcher(Disk(self), self._send, self._solve)
        dispatcher.take(effects)
        try:
            dispatcher.flush()
        except StorageError:
            self.crash()

    def _send(self, effects):
        for effect in effects:
            match effect:
                case Send(to, report):
                    encoded = cache(lambda codec, report=report: codec.encode(report))
                    for link in filter(None, map(self.links.get, to)):
                        link.to_client(partial(link.player.receive, link, encoded(link.codec)))
                case Close(connection) if link := self.links.get(connection):
                    link.to_client(link.cut)

    def _solve(self, job):
        def answer(run):
            if run == self._runs:  # a crash takes its jobs with it
                self.perform(self.hub.solved(job, self.answer_to(job), self.now))

        self.jobs.append(job)
        if not isinstance(job, DropJobs):
            self.at(self.now + 0.02, partial(self.on_server, partial(answer, self._runs)))

    def answer_to(self, job):
        return answer_by_chance(job, self.rng.randrange)

    def received(self, link, frame):
        self.perform(self.hub.received(link.id, frame, self.now, link.codec))

    def visitor(self, address):
        """By an `ConnectionInfo`, or by just the address that it comes from."""
        if not isinstance(address, ConnectionInfo):
            address = ConnectionInfo(address, from_this_computer=address == "127.0.0.1")
        return self.hub.access.visitor(address)

    def get(self, path, address="club", language="en", **more):
        visitor = self.visitor(address)
        request = PageRequest(path, language, visitor, lambda: "http://club.example:8808", **more)
        page = respond(request, Site(self.hub, self.now, len(self.links), {}, os.getpid()))
        self.perform(self.hub.take_effects())
        return page.finish(page.prepare()()) if isinstance(page, DeferredPage) else page

    def join(self, name, code="", delay=0.01, **options):
        player = Player(self, name, code, delay, **options)
        player.connect()
        self.wait(0.3 + 2 * delay)
        return player

    def room(self, *names, **settings):
        host = self.join(names[0])
        players = [host, *(self.join(name, host.code) for name in names[1:])]
        if settings:
            host.ask(Configure(**settings))
        return players

    def race(self, *names, deal=1, **settings):
        players = self.room(*names, deal=deal, **settings)
        self.start(players[0])
        return players

    def start(self, host):
        host.ask(Start())
        self.wait(COUNTDOWN_SECONDS)


class Link:
    """One connection: ordered, delayed, and silent once it is cut."""

    def __init__(self, world, player):
        self.world, self.player = world, player
        self.id = next(world._ids)
        self.up, self.codec = True, getattr(player, "codec", MSGPACK)
        self._arrivals = {"server": 0.0, "client": 0.0}
        world.links[self.id] = self

    def _carry(self, to, event):
        delay = self.player.delay() if callable(self.player.delay) else self.player.delay
        self._arrivals[to] = max(self._arrivals[to], self.world.now + delay)
        arrive = self.world.on_server if to == "server" else lambda then: then()
        self.world.at(self._arrivals[to], partial(arrive, lambda: self.up and event()))

    def to_client(self, event):
        self._carry("client", event)

    def send(self, frame):
        self._carry("server", partial(self.world.received, self, frame))

    def ping(self):
        world = self.world

        def answered():
            world.perform(world.hub.measured(self.id, 0, world.now))

        self.to_client(partial(self._carry, "server", answered))

    def cut(self, server_notices=True):
        self.up = False
        if self.player.link is self:
            self.player.closed()
        if server_notices:
            self.world.on_server(self._noticed)

    def _noticed(self):
        if self.world.links.pop(self.id, None):
            self.world.perform(self.world.hub.closed(self.id, self.world.now))


class Caller:
    """Connects any conversation that is not a player's: a check-in lookup, or the club."""

    delay = 0.01

    def __init__(self, world, conversation, code="", address="club"):
        self.world, self.conversation, self.code = world, conversation, code
        self.address = address
        self.closed, self.link = conversation.closed, None
        self.connect()

    def connect(self):
        self.open_link()
        self.conversation.opened(self.link.send)

    def open_link(self):
        world, self.link = self.world, Link(self.world, self)
        visitor = world.visitor(self.address)
        world.perform(world.hub.opened(self.link.id, self.code, world.now, visitor))

    def receive(self, link, frame):
        self.conversation.received(frame, self.world.now)


class Player(Session):
    def __init__(self, world, name, code, delay, token=None, address="club", **options):
        self.address = address
        self.token = token or f"{world.rng.getrandbits(128):032x}"
        super().__init__(name, self.token, **options)
        self.world, self.invited_to, self.delay = world, code, delay
        self.link = None
        self.frames = []

    def connect(self):
        world = self.world
        if world.down_at is not None or world._asleep is not None:
            return
        self.link = Link(world, self)
        code, visitor = self.code or self.invited_to, world.visitor(self.address)
        world.perform(world.hub.opened(self.link.id, code, world.now, visitor))
        self.opened(self.link.send)

    def receive(self, link, frame):
        if link is self.link:
            self.frames.append(frame)
            self.received(frame, self.world.now)

    def act(self, action, now=None):
        return super().act(action, self.world.now)

    def give_up(self, now=None):
        super().give_up(self.world.now)

    def ask(self, request):
        assert self.request(request)
        self.world.wait()

    def send_raw(self, wait=0.3, **fields):
        self.link.send(msgpack.packb(fields))
        self.world.wait(wait)

    def play(self, *actions):
        for action in actions:
            assert self.act(parse_action(action)), action
        self.world.wait()

    def win(self, wait=0.3):
        for move in solution(self.game.position):
            assert self.act((move,))
        self.world.wait(wait)

    def heard(self, kind):
        return [report for report in map(decode_report, self.frames) if isinstance(report, kind)]

    @property
    def names(self):
        return [seat.name for seat in self.room.seats]

    @property
    def results(self):
        by_name = {racer.name: racer.place for racer in self.race.racers}
        live = places(self.standings.values())
        assert by_name == {racer.name: live[racer.standing.player] for racer in self.race.racers}
        return by_name

    @property
    def on_server(self):
        return self.world.hub.rooms[self.code].state.race.racers[self.player].game
