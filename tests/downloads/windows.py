"""What only the installer does. The last test uninstalls."""

import re
import struct

import pytest

from eightoff.shared.formats.racefiles import format_race
from tests.downloads import wine
from tests.e2e.processes import wait_for
from tests.e2e.window import xdotool
from tests.recordings import RACE

CONSOLE, WINDOWED = 3, 2
LONG_PATH = ";".join(rf"C:\tools\number {n}" for n in range(600))


def subsystem(program):
    image = program.read_bytes()
    return struct.unpack_from("H", image, struct.unpack_from("I", image, 60)[0] + 92)[0]


def path_now():
    found = re.search(
        r"_SZ +(.*)", wine.output_of("reg", "query", r"HKCU\Environment", "/v", "Path")
    )
    return found and found[1].strip()


def set_path(path):
    wine.run(
        "reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", path, "/f"
    )


def window_called(pattern):
    return wait_for(lambda: xdotool("search", "--onlyvisible", "--name", pattern), pattern)


@pytest.fixture
def user(installed, monkeypatch):
    """The user's own folder, in which the game then keeps its data."""
    monkeypatch.delenv("EIGHTOFF_HOME")
    return installed.parents[3]


def test_it_asks_for_no_administrator_and_the_game_for_no_console(download, installed):
    assert b'level="asInvoker"' in download.read_bytes()
    kinds = [subsystem(installed / f"eightoff{end}.exe") for end in ("w", "", "-server")]
    assert kinds == [WINDOWED, CONSOLE, CONSOLE]
    assert "version" in wine.output_of("cmd", "/c", "eightoff --version")


def test_the_start_menu_and_a_double_click(user, tmp_path):
    wine.run("start", "/unix", next(user.rglob("Eight Off.lnk")))
    window_called("^Eight Off$")
    (race := tmp_path / "Sørens løb.eightoff").write_text(format_race(RACE), "utf-8")
    wine.run("start", "/unix", race)
    window_called("^Review")


def test_installing_over_a_running_game_and_uninstalling_keep_the_data(download, installed, user):
    wine.run("start", "/unix", installed / "eightoffw.exe", "host")
    window_called("^Lobby")
    (left_over := installed / "_internal" / "from an older version.dll").touch()
    set_path(LONG_PATH)
    wine.run(download, "/S")
    assert (left_over.exists(), path_now()) == (False, LONG_PATH)
    wine.run("start", "/unix", installed / "eightoffw.exe")
    xdotool("windowfocus", "--sync", window_called("^Eight Off$"), "key", "Return")
    window_called("^Lobby")  # the room, and the seat in it, have been kept

    set_path(r"%USERPROFILE%\bin")
    for _ in range(2):
        wine.run(download, "/S")
    assert re.fullmatch(r"%USERPROFILE%\\bin;[^;]*Eight Off", path_now())
    wine.run(installed / "uninstall.exe", "/S")
    wait_for(lambda: not installed.exists(), "the folder to go")
    assert (path_now(), list(user.rglob("Eight Off.lnk"))) == (r"%USERPROFILE%\bin", [])
    assert "eightoff" not in wine.output_of("reg", "query", r"HKCU\Software", "/s").replace(
        str(download), ""
    )
    assert (user / "AppData" / "Local" / "eightoff" / "profile.sqlite3").exists()
