"""The process that has the sound device, so that a slow one delays no frame; and its cues."""

import math
import signal
from array import array
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Literal

import pygame

Cue = Literal["move", "up", "undo", "tick", "go", "win", "chat", "news"]

_CUES_AT_ONCE = 8  # as many as the mixer has channels
_RATE = 22050
# Notes, each as (start in s, pitch in Hz, length in s, loudness).
_NOTES: dict[Cue, tuple[tuple[float, float, float, float], ...]] = {
    "move": ((0, 190, 0.05, 0.14), (0, 610, 0.02, 0.05)),
    "up": ((0, 784, 0.14, 0.06), (0.03, 1175, 0.12, 0.03)),
    "undo": ((0, 300, 0.05, 0.08), (0.04, 225, 0.06, 0.08)),
    "tick": ((0, 587, 0.12, 0.1),),
    "go": ((0, 880, 0.4, 0.12),),
    "win": tuple((0.11 * i, hz, 0.6, 0.07) for i, hz in enumerate((523, 659, 784, 1047))),
    "chat": ((0, 988, 0.09, 0.05),),
    "news": ((0, 659, 0.16, 0.07), (0.12, 880, 0.28, 0.07)),
}


def synthesise(cue: Cue) -> "array[int]":
    notes = _NOTES[cue]
    samples = array("h", [0]) * (round(max(n[0] + n[2] for n in notes) * _RATE) + 2)
    for start, pitch, length, loudness in notes:
        first, count = round(start * _RATE), round(length * _RATE)
        for n in range(count):
            envelope = min(n / 60, 1) * (1 - n / count) ** 3  # no click at either end
            wave = math.sin(math.tau * pitch * n / _RATE)
            samples[first + n] += round(32767 * loudness * envelope * wave)
    return samples


def play_cues(window: Connection) -> None:
    """Asks for cues once the device is open, and plays them until the window has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's to handle
    with suppress(pygame.error, NotImplementedError, EOFError, OSError):
        pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        sounds = {cue: pygame.mixer.Sound(buffer=synthesise(cue)) for cue in _NOTES}
        for _ in range(_CUES_AT_ONCE):
            window.send("next")
        while True:
            sounds[window.recv()].play()
            window.send("next")
