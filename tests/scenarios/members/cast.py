"""Who takes part in the simulated days: members' devices, and their clubs' organisers."""

from eightoff.client.play.club_session import ClubSession
from eightoff.client.play.home_session import HomeSession
from eightoff.shared.engine.game import Command
from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.home_messages import AskHistory, PlayDaily, RaceLive, SayWho
from tests.scenarios.world import Caller, Player, solution


def come_and_go(world, one, *, wanted):
    """Says whether it is connected."""
    rng, link = world.rng, one.link
    if not (link and link.up):
        if wanted and world.running and rng.random() < 0.3:
            one.connect()
        return False
    if not wanted or rng.random() < 0.01:
        world.counts["drops"] += 1
        link.cut(server_notices=False)
        world.at(world.now + rng.choice([0, 0.1, 8]), link.cut)
    return link.up


class AtTheTable(Player):
    """Plays, errs, asks for what it should not have, and sometimes walks away."""

    def __init__(self, world, code, token):
        super().__init__(world, "", code, world.delay, token, resume=True)
        self._quits_at = world.rng.choice([0, 15, 40, 1000, 1000])
        self._gone_until = 0

    def live(self, *, awake):
        rng, world = self.world.rng, self.world
        if rng.random() < 0.002:
            self._gone_until = world.now + rng.choice([10, 100])
        come_and_go(world, self, wanted=awake and world.now > self._gone_until)
        if self.room is None or world.now < self._gone_until:
            return
        if rng.random() < 0.1:
            race = self.race_number
            watch = messages.Watch(race, tuple(self.standings))
            self.request(rng.choice([watch, messages.Fetch(race), messages.AskLesson(race)]))
        elif self.can_play:
            self._move()
        elif self.can_play_on and rng.random() < 0.2:
            self.play_on(world.now)
        elif self.room.phase in ("lobby", "results") and rng.random() < 0.03:
            self.leave(keep_seat=rng.random() < 0.3)
        elif self.room.phase == "lobby" and self.is_host and len(self.seats) > 1:
            self.request(messages.Start())
        elif self.room.phase == "results" and not self.room.daily and rng.random() < 0.05:
            self.request(messages.Rematch(self.race_number))

    def _move(self):
        rng, depth = self.world.rng, self.game.depth
        if depth >= self._quits_at:
            self.give_up()
        elif rng.random() < 0.003:
            self.leave()
        elif rng.random() < 0.08:
            self.act(rng.choice([Command.UNDO, Command.REDO]))
        else:
            for move in solution(self.game.start)[depth : depth + rng.randint(1, 5)]:
                assert self.act((move,))


class Visiting(Caller):
    """A conversation that connects only when it is told to."""

    def __init__(self, world, conversation, club):
        self.world, self.conversation, self.club = world, conversation, club
        self.code, self.address, self.delay = "", "club", world.delay
        self.closed, self.link = conversation.closed, None


class MembersDevice(Visiting):
    """One of perhaps two. It keeps asking to play, whether or not it has played."""

    def __init__(self, world, club, name, secret):
        super().__init__(world, HomeSession(club.key, secret), club)
        self._name, self._tokens = name, {}
        self.seat = None

    def live(self):
        rng, home, awake = self.world.rng, self.conversation, self.club.is_awake
        if self.seat and self.seat.status == "ended":
            if self.seat.link:
                self.seat.link.cut()
            self.seat = None
        if self.seat:
            self.seat.live(awake=awake)
        if not (come_and_go(self.world, self, wanted=awake) and home.you):
            return
        if home.opened_room:
            self._sit(home.opened_room)
        elif not home.you.member:
            if rng.random() < 0.05 and self._name not in self.club.removed:
                home.request(SayWho(self._name, home.device, True))
        elif rng.random() < 0.01:
            home.request(AskHistory(rng.randrange(4)))
        elif rng.random() < (0.002 if self.seat else 0.02):
            kind = RaceLive if rng.random() < (0.6 if home.home.on else 0.15) else PlayDaily
            # Until it is answered it is asked with one token, as a client that keeps its ticket.
            self._tokens.setdefault("next", f"{rng.getrandbits(128):032x}")
            home.request(kind(self._tokens["next"]))

    def _sit(self, code):
        self.conversation.opened_room = ""
        if token := self._tokens.pop("next", None):
            if self.seat:
                self.seat.leave(keep_seat=True)
                if self.seat.link:
                    self.seat.link.cut()
            self.seat = AtTheTable(self.world, code, token)
            self.seat.club = self.club


class Secretary(Visiting):
    """Renames, merges, unmerges and removes members, and moves the club to another time zone."""

    def __init__(self, world, club):
        super().__init__(world, ClubSession(lambda: club.organiser_key), club)

    def live(self):
        rng, session = self.world.rng, self.conversation
        if not come_and_go(self.world, self, wanted=self.club.is_awake) or not session.club:
            return
        members = [member for member in session.club.members if not member.removed]
        if len(members) < 3 or rng.random() > 0.01:
            return
        one, other = rng.sample(members, 2)
        name = f"{self.club.name} renamed {rng.randrange(10**6)}"
        choices = {
            "new names": orders.EditMember(one.id, name),
            "merged members": orders.MergeMembers(one.id, other.id),
            "removed members": orders.RemoveMember(one.id),
            "forgotten devices": orders.ForgetDevices(one.id),
            "new zones": orders.SetClub(time_zone=rng.choice([*self.world.ZONES])),
        }
        for member in members:
            if member.merged:
                choices["unmerged members"] = orders.UnmergeMember(member.merged[0][0])
        kind = rng.choice([*choices])
        self.world.counts[kind] += session.request(choices[kind])
