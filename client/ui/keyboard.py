"""Sorts the keyboard's events into keys that act, and text for the field that has the focus."""

import pygame

from eightoff.client.ui.screens.table.table import TableScreen
from eightoff.client.ui.system.display import Display
from eightoff.client.ui.system.text_input import TextInput
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.routing import InputRouter
from eightoff.client.ui.toolkit.screen import Shell

# A held key repeats only where that is of use; elsewhere it would play move after move.
_REPEATING = {"left", "right", "up", "down", "backspace", "delete", "tab", "z", "y"}


class Keyboard:
    """Knows which keys are held, and which line the system's text input is writing in."""

    def __init__(self, shell: Shell, router: InputRouter, display: Display) -> None:
        self._shell, self._router, self._display = shell, router, display
        self._input = TextInput()
        self._line: TextLine | None = None
        self._held: set[int] = set()
        self._shortcut_held = False  # its letter must not land in a field that it brought up

    @property
    def _field(self) -> Field | None:
        return focused if isinstance(focused := self._router.focused, Field) else None

    def without_late_repeats(self, events: list[pygame.Event]) -> list[pygame.Event]:
        """During a slow frame pygame goes on repeating a key that has long been let go."""
        let_go = {_identity(event) for event in events if event.type == pygame.KEYUP} & self._held
        kept = []
        for event in events:
            if event.type == pygame.KEYUP:
                let_go.discard(_identity(event))
            if event.type != pygame.KEYDOWN or _identity(event) not in let_go:
                kept.append(event)
        return kept

    def take(self, event: pygame.Event) -> Key | None:
        """Gives the key that is to act, if there is one."""
        match event.type:
            case pygame.KEYDOWN:
                return self._press(event)
            case pygame.KEYUP:
                self._held.discard(_identity(event))
                self._shortcut_held = False
            case pygame.TEXTINPUT if not self._shortcut_held and (field := self._field):
                field.line.insert(event.text)
            case pygame.TEXTEDITING if field := self._field:
                # SDL hands a long text over in pieces, each with its place in the whole.
                before = event.start if event.length == len(event.text) > 0 else 0
                field.line.compose(field.line.composing[:before] + event.text)
            case pygame.MOUSEBUTTONDOWN:
                self._settle()
            case pygame.WINDOWFOCUSLOST:
                self._held.clear()
                self._shortcut_held = False
                if self._line:
                    self._line.compose("")  # the input method itself commits it, or drops it
        return None

    def follow_focus(self) -> None:
        """After each frame's events."""
        field, painter = self._field, self._shell.painter
        if (line := field.line if field else None) is not self._line:
            self._settle()
            self._line = line
        if field:
            self._input.start(self._display.in_points(field.typing_place(painter), painter.area.w))
        elif isinstance(self._shell.front, TableScreen):
            self._input.stop()
        else:  # keys that are typed ahead of a form, while it is off, bring no proper text
            self._input.start(pygame.Rect(0, 0, 1, 1))

    def _press(self, event: pygame.Event) -> Key | None:
        key, field, repeated = Key.of(event), self._field, _identity(event) in self._held
        self._held.add(_identity(event))
        if (repeated and key.name not in _REPEATING) or (field and field.line.composing):
            return None
        self._shortcut_held = field is None
        if field and not self._input.on and not (key.ctrl or key.alt):
            # Typed in the very frame that brought the field up, so no text will follow it.
            typed = event.dict.get("unicode", "")
            if typed and typed.isprintable():
                field.line.insert(typed)
        return key

    def _settle(self) -> None:
        """Keeps what is being composed as it stands. A Korean word always ends that way."""
        if self._line and self._line.composing:
            self._line.insert(self._line.composing)
            self._input.stop()


def _identity(event: pygame.Event) -> int:
    """By place, since the layout may change between a key's going down and its coming up."""
    return int(event.scancode or event.key)
