"""The solver's help at the offline table. A race's table has none of this."""

from collections.abc import Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING

from eightoff.client.play.advice import Advice
from eightoff.client.table.geometry import Cutter
from eightoff.client.ui.art.theme import STRONG, Tone
from eightoff.client.ui.screens.table.table import BUTTON
from eightoff.client.ui.toolkit.widgets import Button, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.hindsight import last_winnable
from eightoff.shared.solver.solving import Solution, Verdict, solve_neatly

if TYPE_CHECKING:
    from eightoff.client.ui.screens.table.solo_table import SoloTable

_BUDGET = 60_000  # a few seconds at most, under the variants that can take long
_SHOW_SECONDS, _SHOW_UP_SECONDS, _SHOW_END_SECONDS = 0.7, 0.25, 1.5


class Coach:
    def __init__(self, table: "SoloTable") -> None:
        self.solution: Game | None = None  # the solution is played on a copy of the game
        self._table, self._app = table, table.app
        self._advice = Advice()
        self._asking = False
        self._hint_for: Game | None = None
        self._next_move_at = 0.0

    @property
    def hint(self) -> Move | None:
        """The one to show, which lasts until the next move."""
        table = self._table
        return self._advice.hint(table.position) if self._hint_for is table.game else None

    def give_hint(self) -> None:
        """Asked a second time, it makes the move."""
        table = self._table
        if self._hint_for is table.game:
            table.play(self.hint)
        elif table.playable:
            table.interrupt()
            table.note_help()
            self._hint_for = table.game

    def go_back(self) -> None:
        """To the last position that could be won."""
        table, game = self._table, self._table.game

        def arrive(search: Future[int | None]) -> None:
            if self._app.screen is not table or table.game is not game:
                return
            depth = None if search.exception() else search.result()
            if depth is None:
                self._app.toast(tr("No win was found, even from the start of this deal."))
            elif depth == game.depth:
                self._app.toast(tr("This game can be won."))
            else:
                table.rewind(depth)
                undone = game.moves - table.game.moves
                self._app.toast(tr("Back where it can be won. Moves undone: {count}", count=undone))

        if table.playable:
            table.note_help()
            line = [game.position_at(depth) for depth in range(game.depth + 1)]
            self._app.solver.submit(last_winnable, line, _BUDGET, then=arrive)

    def show_solution(self) -> None:
        table = self._table
        table.note_help()
        self.solution = Game.begin(table.game.start) if table.won else table.game
        self._next_move_at = self._app.now + _SHOW_SECONDS

    def stop_showing(self) -> None:
        self.solution = None

    def advance(self) -> None:
        """Play the next move of the solution, if it is being shown and is due."""
        app, shown = self._app, self.solution
        if shown is None or app.now < self._next_move_at:
            return
        verdict = self._verdict(shown.position)
        if move := self._advice.hint(shown.position):
            self.solution = shown.act((move,))
            pause = _SHOW_UP_SECONDS if move.to == UP else _SHOW_SECONDS
            self._next_move_at = app.now + (
                _SHOW_END_SECONDS if self.solution.position.won else pause
            )
            app.sounds.play("up" if move.to == UP else "move")
        elif verdict == "winnable":
            self.stop_showing()
        elif verdict and shown.can_undo:
            self.solution = Game.begin(shown.start)
            app.toast(tr("No win was found from here, so this is from the start."))
        elif verdict:
            self.stop_showing()
            app.toast(tr("No win was found, even from the start of this deal."))

    def status(self, rows: Cutter) -> Iterator[Widget]:
        table, verdict = self._table, None
        if self.solution:
            yield Paragraph(
                rows.top(2 * STRONG.line), tr("This is one way to win."), STRONG, "accent"
            )
            yield Button(rows.top(BUTTON), "stop", tr("Back to my game"), self.stop_showing, "back")
        if not table.playable or table.cards_hidden:
            return
        if self._hint_for is table.game or self._app.preferences.show_winnable:
            verdict = self._verdict(table.position)
            if verdict and table.game.can_undo:
                table.note_help()
            texts: dict[Verdict | None, tuple[str, Tone]] = {
                None: (tr("Thinking…"), "muted"),
                "winnable": (tr("This game can be won."), "good"),
                "lost": (tr("This game cannot be won from here."), "bad"),
                "unknown": (tr("The solver cannot tell if this can be won."), "muted"),
            }
            text, tone = texts[verdict]
            yield Paragraph(rows.top(2 * STRONG.line), text, STRONG, tone)
        if (verdict == "lost" or table.stuck) and table.game.can_undo:
            text = tr("Back to a win")
            yield Button(rows.top(BUTTON), "rescue", text, self.go_back, "undo", "primary", "W")

    def _verdict(self, position: Position) -> Verdict | None:
        """`None` while the solver works on it; ask again in the next frame."""
        verdict = self._advice.verdict(position)
        # One question at a time, so that quick play does not queue up stale ones.
        if verdict is None and not self._asking:
            self._asking = True

            def learn(solved: Future[Solution]) -> None:
                self._asking = False
                failed = solved.exception()
                self._advice.learn(position, Solution("unknown") if failed else solved.result())

            self._app.solver.submit(solve_neatly, position, budget=_BUDGET, then=learn)
        return verdict
