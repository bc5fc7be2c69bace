"""The accuracy of the player's games, worked out from their race files as pars are."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from eightoff.client.play.results import GameResult
from eightoff.client.storage.history import GameHistory
from eightoff.client.storage.library import Library, game_key_in
from eightoff.client.ui.system.background import Background, SingleJob
from eightoff.shared.coaching.costly_moves import Accuracy, accuracy_of
from eightoff.shared.errors import InputError
from eightoff.shared.race.review import line_of
from eightoff.shared.system.race_reading import read_race


def accuracy_in(files: Sequence[Path], result: GameResult) -> Accuracy | None:
    """Of that game, if one of the files has it."""
    for file in files:
        with suppress(InputError):
            race = read_race(file)
            is_the_game = (game_key_in(race), race.rules) == (result.key, result.rules)
            if is_the_game and (own := race.own):
                return accuracy_of(*line_of(own, race.opening))
    return None


class Accuracies:
    """Has one game priced at a time, and keeps the figure with its result."""

    def __init__(self, prover: Background, history: GameHistory, library: Library) -> None:
        self._history, self._library = history, library
        self._pricing = SingleJob(prover)
        self.learnt = 0

    def catch_up(self, unpriced: list[tuple[int, GameResult]]) -> None:
        """On some of `GameHistory.unpriced`. It takes them off the list, from the end."""
        if self._pricing.busy or not unpriced:
            return
        row, result = unpriced.pop()

        def answered(accuracy: Accuracy | None) -> None:
            self.learnt += 1
            self._history.keep_accuracy(row, accuracy)

        files = self._library.files_of(result.number, result.rules)
        self._pricing.submit(partial(accuracy_in, files, result), answered)
