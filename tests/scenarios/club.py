"""A club on an organiser's own server, and its evenings."""

from eightoff.client.play.check_in import CheckInLookup
from eightoff.client.play.club_session import ClubSession
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.club_messages import Answer, CountEvening, OpenEvening
from eightoff.shared.tournament.values import Correction, Plan
from tests.scenarios.world import Caller, World

OWNER_KEY = "the key of the owner"


def number_of(organiser, name):
    return next(row.player for row in organiser.tournament.standings if row.name == name)


def rename(organiser, old, new, **answer):
    correction = Correction("rename", number_of(organiser, old), name=new)
    organiser.ask(messages.Correct(correction, **answer))


def entrants(organiser):
    return sorted(organiser.tournament.names.values())


def look_up(world, code, name="", typed=""):
    Caller(world, lookup := CheckInLookup(name, typed), code)
    world.wait()
    return lookup


class Secretary(ClubSession):
    def __init__(self, world, key=OWNER_KEY):
        super().__init__(lambda: key)
        self.world, self.caller = world, Caller(world, self)
        world.wait()

    def ask(self, order):
        """The refusal's code, if any."""
        assert self.request(order)
        self.world.wait()
        return self.refusals.pop().code if self.refusals else None

    def member(self, name):
        return next(member for member in self.club.members if member.name == name)

    def table(self, season=0):
        lines = self.club.seasons[season].table
        return [(line.place, self.members[line.member].name, line.points) for line in lines]

    def points(self, season=0):
        return {name: points for _, name, points in self.table(season)}

    def questions(self):
        return [(question.name, question.other_name) for question in self.club.questions]

    def answer(self, name, *, same_person):
        asked = next(question for question in self.club.questions if question.name == name)
        assert self.ask(Answer(asked.member, asked.other, same_person)) is None

    def reopen(self, number):
        """The organiser, in an earlier evening."""
        token = f"{self.world.rng.getrandbits(128):032x}"
        assert self.ask(OpenEvening(number, "Olga", token)) is None
        return self.world.join("Olga", self.opened_room, token=token, resume=True)


class ClubWorld(World):
    def __init__(self, **options):
        super().__init__(owner_key=OWNER_KEY, **options)
        self.secretary = Secretary(self)

    def restart(self):
        super().restart()
        self.secretary = Secretary(self)

    def set_up(self, *listed, season="", **plan):
        """The organiser of a new tournament."""
        organiser = self.join("Olga", tournament=True, owner_key=OWNER_KEY)
        organiser.ask(messages.SetPlan(Plan(**{"title": "Friday", "rounds": 1} | plan)))
        organiser.ask(messages.Enter(listed))
        if season:
            number = self.secretary.evening_in(organiser.code).number
            assert self.secretary.ask(CountEvening(number, season)) is None
        return organiser

    def play_round(self, organiser, players):
        """They finish in this order."""
        self.start(organiser)
        for player in players:
            self.wait(5)
            player.win()

    def evening(self, names, season="Winter", **plan):
        """A whole one, which is then closed. They finish each round in this order."""
        organiser = self.set_up(*names, season=season, **plan)
        players = [self.join(name, organiser.code, device=name) for name in names]
        while coming := organiser.tournament.next:
            self.play_round(organiser, [one for one in players if one.player in coming.players])
        number = self.secretary.evening_in(organiser.code).number
        organiser.ask(messages.Direct("close"))
        return number
