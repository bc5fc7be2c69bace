"""The solver's help at the offline table. A race's table has none of this."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from eightoff.client.play.advice import Advice
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.table.playback import Playback
from eightoff.client.ui.system.background import Background, SingleJob
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import tr
from eightoff.shared.coaching.reasons import Reason
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.hindsight import last_winnable
from eightoff.shared.solver.solving import WAITING_BUDGET, Solution, Verdict, solve_neatly


class Coach:
    """Finds hints, ways back and solutions for one game. The table decides what counts as help."""

    def __init__(self, shell: Shell, solver: Background, solitaire: Solitaire) -> None:
        self.playback: Playback | None = None  # of the solution
        self._solving: Game | None = None  # whose solution is yet to be found
        self.hint_for: Game | None = None  # a hint lasts until the next move
        self._shell, self._solver, self._solitaire = shell, solver, solitaire
        self._advice = Advice()
        self.reason: Reason | None = None  # for the hint
        self._reasoned: Game | None = None
        self._judging = SingleJob(solver)

    @property
    def solution(self) -> Game | None:
        """The copy of the game on which the solution is shown."""
        return self.playback.game if self.playback else self._solving

    @property
    def hinting(self) -> bool:
        return self.hint_for is (self.solution or self._solitaire.game)

    @property
    def hint(self) -> Move | None:
        return self._advice.hint(self._solitaire.game.position) if self.hinting else None

    @property
    def verdict(self) -> Verdict | None:
        """On the player's game, once `judge` has had its answer."""
        return self._advice.verdict(self._solitaire.game.position)

    def hint_at(self, win: Sequence[Move]) -> None:
        """Show the first move of a win from here. Further hints keep to it."""
        self.hint_for = game = self._solitaire.game
        self._advice.learn(game.position, Solution("winnable", tuple(win)))

    def find_reason(self) -> None:
        game = self._solitaire.game
        if not self.hint:
            self.reason = self._reasoned = None
        elif self._reasoned is not game:
            self.reason, self._reasoned = self._advice.reason(game.position), game

    def go_back(self) -> None:
        """To the last position that could be won."""
        shell, screen, game = self._shell, self._shell.screen, self._solitaire.game

        def arrive(search: Future[int | None]) -> None:
            if shell.screen is not screen or (self.solution or self._solitaire.game) is not game:
                return
            depth = None if search.exception() else search.result()
            if depth is None:
                shell.toast(tr("No win was found, even from the start of this deal."))
            elif depth == game.depth:
                shell.toast(tr("This game can be won."))
            else:
                self._solitaire.rewind(depth)
                undone = game.moves - self._solitaire.game.moves
                shell.toast(tr("Back where it can be won. Moves undone: {count}", count=undone))

        line = [game.position_at(depth) for depth in range(game.depth + 1)]
        self._solver.submit(partial(last_winnable, line, WAITING_BUDGET), then=arrive)

    def show_solution(self) -> None:
        game = self._solitaire.game
        self.playback, self._solving = None, Game.begin(game.start) if game.position.won else game

    def stop_showing(self) -> None:
        self.playback = self._solving = None

    def advance(self) -> None:
        """Find the solution if it is asked for, and play its next move when that is due."""
        shell = self._shell
        if self._solving:
            self._find_solution(self._solving)
        elif self.playback and (move := self.playback.advance(shell.now)):
            shell.sounds.play("up" if move.to == UP else "move")

    def _find_solution(self, shown: Game) -> None:
        shell, verdict = self._shell, self.judge(shown.position)
        if verdict == "winnable":
            self.playback, self._solving = Playback(shown, self._advice.win(shown.position)), None
            self.playback.toggle(shell.now)
        elif verdict and shown.can_undo:
            self._solving = Game.begin(shown.start)
            shell.toast(tr("No win was found from here, so this is from the start."))
        elif verdict:
            self.stop_showing()
            shell.toast(tr("No win was found, even from the start of this deal."))

    def judge(self, position: Position) -> Verdict | None:
        """`None` while the solver works on it; ask again in the next frame."""
        verdict = self._advice.verdict(position)
        if verdict is None and not self._judging.busy:
            solving = partial(solve_neatly, position, budget=WAITING_BUDGET)
            learn = partial(self._advice.learn, position)
            self._judging.submit(solving, learn, failed=partial(learn, Solution("unknown")))
        return verdict
