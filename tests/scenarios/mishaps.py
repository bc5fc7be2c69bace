"""A server for the simulations, which is killed, dies before a commit, and falls asleep."""

from collections import Counter

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from tests.scenarios.world import World, solution

DEALS = [n for n in range(1, 41) if solution(deal(n, Rules(cells=7))) and solution(deal(n))]


class UnluckyWorld(World):
    def __init__(self, seed, **limits):
        super().__init__(seed, **limits)
        self.counts, self.up_at = Counter(), 0

    @property
    def running(self):
        return self.down_at is None and self._asleep is None

    def has_a_mishap(self, live, chance=0.006):
        """Or is still down from one. `live` is what the players do during a sleep."""
        rng = self.rng
        if self.down_at is not None:
            if rng.random() < 0.15:
                self.counts["restarts"] += 1
                self.restart()
                self.up_at = self.now
        elif rng.random() < chance:
            self.crash()
        elif rng.random() < chance:
            self.dies_before_commit = True
        elif rng.random() < chance and not self.dies_before_commit:
            self.counts["sleeps"] += 1
            self.sleep(rng.choice([3, 100, 2000]), live)
            self.up_at = self.now
        else:
            return False
        return True
