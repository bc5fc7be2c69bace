"""The operating system's window."""

import os
import sys
import threading
import time
from math import dist

import pygame
from msgspec.structs import replace

from eightoff.client.storage.preferences import Placement
from eightoff.client.table.geometry import Box, Point
from eightoff.client.ui.art.direction import with_older_marks
from eightoff.client.ui.art.emblem import render_emblem
from eightoff.client.ui.system.placing import SMALLEST, first_place, screens
from eightoff.shared.errors import EightOffError
from eightoff.shared.i18n.language import first_known

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
# pygame's own wait looks a thousand times a second, which an idle table should not pay for.
_ALERT_POLL, _IDLE_POLL, _ALERT_SECONDS = 0.003, 0.025, 1.5
_SETTLE_SECONDS, _THICKEST_FRAME = 0.3, 90


class Display:
    """Opens the window, and waits for its events."""

    def __init__(self, last: Placement | None = None) -> None:
        os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "eightoff")  # as the desktop entry has it
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows shows no candidates
        try:
            if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
                raise pygame.error  # before SDL tries Wayland, which prints its own complaint
            pygame.display.init()
            # With no screen SDL falls back on drawing to nowhere, and would wait for ever.
            unasked = pygame.display.get_driver() != os.environ.get("SDL_VIDEODRIVER")
            if unasked and pygame.display.get_driver() in ("offscreen", "dummy"):
                raise pygame.error
        except pygame.error:
            raise EightOffError(
                "There is no display to open a window on. Try `eightoff demo`, which needs none."
            ) from None
        if pygame.display.get_driver() == "x11":
            # Otherwise SDL loads OpenGL only to copy our pixels: slower, and far larger.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        place = first_place(last, screens())
        # Hidden at first: setting the least size would undo a resize made as the window appears.
        self.window = pygame.Window(
            "Eight Off", place.size, place.topleft, resizable=True, allow_high_dpi=True, hidden=True
        )
        self.window.minimum_size = SMALLEST
        self.window.set_icon(render_emblem(128))
        self.window.show()
        pygame.event.pump()
        # Some window managers put their frame there, and it would creep a little at each start.
        if 0 < dist(self.window.position, place.topleft) < _THICKEST_FRAME:
            self.window.position = place.topleft
        if last and last.maximised:
            self.window.maximize()
        maximised = bool(last and last.maximised)
        self._placement = Placement(place.x, place.y, place.width, place.height, maximised)
        self._moved_at: float | None = None
        pygame.key.set_repeat(350, 45)
        self._full_screen = False
        self._woken = threading.Event()
        self._last_event_at = 0.0

    def set_full_screen(self, on: bool) -> None:
        if on != self._full_screen:
            self._settle()
            self._full_screen = on
            if on:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()

    @property
    def placement(self) -> Placement:
        self._settle()
        return self._placement

    def follow(self, events: list[pygame.Event], now: float) -> None:
        """A move counts once it has lasted, since maximising looks like one at first."""
        for event in events:
            if event.type in (pygame.WINDOWMOVED, pygame.WINDOWSIZECHANGED):
                self._moved_at = now
            elif event.type == pygame.WINDOWMINIMIZED:
                self._moved_at = None
            elif event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
                maximised = event.type == pygame.WINDOWMAXIMIZED
                self._placement = replace(self._placement, maximised=maximised)
        if self._moved_at is not None and now > self._moved_at + _SETTLE_SECONDS:
            self._settle()

    def _settle(self) -> None:
        if self._moved_at is not None and not (self._full_screen or self._placement.maximised):
            x, y = self.window.position
            width, height = self.window.size
            self._placement = Placement(x, y, width, height)
        self._moved_at = None

    def set_title(self, title: str) -> None:
        if self.window.title != (title := with_older_marks(title)):
            self.window.title = title

    def in_units(self, position: tuple[int, int], width_in_units: float) -> Point:
        """Pointer positions are in the window's points, which on HiDPI are not pixels."""
        scale = width_in_units / self.window.size[0]
        return Point(position[0] * scale, position[1] * scale)

    def in_points(self, box: Box, width_in_units: float) -> pygame.Rect:
        scale = self.window.size[0] / width_in_units
        return pygame.Rect([round(length * scale) for length in box])

    def wake(self) -> None:
        """End the wait; may be called from any thread."""
        self._woken.set()

    def wait(self, seconds: float) -> list[pygame.Event]:
        until = time.perf_counter() + seconds
        while not (events := pygame.event.get()) and (now := time.perf_counter()) < until:
            poll = _ALERT_POLL if now - self._last_event_at < _ALERT_SECONDS else _IDLE_POLL
            if self._woken.wait(min(poll, until - now)):
                break
        self._woken.clear()
        if events:
            self._last_event_at = time.perf_counter()
        return events


def system_language() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"))
    chosen = next(filter(None, variables), "").split(":")
    return first_known([*chosen, *(str(x["language"]) for x in pygame.system.get_pref_locales())])
