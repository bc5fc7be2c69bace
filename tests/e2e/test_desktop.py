"""The window among a real window manager and a real file chooser."""

import re
import subprocess
import sys
import time

import pytest

from eightoff.client.storage.preferences import Placement
from eightoff.client.storage.profile import Profile
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.deals import deal
from tests.e2e.processes import wait_for
from tests.e2e.window import Window, xdotool
from tests.support import PATIENCE, require

pytestmark = pytest.mark.usefixtures("desktop")
SCREEN = (2100, 1000)


@pytest.fixture
def window_manager(desktop):
    require("openbox", "xwininfo")
    with subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL) as openbox:
        wait_for(lambda: xdotool("get_num_desktops"), "the window manager")
        yield
        openbox.terminate()


def place_of(window):
    told = subprocess.run(["xwininfo", "-id", window.id], capture_output=True, text=True).stdout
    return tuple(map(int, re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", told)))


def reopened(processes, window=None):
    if window:
        time.sleep(0.5)  # a place counts once the window has stayed there
        window.keys("ctrl+q")
        assert window.process.wait(PATIENCE) == 0
    (window := Window(processes, size=None)).shows("^Eight Off$")
    return window


@pytest.mark.usefixtures("window_manager")
def test_its_size_place_and_full_screen_are_remembered(processes):
    window = reopened(processes)
    xdotool("windowmove", window.id, 300, 120, "windowsize", "--sync", window.id, 900, 650)
    place = wait_for(lambda: (now := place_of(window))[2:] == (900, 650) and now, "the size")
    window = reopened(processes, window)
    wait_for(lambda: place_of(window) == place, lambda: place_of(window))
    window.keys("F11")
    wait_for(lambda: place_of(window)[2:] == SCREEN, "full screen")
    window = reopened(processes, window)
    wait_for(lambda: place_of(window)[2:] == SCREEN, "full screen again")
    window.keys("F11")
    wait_for(lambda: place_of(window) == place, lambda: place_of(window))


def test_it_comes_back_from_a_monitor_that_has_gone(processes, home):
    require("xwininfo")
    (profile := Profile(home)).prefer(placement=Placement(2500, 100, 900, 650))
    profile.database.close()
    assert place_of(reopened(processes)) == (600, 175, 900, 650)


@pytest.mark.usefixtures("window_manager")
def test_a_board_is_opened_with_the_systems_chooser(processes, tmp_path):
    require("zenity")
    (board := tmp_path / "mit bord.txt").write_text(format_board(deal(617)))
    window = Window(processes, "play")
    window.shows("Deal")
    window.keys("ctrl+o")
    chooser = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "^Open a board$"), "it")
    xdotool("windowactivate", "--sync", chooser, "type", str(board))
    wait_for(
        lambda: "Practice" in window.title or xdotool("windowfocus", chooser, "key", "Return"),
        "the board",
    )


@pytest.mark.usefixtures("window_manager")
def test_an_error_before_the_window_is_up_is_shown_and_logged(home):
    start = "import eightoff.client.ui.app as app, eightoff.client.__main__ as command; "
    start += "app.Sounds = None; command.main()"
    game = subprocess.Popen([sys.executable, "-c", start], stderr=subprocess.DEVNULL)
    try:
        wait_for(lambda: "went wrong" in xdotool("getactivewindow", "getwindowname"), "a box")
        wait_for(lambda: xdotool("key", "Return") or game.poll(), "the end")
    finally:
        game.kill()
    assert (game.returncode, "TypeError" in (home / "errors.log").read_text()) == (1, True)
