"""What the window does about an error that nobody foresaw: it never just vanishes."""

from contextlib import suppress
from math import inf
from pathlib import Path

import pygame

from eightoff.client.ui.navigator import Navigator
from eightoff.client.ui.system import error_log
from eightoff.client.ui.toolkit.dialogs import MessageDialog, Saved
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.words.language import tr

_CALM_SECONDS = 2


class ErrorRecovery:
    """Goes back a step for each error that follows on the last: to the room, to the menu, out."""

    def __init__(self, shell: Shell, go: Navigator) -> None:
        self._shell, self._go = shell, go
        self._last_at, self._in_a_row = -inf, 0

    def recover(self, error: Exception, now: float) -> None:
        """Raises the error again when there is no step left."""
        shell = self._shell
        self._in_a_row = self._in_a_row + 1 if now < self._last_at + _CALM_SECONDS else 1
        self._last_at = now
        if self._in_a_row > 2:
            raise error
        log = error_log.write(error)
        with suppress(Exception):  # it saves the clock; each move is saved already
            shell.screen.leave()
        shell.screen = Screen(shell)
        try:
            if self._in_a_row > 1:
                self._go.rooms.step_out()
            self._go.home()
        except Exception as further:
            self.recover(further, now)
            return
        heading, text = tr("Something went wrong"), _apology(log)
        (
            Saved(shell, heading, text, log.parent) if log else MessageDialog(shell, heading, text)
        ).open()


def report_fatal_error(error: Exception) -> None:
    """In the system's own box, since ours may be what is broken."""
    with suppress(pygame.error):
        text = _apology(error_log.write(error))
        pygame.display.message_box(tr("Something went wrong"), text, "error")


def _apology(log: Path | None) -> str:
    text = tr("It is not your fault. Your game is saved, and your seat in a race is kept.")
    return f"{text}\n" + tr("What happened is written in {path}", path=log) if log else text
