"""What only the Linux download has."""

import subprocess

from tests.e2e.processes import wait_for
from tests.e2e.window import xdotool
from tests.support import require


def test_it_goes_into_the_menu_starts_from_there_and_comes_out(installed, tmp_path, monkeypatch):
    require("desktop-file-validate", "gio")
    monkeypatch.setenv("XDG_DATA_HOME", str(data := tmp_path / "share"))
    subprocess.run([installed / "add-to-menu"], check=True)
    entry = data / "applications" / "eightoff.desktop"
    subprocess.run(["desktop-file-validate", entry], check=True)
    subprocess.run(["gio", "launch", entry], check=True)
    window = wait_for(lambda: xdotool("search", "--onlyvisible", "--class", "eightoff"), "a window")
    xdotool("windowfocus", "--sync", window, "key", "ctrl+q")
    wait_for(lambda: not xdotool("search", "--class", "eightoff"), "the window to close")
    assert list(data.rglob("eightoff.png"))
    subprocess.run([installed / "add-to-menu", "--remove"], check=True)
    assert not list(data.rglob("eightoff.*"))
