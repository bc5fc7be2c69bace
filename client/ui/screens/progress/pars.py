"""Pars, worked out one at a time in a process that nothing else waits for."""

from concurrent.futures import Future
from functools import partial

from eightoff.client.play.results import GameResult, Par, par_of
from eightoff.client.storage.history import GameHistory
from eightoff.client.ui.system.background import Background
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Position


class Pars:
    """Has pars worked out, and keeps them.

    A screen says in each update what it wants, so the next is always for what is in view.
    """

    def __init__(self, prover: Background, history: GameHistory) -> None:
        self._prover, self._history = prover, history
        self._passing: dict[Position, Par] = {}  # of boards, and where the worker died
        self._asking = False
        self.learnt = 0

    def of(self, opening: Position, number: int | None) -> Par | None:
        return self._history.par(number or 0, opening.rules) or self._passing.get(opening)

    def want(self, opening: Position, number: int | None) -> None:
        def answered(answer: Future[Par]) -> None:
            self._asking, self.learnt = False, self.learnt + 1
            if number and not answer.exception():
                self._history.keep_par(number, opening.rules, answer.result())
            else:
                self._passing[opening] = Par(None) if answer.exception() else answer.result()

        if not self._asking and self.of(opening, number) is None:
            self._asking = True
            self._prover.submit(partial(par_of, opening, number), then=answered)

    def catch_up(self, results: list[GameResult]) -> None:
        """On wins from before there was a proof, or that were left too soon for one.

        It takes those that it has dealt with off the list, from the end.
        """
        while results and not self._asking:
            game = results.pop()
            if game.won and self._history.par(game.number, game.rules) is None:
                self.want(deal(game.number, game.rules), game.number)
