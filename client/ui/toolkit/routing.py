"""Hands each pointer and key event to the control or the screen that it is meant for."""

import pygame

from eightoff.client.table.geometry import Point
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.screen import Screen
from eightoff.client.ui.toolkit.widgets import Control, Look, Scroller, Widget

_WHEEL_ROWS = 2


class Router:
    def __init__(self) -> None:
        self.pointer: Point | None = None
        self.by_keyboard = False  # the focus is shown only to someone who uses it
        self._pressed = ""

    def look(self, widget: Widget, screen: Screen, controls: list[Control]) -> Look:
        if not isinstance(widget, Control) or not any(widget is c for c in controls):
            return Look()
        focused = widget.id == screen.focus.id and (self.by_keyboard or isinstance(widget, Field))
        return Look(widget is self._under_pointer(controls), focused)

    def key(self, key: Key, screen: Screen, controls: list[Control]) -> None:
        self.by_keyboard = True
        focused = screen.focus.among(controls)
        if (focused and focused.key(key)) or screen.key(key) or screen.focus.move(key, controls):
            return
        if key.name == "escape":
            screen.back()

    def text(self, text: str, screen: Screen, controls: list[Control]) -> None:
        if isinstance(focused := screen.focus.among(controls), Field):
            focused.line.insert(text)

    def mouse(
        self, event: pygame.Event, screen: Screen, controls: list[Control], painter: Painter
    ) -> None:
        point = self.pointer
        if point is None:
            return
        under = self._under_pointer(controls)
        pressed = next((control for control in controls if control.id == self._pressed), None)
        if event.type == pygame.MOUSEMOTION:
            screen.move_pointer(point)
            if pressed:
                pressed.drag(point, painter)
        elif event.type == pygame.MOUSEWHEEL:
            for control in controls:
                if isinstance(control, Scroller) and control.box.holds(point):
                    control.by(-event.y * _WHEEL_ROWS)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._press(event, point, under, screen, painter)
        elif event.button == pygame.BUTTON_LEFT:
            self._pressed = ""
            if pressed is None:
                screen.release(point)
            elif pressed is under:
                pressed.click(point)

    def interrupt(self) -> None:
        self._pressed = ""

    def _press(
        self,
        event: pygame.Event,
        point: Point,
        under: Control | None,
        screen: Screen,
        painter: Painter,
    ) -> None:
        if event.button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return
        right = event.button == pygame.BUTTON_RIGHT
        self.by_keyboard = False
        if under is None:
            screen.press(point, right=right)
            return
        # A clicked button leaves the focus where it was, so that Space does not press it again.
        if isinstance(under, Field):
            screen.focus.id = under.id
            if right:
                under.paste()
        if not right:
            self._pressed = under.id
            under.press(point, event.clicks, painter)

    def _under_pointer(self, controls: list[Control]) -> Control | None:
        point = self.pointer
        return next((c for c in reversed(controls) if point and c.box.holds(point)), None)
