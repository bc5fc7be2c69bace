"""Real keyboard layouts. Keys are pressed by X's number for their place."""

import subprocess

import pytest

from tests.e2e.window import Window
from tests.support import PATIENCE, require

CTRL, Q, A, L, X, N = 37, 24, 38, 46, 53, 57  # by what a US keyboard has there


@pytest.mark.usefixtures("desktop")
@pytest.mark.parametrize(
    ("layout", "n", "q"),
    [
        ("ru", N, Q),
        ("gr", N, Q),
        ("il", N, Q),
        ("ara", N, Q),
        ("dk", N, Q),
        ("fr", N, A),
        ("us(dvorak)", L, X),
    ],
)
def test_letters_and_shortcuts_work(processes, layout, n, q):
    require("setxkbmap")
    subprocess.run(["setxkbmap", layout], check=True)
    window = Window(processes, "play", "--deal", 1)
    window.shows("Deal 1 ")
    if q != Q:
        window.keys(f"{CTRL}+{Q}")  # another key here, which must not quit
    window.keys(n)
    window.shows(r"Deal (?!1 )")
    window.keys(f"{CTRL}+{q}")
    assert window.process.wait(PATIENCE) == 0
