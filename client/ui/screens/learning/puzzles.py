"""The table for puzzles."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial

from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, HEADING, SMALL, STRONG, Tone
from eightoff.client.ui.screens.learning.study import StudyTable
from eightoff.client.ui.screens.learning.supply import PuzzleSupply
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.table.table import BUTTON
from eightoff.client.ui.system.background import Background, SingleJob
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import (
    Button,
    ButtonKind,
    Choice,
    Label,
    Panel,
    Paragraph,
    Widget,
)
from eightoff.client.ui.words.language import tr, trn
from eightoff.client.ui.words.move_text import describe_reason
from eightoff.client.ui.words.race_text import grade_name
from eightoff.shared.coaching import puzzles
from eightoff.shared.coaching.puzzles import (
    LEVELS,
    ExplainedAnswer,
    Judgement,
    Level,
    Outcome,
    Puzzle,
)
from eightoff.shared.coaching.reasons import Reason
from eightoff.shared.engine.game import Action, Command, Game
from eightoff.shared.engine.moves import UP, Move

_FIRST_SECONDS, _MOVE_SECONDS, _UP_SECONDS = 1.4, 0.8, 0.12


class PuzzleTable(StudyTable):
    """A puzzle's table.

    The first answer counts. After a wrong one, the cards play on to show how it fails.
    The solver works in its own process, and the player may play on while it does.
    """

    def __init__(
        self,
        shell: Shell,
        go: Navigation,
        profile: Profile,
        supply: PuzzleSupply,
        solver: Background,
        instead_of: Puzzle | None = None,
    ) -> None:
        self.puzzle, self._came_back = supply.next(instead_of)
        self.outcome: Outcome = "open"
        self._supply, self._solved = supply, profile.puzzles.solved
        self._tried = self._answer_shown = False
        self._reason: Reason | None = None
        self._least: int | None = None  # the moves of a win after an answer that is too long
        self._solver, self._question = solver, SingleJob(solver)
        self._unjudged: deque[Game] = deque()  # after each action, the oldest first
        self._answer_due = False
        self._showing: deque[Move] = deque()
        self._next_move_at = 0.0
        super().__init__(shell, go, profile, self.puzzle.position)

    @property
    def title(self) -> str:
        return tr("Puzzles")

    @property
    def playable(self) -> bool:
        return self.outcome == "open" and not self._answer_shown

    @property
    def automatic(self) -> bool:
        return True

    @property
    def animating(self) -> bool:
        return super().animating or bool(self._showing)

    @property
    def celebrating(self) -> bool:
        return super().celebrating and self.outcome == "solved"

    def act(self, action: Action) -> None:
        if action in (Command.UNDO, Command.RESTART) and not self.playable:
            self._again()
        else:
            super().act(action)

    def judge(self) -> None:
        self._unjudged.append(self.game)
        self._ask()

    def update(self) -> None:
        if self._showing and self.shell.now >= self._next_move_at and not self.shell.dialogs:
            move = self._showing.popleft()
            self.studied = self.studied.act((move,))
            going_up = self._showing and self._showing[0].to == UP
            self._next_move_at = self.shell.now + (_UP_SECONDS if going_up else _MOVE_SECONDS)
            self.shell.sounds.play("up" if move.to == UP else "move")
        if not (self.playable or self.focus.id):
            self.focus.id = "again" if self.outcome in ("lost", "too long") else "next"
        super().update()

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        puzzle, level = self.puzzle, self.profile.preferences.puzzle_level
        origin = grade_name(puzzle.level) if puzzle.level else tr("From one of your games")
        origin = tr("You missed this one before") if self._came_back else origin
        yield Label(rows.top(20, 4), origin, SMALL, "muted")
        task = tr("One move keeps this game alive. Find it.")
        if puzzle.asks_for_a_best_move:
            task = tr("Find a move that costs nothing.")
        elif puzzle.win_in:
            task = trn("Win in {count} move.", "Win in {count} moves.", puzzle.win_in)
        elif not puzzle.level:
            task = tr("Find a move that keeps this game alive.")
        yield Paragraph(rows.top(3 * HEADING.line + 8), task, HEADING)
        yield Panel(rows.top(1, 12), "line", 0)
        menu, levels = rows.bottom(BUTTON), rows.bottom(BUTTON)
        count = tr("Solved: {count}", count=self._solved)
        yield Label(rows.bottom(22, 14), count, SMALL, "muted")
        onward, answer, again = (rows.bottom(BUTTON) for _ in range(3))
        text, tone = self._word()
        yield Paragraph(rows.rest, text, BODY if tone == "muted" else STRONG, tone)
        failed = self.outcome in ("lost", "too long")
        done = self.outcome == "solved" or self._answer_shown
        yield Button(
            again,
            "again",
            tr("Try again"),
            self._again,
            icon="restart",
            kind="primary" if failed else "normal",
            shortcut="R",
            enabled=self.game.can_undo,
        )
        yield Button(answer, "answer", tr("Show the answer"), self._answer, "hint", shortcut="T")
        kind: ButtonKind = "primary" if done else "normal"
        yield Button(onward, "next", tr("Next puzzle"), self._skip, "next", kind, "N")
        yield Choice(levels, "level", {one: grade_name(one) for one in LEVELS}, level, self._level)
        yield Button(menu, "menu", tr("Main menu"), self.go.home, "back", align="left")

    def _word(self) -> tuple[str, Tone]:
        puzzle, why = self.puzzle, f" {describe_reason(self._reason)}" if self._reason else ""
        if self._unjudged or self._answer_due:
            return tr("Thinking…"), "muted"
        if self._answer_shown:
            return tr("This is an answer.") + why, "accent"
        if self.outcome == "solved":
            return tr("Right!") + why, "good"
        if self.outcome == "lost":
            if self._showing:
                return tr("That loses the game. Watch what is left…"), "bad"
            return tr(
                "That loses the game. Every way from there gets stuck, as this one has."
            ), "bad"
        if self.outcome == "too long":
            return self._how_much_too_long(), "bad"
        if puzzle.asks_for_a_best_move:
            return tr(
                "Here your next move made the shortest win longer. Any best move will do."
            ), "muted"
        if puzzle.win_in:
            used = tr("Moves used: {count}.", count=puzzles.cost_of(self.game.line))
            return tr("Cards go up by themselves, and count as no move.") + f" {used}", "muted"
        if self.game.can_undo:
            return tr("That can be taken back, so it decides nothing. Go on."), "muted"
        if puzzle.deal:
            return tr("Here your next move lost deal {number}.", number=puzzle.deal), "muted"
        return tr("Cards go up by themselves."), "muted"

    def _how_much_too_long(self) -> str:
        if self._least is None:
            return tr("That makes the shortest win longer.")
        if self.puzzle.asks_for_a_best_move:
            return trn(
                "That makes the shortest win {count} move longer.",
                "That makes the shortest win {count} moves longer.",
                self._least - self.puzzle.win_in,
            )
        return tr(
            "After that, even the shortest win takes {count} moves in all.", count=self._least
        )

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        if self._showing and self._showing[0].to != UP and not self.animator.busy(self.shell.now):
            yield from self.hint_arrow(self._showing[0])

    def key(self, key: Key) -> bool:
        if action := {"t": self._answer, "n": self._skip}.get(key.name):
            action()
        return bool(action) or super().key(key)

    def _ask(self) -> None:
        """One question at a time, so that those after a wrong move are never put."""
        if self._question.busy:
            return
        if self._answer_due:
            answering = partial(puzzles.explained_answer, self.puzzle)
            self._question.submit(answering, self._take_answer, failed=self._again)
        elif self._unjudged:
            game = self._unjudged[0]
            judging = partial(puzzles.judgement_of, self.puzzle, game)
            self._question.submit(judging, partial(self._take_judgement, game), failed=self._again)

    def _take_answer(self, answer: ExplainedAnswer) -> None:
        if self._answer_due:
            self._answer_due, self._reason = False, answer.reason
            self._show(answer.moves)
        self._ask()

    def _take_judgement(self, game: Game, judgement: Judgement) -> None:
        if self._unjudged and self._unjudged[0] is game:  # or the player has begun again
            self._unjudged.popleft()
            if judgement.outcome != "open":
                self._conclude(game, judgement)
        self._ask()

    def _conclude(self, game: Game, judgement: Judgement) -> None:
        """Back at the move that decided it, if more were made meanwhile."""
        self._unjudged.clear()
        self.studied, self.outcome = game, judgement.outcome
        self._reason, self._least = judgement.reason, judgement.least
        self._note(solved=self.outcome == "solved")
        self._show(judgement.sequel)
        if self.outcome == "solved" and not self.won:
            self.shell.sounds.play("win")

    def _note(self, *, solved: bool) -> None:
        if not self._tried:
            self._tried = True
            self.profile.puzzles.tried(self.puzzle, solved=solved)
            self._solved = self.profile.puzzles.solved

    def _show(self, moves: Sequence[Move]) -> None:
        self._showing, self._next_move_at = deque(moves), self.shell.now + _FIRST_SECONDS

    def _again(self) -> None:
        self.studied, self.outcome, self._reason = Game.begin(self.game.start), "open", None
        self._answer_shown, self.focus.id = False, ""
        self._showing.clear()
        self._unjudged.clear()
        self._answer_due = False

    def _answer(self) -> None:
        self._note(solved=False)
        self._again()
        self._answer_shown = self._answer_due = True
        self._ask()

    def _skip(self) -> None:
        self._note(solved=False)
        self._another()

    def _level(self, level: Level) -> None:
        self.profile.prefer(puzzle_level=level)
        self._another()
        self.shell.screen.focus.id = "level"

    def _another(self) -> None:
        shell = self.shell
        shell.show(
            PuzzleTable(shell, self.go, self.profile, self._supply, self._solver, self.puzzle)
        )
