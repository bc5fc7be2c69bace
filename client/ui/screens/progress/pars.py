"""Pars, worked out one at a time in a process that nothing else waits for."""

from functools import partial

from eightoff.client.play.results import GameResult, Par, par_of
from eightoff.client.storage.history import GameHistory
from eightoff.client.ui.system.background import Background, SingleJob
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Position


class Pars:
    """Has pars worked out, and keeps them.

    A screen says in each update what it wants, so the next is always for what is in view.
    """

    def __init__(self, prover: Background, history: GameHistory) -> None:
        self._proving = SingleJob(prover)
        self._history = history
        self._passing: dict[Position, Par] = {}  # of boards, and where the worker died
        self.learnt = 0

    def of(self, opening: Position, number: int | None) -> Par | None:
        return self._history.par(number or 0, opening.rules) or self._passing.get(opening)

    def want(self, opening: Position, number: int | None) -> None:
        def answered(par: Par) -> None:
            self.learnt += 1
            if number:
                self._history.keep_par(number, opening.rules, par)
            else:
                self._passing[opening] = par

        def failed() -> None:
            self.learnt += 1
            self._passing[opening] = Par(None)

        if not self._proving.busy and self.of(opening, number) is None:
            self._proving.submit(partial(par_of, opening, number), answered, failed)

    def catch_up(self, results: list[GameResult]) -> None:
        """On wins from before there was a proof, or that were left too soon for one.

        It takes those that it has dealt with off the list, from the end.
        """
        while results and not self._proving.busy:
            game = results.pop()
            if game.won and self._history.par(game.number, game.rules) is None:
                self.want(deal(game.number, game.rules), game.number)
