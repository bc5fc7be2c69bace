"""How long a review takes, through the command and beside a command that does next to nothing.

python -m tests.bench.review
"""

import random
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command, Game, format_action
from eightoff.shared.formats.racefiles import format_race
from eightoff.shared.race.recording import recording_of
from tests.e2e.processes import run
from tests.recordings import run as played

ACTIONS, DEALS = 150, 50


def wander(number):
    """Random moves, often undone: far more dead ends than a person makes, and each to be proved."""
    rng, game = random.Random(number), Game.begin(deal(number))
    for _ in range(ACTIONS):
        moves = list(game.position.legal_moves())
        undo = game.can_undo and (not moves or rng.random() < 0.3)
        game = game.act(action := Command.UNDO if undo else (rng.choice(moves),))
        yield format_action(action)


def timed(*arguments):
    began = perf_counter()
    assert run(*arguments).returncode == 0
    return perf_counter() - began


if __name__ == "__main__":
    reviews, bare = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.eightoff")
        for n in range(1, DEALS + 1):
            path.write_text(
                format_race(recording_of(deal(n), n, [played("Ann", deal(n), wander(n))]))
            )
            reviews.append(timed("review", path, "--json"))
            bare.append(timed("deal", n))
    print(
        f"{DEALS} games of {ACTIONS} actions: median {median(reviews):.2f} s, slowest "
        f"{max(reviews):.2f} s; {median(reviews) / median(bare):.1f} times `eightoff deal`"
    )
