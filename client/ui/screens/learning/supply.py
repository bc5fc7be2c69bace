"""Which puzzle comes next. Some are always made ahead, so that few are waited for."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from eightoff.client.storage.profile import Profile
from eightoff.client.ui.system.background import Background, SingleJob
from eightoff.shared.coaching.composing import compose, from_costly_move, from_lost_game
from eightoff.shared.coaching.puzzles import Level, Puzzle
from eightoff.shared.engine.game import Game
from eightoff.shared.errors import InputError
from eightoff.shared.race.recording import racer_after
from eightoff.shared.system.race_reading import read_race

_AHEAD = 3
_Maker = Callable[[Game, int | None], Puzzle | None]


def puzzles_in(files: Sequence[Path], *makers: _Maker) -> list[Puzzle]:
    found: list[Puzzle | None] = []
    for file in files:
        with suppress(InputError):
            race = read_race(file)
            if own := race.own:
                game = racer_after(own.handicap.opening(race.opening), own.actions).game
                found += (make(game, race.deal) for make in makers)
    return [puzzle for puzzle in found if puzzle]


class PuzzleSupply:
    """Chooses the next puzzle.

    One that is due back, or else one from the player's games; but by turns with new ones.
    """

    def __init__(self, profile: Profile, prover: Background) -> None:
        self._profile, self._store = profile, profile.puzzles
        self._making = SingleJob(prover)
        self._new_is_due = False

    def next(self, instead_of: Puzzle | None = None) -> tuple[Puzzle, bool]:
        """With whether it was missed before."""
        level = self._profile.preferences.puzzle_level
        # A game that was just lost should not have to wait. Pricing its moves is slower, and does.
        self._store.add(puzzles_in(self._unexamined()[:1], from_lost_game))
        due = [puzzle for puzzle in self._store.missed() if puzzle.level in (level, None)]
        old = [] if self._new_is_due else [*due, *reversed(self._store.ready(None))]
        candidates = (
            puzzle for puzzle in (*old, *self._store.ready(level)) if puzzle != instead_of
        )
        # This kind takes a moment to make, where the other can take seconds.
        puzzle = next(candidates, None) or compose(level, random.randrange, to_win=True)
        self._new_is_due = puzzle in old
        self._stock_up()
        return puzzle, puzzle in due

    def _unexamined(self) -> list[Path]:
        examined = self._store.examined()
        return [file for file in self._profile.library.own_files() if file.stem not in examined]

    def _stock_up(self) -> None:
        level, files = self._profile.preferences.puzzle_level, self._unexamined()
        ready = self._store.ready(level)
        if self._making.busy or not (files or len(ready) < _AHEAD):
            return
        if ready and files:
            files = files[-1:]  # the oldest, and only one, since a par may be waiting its turn
            work = partial(puzzles_in, files, from_costly_move, from_lost_game)
        else:
            files, to_win = [], bool(ready) and not ready[-1].win_in
            work = partial(_composed, level, to_win)

        def done(made: list[Puzzle]) -> None:
            self._store.add(made, (file.stem for file in files))
            if not self._profile.database.failing:  # or it would never have enough
                self._stock_up()

        self._making.submit(work, done)


def _composed(level: Level, to_win: bool) -> list[Puzzle]:
    return [compose(level, random.randrange, to_win=to_win)]
