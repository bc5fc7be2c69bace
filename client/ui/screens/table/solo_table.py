"""The table for playing alone: it is saved as you play."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.table.geometry import Box, Cutter, Point
from eightoff.client.table.layout import Layout
from eightoff.client.ui.art import theme
from eightoff.client.ui.art.theme import CONTROL, GAP, HEADING, SMALL, TITLE
from eightoff.client.ui.parts.board import Arrow, Mark
from eightoff.client.ui.screens.dealing.dealer import Dealing
from eightoff.client.ui.screens.dealing.deals import ChooseDeal, open_board
from eightoff.client.ui.screens.help.statistics import StatisticsPage
from eightoff.client.ui.screens.table.coach import Coach
from eightoff.client.ui.screens.table.offline_table import OfflineTable
from eightoff.client.ui.screens.table.table import BUTTON
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Confirm
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_variant
from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.game import Game
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import format_time
from eightoff.shared.solver.solving import Solution, solve

if TYPE_CHECKING:
    from eightoff.client.ui.app import App


class SoloTable(OfflineTable):
    def __init__(self, app: "App", solitaire: Solitaire, review: Screen | None = None) -> None:
        """`review` is the one that the position was taken from."""
        self.app, self._review_behind = app, review
        self.coach = Coach(self)
        self.par: int | None = None
        self._beat_best = False
        self._best: Recording | None = None  # on this deal, once it is won
        self._dealing = Dealing(app, replacing=solitaire)
        self._automatic = app.preferences.automatic_play
        super().__init__(app, solitaire)
        if not solitaire.begun and not app.preferences.reduced_motion:
            self.animator.deal(app.now)

    @property
    def game(self) -> Game:
        return self.coach.solution or self.solitaire.game

    @property
    def playable(self) -> bool:
        return not self.won and self.coach.solution is None

    def update(self) -> None:
        app = self.app
        if self._automatic != app.preferences.automatic_play and not self.animator.busy(app.now):
            self._automatic = app.preferences.automatic_play
            if self._automatic and self.solitaire.begun:  # only the player begins a game
                self.act(sweep(self.position, only_safe=True))
        if self.in_view:
            self.coach.advance()
        had_won = self.won_at is not None
        super().update()
        if self.won_at is not None and not had_won:
            self.focus.id = "next"

    def marks(self, layout: Layout) -> Iterator[Mark]:
        yield from super().marks(layout)
        if hint := self.coach.hint:
            yield from (
                Mark(layout.cards[c], theme.HINT, c, 1.3) for c in self.position.run_from(hint.card)
            )
            yield self.landing_mark(layout, hint, theme.HINT, 1.3)

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        yield Label(rows.top(20, 0), self.title, SMALL, "muted")
        yield Label(rows.top(44, 4), format_time(self.solitaire.time_ms), TITLE)
        yield from self.counters(rows.top(48))
        if variant := describe_variant(self.position.rules):
            lines = len(self.app.painter.wrap(variant, SMALL, rows.rest.w))
            yield Paragraph(rows.top(lines * SMALL.line), variant, SMALL, "muted")
        yield Panel(rows.top(1, 12), "line", 0)
        menu, new, choose = (rows.bottom(BUTTON) for _ in range(3))
        restart, hint = rows.bottom(BUTTON, GAP), rows.bottom(BUTTON)
        moving = self.move_buttons(rows)
        if self._review_behind:
            back = partial(self.app.show, self._review_behind)
            yield Button(rows.top(BUTTON), "back", tr("Back to the review"), back, "back")
        elif self.app.visit:
            yield Button(rows.top(BUTTON), "back", tr("Back to the room"), self.app.go_home, "back")
        yield from self.coach.status(rows)
        yield from moving
        can_play, can_restart = self.playable, self.playable and self.game.can_undo
        yield Button(
            hint, "hint", tr("Hint"), self.coach.give_hint, "hint", shortcut="T", enabled=can_play
        )
        yield Button(
            restart,
            "restart",
            tr("Restart"),
            self.restart,
            "restart",
            shortcut="R",
            enabled=can_restart,
        )
        yield Button(choose, "choose", tr("Choose a deal"), self._choose, "deal", shortcut="O")
        yield Button(new, "new", tr("New deal"), self._new_deal, "plus", shortcut="N")
        yield Button(menu, "menu", tr("Pause and menu"), self.back, "pause", shortcut="P")

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        if (hint := self.coach.hint) and not self.cards_hidden and not self.gestures.dragged:
            yield Arrow.of(hint, self.gestures.layout, theme.HINT)
        if not self.won or self.won_at is None or self.coach.solution:
            return
        panel = box.centred(460, 350)
        rows, solitaire = Cutter(panel.inset(26), GAP), self.solitaire
        yield Panel(panel, "dialog", 16)
        heading = tr("You won, with help") if solitaire.helped else tr("You won!")
        heading = tr("A new best on this deal!") if self._beat_best else heading
        yield Label(rows.top(48, 12), heading, TITLE, "accent", "centre")
        figures = {
            tr("Time"): format_time(solitaire.time_ms),
            tr("Moves"): str(solitaire.game.moves),
            tr("Par"): "…" if self.par is None else str(self.par),
        }
        for (name, figure), cell in zip(figures.items(), rows.top(60).columns(3), strict=True):
            lines = Cutter(cell)
            yield caption(lines.top(20), name, "centre")
            yield Label(lines.rest, figure, HEADING, align="centre")
        again, statistics = rows.bottom(CONTROL).columns(2, GAP)
        review, ghost = rows.bottom(CONTROL).columns(2, GAP)
        yield Button(
            rows.bottom(CONTROL + 6), "next", tr("New deal"), self._new_deal, "plus", "primary"
        )
        yield Button(review, "review", tr("Review"), self._review, "chart")
        text = tr("Race your best") if self._best else tr("Race this game")
        yield Button(ghost, "ghost", text, self._race_ghost, "ghost")
        replay = partial(self._dealing.position, solitaire.game.start, solitaire.number)
        yield Button(again, "again", tr("Same deal again"), replay, "restart")
        yield Button(statistics, "statistics", tr("Statistics"), self._statistics, "calendar")

    def key(self, key: Key) -> bool:
        match key:
            case Key("escape" | "space" | "enter") if self.coach.solution:
                self.coach.stop_showing()
            case Key("t"):
                self.coach.give_hint()
            case Key("w", ctrl=False):
                self.coach.go_back()
            case Key("n"):
                self._new_deal()
            case Key("p"):
                self.back()
            case Key("o", ctrl=False):
                self._choose()
            case Key("o"):
                open_board(self._dealing, self.position.rules)
            case Key("c", ctrl=True):
                self._copy()
            case Key("v", ctrl=True):
                self._dealing.pasted(self.position.rules)
            case _:
                return super().key(key)
        return True

    def press(self, point: Point, *, right: bool) -> None:
        if self.coach.solution:
            self.coach.stop_showing()
        else:
            super().press(point, right=right)

    def dropped(self, path: Path) -> None:
        self._dealing.from_file(path, self.position.rules)

    def back(self) -> None:
        self.pause(
            ("solution", tr("Show the solution"), "hint", self.coach.show_solution),
            ("review", tr("Review this game"), "chart", self._review),
            ("copy", tr("Copy the board"), "copy", self._copy),
            ("statistics", tr("Statistics"), "calendar", self._statistics),
        )

    def close_game(self) -> None:
        profile, number, rules = self.app.profile, self.solitaire.number, self.position.rules
        earlier = profile.library.best(number, rules)
        super().close_game()
        result, self._best = self.result_id, profile.library.best(number, rules)
        self._beat_best = earlier is not None and earlier != self._best

        def note_par(solved: Future[Solution]) -> None:
            if not solved.exception() and solved.result().moves:
                self.par = len(solved.result().moves)
                if result:
                    profile.set_par(result, self.par)

        self.app.solver.submit(solve, self.game.start, short=True, then=note_par)

    def note_help(self) -> None:
        if not self.solitaire.helped and self.solitaire.number:
            self.app.profile.note_help(self.solitaire.number)
        if not self.solitaire.helped and not self.won:
            self.solitaire.helped = True
            self.save()

    def rewind(self, depth: int) -> None:
        self.solitaire.rewind(depth)
        self.save()

    def _recording(self) -> Recording:
        return self.solitaire.recording(self.app.profile.name, over=False)

    def _review(self) -> None:
        def review() -> None:
            if not self.won:
                self.note_help()
            self.app.review(self._recording(), partial(self.app.show, self))

        if self.won or self.solitaire.helped or not self.solitaire.number:
            review()
        else:
            text = tr("The review shows what the solver thinks, so a win will count as helped.")
            self.app.open(Confirm(self.app, tr("Review this game"), text, tr("Review"), review))

    def _race_ghost(self) -> None:
        self._dealing.ghosts(self._best or self._recording())

    def _new_deal(self) -> None:
        self._dealing.random(self.position.rules, self.app.preferences.grade)

    def _choose(self) -> None:
        self.app.open(ChooseDeal(self.app, self._dealing))

    def _statistics(self) -> None:
        self.app.open(StatisticsPage(self.app))

    def _copy(self) -> None:
        clipboard.copy(format_board(self.position))
        self.app.toast(tr("The board is copied, as text that PySolFC and Freecell Solver read."))
