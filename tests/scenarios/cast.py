"""Who takes part in the simulation: honest players with bad luck, and clients that misbehave."""

import json

import msgpack

from eightoff.shared.engine.game import Command
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.parts import RaceView
from eightoff.shared.protocol.wire import decode_report, decode_request
from eightoff.shared.tournament.values import Correction
from tests.scenarios.world import Player, solution


class Watched(Player):
    """Checks all that it is sent for cards that it should not have yet."""

    def __init__(self, world, name, code, **hello):
        rng = world.rng
        delay = lambda: rng.expovariate(1 / rng.choice([0.01, 0.15]))  # noqa: E731
        super().__init__(world, name, code, delay, **hello)
        self.told_of = set()  # the rounds whose results it has seen

    def receive(self, link, frame):
        report, unstarted = decode_report(frame), self.world.unstarted()
        match report:
            case messages.BoardView(race, board=str()) | messages.RaceFile(race):
                self.world.counts["boards and files"] += 1
                # One whom the organiser has stopped may hear of it a moment after the first board.
                racing = self.can_play and not self.world.has_stopped(self.player)
                assert race != self.race_number or not racing, "a racer saw others' cards"
                assert not unstarted.get(race) or self.world.has_started(self.player)
            case messages.Snapshot(race):
                assert not unstarted.get(race) or self.world.has_started(self.player)
            case messages.RoomView(race=RaceView(number, deal=int())):
                assert not unstarted.get(number), "the deal was named too soon"
            case messages.TournamentView(tournament):
                assert not (tournament.next and tournament.next.deal)
                self.told_of.update((one.race, one.deal) for one in tournament.played)
        super().receive(link, frame)

    def come_and_go(self):
        rng, world = self.world.rng, self.world
        if not (self.link and self.link.up):
            if rng.random() < 0.3 and self.status != "ended":
                self.connect()
        elif rng.random() < 0.012:
            world.counts["drops"] += 1
            link = self.link
            link.cut(server_notices=False)
            world.at(world.now + rng.choice([0, 0.1, 8]), link.cut)


class Restless(Watched):
    """Plays, errs, repeats itself and loses its connection, and notes all that it sent."""

    def __init__(self, world, name, code, *, backdates=False, **hello):
        super().__init__(world, name, code, **hello)
        self.sent, self.not_before = {}, {}
        self.quits_at = world.rng.choice([5, 20, 20, 1000])
        self._backdates, self._online_at = backdates, None

    def opened(self, send):
        def noting(frame):
            if isinstance(act := decode_request(frame), messages.Act):
                assert self.sent.setdefault((act.race, act.seq), act.action) == act.action
                if self._backdates:
                    frame = msgpack.packb(msgpack.unpackb(frame) | {"at_ms": 1})
                if self.world.rng.random() < 0.03:
                    self.world.counts["repeats"] += 1
                    send(frame)
            send(frame)

        self._online_at = self.world.now
        super().opened(noting)

    def _submit(self, race, action, now):
        super()._submit(race, action, now)
        world = self.world
        settled = world.running and self.link.up and now > max(self._online_at, world.up_at) + 6
        if settled and (on := world.state.race).number == race.number:
            self.not_before[race.number, self._seq] = on.clock_ms(now) - 250

    def live(self):
        rng = self.world.rng
        self.come_and_go()
        if self.can_play_on and rng.random() < 0.1:
            self.world.counts["second thoughts"] += 1
            self.quits_at = rng.choice([20, 1000])
            self.play_on(self.world.now)
        elif self.race and rng.random() < 0.05:
            self.request(messages.Watch(self.race.number, tuple(self.standings)))
        elif self.race and rng.random() < 0.1:
            self.request(messages.AskLesson(self.race.number - rng.randrange(2)))
        thinks = self._backdates and self.world.now < self.world.up_at + 8
        if thinks or not self.can_play:
            return
        moves, depth = solution(self.game.start), self.game.depth
        if depth >= self.quits_at:
            self.give_up()
        elif rng.random() < 0.005:
            self.world.counts["illegal moves"] += 1
            self._submit(self.race, "AS-1 2S-1", self.world.now)
        elif rng.random() < 0.08:
            self.act(rng.choice([Command.UNDO, Command.REDO]))
        else:
            for move in moves[depth : depth + rng.randint(1, 6)]:
                assert self.act((move,))


class Organiser(Watched):
    """Starts the rounds, and now and then corrects them or lets a latecomer in."""

    def live(self):
        self.come_and_go()
        rng, tournament = self.world.rng, self.tournament
        if not (tournament and self.room):
            return
        if rng.random() < 0.03 and len(tournament.corrections) < 5 and tournament.played:
            self.world.counts["corrections"] += 1
            self.request(self._correction(rng, tournament))
        elif tournament.status == "running" and rng.random() < 0.01:
            self.request(messages.EndRace(self.race_number))
        elif tournament.status == "too_few" and rng.random() < 0.02:
            self.request(messages.Correct(Correction("finish")))
        elif tournament.status not in ("running", "finished") and rng.random() < 0.2:
            self.request(messages.Start())

    def _correction(self, rng, tournament):
        player, race = rng.choice(tournament.standings).player, rng.choice(tournament.played).race
        kind = rng.choice(["place", "place", "void", "withdraw", "disqualify", "rename"])
        correction = Correction(kind, player, race, rng.randint(0, 3), f"Renamed {player}")
        asking = tuple(seat.name for seat in self.seats if seat.asks_to_enter)
        return rng.choice(
            [
                *[messages.Correct(correction, confirmed=True)] * 4,
                messages.Uncorrect(rng.randrange(3), confirmed=True),
                messages.PreviewEntry(asking),
                messages.Enter(asking),
            ]
        )


class Intruder(Watched):
    """Has the code, and tries every door. It never makes a move."""

    def __init__(self, world, code):
        rng = world.rng
        name = rng.choice([f"Guest {rng.randrange(9)}"] * 5 + ["Jo", "ann", "x" * 4000])
        watcher = rng.random() < 0.5 or not world.organiser
        super().__init__(world, name, code, watcher=watcher, address="elsewhere")
        self.connect()

    def live(self):
        rng, world, race = self.world.rng, self.world, self.race_number
        if self.status != "online":
            return
        if rng.random() < 0.1:
            rng.choice([self.leave, self.link.cut, lambda: self.leave(keep_seat=True)])()
        elif rng.random() < 0.1:
            self.link.send(rng.randbytes(rng.randrange(40)))
        elif rng.random() < 0.1 and world.running:
            page = world.get(f"/{self.code}/state.json")
            if page.status == 200:
                rounds = json.loads(page.body)["tournament"]["played"]
                assert not any(world.unstarted().get(one["race"]) for one in rounds)
        elif not self.is_host:
            requests = [
                messages.Watch(race, tuple(self.standings)),
                messages.Fetch(race),
                messages.AskLesson(race),
                messages.Correct(Correction("void", race=1), confirmed=True),
                messages.EndRace(race),
                messages.Remove(2),
                messages.Say("x" * 400),
            ]
            self.request(rng.choice(requests))
