"""The table: cards, and the mouse and keys that move them. Offline play and races build on it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import lru_cache

from eightoff.client.storage.profile import Profile
from eightoff.client.table.animation import Animator
from eightoff.client.table.geometry import Box, Cutter, Point
from eightoff.client.table.gestures import Gestures
from eightoff.client.table.layout import Layout, lay_out
from eightoff.client.ui.art import theme
from eightoff.client.ui.art.theme import GAP, HEADING, TITLE
from eightoff.client.ui.parts import confetti
from eightoff.client.ui.parts.board import Arrow, Board, Frame, Mark, MovingCards
from eightoff.client.ui.screens.help.rules import RulesPage
from eightoff.client.ui.screens.help.settings import SettingsPage
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.table import marks
from eightoff.client.ui.toolkit.dialogs import Option
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.engine.autoplay import finishing_moves, is_stuck, sweep, with_automatic_play
from eightoff.shared.engine.cards import KING, Card
from eightoff.shared.engine.game import Action, Command, Game
from eightoff.shared.engine.moves import PLACES, UP, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.text import format_time

SIDE_WIDTH, BUTTON = 232, 38
_PILE_KEYS = {str(place): place for place in PLACES if place != UP}
_can_finish = lru_cache(maxsize=4)(finishing_moves)
_is_stuck = lru_cache(maxsize=4)(is_stuck)


def board_area(window: Box) -> Box:
    return Box(14, 22, window.w - SIDE_WIDTH - 40, window.h - 32)


class TableScreen(Screen, ABC):
    """Draws a game and moves its cards. A subclass says whose game it is."""

    def __init__(self, shell: Shell, go: Navigation, profile: Profile) -> None:
        super().__init__(shell)
        self.go, self.profile = go, profile
        layout = self._lay_out()
        self.gestures = Gestures(layout)
        self.animator = Animator(layout)
        self.won_at: float | None = None  # when the last card landed

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @property
    @abstractmethod
    def playable(self) -> bool: ...

    @property
    def undo_allowed(self) -> bool:
        return True

    @property
    def automatic(self) -> bool:
        return self.profile.preferences.automatic_play

    @property
    def cards_hidden(self) -> bool:
        return False

    @abstractmethod
    def take(self, action: Action) -> bool:
        """Apply an action to the game, if it is legal."""

    @abstractmethod
    def side_panel(self, rows: Cutter) -> Iterator[Widget]: ...

    @abstractmethod
    def over_the_board(self, box: Box) -> Iterator[Widget]: ...

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def stuck(self) -> bool:
        return self.playable and _is_stuck(self.position)

    @property
    def animating(self) -> bool:
        return self.animator.busy(self.shell.now) or self.celebrating

    @property
    def celebrating(self) -> bool:
        if self.won_at is None or self.shell.reduced_motion:
            return False
        return self.shell.now < self.won_at + confetti.SECONDS

    def act(self, action: Action) -> None:
        if not (action and self.playable and self.take(action)):
            return
        if isinstance(action, Command):
            self.shell.sounds.play("undo")
            self.follow()
        else:
            self.shell.sounds.play("up" if action[-1].to == UP else "move")
            self.follow(tuple(move.card for move in action))

    def play(self, move: Move | None) -> None:
        if move:
            self.act(with_automatic_play(self.position, move) if self.automatic else (move,))

    def send_all_up(self) -> None:
        self.act(sweep(self.position))

    def follow(self, order: tuple[Card, ...] = ()) -> None:
        """Bring what is drawn and what is held in line with the game."""
        layout = self._lay_out()
        self.gestures.follow(layout)
        if self.shell.reduced_motion or self.cards_hidden:
            self.animator.jump(layout)
        else:
            self.animator.follow(layout, self.shell.now, order)

    def update(self) -> None:
        self.follow()
        self.gestures.one_click = self.profile.preferences.one_click
        if not self.playable:
            self.gestures.cancel()
        if not self.won:
            self.won_at = None
        elif self.won_at is None and not self.animator.busy(self.shell.now):
            self.won_at = self.shell.now
            self.shell.sounds.play("win")

    def build(self, area: Box) -> Iterator[Widget]:
        layout, dragged = self.gestures.layout, self.gestures.dragged
        still, airborne = self.animator.sprites(self.shell.now, dragged)
        if self.cards_hidden:
            still, airborne = [], []
        marked = tuple(self.marks()) if self.playable and not self.cards_hidden else ()
        yield Board(layout.area, layout, still, marked, self.shell.by_keyboard)
        side = Cutter(area.inset(12)).right(SIDE_WIDTH)
        yield Panel(side)
        yield from self.side_panel(Cutter(side.inset(14), GAP))
        if self.playable and not self.cards_hidden and (cursor := self.gestures.cursor_box):
            yield Frame(cursor)
        if self.stuck and not self.cards_hidden:
            banner = Cutter(layout.area).bottom(46).centred(300, 44)
            yield Panel(banner, "dialog", 22)
            yield Label(banner, tr("No moves left"), HEADING, "bad", "centre")
        if self.won_at is not None and self.celebrating:
            yield confetti.Confetti(area, self.shell.now - self.won_at)
        yield from self.over_the_board(layout.area)
        if airborne:
            yield MovingCards.of(airborne, list(dragged.values()))

    def marks(self) -> Iterator[Mark]:
        return marks.of_gestures(self.gestures, self.position)

    def hint_arrow(self, hint: Move | None) -> Iterator[Widget]:
        if hint and not self.cards_hidden and not self.gestures.dragged:
            yield Arrow.of(hint, self.gestures.layout, theme.HINT)

    def clock(self, box: Box, time_ms: int) -> Label:
        shown = self.profile.preferences.show_clock or self.won
        return Label(box, format_time(time_ms) if shown else "", TITLE)

    def counters(self, box: Box) -> Iterator[Widget]:
        limit = min(self.position.run_limit, KING)  # no run is longer
        figures = {
            tr("Moves"): str(self.game.moves),
            tr("Cards at once"): tr("up to {count}", count=limit) if limit > 1 else "1",
        }
        parts = Cutter(box, GAP)
        for (name, figure), cell in zip(figures.items(), (parts.left(64), parts.rest), strict=True):
            rows = Cutter(cell)
            yield caption(rows.top(18), name)
            yield Label(rows.rest, "–" if self.cards_hidden else figure, HEADING)

    def move_buttons(self, rows: Cutter) -> list[Widget]:
        """Cut from the bottom of the panel."""
        game, can_take_back = self.game, self.playable and self.undo_allowed
        undo, redo = rows.bottom(BUTTON).columns(2, GAP)
        up = rows.bottom(BUTTON)
        finish = self.playable and bool(_can_finish(self.position))
        return [
            Button(
                up,
                "up",
                tr("Finish") if finish else tr("Send cards up"),
                self.send_all_up,
                icon="up",
                kind="primary" if finish else "normal",
                shortcut="U",
                enabled=self.playable,
            ),
            Button(
                undo,
                "undo",
                tr("Undo"),
                lambda: self.act(Command.UNDO),
                icon="undo",
                enabled=can_take_back and game.can_undo,
            ),
            Button(
                redo,
                "redo",
                tr("Redo"),
                lambda: self.act(Command.REDO),
                icon="redo",
                enabled=can_take_back and game.can_redo,
            ),
        ]

    def help_options(self) -> list[Option]:
        """For the menu at any table."""
        shell = self.shell
        return [
            Option("rules", tr("How to play"), "help", RulesPage(shell, self.position.rules).open),
            Option("settings", tr("Settings"), "settings", SettingsPage(shell, self.profile).open),
        ]

    def restart(self) -> None:
        could = self.playable and self.undo_allowed and self.game.can_undo
        self.act(Command.RESTART)
        if could:
            self.shell.toast(tr("Back at the start. Redo brings your moves back."))

    def press(self, point: Point, *, right: bool) -> None:
        if self.playable:
            self.focus.id = ""
            self._let_go()
            gestures = self.gestures
            self.play(
                gestures.right_click(point) if right else gestures.press(point, self.shell.now)
            )

    def move_pointer(self, point: Point | None) -> None:
        if point:
            self.gestures.move_pointer(point)
        else:
            self.gestures.forget_pointer()

    def release(self, point: Point) -> None:
        self.gestures.move_pointer(point)
        self._let_go()
        self.play(self.gestures.release(point))

    def interrupt(self) -> None:
        self._let_go()
        self.gestures.cancel()

    def key(self, key: Key) -> bool:
        gestures = self.gestures
        match key:
            case Key("z", shift=False) | Key("backspace"):
                self.act(Command.UNDO)
            case Key("y") | Key("z", shift=True):
                self.act(Command.REDO)
            case Key("r"):
                self.restart()
            case Key("m", ctrl=False):
                self.profile.prefer(sound=(on := not self.profile.preferences.sound))
                self.shell.toast(tr("Sound is on.") if on else tr("Sound is off."))
            case _ if not self.playable or key.ctrl or key.alt:
                return False
            case Key("escape") if gestures.selected or self.focus.among(self.shell.controls):
                self.interrupt()
            case Key("left" | "right" | "up" | "down" as direction):
                if self.focus.among(self.shell.controls):
                    return False
                gestures.move_cursor(direction)
            case Key("enter"):
                self.play(gestures.use_cursor())
            case Key("space"):
                selected = gestures.selected
                self.play(gestures.selected_to_cell() if selected else gestures.make_obvious_move())
            case Key("u") if gestures.selected:
                self.play(gestures.selected_up())
            case Key("u"):
                self.send_all_up()
            case Key(name) if name in _PILE_KEYS:
                self.play(gestures.choose(_PILE_KEYS[name]))
            case _:
                return False
        self.focus.id = ""
        return True

    def _let_go(self) -> None:
        if not self.shell.reduced_motion:
            self.animator.let_go(self.gestures.dragged, self.shell.now)

    def _lay_out(self) -> Layout:
        return lay_out(self.position, board_area(self.shell.painter.area))
