"""The operating system's window."""

import os
import sys
import threading
import time

import pygame

from eightoff.client.table.geometry import Box, Point
from eightoff.client.ui.art.cards import render_card
from eightoff.client.ui.art.direction import with_older_marks
from eightoff.shared.engine.cards import Card, Suit
from eightoff.shared.errors import EightOffError
from eightoff.shared.i18n.language import first_known

SMALLEST = (800, 600)
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
# pygame's own wait looks a thousand times a second, which an idle table should not pay for.
_ALERT_POLL, _IDLE_POLL, _ALERT_SECONDS = 0.003, 0.025, 1.5


class Display:
    """Opens the window, and waits for its events."""

    def __init__(self) -> None:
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
        # Hidden at first: setting the least size would undo a resize made as the window appears.
        self.window = pygame.Window(
            "Eight Off", _first_size(), resizable=True, allow_high_dpi=True, hidden=True
        )
        self.window.minimum_size = SMALLEST
        icon = pygame.Surface((128, 128), pygame.SRCALPHA)
        icon.blit(render_card(Card.of(8, Suit.SPADES), 90, 126), (19, 1))
        self.window.set_icon(icon)
        self.window.show()
        pygame.key.set_repeat(350, 45)
        self._full_screen = False
        self._woken = threading.Event()
        self._last_event_at = 0.0

    def set_full_screen(self, on: bool) -> None:
        if on != self._full_screen:
            self._full_screen = on
            if on:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()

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


def _first_size() -> tuple[int, int]:
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    height = max(round(desktop_height * 0.82), SMALLEST[1])
    return max(min(round(height * 1.52), round(desktop_width * 0.94)), SMALLEST[0]), height
