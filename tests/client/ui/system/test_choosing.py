"""Each system's chooser, with a stand-in for the program that shows it."""

import subprocess
import sys
from concurrent.futures import Future
from types import SimpleNamespace

import click
import pygame
import pytest

from eightoff.client.ui.system import choosing
from eightoff.client.ui.toolkit import dialogs
from eightoff.shared.system.folders import documents_folder
from eightoff.shared.system.race_reading import read_race
from tests.client.driver import Inline
from tests.recordings import RACE
from tests.support import PATIENCE

PURPOSES = ["open_file", "save_file", "choose_folder"]


@pytest.fixture
def chooser(monkeypatch, tmp_path):
    def unload():
        for name in [name for name in sys.modules if name.startswith("crossfiledialog")]:
            del sys.modules[name]

    def install(program, status=0, out="", errors=""):
        ran = SimpleNamespace(
            returncode=status, communicate=lambda: (out.encode(), errors.encode())
        )
        commands = []

        def run(command, **_):
            commands.append(command)
            return subprocess.CompletedProcess(command, status, out.encode(), errors.encode())

        monkeypatch.setattr(subprocess, "run", run)
        monkeypatch.setattr("shutil.which", lambda name: name == program)
        (tmp_path / program).touch()
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("PATH", ".")
        monkeypatch.setattr(sys, "platform", "darwin" if program == "osascript" else "linux")
        monkeypatch.setattr("subprocess.Popen", lambda *_, **__: ran)
        monkeypatch.setattr(choosing, "documents_folder", lambda: tmp_path)
        return commands

    unload()
    yield install
    unload()


@pytest.mark.parametrize("purpose", PURPOSES)
@pytest.mark.parametrize(
    ("program", "errors"),
    [
        ("osascript", "16:80: execution error: User canceled. (-128)\n"),
        ("osascript", "16:80: execution error: Annulleret af brugeren. (-128)\n"),
        ("zenity", ""),
        ("zenity", "Gtk-Message: GtkDialog mapped without a transient parent."),
        ("kdialog", ""),
    ],
)
def test_cancel_chooses_nothing(chooser, purpose, program, errors):
    chooser(program, status=1, errors=errors)
    assert choosing.ask(purpose, "Title").result(PATIENCE) is None


@pytest.mark.parametrize("program", ["osascript", "zenity", "kdialog"])
def test_a_choice_is_handed_on(chooser, program, tmp_path):
    chooser(program, out=f"{tmp_path / 'løb'}\n")
    assert choosing.ask("save_file", "Title").result(PATIENCE) == tmp_path / "løb"


@pytest.mark.parametrize(("program", "missing"), [("osascript", False), ("another", True)])
def test_a_chooser_that_fails_is_not_one_that_is_missing(chooser, program, missing):
    chooser(program, status=1, errors="execution error: No user interaction allowed. (-1713)")
    error = choosing.ask("save_file", "Title").exception(PATIENCE)
    assert (isinstance(error, choosing.NoChooserError), "-1713" in str(error)) == (
        missing,
        not missing,
    )


@pytest.mark.parametrize(
    ("program", "status", "errors"),
    [
        ("zenity", 1, "Gtk-WARNING **: Failed to open display"),
        ("zenity", 127, "error while loading shared libraries"),
        ("zenity", -11, ""),
        ("kdialog", 1, "qt.qpa.xcb: could not connect to display"),
    ],
)
def test_a_program_that_starts_and_fails_was_not_cancelled(chooser, program, status, errors):
    chooser(program, status, errors=errors)
    assert str(choosing.ask("open_file", "Title").exception(PATIENCE)) == (errors or "zenity: -11")


@pytest.mark.parametrize("program", ["zenity", "kdialog"])
def test_a_name_is_suggested(chooser, program, tmp_path):
    commands = chooser(program, status=1)
    choosing.ask("save_file", "Title", "*.csv", "Fredag.csv").result(PATIENCE)
    assert any(word.endswith(f"{tmp_path}/Fredag.csv") for word in commands[0])


def test_escape_in_the_window_does_not_keep_the_chooser_from_saving(ui, monkeypatch, tmp_path):
    answer = Future()
    monkeypatch.setattr(choosing, "ask", lambda *_: answer)
    ui.go.review(RACE)
    ui.wait()
    ui.push("save")
    ui.keys("escape")
    assert ui.shell.dialogs == []
    answer.set_result(file := tmp_path / "late.eightoff")
    ui.wait()
    assert (read_race(file), str(file) in ui.text, ui.shell.unseen) == (RACE, True, [])


@pytest.mark.parametrize("status", [0, 3])
def test_a_folder_that_does_not_open_is_told_of(ui, monkeypatch, tmp_path, status):
    monkeypatch.setattr(click, "launch", lambda *_, **__: status)
    monkeypatch.setattr(dialogs, "in_a_thread", Inline().submit)
    pygame.scrap.put_text("before")
    dialogs.Saved(ui.shell, "Saved", "It is there.", tmp_path).open()
    ui.wait()
    ui.push("folder")
    told = "could not be opened" in ui.text, pygame.scrap.get_text() == str(tmp_path)
    assert told == (bool(status), bool(status))


def test_after_a_failure_nothing_is_saved_unasked(ui):
    before = set(documents_folder().iterdir())
    ui.chosen = OSError("No user interaction allowed.")
    ui.go.review(RACE)
    ui.wait()
    ui.push("save")
    assert "The file chooser failed: No user interaction allowed." in ui.text
    assert set(documents_folder().iterdir()) == before
    ui.push("documents")
    (saved,) = set(documents_folder().iterdir()) - before
    assert read_race(saved) == RACE
    saved.unlink()
