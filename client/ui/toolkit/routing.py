"""Hands each pointer and key event to the control or the screen that it is meant for."""

import pygame

from eightoff.client.table.geometry import Point
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.scrolling import Scroller
from eightoff.client.ui.toolkit.widgets import Button, Control, Look, Widget

_WHEEL_ROWS = 2


class InputRouter:
    """Knows where the pointer is, and which control a button is being held on."""

    def __init__(self, shell: Shell) -> None:
        self.pointer: Point | None = None
        self._shell = shell
        self._pressed: tuple[Screen, str] | None = None
        self._last_pressed: tuple[Screen, str, str] | None = None

    @property
    def focused(self) -> Control | None:
        return self._shell.front.focus.among(self._shell.controls)

    def look(self, widget: Widget) -> Look:
        shell = self._shell
        if not isinstance(widget, Control) or not any(widget is c for c in shell.controls):
            return Look()
        shown = shell.by_keyboard or isinstance(widget, Field)
        return Look(widget is self._under_pointer(), shown and widget.id == shell.front.focus.id)

    def key(self, key: Key) -> None:
        self._shell.by_keyboard = True
        screen, controls, focused = self._shell.front, self._shell.controls, self.focused
        if (focused and focused.key(key)) or screen.key(key) or screen.focus.move(key, controls):
            return
        if key.name == "escape":
            screen.back()

    def mouse(self, event: pygame.Event) -> None:
        screen, controls = self._shell.front, self._shell.controls
        point = self.pointer
        if point is None:
            return
        under = self._under_pointer()
        pressed = next((c for c in controls if (screen, c.id) == self._pressed), None)
        if event.type == pygame.MOUSEMOTION:
            screen.move_pointer(point)
            if pressed:
                pressed.drag(point, self._shell.painter)
        elif event.type == pygame.MOUSEWHEEL:
            for control in controls:
                if isinstance(control, Scroller) and control.box.holds(point):
                    control.by(-event.y * _WHEEL_ROWS)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._press(event, point, under)
        elif event.button == pygame.BUTTON_LEFT:
            self._pressed = None
            if pressed is None:
                screen.release(point)
            elif pressed is under:
                pressed.click(point)

    def interrupt(self) -> None:
        self._pressed = None
        self._shell.front.interrupt()

    def _press(self, event: pygame.Event, point: Point, under: Control | None) -> None:
        if event.button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return
        screen, right = self._shell.front, event.button == pygame.BUTTON_RIGHT
        self._shell.by_keyboard = False
        says = under.text if isinstance(under, Button) else ""
        before, self._last_pressed = self._last_pressed, (screen, under.id if under else "", says)
        if event.clicks == 2 and before != self._last_pressed:
            return  # or a double click would also press what its first click brought up
        if under is None:
            screen.press(point, right=right)
            return
        # A clicked button leaves the focus where it was, so that Space does not press it again.
        if isinstance(under, Field):
            screen.focus.id = under.id
            if right:
                under.paste()
        if not right:
            self._pressed = screen, under.id
            under.press(point, event.clicks, self._shell.painter)

    def _under_pointer(self) -> Control | None:
        point, controls = self.pointer, self._shell.controls
        return next((c for c in reversed(controls) if point and c.box.holds(point)), None)
