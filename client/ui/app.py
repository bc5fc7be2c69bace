"""The window's main loop: events in, a frame out."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pygame

from eightoff.client.storage.profile import Profile
from eightoff.client.ui.art.theme import PALETTES
from eightoff.client.ui.keyboard import Keyboard
from eightoff.client.ui.navigator import Navigator
from eightoff.client.ui.recovery import ErrorRecovery
from eightoff.client.ui.screens.help.keys import KeysPage
from eightoff.client.ui.screens.progress.moving import MovingPage
from eightoff.client.ui.screens.room.race import RaceTable
from eightoff.client.ui.system import error_log
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.system.display import Display, system_language
from eightoff.client.ui.system.sounds import Sounds
from eightoff.client.ui.toolkit.dialogs import MessageDialog
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.renderer import Renderer
from eightoff.client.ui.toolkit.routing import InputRouter
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, set_language, tr
from eightoff.shared.formats.racefiles import SUFFIX
from eightoff.shared.i18n.language import LANGUAGES
from eightoff.shared.system.workers import WorkerPool
from eightoff.shared.text import listed

_FRAME_SECONDS = 1 / 120
_IDLE_FRAME_SECONDS = 0.2
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class App:
    """Joins the screens to the real display, clock, sound and background work."""

    def __init__(self, profile: Profile, clock: Callable[[], float] = time.perf_counter) -> None:
        self.profile, self._clock = profile, clock
        self.display = Display(profile.preferences.placement)
        self.solver = Background(partial(WorkerPool, 1), self.display.wake)
        # For pars and puzzles, which can take seconds that a hint should not wait.
        self.prover = Background(partial(WorkerPool, 1, idle=True), self.display.wake)
        self.io_worker = Background(ThreadPoolExecutor, self.display.wake)
        self._renderer = self._new_renderer()
        self.shell = Shell(self._renderer.painter, Sounds(), clock())
        self.router = InputRouter(self.shell)
        self.go = Navigator(self.shell, profile, self.solver, self.prover, self.io_worker)
        self._keyboard = Keyboard(self.shell, self.router, self.display)
        self._recovery = ErrorRecovery(self.shell, self.go)
        self._from_threads: list[BaseException | None] = []
        self._apply_preferences()
        self.go.menu()

    def run(self) -> None:
        error_log.include_crashes()
        threading.excepthook = lambda failure: self._from_threads.append(failure.exc_value)
        try:
            events: list[pygame.Event] = []
            while self.go.running:
                self.step_safely(events)
                time.sleep(max(self.shell.now + _FRAME_SECONDS - self._clock(), 0))
                busy = self.shell.screen.animating and not self.shell.minimised
                events = self.display.wait(0 if busy else _IDLE_FRAME_SECONDS)
        finally:
            self.close()

    def close(self) -> None:
        self.go.quit()
        with ExitStack() as last_first:  # each is done, even if one before it fails
            last_first.callback(self.display.window.destroy)
            last_first.callback(self.profile.database.close)
            last_first.callback(self.shell.sounds.close)
            for workers in (self.solver.executor, self.prover.executor):
                if isinstance(workers, WorkerPool):
                    last_first.callback(workers.stop)
            last_first.callback(self.profile.prefer, placement=self.display.placement)
            last_first.callback(self.go.local_clubs.let_go)
            last_first.callback(self.go.rooms.step_out)
            self.shell.screen.leave()

    def step_safely(self, events: list[pygame.Event]) -> None:
        try:
            self.step(events)
            if self._from_threads and isinstance(error := self._from_threads.pop(), Exception):
                raise error
        except Exception as error:
            self._recovery.recover(error, self._clock())
            self._draw_afresh()

    def step(self, events: list[pygame.Event]) -> None:
        """One frame."""
        self.shell.now = self._clock()
        self.display.follow(events, self.shell.now)
        for event in self._keyboard.without_late_repeats(events):
            self._handle(event)
            if event.type != pygame.MOUSEMOTION:
                self._build()  # the next event may be for a control that this one brought up
        self.go.before_frame()
        for background in (self.solver, self.prover, self.io_worker):
            background.deliver()
        if problems := self.profile.database.problems:
            MessageDialog(self.shell, tr("Saved data"), say(problems.pop(0))).open()
        self._build()
        title = (self.shell.screen.title, tr("Eight Off"))
        self.display.set_title(listed(filter(None, title), " – "))
        self._keyboard.follow_focus()
        looks = [(widget, self.router.look(widget)) for widget in self.shell.widgets]
        if not self.shell.minimised and self._renderer.show(looks):
            self.display.window.flip()

    def _build(self) -> None:
        if self.profile.preferences is not self._applied:
            self._apply_preferences()
        if self.display.window.get_surface().get_size() != self._size:
            self.router.interrupt()
            self._draw_afresh()
        self.shell.update()
        self.shell.build()

    def _handle(self, event: pygame.Event) -> None:
        if event.type in _POINTER_EVENTS:
            self.router.pointer = self.display.in_units(event.pos, self.shell.painter.area.w)
        if key := self._keyboard.take(event):
            self._key(key)
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.go.quit()
            case kind if kind in _POINTER_EVENTS or kind == pygame.MOUSEWHEEL:
                self.router.mouse(event)
            case pygame.DROPFILE:
                self._dropped(Path(event.file))
            case pygame.WINDOWLEAVE:
                self.router.pointer = None
                self.shell.front.move_pointer(None)
            case pygame.WINDOWFOCUSLOST:
                self.router.interrupt()
            case pygame.WINDOWMINIMIZED | pygame.WINDOWHIDDEN:
                self.shell.minimised = True
            case pygame.WINDOWRESTORED | pygame.WINDOWSHOWN | pygame.WINDOWEXPOSED:
                self.shell.minimised = False
                self._draw_afresh()

    def _dropped(self, path: Path) -> None:
        if path.suffix.lower() != SUFFIX or isinstance(self.shell.front, OpenFile | MovingPage):
            self.shell.front.dropped(path)
        elif not isinstance(self.shell.screen, RaceTable):
            self.go.open_file(path)

    def _key(self, key: Key) -> None:
        match key:
            case Key("f1") if not isinstance(self.shell.front, KeysPage):
                KeysPage(self.shell).open()
            case Key("f11") | Key("enter", alt=True):
                self.profile.prefer(full_screen=not self.profile.preferences.full_screen)
            case Key("q", ctrl=True):
                self.go.quit()
            case _:
                self.router.key(key)

    def _apply_preferences(self) -> None:
        chosen = self._applied = self.profile.preferences
        set_language(chosen.language if chosen.language in LANGUAGES else system_language())
        self.shell.sounds.switch(chosen.sound)
        self.shell.reduced_motion = chosen.reduced_motion
        self.display.set_full_screen(chosen.full_screen)
        self._draw_afresh()

    def _draw_afresh(self) -> None:
        self._renderer = self._new_renderer()
        self.shell.painter = self._renderer.painter

    def _new_renderer(self) -> Renderer:
        surface, chosen = self.display.window.get_surface(), self.profile.preferences
        self._size = surface.get_size()
        palette = PALETTES[chosen.table]
        return Renderer(Painter(surface, palette, chosen.four_colour, chosen.large_text))
