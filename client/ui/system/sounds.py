"""Quiet sounds. Without a sound device, and until it has opened, there is silence."""

import multiprocessing
from contextlib import suppress

from eightoff.client.ui.system.speaker import Cue, play_cues


class Sounds:
    """Plays the cues, if sound is on."""

    def __init__(self) -> None:
        self._speaker: _Speaker | None = None

    def switch(self, on: bool) -> None:
        if not on:
            self.close()
        elif self._speaker is None:
            with suppress(OSError):
                self._speaker = _Speaker()

    def play(self, cue: Cue) -> None:
        if self._speaker:
            self._speaker.play(cue)

    def close(self) -> None:
        if self._speaker:
            self._speaker.stop()
            self._speaker = None


class _Speaker:
    """A process, since a device can take seconds to open, and pygame holds the GIL meanwhile."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=play_cues, args=(far_end,), daemon=True)
        with far_end:
            self._process.start()

    def play(self, cue: Cue) -> None:
        # Only a cue that was asked for is sent: none then sounds late, and the pipe never fills.
        with suppress(EOFError, OSError):
            if self._pipe.poll():
                self._pipe.recv()
                self._pipe.send(cue)

    def stop(self) -> None:
        self._process.kill()  # it heeds nothing gentler while it waits for the device
        self._pipe.close()
