"""The device is SDL's `disk` driver, which writes what it plays to a file."""

import multiprocessing
import os
import sys

import pytest

from eightoff.client.ui.system.speaker import synthesise
from tests.e2e.processes import wait_for


@pytest.fixture
def device(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path := tmp_path / "device"))
    return path


@pytest.fixture
def table(open_window):
    """Opens a table with sound on, and gives the sound's process with it."""

    def opener():
        before = set(multiprocessing.active_children())
        ui = open_window(sound=True)
        (process,) = set(multiprocessing.active_children()) - before
        ui.play(1)
        return ui, process

    return opener


def has_played(device, cue):
    return device.exists() and synthesise(cue).tobytes() in device.read_bytes()


def wait_until_open(ui):
    wait_for(ui.shell.sounds._speaker._pipe.poll, "the device to open")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody read the device's file")
def test_a_move_makes_a_sound_and_muting_lets_go_of_the_device(device, table):
    ui, process = table()
    wait_until_open(ui)
    ui.keys("6 e")
    wait_for(lambda: has_played(device, "move"), "the sound")
    ui.keys("m")
    wait_for(lambda: not process.is_alive(), "the process to end")
    ui.keys("m")
    wait_until_open(ui)
    ui.keys("z")
    wait_for(lambda: has_played(device, "undo"), "the sound")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes of this kind")
def test_a_device_that_never_opens_holds_up_neither_the_table_nor_closing(device, table):
    os.mkfifo(device)  # opening it blocks, since nobody reads it
    ui, process = table()
    for _ in range(100_000):  # more than a pipe holds
        ui.shell.sounds.play("tick")
    ui.keys("6 e")
    assert (ui.played, process.is_alive()) == ("3D-e", True)
    ui.app.close()
    wait_for(lambda: not process.is_alive(), "the process to end")


def test_no_sound_device_is_no_error(table, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    ui, process = table()
    wait_for(lambda: not process.is_alive(), "the process to give up")
    ui.keys("6 e")
    assert (ui.played, process.exitcode) == ("3D-e", 0)
