"""Two races in one room, with seeded handicaps, delays, drops, repeats and server crashes.

python -m tests.scenarios.simulation FIRST_SEED LAST_SEED
"""

import sys
from collections import Counter
from contextlib import closing

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command, Game, parse_action
from eightoff.shared.engine.rules import Rules
from eightoff.shared.formats.racefiles import parse_race, unpack
from eightoff.shared.protocol.messages import (
    GIVE_UP,
    Ack,
    Act,
    BoardView,
    Configure,
    RaceFile,
    Rematch,
    SetHandicap,
    Start,
    Watch,
)
from eightoff.shared.protocol.wire import decode_report, decode_request
from eightoff.shared.race.handicaps import Handicap
from tests.scenarios.world import Player, World, solution

RACES = 2
DEALS = [number for number in range(1, 21) if solution(deal(number, Rules(cells=7)))]


class Restless(Player):
    """Plays, errs, repeats itself and loses its connection, and notes all that it sent."""

    def __init__(self, world, name, code, mishaps):
        rng = world.rng
        super().__init__(world, name, code, lambda: rng.expovariate(1 / rng.choice([0.01, 0.15])))
        self.sent, self.mishaps = {}, mishaps
        self.quits_at = rng.choice([20, 1000, 1000, 1000])

    def opened(self, send):
        def noting(frame):
            if isinstance(act := decode_request(frame), Act):
                assert self.sent.setdefault((act.race, act.seq), act.action) == act.action
                if self.world.rng.random() < 0.03:
                    self.mishaps["repeats"] += 1
                    send(frame)
            send(frame)

        super().opened(noting)

    def receive(self, link, frame):
        report = decode_report(frame)
        if isinstance(report, (BoardView, RaceFile)) and report.race == self.race_number:
            self.mishaps["boards and files"] += 1
            assert not self.can_play, "a racer was shown the others' cards"
        super().receive(link, frame)

    def live(self):
        rng, world = self.world.rng, self.world
        if not (self.link and self.link.up):
            if rng.random() < 0.3:
                self.connect()
        elif rng.random() < 0.012:
            self.mishaps["drops"] += 1
            link = self.link
            link.cut(server_notices=False)
            world.at(world.now + rng.choice([0, 0.1, 8]), link.cut)
        if self.race and rng.random() < 0.05:
            self.request(Watch(self.race.number, tuple(self.standings)))
        if self.can_play:
            self._play(rng)
        elif self.room and self.room.phase == "lobby" and self.is_host:
            self.request(Start())
        elif self.room and self.room.phase == "results" and self.race.number < RACES:
            self.request(Rematch(self.race.number))

    def _play(self, rng):
        moves, depth = solution(self.game.start), self.game.depth
        if depth >= self.quits_at:
            self.give_up()
        elif rng.random() < 0.005:
            self.mishaps["illegal moves"] += 1
            self._submit(self.race, "AS-1 2S-1", self.world.now)
        elif rng.random() < 0.08:
            self.act(rng.choice([Command.UNDO, Command.REDO]))
        else:
            for move in moves[depth : depth + rng.randint(1, 4)]:
                assert self.act((move,))


def simulate(seed):
    world, mishaps = World(seed), Counter()
    rng, players = world.rng, []
    for name in ("Ann", "Bo", "Cy", "Di")[: rng.randint(2, 4)]:
        players.append(Restless(world, name, players[0].code if players else "", mishaps))
        players[-1].connect()
        world.wait(5)
    players[0].ask(Configure(deal=rng.choice(DEALS), grace=rng.choice([0, 3, 600])))
    late = Handicap(rng.choice([7, 8, 8]), rng.choice([0, 0, 4]))
    players[0].ask(SetHandicap(players[-1].player, late))

    def all_done():
        return all(
            p.status == "online" and p.room.phase == "results" and p.race.number == RACES
            for p in players
        )

    for _ in range(20_000):
        if world.down_at is None and all_done():
            break
        if world.down_at is not None:
            if rng.random() < 0.15:
                mishaps["restarts"] += 1
                world.restart()
        elif rng.random() < 0.006:
            world.crash()
        elif rng.random() < 0.006:
            world.dies_before_commit = True
        for player in players:
            player.live()
        world.wait(rng.uniform(0.05, 0.4))
    assert all_done(), f"seed {seed} never ended"
    world.dies_before_commit = False
    world.wait(5)
    with closing(world.store):
        check(world, players, mishaps)
    return mishaps


def check(world, players, mishaps):
    rows = world.store._db.execute("SELECT race, player, seq, action FROM actions").fetchall()
    assert len({row[:3] for row in rows}) == len(rows), "an action was stored twice"
    room = world.hub.rooms[players[0].code].state
    for player in players:
        stored = {(race, seq): action for race, who, seq, action in rows if who == player.player}
        acknowledged = {(ack.race, ack.seq) for ack in player.heard(Ack) if not ack.repeat}
        assert acknowledged <= stored.keys(), "an acknowledged action is gone"
        assert stored.items() <= player.sent.items(), "an action was never sent"
        mishaps["acknowledged"] += len(acknowledged)
        if player.game:
            game = Game.begin(player.game.start)
            for (race, _), action in stored.items():
                if race == RACES and action != GIVE_UP:
                    game = game.act(parse_action(action))
            assert game == player.game == player.on_server
        assert not player.pending
        recording = parse_race(unpack(player.race_files[RACES]))
        assert {run.name: run.place for run in recording.players} == player.results
        assert player.race.racers == players[0].race.racers
        assert player.results == {
            room.race.racers[p].name: n for p, n in room.race.places().items()
        }
        assert [seat.score for seat in player.room.seats] == [seat.score for seat in room.seats]


if __name__ == "__main__":
    total = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        try:
            total += simulate(seed) + Counter(seeds=1)
        except Exception:
            print("Seed", seed)
            raise
    print(dict(total))
