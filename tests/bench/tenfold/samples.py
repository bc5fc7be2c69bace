"""The inputs. With a `scale` of 1 they are of the usual size."""

import random
from contextlib import closing
from datetime import datetime, timedelta
from functools import cache

from eightoff.client.play.results import GameResult, Par
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.race.recording import recording_of
from tests.bench.clubs import Size, fill
from tests.recordings import dithering_win, run
from tests.scenarios.club import ClubWorld
from tests.scenarios.large import long_season

DEAL = 4_000_001  # no search was fitted to this one, or to those that follow it


def names(scale):
    rng = random.Random(1)
    syllables = [first + second for first in "bdfhjklmnrstv" for second in "aeiouø"]

    def word():
        return "".join(rng.choices(syllables, k=3)).title()

    return [f"{word()} {word()}" for _ in range(20 * scale)]


@cache
def race(scale):
    """Of eight, who all win after a few slips."""
    rng, opening = random.Random(1), deal(DEAL)
    players = [
        run(name, opening, dithering_win(opening, rng, 3)) for name in names(10)[: 8 * scale]
    ]
    return recording_of(opening, DEAL, players)


def actions(scale):
    """A won game of some 150 actions."""
    win = list(map(str, dithering_win(deal(DEAL), random.Random(2), 3)))
    return [win[0], "undo"] * ((150 * scale - len(win)) // 2) + win


def store_clubs(folder, scale):
    """One of 20 with a season of ten evenings, and another that has raced daily for a year."""
    fill(folder, Size(1, 20 * scale))
    with closing(Store(folder)) as store:
        world = ClubWorld(store=store)
        long_season(world, names(scale), evenings=10)
        store.commit(clock=world.now)


def store_games(profile, scale):
    """A thousand of them, up to today."""
    count, now = 1000 * scale, datetime.now().astimezone()
    with profile.database.transaction() as db:
        for number in range(count):
            began = now - timedelta(hours=5 * (count - number))
            result = GameResult(
                day=began.date(),
                number=DEAL + number,
                rules=STANDARD,
                won=bool(number % 5),
                helped=False,
                time_ms=200_000 + number,
                moves=90,
                began=began,
            )
            profile.history.add(result, db)
    for number in range(count):
        profile.history.keep_par(DEAL + number, STANDARD, Par(75, proved=True, grade="easy"))
