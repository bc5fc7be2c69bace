"""A club that a visitor has started, and its members' devices."""

from eightoff.client.play.home_session import ClubStarter, HomeSession
from eightoff.shared.club.daily import days_after
from eightoff.shared.protocol.home_messages import (
    AskHistory,
    PlayDaily,
    RaceLive,
    SayWho,
    StartClub,
)
from eightoff.shared.protocol.messages import COUNTDOWN_SECONDS
from tests.scenarios.club import Secretary
from tests.scenarios.world import Caller, solution

TOKEN = "a token that is long enough"


def step(player, moves, pause=0):
    """So many moves of the solver's win."""
    for move in solution(player.game.start)[player.game.depth :][:moves]:
        player.world.wait(pause)
        assert player.act((move,))
    player.world.wait()


def finish(player):
    step(player, 1000)


def crash(world, seconds, *connections):
    world.crash()
    world.wait(seconds)
    world.restart()
    for one in connections:
        getattr(one, "caller", one).connect()
    world.wait()


def start_club(world, name="The Holms", address="club", **more):
    Caller(world, starter := ClubStarter(StartClub(name, **more)), address=address)
    world.wait()
    return starter


def next_day(world, days=1):
    world.today = days_after(world.today, days)
    world.wait(31)


class Device(HomeSession):
    """At the club's home."""

    def __init__(self, world, key, device, address="club", **more):
        super().__init__(key, device, **more)
        self.world, self.caller = world, Caller(world, self, address=address)
        world.wait()

    def come_back(self):
        self.caller.connect()
        self.world.wait()

    def ask(self, request):
        """The refusal's code, if any."""
        assert self.request(request)
        self.world.wait()
        return self.refusals.pop().code if self.refusals else None

    def say(self, name, is_new=False):
        self.take_may_mean()
        self.request(SayWho(name, self.device, is_new))
        self.world.wait()
        return self

    def sit(self, kind=PlayDaily):
        token = f"{self.world.rng.getrandbits(128):032x}"
        assert self.ask(kind(token)) is None
        return self.world.join(self.you.name, self.opened_room, token=token, resume=True)

    def race_live(self):
        return self.sit(RaceLive)

    def begin(self):
        player = self.sit()
        self.world.wait(COUNTDOWN_SECONDS)
        return player

    def win(self, after):
        player = self.begin()
        self.world.wait(after)
        player.win()
        return player

    def look_up(self, member=0):
        assert self.ask(AskHistory(member)) is None
        return self.history

    @property
    def today(self):
        return [(line.place, line.name) for line in self.home.today.results]

    @property
    def table(self):
        return {line.name: line.points for line in self.home.month.table}


class Family:
    def __init__(self, world, **more):
        started = start_club(world, **more).started
        self.world, self.key = world, started.link.split("/")[-2]
        self.organiser_key = started.organiser_link.split("/")[-1]

    def device(self, secret, **more):
        return Device(self.world, self.key, secret, **more)

    def members(self, *names):
        return [self.device(f"{name}'s phone").say(name, is_new=True) for name in names]

    def organiser(self):
        return Secretary(self.world, self.organiser_key)
