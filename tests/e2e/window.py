"""A real client window, worked from outside with real mouse and key events."""

import re
import signal
import subprocess
from itertools import count

from eightoff.client.table.geometry import Box
from eightoff.client.table.layout import Layout
from eightoff.client.ui.art.theme import LEAST_HEIGHT, LEAST_WIDTH
from eightoff.client.ui.screens.table.table import board_area
from eightoff.shared.engine.moves import UP
from tests.e2e.processes import wait_for


def xdotool(*arguments):
    done = subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, encoding="utf-8")
    return done.stdout.strip()


class Window:
    def __init__(self, processes, *arguments, left=0, size=(1000, 720)):
        self.process = processes.start("eightoff", *arguments)
        self.id = wait_for(
            lambda: xdotool("search", "--onlyvisible", "--pid", self.process.pid),
            lambda: f"a window: {self.process.complaints}",
        )
        if size is None:  # and stays where it opened
            return
        xdotool("windowmove", self.id, left, 0, "windowsize", "--sync", self.id, *size)
        self._scale = min(size[0] / LEAST_WIDTH, size[1] / LEAST_HEIGHT)
        self._area = Box(0, 0, size[0] / self._scale, size[1] / self._scale)

    @property
    def title(self):
        return xdotool("getwindowname", self.id)

    def shows(self, pattern):
        return wait_for(
            lambda: re.search(pattern, self.title),
            lambda: f"{pattern!r} in {self.title!r} {self.process.complaints}",
        )

    def keys(self, *keys):
        xdotool("windowfocus", "--sync", self.id, "key", *keys)

    def type(self, text):
        xdotool("windowfocus", "--sync", self.id, "type", text)

    def _to(self, box):
        x, y = box.centre.x * self._scale, (box.y + 10) * self._scale
        return "mousemove", "--window", self.id, round(x), round(y)

    def play(self, position, moves):
        """By turns with drag and drop, click then click, and for cards going up a double click."""
        xdotool("windowfocus", "--sync", self.id)
        for turn, move in zip(count(), moves):
            layout = Layout(position, board_area(self._area))
            source = self._to(layout.cards[move.card])
            target = self._to(layout.landing(move.to, move.card))
            if move.to == UP and turn % 3 == 0:
                # Both clicks then reach it together, however long xdotool is kept waiting.
                self.process.send_signal(signal.SIGSTOP)
                xdotool(*source, "click", "--repeat", 2, "--delay", 10, 1)
                self.process.send_signal(signal.SIGCONT)
            elif turn % 2:
                xdotool(*source, "mousedown", 1, *target, "mouseup", 1)
            else:
                xdotool(
                    *source, "mousedown", 1, "mouseup", 1, *target, "mousedown", 1, "mouseup", 1
                )
            position = position.play(move)
