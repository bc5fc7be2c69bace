"""The table for playing alone: it is saved as you play."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from eightoff.client.play.daily import Calendar
from eightoff.client.play.results import GameResult, Par
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter, Point
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL, STRONG, Tone
from eightoff.client.ui.parts.board import Mark
from eightoff.client.ui.parts.transport import Transport
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.dealing.deals import ChooseDeal
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.progress.accuracies import Accuracies
from eightoff.client.ui.screens.progress.pars import Pars
from eightoff.client.ui.screens.rivalry.sending import share_button
from eightoff.client.ui.screens.table import marks, victory
from eightoff.client.ui.screens.table.coach import Coach
from eightoff.client.ui.screens.table.offline_table import OfflineTable
from eightoff.client.ui.screens.table.table import BUTTON
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Confirm, Option
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.move_text import describe_reason
from eightoff.client.ui.words.progress_text import day_for_a_chat, describe_par
from eightoff.client.ui.words.race_text import describe_variant, dotted, grade_name
from eightoff.shared.engine.autoplay import finishing_moves, sweep
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.game import Game
from eightoff.shared.i18n.language import Phrase, counted
from eightoff.shared.race.recording import Recording
from eightoff.shared.solver.solving import Verdict
from eightoff.shared.text import format_time

_LATEST_GAMES = 5  # that a table has priced; older ones wait for the statistics to be opened


class SoloTable(OfflineTable):
    """The table, with hints and the ways to another deal."""

    def __init__(
        self,
        shell: Shell,
        go: Navigation,
        profile: Profile,
        dealer: Dealer,
        solver: Background,
        pars: Pars,
        accuracies: Accuracies,
        solitaire: Solitaire,
        review: Screen | None = None,
    ) -> None:
        """`review` is the one that the position was taken from."""
        self._pars, self._review_behind = pars, review
        self._accuracies, self._unpriced = accuracies, profile.history.unpriced(_LATEST_GAMES)
        self._result: GameResult | None = None  # once it is won
        self.coach = Coach(shell, solver, solitaire)
        self._beat_best = False
        self._remarks: list[Phrase] = []  # on the win
        self._best: Recording | None = None  # on this deal, once it is won
        self._calendar: Calendar | None = None  # once the deal of a day is won
        self._dealer = replace(dealer, replacing=solitaire)
        self._automatic = profile.preferences.automatic_play
        super().__init__(shell, go, profile, solitaire)
        if not solitaire.begun and not shell.reduced_motion:
            self.animator.deal(shell.now)

    @property
    def game(self) -> Game:
        return self.coach.solution or self.solitaire.game

    @property
    def playable(self) -> bool:
        return not self.won and self.coach.solution is None

    @property
    def par(self) -> Par | None:
        return self._pars.of(self.solitaire.game.start, self.solitaire.number)

    @property
    def _shows_verdict(self) -> bool:
        wanted = self.coach.hinting or self.profile.preferences.show_winnable
        return wanted and self.playable and not self.cards_hidden

    def update(self) -> None:
        automatic = self.profile.preferences.automatic_play
        if self._automatic != automatic and not self.animator.busy(self.shell.now):
            self._automatic = automatic
            if self._automatic and self.solitaire.begun:  # only the player begins a game
                self.act(sweep(self.position, only_safe=True))
        if self.in_view:
            self.coach.advance()
        if self._shows_verdict and self.coach.judge(self.position) and self.game.can_undo:
            self._note_help()
        self.coach.find_reason()
        self._pars.want(self.solitaire.game.start, self.solitaire.number)
        self._accuracies.catch_up(self._unpriced)
        if self._result and not self._result.priced:
            self._result = self.profile.history.on_deal(self._result.number)[-1]
        had_won = self.won_at is not None
        super().update()
        if self.won_at is not None and not had_won:
            self.focus.id = "next"

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        yield from marks.of_hint(self.gestures.layout, self.position, self.coach.hint)

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        par = self.par
        grade = grade_name(par.grade) if par and par.grade else ""
        yield Label(rows.top(20, 0), dotted(self.title, grade), SMALL, "muted")
        yield self.clock(rows.top(44, 4), self.solitaire.time_ms)
        yield from self.counters(rows.top(48, 2))
        yield Label(rows.top(22), describe_par(par), SMALL, "muted")
        if variant := describe_variant(self.position.rules):
            height = self.shell.painter.height_of(variant, SMALL, rows.rest.w, 3)
            yield Paragraph(rows.top(height), variant, SMALL, "muted")
        yield Panel(rows.top(1, 12), "line", 0)
        menu, new = rows.bottom(BUTTON), rows.bottom(BUTTON)
        if self.coach.solution:
            yield from self._solution(rows)
        else:
            yield from self._aids(rows)
        yield Button(new, "new", tr("New game"), self._new_deal, "plus", shortcut="N")
        yield Button(menu, "menu", tr("Pause and menu"), self.back, "pause", shortcut="P")

    def _solution(self, rows: Cutter) -> Iterator[Widget]:
        back, buttons = rows.bottom(BUTTON), rows.bottom(BUTTON)
        text, playback = tr("This is one way to win."), self.coach.playback
        yield Paragraph(rows.top(2 * STRONG.line), text, STRONG, "accent")
        if playback:
            if not playback.playing and (reason := playback.reason):
                yield Paragraph(rows.rest, describe_reason(reason))
            yield from Transport.of(playback, self.shell.now).buttons(buttons)
        yield Button(back, "stop", tr("Back to my game"), self.coach.stop_showing, "back")

    def _aids(self, rows: Cutter) -> Iterator[Widget]:
        restart, hint = rows.bottom(BUTTON, GAP), rows.bottom(BUTTON)
        moving = self.move_buttons(rows)
        if self._review_behind:
            back = partial(self.shell.show, self._review_behind)
            yield Button(rows.top(BUTTON), "back", tr("Back to the review"), back, "back")
        elif self.go.in_room:
            yield Button(rows.top(BUTTON), "back", tr("Back to the room"), self.go.home, "back")
        yield from self._advice(rows)
        yield from moving
        button = partial(Button, enabled=self.playable)
        text = tr("Make the move") if self.coach.hint else tr("Hint")
        yield button(hint, "hint", text, self._give_hint, "hint", shortcut="T")
        button = partial(Button, enabled=self.playable and self.game.can_undo)
        yield button(restart, "restart", tr("Restart"), self.restart, "restart", shortcut="R")

    def _advice(self, rows: Cutter) -> Iterator[Widget]:
        coach, verdict = self.coach, self.coach.verdict if self._shows_verdict else None
        if coach.reason and self._shows_verdict:
            yield Paragraph(rows.rest, describe_reason(coach.reason))
        elif self._shows_verdict:
            texts: dict[Verdict | None, tuple[str, Tone]] = {
                None: (tr("Thinking…"), "muted"),
                "winnable": (tr("This game can be won."), "good"),
                "lost": (tr("This game cannot be won from here."), "bad"),
                "unknown": (tr("It is unknown whether this can be won."), "muted"),
            }
            text, tone = texts[verdict]
            yield Paragraph(rows.top(2 * STRONG.line), text, STRONG, tone)
        if (verdict == "lost" or self.stuck) and self.game.can_undo and not self.cards_hidden:
            text = tr("Undo the mistake")
            yield Button(rows.top(BUTTON), "rescue", text, self._go_back, "undo", "primary", "W")

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        playback = self.coach.playback
        if playback and not playback.playing and not self.animator.busy(self.shell.now):
            yield from self.hint_arrow(playback.next_move)
        yield from self.hint_arrow(self.coach.hint)
        if not self.won or self.won_at is None or self.coach.solution:
            return
        panel = box.centred(540, 420)
        rows, solitaire = Cutter(panel.inset(26), GAP), self.solitaire
        yield Panel(panel, "dialog", 16)
        yield from victory.summary(
            rows, solitaire, self.par, self._result, self._beat_best, self._remarks
        )
        last = rows.bottom(CONTROL)
        review, ghost = rows.bottom(CONTROL).columns(2, GAP)
        first, lines = rows.bottom(CONTROL + 6), []
        if (day := solitaire.daily) and self._calendar:
            calendar, lines = partial(self.go.calendar, day), day_for_a_chat(self._calendar, day)
            yield Button(first, "next", tr("The calendar"), calendar, "calendar", "primary")
        else:
            yield Button(first, "next", tr("New game"), self._new_deal, "plus", "primary")
        yield Button(review, "review", tr("Review"), self._review, "chart")
        text = tr("Race your best") if self._best else tr("Race a replay")
        yield Button(ghost, "ghost", text, self._race_ghost, "ghost")
        won = None if solitaire.helped else self._recording
        boxes = last.columns(2 if won or lines else 1, GAP)
        replay = partial(self._dealer.position, solitaire.game.start, solitaire.number)
        yield Button(boxes[0], "again", tr("Same deal again"), replay, "restart")
        if won or lines:
            yield share_button(boxes[1], self.shell, self.profile, lines, won)

    def key(self, key: Key) -> bool:
        if self.coach.playback and Transport.of(self.coach.playback, self.shell.now).key(key):
            return True
        match key:
            case Key("escape" | "enter") if self.coach.solution:
                self.coach.stop_showing()
            case Key("t"):
                self._give_hint()
            case Key("w", ctrl=False):
                self._go_back()
            case Key("n"):
                self._new_deal()
            case Key("p"):
                self.back()
            case Key("o", ctrl=False):
                self._choose()
            case Key("o"):
                self._dealer.open_board(self.position.rules)
            case Key("c", ctrl=True):
                self._copy()
            case Key("v", ctrl=True):
                self._dealer.pasted(self.position.rules)
            case _:
                return super().key(key)
        return True

    def press(self, point: Point, *, right: bool) -> None:
        if self.coach.playback:
            self.coach.playback.toggle(self.shell.now)
        else:
            super().press(point, right=right)

    def dropped(self, path: Path) -> None:
        self._dealer.from_file(path, self.position.rules)

    def back(self) -> None:
        self.pause(
            Option("choose", tr("Choose a deal"), "deal", self._choose),
            Option("solution", tr("Show the solution"), "hint", self._show_solution),
            Option("review", tr("Review this game"), "chart", self._review),
        )

    def close_game(self) -> None:
        profile, number, rules = self.profile, self.solitaire.number, self.position.rules
        earlier = profile.library.best(number, rules)
        super().close_game()
        self._best = profile.library.best(number, rules)
        self._unpriced = profile.history.unpriced()[-_LATEST_GAMES:]
        results = profile.history.on_deal(number)
        if results and rules.standard_but_for_cells:
            self._result = results[-1]
        self._beat_best = earlier is not None and earlier != self._best
        if self.solitaire.helped:
            self._remarks.append(Phrase("You have had help on this deal, now or earlier."))
        elif results and results[-1].again:
            best = self._best and format_time(self._best.players[0].time_ms)
            self._remarks.append(Phrase("You had played this deal before, so it sets no record."))
            if best:
                self._remarks.append(Phrase("Your best on it is {time}.", {"time": best}))
        if self.solitaire.daily:
            self._calendar = calendar = Calendar(profile.history.results(), profile.now())
            if len(self._remarks) < 2 and not calendar.day(self.solitaire.daily).late:
                days = counted("{count} day in a row", "{count} days in a row", calendar.streak)
                self._remarks.append(Phrase("{fact}.", {"fact": days}))

    def _note_help(self) -> None:
        if not self.solitaire.helped and self.solitaire.number:
            self.profile.note_help(self.solitaire.number)
        if not self.solitaire.helped and not self.won:
            self.solitaire.helped = True
            self.save()

    def _give_hint(self) -> None:
        """Of a move that takes thought. Asked a second time, it makes the move."""
        if self.coach.hinting:
            self.play(self.coach.hint)
        elif self.playable and finishing_moves(self.position):
            self.shell.toast(tr("Now every card can go up. Press Finish."))
        elif self.playable:
            self.interrupt()
            counted_so_far = self.solitaire.number and not self.solitaire.helped
            self._note_help()
            # They may cover the card to move, and sending them up never makes a win longer.
            obvious = sweep(self.position, only_safe=True)
            self.act(obvious)
            notes = [tr("The cards that could go up went first.")] if obvious else []
            if counted_so_far:
                notes.append(tr("A win will now count as won with help."))
            self.shell.toast(" ".join(notes))
            self.coach.hint_for = self.game

    def _go_back(self) -> None:
        if self.playable:
            self._note_help()
            self.coach.go_back()

    def _show_solution(self) -> None:
        self._note_help()
        self.coach.show_solution()

    def _recording(self) -> Recording:
        return self.solitaire.recording(self.profile.name, over=False)

    def _review(self) -> None:
        def review() -> None:
            if not self.won:
                self._note_help()
            self.go.review(self._recording(), partial(self.shell.show, self))

        if self.won or self.solitaire.helped or not self.solitaire.number:
            review()
        else:
            text = tr("The review shows better moves, so a win will count as helped.")
            Confirm(self.shell, tr("Review this game"), text, tr("Review"), review).open()

    def _race_ghost(self) -> None:
        self._dealer.ghosts(self._best or self._recording())

    def _new_deal(self) -> None:
        self._dealer.random(self.position.rules, self.profile.preferences.grade)

    def _choose(self) -> None:
        ChooseDeal(self.shell, self.profile, self._dealer).open()

    def _copy(self) -> None:
        clipboard.copy(format_board(self.position))
        self.shell.toast(tr("The board is copied, as text that PySolFC and Freecell Solver read."))
