"""The window's main loop: one screen, perhaps a dialog on it, and what they share."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pygame

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.preferences import Preferences
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import BODY, PALETTES
from eightoff.client.ui.screens.dealing.race_files import open_race
from eightoff.client.ui.screens.dealing.recent import RecentRaces
from eightoff.client.ui.screens.help.keys import KeysPage
from eightoff.client.ui.screens.menu.menu import Menu
from eightoff.client.ui.screens.review.review import Review
from eightoff.client.ui.screens.room.race import RaceTable
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.table.offline_race import OfflineRace
from eightoff.client.ui.screens.table.solo_table import SoloTable
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.system.display import Display, system_language
from eightoff.client.ui.system.sounds import Sounds
from eightoff.client.ui.toolkit.dialogs import Message
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.renderer import Stage
from eightoff.client.ui.toolkit.routing import Router
from eightoff.client.ui.toolkit.screen import Screen
from eightoff.client.ui.toolkit.widgets import Control, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import explain, set_language, tr
from eightoff.shared.formats.racefiles import SUFFIX
from eightoff.shared.race.recording import Recording
from eightoff.shared.system.workers import stop_workers, worker_pool

_FRAME_SECONDS = 1 / 120
_IDLE_FRAME_SECONDS = 0.2
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
# A held key repeats only where that is of use; elsewhere it would play move after move.
_REPEATING = {"left", "right", "up", "down", "backspace", "delete", "tab", "z", "y"}


class App:
    def __init__(self, profile: Profile, clock: Callable[[], float] = time.perf_counter) -> None:
        self.profile = profile
        self.display = Display()
        self.sounds = Sounds()
        self.router = Router()
        self.running = True
        self.now = clock()
        self.visit: Visit | None = None
        self.dialogs: list[Screen] = []
        self.widgets: list[Widget] = []
        self.controls: list[Control] = []
        self._clock = clock
        self.minimised = False
        self._held_keys: set[int] = set()
        self._shortcut_held = False  # its letter must not land in a field that it brought up
        self._toast = ("", 0.0)
        self.solver = Background(partial(worker_pool, 1), self.display.wake)
        self.errands = Background(ThreadPoolExecutor, self.display.wake)
        self._apply_preferences()
        self.screen: Screen = Menu(self)

    @property
    def preferences(self) -> Preferences:
        return self.profile.preferences

    @property
    def painter(self) -> Painter:
        return self._stage.painter

    @property
    def front(self) -> Screen:
        return self.dialogs[-1] if self.dialogs else self.screen

    def prefer(self, **changes: object) -> None:
        self.profile.prefer(**changes)
        self._apply_preferences()

    def show(self, screen: Screen) -> None:
        for leaving in (self.screen, *self.dialogs):
            leaving.leave()
        self.screen = screen
        self.dialogs.clear()
        self.router.interrupt()

    def show_menu(self) -> None:
        if self.visit:
            self.visit.leave()
            self.visit = None
        self.show(Menu(self))

    def go_home(self) -> None:
        """To the room, if the player has only stepped aside from one; or else to the menu."""
        if self.visit and self.visit.session.room:
            self.visit.show_room()
        else:
            self.show_menu()

    def play(self, solitaire: Solitaire) -> None:
        review = self.screen if isinstance(self.screen, Review) else None
        solitaire.helped |= self.profile.had_help(solitaire.number)
        self.toast("")
        self.show(
            OfflineRace(self, solitaire) if solitaire.rivals else SoloTable(self, solitaire, review)
        )

    def review(self, recording: Recording, way_back: Callable[[], object] | None = None) -> None:
        self.show(Review(self, recording, way_back or self.go_home))

    def open(self, dialog: Screen) -> None:
        self._interrupt()
        self.dialogs.append(dialog)
        self.toast("")

    def toast(self, text: str) -> None:
        """A line that shows for a moment, and is in nobody's way."""
        self._toast = (text, self.now + 2.5 + len(text) / 25)

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        try:
            events: list[pygame.Event] = []
            while self.running:
                self.step(events)
                time.sleep(max(self.now + _FRAME_SECONDS - self._clock(), 0))
                busy = self.screen.animating and not self.minimised
                events = self.display.wait(0 if busy else _IDLE_FRAME_SECONDS)
        finally:
            self.close()

    def close(self) -> None:
        self.running = False
        self.screen.leave()
        if self.visit:
            self.visit.close_window()
        if isinstance(self.solver.executor, ProcessPoolExecutor):
            stop_workers(self.solver.executor)
        self.sounds.close()
        self.profile.database.close()
        self.display.window.destroy()

    def step(self, events: list[pygame.Event]) -> None:
        """One frame."""
        self.now = self._clock()
        for event in events:
            self._handle(event)
            if event.type != pygame.MOUSEMOTION:
                self._build()  # the next event may be for a control that this one brought up
        if self.visit:
            self.visit.update()
        self.solver.deliver()
        self.errands.deliver()
        if problems := self.profile.database.problems:
            self.open(Message(self, tr("Saved data"), explain(problems.pop(0))))
        self._build()
        self.display.set_title(" – ".join(filter(None, (self.screen.title, tr("Eight Off")))))
        if not self.minimised:
            looks = [(w, self.router.look(w, self.front, self.controls)) for w in self.widgets]
            if self._stage.show(looks):
                self.display.window.flip()

    def _build(self) -> None:
        if self.display.window.get_surface().get_size() != self._size:
            self._interrupt()
            self._new_stage()
        screen = None
        while screen is not self.screen:  # one screen's update may bring up another
            (screen := self.screen).update()
        for dialog in self.dialogs.copy():
            dialog.update()
        area = self.painter.area
        front = self.widgets = list(self.screen.build(area))
        if self.dialogs:
            front = list(self.dialogs[-1].build(area))
            self.widgets = [*self.widgets, Panel(area, "veil", 0), *front]
        self.controls = [w for w in front if isinstance(w, Control) and w.enabled]
        text, until = self._toast
        if text and self.now < until:
            lines = self.painter.wrap(text, BODY, 620)
            width = max(self.painter.text_width(line, BODY) for line in lines) + 4
            height = len(lines) * BODY.line
            box = Box((area.w - width) / 2, area.bottom - 88 - height, width, height)
            self.widgets += [Panel(box.inset(-20, -11), "dialog"), Paragraph(box, text)]

    def _handle(self, event: pygame.Event) -> None:
        if event.type in _POINTER_EVENTS:
            self.router.pointer = self.display.in_units(event.pos, self.painter.area.w)
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.quit()
            case kind if kind in _POINTER_EVENTS or kind == pygame.MOUSEWHEEL:
                self.router.mouse(event, self.front, self.controls, self.painter)
            case pygame.KEYDOWN:
                key = Key.of(event)
                if event.key not in self._held_keys or key.name in _REPEATING:
                    self._held_keys.add(event.key)
                    self._shortcut_held = not isinstance(
                        self.front.focus.among(self.controls), Field
                    )
                    self._key(key)
            case pygame.KEYUP:
                self._held_keys.discard(event.key)
                self._shortcut_held = False
            case pygame.TEXTINPUT if not self._shortcut_held:
                self.router.text(event.text, self.front, self.controls)
            case pygame.DROPFILE:
                self._dropped(Path(event.file))
            case pygame.WINDOWLEAVE:
                self.router.pointer = None
                self.front.move_pointer(None)
            case pygame.WINDOWFOCUSLOST:
                self._held_keys.clear()
                self._shortcut_held = False
                self._interrupt()
            case pygame.WINDOWMINIMIZED | pygame.WINDOWHIDDEN:
                self.minimised = True
            case pygame.WINDOWRESTORED | pygame.WINDOWSHOWN | pygame.WINDOWEXPOSED:
                self.minimised = False
                self._new_stage()

    def _dropped(self, path: Path) -> None:
        if path.suffix.lower() != SUFFIX or isinstance(self.front, OpenFile | RecentRaces):
            self.front.dropped(path)
        elif not isinstance(self.screen, RaceTable):
            open_race(self, path, self.review)

    def _key(self, key: Key) -> None:
        match key:
            case Key("f1") if not isinstance(self.front, KeysPage):
                self.open(KeysPage(self))
            case Key("f11") | Key("enter", alt=True):
                self.prefer(full_screen=not self.preferences.full_screen)
            case Key("q", ctrl=True):
                self.quit()
            case _:
                self.router.key(key, self.front, self.controls)

    def _interrupt(self) -> None:
        self.router.interrupt()
        self.front.interrupt()

    def _apply_preferences(self) -> None:
        language = self.preferences.language
        set_language(system_language() if language == "system" else language)
        self.sounds.switch(self.preferences.sound)
        self.display.set_full_screen(self.preferences.full_screen)
        self._new_stage()

    def _new_stage(self) -> None:
        surface, preferences = self.display.window.get_surface(), self.preferences
        self._size = surface.get_size()
        self._stage = Stage(Painter(surface, PALETTES[preferences.table], preferences.four_colour))
