"""The real library for each system, with a stand-in for the program that it runs."""

import sys
from types import SimpleNamespace

import pytest

from eightoff.client.ui.system import choosing
from eightoff.shared.system.folders import documents_folder
from eightoff.shared.system.race_reading import read_race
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
        (tmp_path / program).touch()
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("PATH", ".")
        monkeypatch.setattr(sys, "platform", "darwin" if program == "osascript" else "linux")
        monkeypatch.setattr("subprocess.Popen", lambda *_, **__: ran)
        monkeypatch.setattr(choosing, "documents_folder", lambda: tmp_path)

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
